"""Amounts that are more than a whole number: "two and a half", "an hour and ten minutes", "fifty percent".

Each reader gives the value of the longest one that starts at a word, and where it ends.
"""

from collections.abc import Sequence
from fractions import Fraction

from grammars.numbers import UNITS, whole_number_at
from grammars.phrase_files import read_table, word_list
from grammars.words import Word

_VALUES = read_table("words")["values"]
_FRACTIONS, _SECONDS, _ROUGHLY = _VALUES["fractions"], _VALUES["seconds"], _VALUES["roughly"]
_MULTIPLES = _VALUES["sizes"] | _VALUES["multiples"]
_ONE, _MORE, _OTHER_UNITS = (word_list("amounts", key) for key in ("one", "more", "other-units"))
SMALL_SCALE = 10  # "volume seven" is out of ten, and "volume seventy" out of a hundred


class Amounts:
    """The amounts in one line."""

    def __init__(self, written: Sequence[Word]) -> None:
        self._written = written
        self._words = [word.text for word in written]

    def whole_at(self, at: int) -> tuple[int, int] | None:
        found = self._quantity(at)
        exact = found and found[0].denominator == 1 and "few" not in self._words[at : found[1]]
        return (int(found[0]), found[1]) if found and exact else None

    def seconds_at(self, at: int, under: int | None = None) -> tuple[int, int] | None:
        """A duration, whose largest unit is `under` so many seconds."""
        count, end = self._quantity(at) or (Fraction(1), self._past(at, _ONE))
        if end == at and self._word(at) != "hour":
            return None
        if count < 1:  # "three quarters of an hour"
            end = self._past(self._past(end, ["of"]), _ONE)
        end = self._past(end, _MORE)
        unit = _SECONDS.get(self._word(end))
        is_a_speed = at > 0 and self._word(at - 1) in _OTHER_UNITS and self._word(at) in _ONE
        if not unit or unit >= (under or unit + 1) or is_a_speed or (unit == 1 and self._word(at) in _ONE):
            return None  # "a second" is as often the next one
        rest, end = self._rest(unit, end + 1)
        return round(count * unit + rest), end

    def percent_at(self, at: int) -> tuple[int, int] | None:
        if not (found := self._quantity(at)):
            return None
        count, end = found
        if (after := self._past(self._past(end, ["per"]), ["%", "percent", "cent"])) > end:
            return round(count), after
        if self._words[end : end + 2] == ["out", "of"] and (whole := self._quantity(end + 2)) and whole[0]:
            return round(100 * count / whole[0]), whole[1]
        return round(count * (100 if count < 1 else 100 // SMALL_SCALE if count <= SMALL_SCALE else 1)), end

    def _rest(self, unit: int, at: int) -> tuple[Fraction | int, int]:
        """The seconds that follow a unit: "and ten minutes", "and a half", or a bare "thirty"."""
        start = self._past(at, ["and"])
        if smaller := self.seconds_at(start, under=unit):
            return smaller
        found = self._quantity(start) if unit > 1 and not self.seconds_at(start) else None
        if not found or self._word(found[1]) in _OTHER_UNITS or self._written[at].gap.strip(" -"):
            return 0, at
        count, end = found
        return (count * unit, end) if count < 1 else (count * unit / 60, end) if count < 60 else (0, at)

    def _quantity(self, at: int) -> tuple[Fraction, int] | None:
        if not (found := self._fraction(at) or self._mixed(at)):
            return None
        count, end = found
        after = self._past(self._past(end, ["of"]), _ONE) if count < 1 else end
        size = _MULTIPLES.get(self._word(after))  # "half a dozen", "two and a half thousand"
        return (count * size, after + 1) if size else found

    def _mixed(self, at: int) -> tuple[Fraction, int] | None:
        start = self._past(at, _ONE)
        if rough := _ROUGHLY.get(self._word(start)):
            return Fraction(rough), self._past(start + 1, ["of"])
        if self._word(start) in _VALUES["multiples"]:
            return Fraction(1), start
        # A numeral ends at its decimal point, though the words for its two sides would run together.
        point = next((i for i in range(at + 1, len(self._words)) if self._is_a_decimal(i)), len(self._words))
        if not (whole := whole_number_at(self._words[:point], at)):
            return None
        count, end = whole
        if self._is_a_decimal(end):
            after = next((i for i in range(end + 1, len(self._words)) if self._written[i].written), len(self._words))
            return Fraction(f"{count}.{self._written[end].written}"), after
        if self._word(end) == "point" and self._word(end + 1) in UNITS:
            digits, end = "", end + 1
            while self._word(end) in UNITS:
                digits, end = digits + str(UNITS.index(self._words[end])), end + 1
            return Fraction(f"{count}.{digits}"), end
        part = self._fraction(end + 1) if self._word(end) == "and" else None
        return (count + part[0], part[1]) if part else (Fraction(count), end)

    def _fraction(self, at: int) -> tuple[Fraction, int] | None:
        word = self._word(at)
        above, end = (UNITS.index(word), at + 1) if word in UNITS else (1, self._past(at, _ONE))
        below = _FRACTIONS.get(self._word(end), 0)
        return (Fraction(above, below), end + 1) if 0 < above < below else None

    def _is_a_decimal(self, at: int) -> bool:
        return 0 < at < len(self._words) and self._written[at].gap == "." and self._written[at].written.isdecimal()

    def _word(self, at: int) -> str:
        return self._words[at] if at < len(self._words) else ""

    def _past(self, at: int, optional: Sequence[str]) -> int:
        return at + (self._word(at) in optional)
