"""The way in: text to meanings, for one game and one car full of players."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from types import MappingProxyType

from grammars import names, phrasings
from grammars.addressing import without_own_name, without_wake_word
from grammars.clauses import Clauses
from grammars.decision import decided
from grammars.evidence import Evidence, Sense
from grammars.filling import Filled, Filler
from grammars.games import NO_GAME, PHRASES, book_of
from grammars.intents import split_key
from grammars.learned.examples import SHARED, read_examples
from grammars.learned.reader import Encoder, Words, facts_of, read_loosely, talk_in, words_of
from grammars.leftovers import accounted_for
from grammars.line import UNKNOWN, Line
from grammars.meaning import Context, Expecting, Meaning
from grammars.numbers import NUMBER_WORDS
from grammars.phrase_files import ordinary_words
from grammars.plain import is_taken_back, pieces_of, proposed, read_card, read_plainly, trails_off
from grammars.proposal import PLAUSIBLE, Candidate, Proposal
from grammars.reading import Reading
from grammars.repair import Repairer
from grammars.roster import is_a_list
from grammars.tagging import tag
from grammars.templates import Label, Templates
from grammars.words import CONTRACTIONS, Word, split, words_in

LONGEST_LINE = 1000  # characters; six players' hands in one breath take about 500
MOST_LOOSE_WORDS = 40  # anything longer is read only if the templates cover it as it stands
OWN_NAME_COST = -0.01  # the family's name for a thing beats a built-in meaning of the same words

_NO_CONTEXT = Context()


class Grammar:
    """Reads what is said in one game, or before a game is chosen when `game` is None.

    `things` gives the family's own things with their other names, or more names for the game's. With a
    `wake_word`, only what starts or ends with it counts, apart from "quiet" and the answer to an open question.
    With an `encoder`, what the templates do not cover goes to the learned reader.
    """

    def __init__(
        self,
        game: str | None,
        players: Sequence[str],
        things: Mapping[str, Sequence[str]] = MappingProxyType({}),
        wake_word: str | None = None,
        encoder: Encoder | None = None,
    ) -> None:
        if game is not None and game not in PHRASES:
            raise ValueError(f"There are no phrases for the game {game!r}. Choose from {', '.join(PHRASES)}.")
        self._game = game
        self._players = tuple(players)
        self._phrases = PHRASES[game] if game else NO_GAME
        self.book = book_of(game)
        self._open_term = next(iter(self.book.parts.get("open-ended", ())), "")
        self._things = {thing: tuple(others) for thing, others in things.items() if self._open_term}
        self._new_things = [thing for thing in self._things if thing not in self.book.names[self._open_term]]
        self._wake_word = wake_word
        self._wake = split(wake_word or "")
        self._encoder = encoder

    @property
    def game(self) -> str | None:
        return self._game

    @property
    def players(self) -> tuple[str, ...]:
        return self._players

    def read(self, text: str, context: Context = _NO_CONTEXT) -> Reading:
        """What typed text, or a recogniser's raw output, means in a quiet car, at a moment when it makes sense."""
        return self.as_if_quiet(self.propose(text, context), context)

    def as_if_quiet(self, proposal: Proposal, context: Context = _NO_CONTEXT) -> Reading:
        """The verdict where there is no game to ask, as in `roadcall hear`."""
        return decided(proposal, self.evidence(proposal, context))

    def propose(self, text: str, context: Context = _NO_CONTEXT) -> Proposal:
        if len(text) > LONGEST_LINE:
            return Proposal(text, why=f"longer than {LONGEST_LINE:,} characters")
        if not (heard := words_in(text)):
            return Proposal(text, why="no words")
        woken = without_wake_word(heard, self._wake) if self._wake else heard
        words, called = without_own_name(woken)
        if not words:
            why = "only the wake word" if self._wake else "only its name"
            return Proposal(text, why=why, complete=False, addressed=True)
        line, addressed = self._tag(words), called or woken != heard
        if context.setting_up and context.expecting == Expecting.YES_NO and is_a_list(line):
            context = replace(context, expecting=Expecting.NAMES)  # "Is that right?" "No, Ruby and Leo"
        candidate, learned = self._read(line, words, context, addressed)
        if candidate:
            meanings = tuple(self.book.quirks.settled(each, line, context) for each in candidate.meanings)
            complete = candidate.complete or candidate.chance < PLAUSIBLE
            return Proposal(text, (replace(candidate, meanings=meanings),), "", complete, addressed, learned)
        pieces = pieces_of(line, context)
        others = " ".join(line.said(piece) for piece in pieces if piece.section == UNKNOWN)
        why = f"words that are not part of the game ({others!r})" if others else "names too little to act on"
        return Proposal(text, (), why, not trails_off(pieces, self.book), addressed, learned)

    def evidence(self, proposal: Proposal, context: Context) -> Evidence:
        """What the words and the context show, before anything is known of the car."""
        declared = proposal.candidates[0].declared if proposal.candidates else None
        return Evidence(
            named=proposal.addressed,
            needs_name=self.has_wake_word,
            setting_up=context.setting_up,
            asks="?" in proposal.text,
            sense=Sense.DUE if declared and declared.own and declared.cues else Sense.POSSIBLE,
            answers=bool(declared and context.expecting in declared.answers),
        )

    @property
    def has_wake_word(self) -> bool:
        return bool(self._wake)

    def trails_off(self, text: str) -> bool:
        """Whether its last word leads on to more: "red car, plate"."""
        return trails_off(pieces_of(self._tag(words_in(text)), _NO_CONTEXT), self.book)

    def terms_in(self, text: str) -> Line:
        """`text` with its terms found, and no phrases looked for."""
        return tag(words_in(text), replace(self.book, phrases=Templates()), self._own_terms)

    def as_seen(self, text: str, context: Context = _NO_CONTEXT) -> tuple[Words, frozenset[str]]:
        """`text` and the table as the learned reader is given them, for training."""
        line = self.terms_in(text)
        return words_of(line, self.book), facts_of(line, self.book, context)

    def read_card(self, text: str) -> Meaning | None:
        """The one card that `text` names, with nothing else in it and nothing repaired."""
        if len(text) > LONGEST_LINE:
            return None
        line = self._tag(words_in(text))
        return read_card(line, self.book)

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        """Usual sentences, in lower case, that between them hold each usual pair of neighbouring words."""
        return phrasings.sentences(self.book, self._players, list(self._thing_names))

    @cached_property
    def name_words(self) -> tuple[str, ...]:
        return (*(word for player in self._players for word in names.spoken(player).split()), *self._wake)

    @cached_property
    def rare_words(self) -> tuple[str, ...]:
        """The wake word and the family's own things, where they are no ordinary English."""
        own = (word for thing in self._new_things for word in split(thing))
        return tuple(word for word in (*self._wake, *own) if word not in ordinary_words())

    @cached_property
    def words(self) -> frozenset[str]:
        """The words of the phrase files and the names, and the examples' common ones, as a recogniser spells them."""
        possessives = {f"{way.split()[-1]}'s" for way in self._aliases}
        usual_words = {word for sentence in self.sentences for word in sentence.split()}
        return frozenset(self._known | CONTRACTIONS | possessives | usual_words | self._example_words) - {"'s", "*"}

    def examples(self, context: Context = _NO_CONTEXT) -> list[str]:
        """A few typical utterances, which between them name every player."""
        lines = phrasings.examples(self.book, self._players, self._new_things, context.expecting)
        return [f"{self._wake_word}, {lines[0]}", *lines[1:]] if self._wake and lines else lines

    def phrasings(self, meaning: Meaning) -> list[str]:
        """The usual short ways to say `meaning`, the plainest first, without the wake word."""
        return phrasings.phrasings(self.book, meaning)

    def _read(self, line: Line, words: list[Word], context: Context, addressed: bool) -> tuple[Candidate | None, bool]:
        """The first reader that has anything to propose answers. Also gives whether the learned one was asked."""
        if is_taken_back(line, self.book, context):
            return None, False
        known_only = replace(context, new_things=False)  # a mishearing of a known thing is likelier than a new one
        if len(words) > MOST_LOOSE_WORDS:
            return self._plainly(line, known_only), False
        if found := self._plainly(line, known_only):
            return self._with_its_tone(found, line, context), False
        if mended := self._mended(line, words, context):
            found = self._plainly(mended, known_only)
            line = line if context.expecting == Expecting.NAMES else mended
        found = found or (self._plainly(line, context) if context.new_things else None)
        plainly = partial(self._plainly, context=known_only)
        safely = partial(
            accounted_for, book=self.book, addressed=addressed, plainly=lambda rest: plainly(self._tag(rest))
        )
        clauses = Clauses(self.book, self._tag, plainly, lambda half: safely(self._loosely(half, context), half))
        divisible = context.expecting != Expecting.NAMES  # "and" is then between names
        if found := found or (clauses.plainly(line) if divisible else None):
            return found, False
        whole = self._loosely(line, context)
        found = clauses.loosely(line, whole, addressed) if divisible else None
        return found or safely(whole, line), self._encoder is not None

    def _loosely(self, line: Line, context: Context) -> Candidate | None:
        return read_loosely(line, self.book, self._chances(line, context), partial(self._fill, line, context))

    def _with_its_tone(self, found: Candidate, line: Line, context: Context) -> Candidate:
        """The templates know what the words mean, and the network whether they sound like talk."""
        chances = self._chances(line, context) if found.asides else {}
        is_known = any(label.partition(" ")[0] == found.meanings[0].intent for label in chances)  # a plug-in's is not
        return replace(found, talk=talk_in(chances, self.book)) if is_known else found

    def _chances(self, line: Line, context: Context) -> Mapping[str, float]:
        facts = facts_of(line, self.book, context) | {self._game or ""}
        return self._encoder.chances(words_of(line, self.book), facts) if self._encoder else {}

    def _plainly(self, line: Line, context: Context) -> Candidate | None:
        if found := read_plainly(line, self.book, context):
            return found
        label = self._own_examples.get(tuple(line.words))
        filled = self._fill(line, context, *split_key(label)) if label else Filled()
        return proposed(self.book, line, filled) if filled.meanings else None

    def _fill(self, line: Line, context: Context, intent: str, keys: Mapping[str, str]) -> Filled:
        return Filler(line, self.book, context, intent, keys, loose=True).fill(pieces_of(line, context, intent))

    def _mended(self, line: Line, words: list[Word], context: Context) -> Line | None:
        mended = self._repairer.mend(line.words, context.held)
        if mended == line.words:
            return None
        if len(mended) == len(words):
            result = self._tag([word._replace(text=new) for word, new in zip(words, mended, strict=True)])
        else:
            result = self._tag([Word(word, word) for word in mended])
        # A detail that was said beats one that a repair would add.
        clash = any(0 < len(line.terms(detail)) < len(result.terms(detail)) for detail in self.book.face[1:])
        return None if clash else result

    def _tag(self, words: list[Word]) -> Line:
        return tag(words, self.book, self._own_terms)

    @property
    def _examples(self) -> Path:
        return Path(self._phrases.examples or SHARED)

    @cached_property
    def _own_examples(self) -> dict[tuple[str, ...], str]:
        """The label of each example of a plug-in game, on which the learned reader was not trained."""
        examples = () if self._examples.is_relative_to(SHARED.parent) else read_examples(self._examples)
        return {tuple(split(each.text)): each.label for each in examples if not each.is_talk}

    @cached_property
    def _example_words(self) -> set[str]:
        examples = (example for path in {SHARED, self._examples} for example in read_examples(path))
        lines = (example.text.lower() for example in examples if not example.is_talk)
        counts = Counter(word for line in lines for word in re.findall(r"[a-z']+", line))
        return {word for word, count in counts.items() if count > 1} & ordinary_words() - names.first_names()

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return names.aliases(self._players)

    @cached_property
    def _thing_names(self) -> dict[str, str]:
        ways = {" ".join(split(name)): thing for thing, others in self._things.items() for name in (*others, thing)}
        return {way: thing for way, thing in ways.items() if way}

    @cached_property
    def _own_terms(self) -> Templates:
        terms = Templates()
        for way, player in self._aliases.items():
            terms.add_words(way.split(), Label("terms", "player", (("player", player),)))
            if not names.is_grown_up(way):
                terms.add_words(way.split(), Label("terms", "child", (("child", player),)))
            if f"{way}s" not in ordinary_words():  # "bens", typed for "Ben's"
                terms.add_words(f"{way}s".split(), Label("terms", "owner", (("owner", player),)))
            terms.add_words([*way.split(), "'s"], Label("terms", "owner", (("owner", player),)))
        for game in PHRASES.keys() - self.book.names["game"].keys():  # one that gives itself no spoken name
            terms.add_words(split(game), Label("terms", "game", (("game", game),)))
        named = ((self._open_term, way, thing) for way, thing in self._thing_names.items())
        more = self.book.quirks.own_terms(self._thing_names, lambda way: tag(words_in(way), self.book, Templates()))
        for term, way, thing in dict.fromkeys((*named, *more)):
            terms.add_words(way.split(), Label("terms", term, ((term, thing),), OWN_NAME_COST))
        return terms

    @cached_property
    def _known(self) -> set[str]:
        own = {word for way in (*self._aliases, *self._thing_names) for word in way.split()}
        return (
            self.book.terms.words
            | self.book.phrases.words
            | self.book.also.keys()
            | NUMBER_WORDS
            | own
            | set(self._wake)
        )

    @cached_property
    def _repairer(self) -> Repairer:
        targets = phrasings.plain_names(self.book) | self._thing_names
        return Repairer(targets, self._aliases, self._known | self._own_terms.words)
