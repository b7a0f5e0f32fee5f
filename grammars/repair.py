"""Mend a misheard word by its spelling and its sound.

Only a word that is neither a game word, an ordinary English word nor somebody's name is ever changed, and only when
one meaning is clearly the nearest.
"""

from collections.abc import Collection, Mapping

import jellyfish
from rapidfuzz import fuzz

from grammars.names import first_names
from grammars.phrasebook import ordinary_words

LIKENESS = 80  # out of 100, the mean of spelling and sound
HELD_BONUS = 6  # a card in somebody's hand is a little more likely to have been said
MARGIN = 6  # how far behind the next meaning must be, before any bonus
SHORTEST = 4  # letters; any three are close to too much


def sound(text: str) -> str:
    return jellyfish.metaphone(text.replace(" ", ""))


def likeness(heard: str, heard_sound: str, wanted: str, wanted_sound: str) -> float:
    return (fuzz.ratio(heard, wanted) + fuzz.ratio(heard_sound, wanted_sound)) / 2


class Repairer:
    def __init__(self, targets: Mapping[str, str], known: Collection[str]) -> None:
        """`targets` gives the meaning of each phrase that a word may be mended into."""
        self._targets = [(phrase, phrase.replace(" ", ""), sound(phrase), value) for phrase, value in targets.items()]
        self._known = known

    def mend(self, words: list[str], held: Collection[str]) -> list[str]:
        mended: list[str] = []
        at = 0
        while at < len(words):
            # A strange word is often half of a long one: "cara van", "motor bick".
            pair = words[at : at + 2]
            alone = self._nearest(words[at], held) if self._is_strange(words[at]) else (0.0, words[at])
            joined = (0.0, "")
            if len(pair) == 2 and any(map(self._is_strange, pair)):
                joined = self._nearest("".join(pair), held)
                apart = max(self._nearest(word, held)[0] for word in pair)
                joined = joined if joined[0] > apart or joined[0] == 100 else (0.0, "")
            mended += (joined if joined[0] else alone)[1].split()
            at += 2 if joined[0] else 1
        return mended

    def _is_strange(self, word: str) -> bool:
        return word.isalpha() and not (word in self._known or word in ordinary_words() or word in first_names())

    def _nearest(self, word: str, held: Collection[str]) -> tuple[float, str]:
        if len(word) < SHORTEST:
            return 0.0, word
        heard = sound(word)
        scored = sorted(
            (
                (likeness(word, heard, joined, wanted), phrase, value)
                for phrase, joined, wanted, value in self._targets
                if abs(len(joined) - len(word)) <= 3
            ),
            reverse=True,
        )
        if not scored:
            return 0.0, word
        score, phrase, value = scored[0]
        runner_up = next((other for other, _, meaning in scored if meaning != value), 0.0)
        if score + HELD_BONUS * (value in held) < LIKENESS or score - runner_up < MARGIN:
            return 0.0, word
        return score, phrase
