"""How far a sentence strays from the usual ones, word by word."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

# All costs are natural logs of odds.
UNUSUAL = 1.5  # a hinted word that does not usually follow the one before it
STRANGE = 3.0  # a word outside the hint

EDGE = ""  # stands before the first word and after the last
NUMBER = "#"
WORD = re.compile(r"[^\W_]+(?:'[^\W_]*)?")
NUMBER_WORDS = frozenset(
    """oh zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred""".split()  # noqa: SIM905
)


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower())


class Wording:
    """Which words follow which in the usual sentences. All numbers are alike, so that none is favoured."""

    def __init__(self, sentences: Iterable[str], words: Iterable[str]) -> None:
        self._next: dict[str, set[str]] = defaultdict(set)
        for sentence in sentences:
            for before, word in pairwise([EDGE, *map(_kind, words_of(sentence)), EDGE]):
                self._next[before].add(word)
        self._words = {*words, *self._next}
        self._beginnings = _beginnings(self._words)
        self._next_beginnings = {
            before: _beginnings(after | NUMBER_WORDS if NUMBER in after else after)
            for before, after in self._next.items()
        }

    def cost(self, text: str, *, finished: bool = True) -> float:
        """Nothing for a usual sentence. The last word of an unfinished one is given the benefit of the doubt."""
        words = words_of(text)
        begun = words.pop() if words and not finished and text[-1] not in ".,?!- " else None
        kinds = [EDGE, *map(_kind, words), *([EDGE] if finished else [])]
        total = sum(self._step(before, word) for before, word in pairwise(kinds))
        if begun is None or begun in self._next_beginnings.get(kinds[-1], ()):
            return total
        return total + min(self._step(kinds[-1], _kind(begun)), UNUSUAL if begun in self._beginnings else STRANGE)

    def _step(self, before: str, word: str) -> float:
        return 0 if word in self._next.get(before, ()) else UNUSUAL if word in self._words else STRANGE


@lru_cache(maxsize=2)
def wording(sentences: tuple[str, ...], words: frozenset[str]) -> Wording:
    return Wording(sentences, words)


def _kind(word: str) -> str:
    return NUMBER if word.isdigit() or word in NUMBER_WORDS else word


def _beginnings(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word[:length] for word in words for length in range(1, len(word) + 1))
