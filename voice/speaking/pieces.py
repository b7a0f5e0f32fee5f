"""Speaking from recorded pieces, where there is no room for a speech engine."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import msgspec
import numpy as np
from anyascii import anyascii

from voice.clauses import clauses
from voice.samples import Samples
from voice.speaking.phrasing import Clause, phrased
from voice.speaking.shaping import FADE, faded, levelled

VERSION = 1  # of the index
UNCUT = 1000  # words in a clause. Pieces need no time to make, and a cut would fall inside one.
LONGEST_PIECE = 30  # words
# What a clause's pieces cost beyond one each. The cheapest way to say it is taken.
OTHER_MARK, WRONG_END, CUT_OUT, UNRECORDED = 0.1, 0.7, 0.5, 10.0
UNITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
LARGE_NUMBERS = {1_000_000: "million", 1000: "thousand", 100: "hundred"}


class Piece(NamedTuple):
    """Its `mark` is the one that ends its clause, or is empty if more words follow."""

    words: str
    mark: str


class Span(NamedTuple):
    """Where a piece is in the recording, in samples."""

    start: int
    length: int
    is_cut_out: bool = False  # of a longer piece, and so less clean at its ends


Index = Mapping[str, Mapping[str, Span]]  # by a piece's words, and then its mark


class Listing(msgspec.Struct):
    """The index as a file."""

    pieces: Index
    version: int = VERSION


def plain_words(clause: str) -> list[str]:
    """In small letters, with numbers spelt out."""
    spelt = re.sub(r"\d(?:,?\d){0,8}", lambda found: f" {in_words(int(found[0].replace(',', '')))} ", clause)
    return re.findall(r"[a-z]+(?:'[a-z]+)*", anyascii(spelt).lower())


def in_words(number: int) -> str:
    for size, name in LARGE_NUMBERS.items():
        if number >= size:
            many, rest = divmod(number, size)
            return f"{in_words(many)} {name}" + (f"{' and' * (rest < 100)} {in_words(rest)}" if rest else "")
    tens, units = divmod(number, 10)
    return (*UNITS, *TEENS)[number] if tens < 2 else TENS[tens - 2] + (f" {UNITS[units]}" if units else "")


def cover(clause: str, index: Index) -> list[tuple[str, Span | None]]:
    """The fewest and best-fitting pieces that say this. A word that was never recorded has no span."""
    words = plain_words(clause)
    best: list[tuple[float, list[tuple[str, Span | None]]]] = [(0.0, [])]
    for end in range(1, len(words) + 1):
        wanted = clause[-1] if end == len(words) else ""
        ways = [(best[-1][0] + UNRECORDED, [*best[-1][1], (words[end - 1], None)])]
        for start in range(max(0, end - LONGEST_PIECE), end):
            for mark, span in index.get(text := " ".join(words[start:end]), {}).items():
                misfit = 0 if mark == wanted else OTHER_MARK if mark and wanted else WRONG_END
                ways.append((best[start][0] + 1 + misfit + CUT_OUT * span.is_cut_out, [*best[start][1], (text, span)]))
        best.append(min(ways, key=lambda way: way[0]))
    return best[-1][1]


class Pieces:
    """`read` gives so many samples of the recording from a start. `improvise` says a word that is not in it."""

    def __init__(self, index: Index, read: Callable[[int, int], Samples], improvise: Callable[[str], Samples]) -> None:
        self._index, self._read, self._improvise = index, read, improvise

    def speak(
        self, text: str, speed: float = 1.0, volume: float = 1.0, pronounce: Iterable[tuple[str, str]] = ()
    ) -> Iterator[Clause]:
        return phrased(text, partial(clauses, pronounce=tuple(pronounce), longest=UNCUT), self.sound_of, speed, volume)

    def sound_of(self, clause: str) -> Samples:
        pieces = cover(clause, self._index)
        return _joined([self._read(*span[:2]) if span else levelled(self._improvise(text)) for text, span in pieces])


def _joined(sounds: Sequence[Samples]) -> Samples:
    """Each fades in as the one before fades out."""
    whole = np.zeros(FADE, np.float32)
    for sound in (faded(each) for each in sounds if len(each) > FADE):
        whole = np.concatenate([whole[:-FADE], whole[-FADE:] + sound[:FADE], sound[FADE:]])
    return whole
