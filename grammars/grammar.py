"""The way in: text to meanings, for one game and one car full of players."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import MappingProxyType

from grammars import names, usual
from grammars.commands import read_commands, read_names
from grammars.games import PHRASES
from grammars.games.phrases import Verdict
from grammars.gists import read_gist
from grammars.meaning import Context, Expecting, Intent, Meaning, Reading
from grammars.phrasebook import ordinary_words, phrasebook, read_table
from grammars.remarks import without_remarks
from grammars.repair import LIKENESS, Repairer, likeness, sound
from grammars.tagging import UNKNOWN, Piece, Utterance, objection, tag
from grammars.templates import Label, Templates
from grammars.words import CONTRACTIONS, NUMBER_WORDS, split

LONGEST_LINE = 1000  # characters; six players' hands in one breath take about 500
MOST_WORDS_TO_MEND = 40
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
    """

    def __init__(
        self,
        game: str | None,
        players: Sequence[str],
        things: Mapping[str, Sequence[str]] = MappingProxyType({}),
        wake_word: str | None = None,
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
        heard = split(text)
        if not heard:
            return Reading(text, why="no words")
        words = self._without_wake_word(heard)
        if not words:
            return Reading(text, why="only the wake word", complete=False)
        meanings, why, complete, _ = self._read_words(text, words, context)
        if self._wake and words == heard:
            counts = (Intent.QUIET, Intent.ANSWER, *_ANSWERS.get(context.expecting, ()))
            if not meanings or meanings[0].intent not in counts:
                return Reading(text, why=f"no wake word ({self._wake_word!r})")
        return Reading(text, meanings, why, complete)

    def read_card(self, text: str) -> Meaning | None:
        """The one card that `text` names, with nothing else in it and nothing repaired."""
        if self._phrases is None or len(text) > LONGEST_LINE:
            return None
        utterance = self._tag(split(text))
        return self._phrases.read_card(
            utterance, utterance.cover(lambda piece: _in_game(piece) and piece.tag != "name")
        )

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        """Usual sentences, in lower case, that between them hold each usual pair of neighbouring words."""
        return usual.sentences(self._book, self._players, list(self._thing_names))

    @cached_property
    def name_words(self) -> tuple[str, ...]:
        return (*(word for player in self._players for word in names.spoken(player).split()), *self._wake)

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word that the phrase files and the names hold, spelled as a recogniser would."""
        possessives = {f"{way.split()[-1]}'s" for way in self._aliases}
        usual_words = {word for sentence in self.sentences for word in sentence.split()}
        return frozenset(self._known | CONTRACTIONS | possessives | usual_words) - {"'s", "*"}

    def examples(self, context: Context = _NO_CONTEXT) -> list[str]:
        """A few typical utterances, which between them name every player."""
        lines = usual.examples(self._book, self._players, list(self._things), context.expecting)
        return [f"{self._wake_word}, {lines[0]}", *lines[1:]] if self._wake and lines else lines

    def phrasings(self, meaning: Meaning) -> list[str]:
        """The usual short ways to say `meaning`, the plainest first, without the wake word."""
        return usual.phrasings(self._book, meaning)

    def _read_words(self, text: str, words: list[str], context: Context) -> Verdict:
        utterance = self._tag(words)
        verdict, accounted_for = self._judge(text, utterance, context)
        if accounted_for:
            return verdict
        if len(words) <= MOST_WORDS_TO_MEND and (mended := self._repairer.mend(words, context.held)) != words:
            second, _ = self._judge(text, self._tag(mended), context)
            if second.meanings:
                return second
        if verdict.meanings or (phrases := self._phrases) is None:
            return verdict

        def read_part(start: int, end: int) -> Verdict:
            return phrases.read(utterance, utterance.cover(_in_game, start, end), context)

        return without_remarks(text, utterance, read_part) or verdict

    def _judge(self, text: str, utterance: Utterance, context: Context) -> tuple[Verdict, bool]:
        """The verdict, and whether every word played a part in it."""
        if meanings := read_commands(utterance, context):
            return Verdict(tuple(meanings)), True
        if meanings := read_names(text, utterance, context):
            return Verdict(tuple(meanings), complete=False), True
        pieces = utterance.cover(_in_game)
        if self._phrases is None:
            verdict = Verdict(why=objection(utterance, pieces) or "not a command, and no game has been chosen")
        else:
            verdict = self._phrases.read(utterance, pieces, context)
        if not verdict.meanings and (gist := read_gist(utterance)):
            return Verdict((gist,)), True
        return verdict, bool(verdict.meanings) and all(piece.section != UNKNOWN and piece.cost < 2 for piece in pieces)

    def _tag(self, words: list[str]) -> Utterance:
        return tag(words, self._book, self._own_terms)

    def _without_wake_word(self, words: list[str]) -> list[str]:
        if not self._wake:
            return words
        wanted = "".join(self._wake)
        greeted = int(words[0] in ("hey", "hi", "ok", "okay", "um", "er") and words[0] != self._wake[0])
        ways = []
        for size in range(1, len(self._wake) + 2):
            ways += [(words[greeted : greeted + size], words[greeted + size :]), (words[-size:], words[:-size])]
        scores = [likeness("".join(way), sound("".join(way)), wanted, sound(wanted)) for way, _ in ways]
        return ways[scores.index(max(scores))][1] if max(scores) >= LIKENESS + 5 else words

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
        targets = usual.plain_names(self._book) | self._thing_names
        return Repairer(targets, self._aliases, self._known | self._own_terms.words)


def _as_two_words(name: str) -> list[list[str]]:
    """A recogniser may write "horsebox" as "horse box"."""
    halves = ([name[:cut], name[cut:]] for cut in range(3, len(name) - 2))
    return [pair for pair in halves if ordinary_words().issuperset(pair)]


def _in_game(piece: Piece) -> bool:
    return piece.section not in ("commands", "gists", "marks") and not piece.tag.startswith(("roster", "aside"))
