"""Finding Roadcall's name, or the family's wake word, in what was said."""

import re

from grammars.repair import LIKENESS, likeness, sound
from grammars.words import Word

# As a recogniser may spell it. Anything looser would take "road cone" and "roll call" for the name.
OWN_NAME = re.compile("(road|rode|rowed|rhode)(calls?|cal|kall|cool|core)")
_GREETINGS = ("hey", "hi", "ok", "okay", "um", "er")
_BEFORE_A_MENTION = ("about", "of", "with", "the", "a", "called", "have", "had", "like", "love", "use", "bought")


def without_own_name(words: list[Word]) -> list[Word]:
    """The name may stand anywhere, as one word or two. In "I told them about Roadcall" it is only talked of."""
    for at in range(len(words)):
        for end in (at + 1, at + 2):
            talked_of = at and words[at - 1].text in _BEFORE_A_MENTION and not words[at].gap.strip()
            if OWN_NAME.fullmatch("".join(word.text for word in words[at:end])) and not talked_of:
                greeted = at == 1 and words[0].text in _GREETINGS
                return without_own_name(words[: 0 if greeted else at] + words[end:])
    return words


def without_wake_word(words: list[Word], wake: list[str]) -> list[Word]:
    """A wake word, or something that sounds like it, stands at either end."""
    wanted = "".join(wake)
    greeted = int(words[0].text in _GREETINGS and words[0].text != wake[0])
    ways = []
    for size in range(1, len(wake) + 2):
        ways += [(words[greeted : greeted + size], words[greeted + size :]), (words[-size:], words[:-size])]
    heard = ["".join(word.text for word in way) for way, _ in ways]
    scores = [likeness(way, sound(way), wanted, sound(wanted)) for way in heard]
    return ways[scores.index(max(scores))][1] if max(scores) >= LIKENESS + 5 else words
