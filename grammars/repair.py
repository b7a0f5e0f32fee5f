"""Mend a misheard word by its spelling and its sound.

Only a word that is neither a game word, an ordinary English word nor somebody's name is ever changed, and only when
one meaning is clearly the nearest. The exception is an ordinary word that stands where a name would, and sounds the
same as a player's: "puncture on dead".
"""

from collections.abc import Collection, Mapping
from functools import lru_cache

import jellyfish
from rapidfuzz import fuzz

from grammars.names import first_names
from grammars.phrase_files import ordinary_words, word_list

LIKENESS = 80  # out of 100, the mean of spelling and sound
ALL_BUT = 90  # a word this like a game word is a slip for it, and not two words run together: "carvan"
HELD_BONUS = 6  # a card in somebody's hand is a little more likely to have been said
MARGIN = 6  # how far behind the next meaning must be, before any bonus
SHORTEST = 4  # letters; a shorter word is like too many others to be mended
SHORT = 4  # letters; only a word of about the same length is mended into a game word this short
LONGEST_HALF = 12  # letters
LONGEST_MANGLED = 4  # words
REMEMBERED = 2048  # words; a recogniser's hypotheses share most of theirs

_BEFORE_A_NAME, _AFTER_A_NAME = word_list("people", "before-a-name"), word_list("people", "after-a-name")
# First sounds that noise confuses. A word whose start is wrong in any other way is a different word.
_ALIKE = ("KG", "BPFV", "TD0", "MN", "SXJ", "LRWY", "AEIOUH")


def sound(text: str) -> str:
    return jellyfish.metaphone(text.replace(" ", ""))


def likeness(heard: str, heard_sound: str, wanted: str, wanted_sound: str) -> float:
    return (fuzz.ratio(heard, wanted) + fuzz.ratio(heard_sound, wanted_sound)) / 2


def sounds_like(words: list[str], ways: Collection[str]) -> float:
    """Out of 100, for a phrase that English mouths mangle past any one word's repair."""
    heard = "".join(words)
    if len(words) > LONGEST_MANGLED or not (heard_sound := sound(heard)):
        return 0.0
    near = (way for way in ways if sound(way)[0] == heard_sound[0])
    return max((likeness(heard, heard_sound, way, sound(way)) for way in near), default=0.0)


def _opening(word_sound: str) -> str:
    return next((group for group in _ALIKE if word_sound[:1] in group), word_sound[:1])


class Repairer:
    def __init__(self, things: Mapping[str, str], players: Mapping[str, str], known: Collection[str]) -> None:
        """`things` and `players` give the meaning of each phrase that a word may be mended into."""
        self._targets: dict[str, list[tuple[str, str, str, str]]] = {}
        for phrase, value in {**things, **players}.items():
            wanted = sound(phrase)
            self._targets.setdefault(_opening(wanted), []).append((phrase, phrase.replace(" ", ""), wanted, value))
        self._players = [(way, sound(way), player) for way, player in players.items()]
        self._things = frozenset(things)
        self._known = known
        self._candidate = lru_cache(REMEMBERED)(self._clearly_nearest)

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
                enough = joined[0] > apart and not any(word in first_names() for word in pair)
                joined = joined if enough or joined[0] == 100 else (0.0, "")
            if joined[0]:
                mended += joined[1].split()
            else:
                halves = [] if alone[0] >= ALL_BUT else self._halves(words[at])
                mended += halves or (alone[1] if alone[0] else self._as_a_name(words, at)).split()
            at += 2 if joined[0] else 1
        return mended

    def _is_strange(self, word: str) -> bool:
        return word.isalpha() and not (word in self._known or word in ordinary_words() or word in first_names())

    def _halves(self, word: str) -> list[str]:
        """A game word run together with another: "Redcar"."""
        for cut in range(3, min(len(word) - 2, LONGEST_HALF)) if self._is_strange(word) else ():
            halves = [word[:cut], word[cut:]]
            if all(half in self._known for half in halves) and any(half in self._things for half in halves):
                return halves
        return []

    def _as_a_name(self, words: list[str], at: int) -> str:
        word, last = words[at], at == len(words) - 1
        in_place = (at > 1 and words[at - 1] in _BEFORE_A_NAME) if last else words[at + 1] in _AFTER_A_NAME
        if not in_place or word in self._known or word in first_names():
            return word
        heard = sound(word)
        alike = {player: way for way, wanted, player in self._players if wanted == heard and fuzz.ratio(word, way) > 50}
        return alike.popitem()[1] if heard and len(alike) == 1 else word

    def _nearest(self, word: str, held: Collection[str]) -> tuple[float, str]:
        score, phrase, value = self._candidate(word)
        return (score, phrase) if score + HELD_BONUS * (value in held) >= LIKENESS else (0.0, word)

    def _clearly_nearest(self, word: str) -> tuple[float, str, str]:
        """The score, phrase and meaning of the nearest target, or no score if another meaning is about as near."""
        heard = sound(word) if len(word) >= SHORTEST else ""
        scored = sorted(
            (
                (likeness(word, heard, joined, wanted), phrase, value)
                for phrase, joined, wanted, value in (self._targets.get(_opening(heard), ()) if heard else ())
                if abs(len(joined) - len(word)) <= (3 if len(joined) > SHORT else 1)
            ),
            reverse=True,
        )
        if not scored or scored[0][0] - next((s for s, _, value in scored if value != scored[0][2]), 0.0) < MARGIN:
            return 0.0, word, ""
        return scored[0]
