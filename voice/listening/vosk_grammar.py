"""The phrases that a Vosk model is told to listen for, spelled with the words that it knows."""

import re
import string
from collections.abc import Callable, Iterator
from itertools import combinations, pairwise

import jellyfish
from anyascii import anyascii

from voice.clauses import RESPELT
from voice.listening.recognizer import Hint

UNKNOWN = "[unk]"  # Vosk's word for any sound that is none of its words
AMERICAN = (("our", "or"), ("yre", "ire"), ("ise", "ize"), ("tre", "ter"), ("ey", "ay"), ("ll", "l"))
MOST_PARTS = 4  # that a word may be cut into, as "some body" is two
LONGEST_CUT = 24  # letters; the ways to cut a longer word are too many to try


class VoskGrammar:
    """Vosk drops a word that it does not know with only a line in its log, so each is looked up here.

    A name, or a word of a usual sentence, that the model lacks is listened for as a stand-in that sounds like it.
    """

    def __init__(self, hint: Hint, knows: Callable[[str], bool]) -> None:
        needed = dict.fromkeys([*hint.names, *sorted(set(" ".join(hint.sentences).split()))])
        usual = f" {' | '.join(hint.sentences)} "
        self._said_as = {word: word for word in filter(_is_word, {*needed, *hint.words, *hint.others}) if knows(word)}
        self._stands_for: dict[str, str] = {}
        for word in (word for word in needed if word not in self._said_as):
            for alike in sound_alikes(word, knows):
                in_use = alike in hint.words or f" {alike} " in usual
                if (not in_use or _letters(alike) == _letters(word)) and alike not in self._stands_for:
                    self._said_as[word], self._stands_for[alike] = alike, word
                    break
        self.unheard_names = [name for name in hint.names if name not in self._said_as]
        sentences = filter(None, map(self.spelled, hint.sentences))
        self.phrases = [*sentences, *sorted(set(self._said_as.values())), *filter(knows, [UNKNOWN])]
        longest_first = sorted(self._stands_for, key=len, reverse=True)
        self._stand_ins = re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, longest_first))})(?!\S)")

    def spelled(self, sentence: str) -> str | None:
        """The sentence in the model's words, or None if one of them cannot be heard."""
        words = sentence.split()
        return " ".join(self._said_as[word] for word in words) if self._said_as.keys() >= set(words) else None

    def restored(self, text: str) -> str:
        """What the model wrote, with each stand-in changed back."""
        return self._stand_ins.sub(lambda found: self._stands_for.get(found[0], found[0]), text)


def _is_word(text: str) -> bool:
    return any(map(str.isalpha, text))


def sound_alikes(word: str, knows: Callable[[str], bool]) -> Iterator[str]:
    """Known words, or runs of them, that sound like this one. The closest come first."""
    ways = _possessives(word.removesuffix("'s"), knows) if word.endswith("'s") else _spellings(word)
    return (way for way in ways if way != word and all(map(knows, way.split())) and way.strip())


def _possessives(owner: str, knows: Callable[[str], bool]) -> Iterator[str]:
    for way in [owner] if knows(owner) else sound_alikes(owner, knows):
        yield from (way + ending for ending in ("'s", "s", " 's", " s", " is"))


def _spellings(word: str) -> Iterator[str]:
    yield word.upper()  # some models spell in capitals
    yield (word := _letters(word))
    yield from (word.replace(british, american) for british, american in AMERICAN)
    word = _letters(RESPELT.get(word, word))
    yield word
    if sound := jellyfish.metaphone(word):
        letters = ["", *string.ascii_lowercase]
        edits = (
            word[:at] + new + word[at + cut :] for cut in (1, 0) for at in range(len(word), -1, -1) for new in letters
        )
        yield from (way for way in edits if jellyfish.metaphone(way) == sound)
    for parts in range(2, MOST_PARTS + 1):
        yield from _cuts(word, parts)


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", anyascii(text).lower())


def _cuts(word: str, parts: int) -> list[str]:
    """Ways to cut a word, the most even first. Each part has a vowel, or the model would read it as initials."""
    places = combinations(range(1, len(word)), parts - 1) if len(word) <= LONGEST_CUT else ()
    ways = ([word[start:end] for start, end in pairwise([0, *each, len(word)])] for each in places)
    sayable = [way for way in ways if all(len(part) > 1 and re.search("[aeiouy]", part) for part in way)]
    return [" ".join(way) for way in sorted(sayable, key=lambda way: (max(map(len, way)), -len(way[0])))]
