"""The way in: text to meanings, for one game and one car full of players."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from grammars import names, phrasings
from grammars.addressing import without_own_name, without_wake_word
from grammars.commands import read_commands
from grammars.games import PHRASES
from grammars.games.phrases import Verdict
from grammars.learned.examples import NOT_FOR_THE_GAME, SHARED, read_examples
from grammars.meaning import Context, Expecting, Intent, Meaning, Reading
from grammars.phrasebook import ordinary_words, phrasebook, read_table
from grammars.repair import Repairer
from grammars.roster import read_names
from grammars.tagging import Piece, Utterance, tag
from grammars.templates import Label, Templates
from grammars.words import CONTRACTIONS, NUMBER_WORDS, Word, split, words_in

if TYPE_CHECKING:
    from grammars.learned.reader import Encoder, LearnedReader

LONGEST_LINE = 1000  # characters; six players' hands in one breath take about 500
MOST_LOOSE_WORDS = 40  # anything longer is read only if the templates cover it as it stands
OWN_NAME_COST = -0.01  # the family's name for a thing beats a built-in meaning of the same words

KINDS: tuple[str, ...] = tuple(read_table("things")["terms"]["kind"])
COLOURS: tuple[str, ...] = tuple(read_table("things")["terms"]["colour"])

_NO_CONTEXT = Context()
# What counts without the wake word, while a question is open.
_ANSWERS = {
    Expecting.YES_NO: (Intent.YES, Intent.NO, Intent.ALLOW, Intent.DISALLOW),
    Expecting.CARD: (Intent.HOLDS, Intent.PACK_EMPTY),
    Expecting.COUP: (Intent.COUP, Intent.PLAY),
    Expecting.GAME: (Intent.GAME,),
    Expecting.NAMES: (Intent.PLAYERS, Intent.SAME_PLAYERS),
}


class Grammar:
    """Reads what is said in one game, or before a game is chosen when `game` is None.

    `things` gives the family's own kinds with their other names, or more names for the built-in kinds. With a
    `wake_word`, only what starts or ends with it counts, apart from "quiet" and the answer to an open question.
    With an `encoder`, what the templates do not cover goes to the learned reader.
    """

    def __init__(
        self,
        game: str | None,
        players: Sequence[str],
        things: Mapping[str, Sequence[str]] = MappingProxyType({}),
        wake_word: str | None = None,
        encoder: "Encoder | None" = None,
    ) -> None:
        if game is not None and game not in PHRASES:
            raise ValueError(f"There are no phrases for the game {game!r}. Choose from {', '.join(PHRASES)}.")
        self._game = game
        self._players = tuple(players)
        self._phrases = PHRASES[game] if game else None
        self._book = phrasebook(self._phrases, tuple(PHRASES.values()))
        self._things = {kind: tuple(others) for kind, others in things.items()} if "kind" in self._book.names else {}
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
        """What typed text, or a recogniser's raw output, means."""
        if len(text) > LONGEST_LINE:
            return Reading(text, why=f"longer than {LONGEST_LINE:,} characters")
        heard = words_in(text)
        if not heard:
            return Reading(text, why="no words")
        woken = without_wake_word(heard, self._wake) if self._wake else heard
        words = without_own_name(woken)
        addressed = words != heard
        if not words:
            return Reading(
                text, why="only the wake word" if self._wake else "only its name", complete=False, addressed=True
            )
        verdict = self._read_words(words, context, addressed)
        if self._wake and woken == heard:
            counts = (Intent.QUIET, Intent.ANSWER, *_ANSWERS.get(context.expecting, ()))
            if not verdict.meanings or verdict.meanings[0].intent not in counts:
                return Reading(text, why=f"no wake word ({self._wake_word!r})")
        return Reading(text, addressed=addressed, **verdict._asdict())

    def tagged(self, text: str) -> tuple[Utterance, list[Piece]]:
        """`text` as the learned reader is given it, for training."""
        utterance = self._tag(words_in(text))
        utterance = self._mended(utterance, words_in(text), _NO_CONTEXT) or utterance
        return utterance, utterance.cover(_in_game)

    def read_card(self, text: str) -> Meaning | None:
        """The one card that `text` names, with nothing else in it and nothing repaired."""
        if self._phrases is None or len(text) > LONGEST_LINE:
            return None
        utterance = self._tag(words_in(text))
        return self._phrases.read_card(
            utterance, utterance.cover(lambda piece: _in_game(piece) and piece.tag != "name")
        )

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        """Usual sentences, in lower case, that between them hold each usual pair of neighbouring words."""
        return phrasings.sentences(self._book, self._players, list(self._thing_names))

    @cached_property
    def name_words(self) -> tuple[str, ...]:
        return (*(word for player in self._players for word in names.spoken(player).split()), *self._wake)

    @cached_property
    def rare_words(self) -> tuple[str, ...]:
        """The wake word and the family's own kinds, where they are no ordinary English."""
        own = (word for kind in self._things if kind not in self._book.names["kind"] for word in split(kind))
        return tuple(word for word in (*self._wake, *own) if word not in ordinary_words())

    @cached_property
    def words(self) -> frozenset[str]:
        """The words of the phrase files and the names, and the examples' common ones, as a recogniser spells them."""
        possessives = {f"{way.split()[-1]}'s" for way in self._aliases}
        usual_words = {word for sentence in self.sentences for word in sentence.split()}
        return frozenset(self._known | CONTRACTIONS | possessives | usual_words | self._example_words) - {"'s", "*"}

    def examples(self, context: Context = _NO_CONTEXT) -> list[str]:
        """A few typical utterances, which between them name every player."""
        lines = phrasings.examples(self._book, self._players, list(self._things), context.expecting)
        return [f"{self._wake_word}, {lines[0]}", *lines[1:]] if self._wake and lines else lines

    def phrasings(self, meaning: Meaning) -> list[str]:
        """The usual short ways to say `meaning`, the plainest first, without the wake word."""
        return phrasings.phrasings(self._book, meaning)

    def _read_words(self, words: list[Word], context: Context, addressed: bool) -> Verdict:
        utterance = self._tag(words)
        known_only = replace(context, new_things=False)  # a mishearing of a known thing is likelier than a new one
        verdict = self._by_templates(utterance, known_only)
        if verdict.meanings or len(words) > MOST_LOOSE_WORDS:
            return verdict
        if mended := self._mended(utterance, words, context):
            if (second := self._by_templates(mended, known_only)).meanings:
                return second
            utterance = utterance if context.expecting is Expecting.NAMES else mended
        if context.new_things and (third := self._by_templates(utterance, context)).meanings:
            return third
        if self._learned is None:
            return verdict
        learned = self._learned.read(utterance, utterance.cover(_in_game), context, addressed)
        return learned if learned.meanings else learned._replace(complete=verdict.complete)

    def _by_templates(self, utterance: Utterance, context: Context) -> Verdict:
        """The verdict has meanings only if the templates account for every word."""
        if meanings := read_commands(utterance, context):
            return Verdict(tuple(meanings))
        if meanings := read_names(utterance, context):
            return Verdict(tuple(meanings), complete=False)
        if self._phrases is None:
            return Verdict(why="not a command, and no game has been chosen")
        return self._phrases.read(utterance, utterance.cover(_in_game), context)

    def _mended(self, utterance: Utterance, words: list[Word], context: Context) -> Utterance | None:
        mended = self._repairer.mend(utterance.words, context.held)
        if mended == utterance.words:
            return None
        if len(mended) == len(words):
            result = self._tag([word._replace(text=new) for word, new in zip(words, mended, strict=True)])
        else:
            result = self._tag([Word(word, word) for word in mended])
        # A colour that was said beats one that a repair would add.
        return None if 0 < len(utterance.terms("colour")) < len(result.terms("colour")) else result

    def _tag(self, words: list[Word]) -> Utterance:
        return tag(words, self._book, self._own_terms)

    @property
    def _examples(self) -> Path:
        return (self._phrases and self._phrases.examples) or SHARED

    @cached_property
    def _learned(self) -> "LearnedReader | None":
        if self._encoder is None:
            return None
        from grammars.learned.head import head_file, load_head  # NumPy is slow to load, and plain calls never need it
        from grammars.learned.reader import LearnedReader

        fill = self._phrases.fill if self._phrases else lambda *_: None
        return LearnedReader(load_head(head_file(self._examples)), self._encoder, self._book, fill)

    @cached_property
    def _example_words(self) -> set[str]:
        examples = (example for path in {SHARED, self._examples} for example in read_examples(path))
        lines = (example.text.lower() for example in examples if example.label != NOT_FOR_THE_GAME)
        counts = Counter(word for line in lines for word in re.findall(r"[a-z']+", line))
        return {word for word, count in counts.items() if count > 1} & ordinary_words() - names.first_names()

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return names.aliases(self._players)

    @cached_property
    def _thing_names(self) -> dict[str, str]:
        ways = {" ".join(split(name)): kind for kind, others in self._things.items() for name in (*others, kind)}
        return {way: kind for way, kind in ways.items() if way}

    @cached_property
    def _own_terms(self) -> Templates:
        terms = Templates()
        for way, player in self._aliases.items():
            terms.add_words(way.split(), Label("terms", "player", (("player", player),)))
            if f"{way}s" not in ordinary_words():  # "bens", typed for "Ben's"
                terms.add_words(f"{way}s".split(), Label("terms", "owner", (("owner", player),)))
            terms.add_words([*way.split(), "'s"], Label("terms", "owner", (("owner", player),)))
        for way, kind in self._thing_names.items():
            for words in (way.split(), [way.replace(" ", "")], *_as_two_words(way)):
                terms.add_words(words, Label("terms", "kind", (("kind", kind),), OWN_NAME_COST))
            plural = re.sub(r"(?<=[^aeiou])y$", "ie", way) + ("es" if way.endswith(("s", "x", "ch", "sh")) else "s")
            terms.add_words(plural.split(), Label("terms", "kinds", (("kinds", kind),), OWN_NAME_COST))
        return terms

    @cached_property
    def _known(self) -> set[str]:
        own = {word for way in (*self._aliases, *self._thing_names) for word in way.split()}
        return (
            self._book.terms.words
            | self._book.phrases.words
            | self._book.also.keys()
            | NUMBER_WORDS
            | own
            | set(self._wake)
        )

    @cached_property
    def _repairer(self) -> Repairer:
        targets = phrasings.plain_names(self._book) | self._thing_names
        return Repairer(targets, self._aliases, self._known | self._own_terms.words)


def _as_two_words(name: str) -> list[list[str]]:
    """A recogniser may write "horsebox" as "horse box"."""
    halves = ([name[:cut], name[cut:]] for cut in range(3, len(name) - 2))
    return [pair for pair in halves if ordinary_words().issuperset(pair)]


def _in_game(piece: Piece) -> bool:
    return piece.section not in ("commands", "marks") and not piece.tag.startswith("roster")
