"""Finding Roadcall's name, or the family's wake word, in what was said."""

from itertools import product

from grammars.phrase_files import word_list
from grammars.repair import LIKENESS, likeness, sound
from grammars.words import Word

_OWN_NAME = frozenset(map("".join, product(word_list("own-name", "starts"), word_list("own-name", "ends"))))
_GREETINGS, _BEFORE_A_MENTION = word_list("own-name", "greetings"), word_list("own-name", "before-a-mention")
_AFTER_A_MENTION = word_list("own-name", "after-a-mention")
(_MENTIONED,) = word_list("own-name", "when-mentioned")


def without_own_name(words: list[Word]) -> tuple[list[Word], bool]:
    """The other words, and whether Roadcall was called: its name is at either end, or beside a pause."""
    for at in range(len(words)):
        for end in (at + 1, at + 2):
            if "".join(word.text for word in words[at:end]) not in _OWN_NAME:
                continue
            if not _is_called(words, at, end):
                return without_own_name([*words[:at], Word(_MENTIONED), *words[end:]])
            greeted = all(word.text in _GREETINGS for word in words[:at]) and not _is_a_reply(words[:at], words[end:])
            return without_own_name(words[: 0 if greeted else at] + words[end:])[0], True
    return words, False


def _is_a_reply(before: list[Word], after: list[Word]) -> bool:
    """Whether what might be a greeting is all that was said: "thanks, Roadcall"."""
    return not after and any(word.text in word_list("own-name", "replies") for word in before)


def _is_called(words: list[Word], at: int, end: int) -> bool:
    before, after = words[:at], words[end:]
    paused_before, paused_after = bool(words[at].gap.strip()), bool(after and after[0].gap.strip())
    if before and before[-1].text in _BEFORE_A_MENTION and not paused_before:
        return False
    if after and after[0].text in _AFTER_A_MENTION and not paused_after:
        return False
    opens, closes = (all(word.text in _GREETINGS for word in side) for side in (before, after))
    return opens or closes or paused_before or paused_after


def without_wake_word(words: list[Word], wake: list[str]) -> list[Word]:
    """The words, less a wake word or something that sounds like it at either end."""
    wanted = "".join(wake)
    greeted = int(
        words[0].text in _GREETINGS and words[0].text != wake[0] and not _is_a_reply(words[:1], words[1 + len(wake) :])
    )
    ways = []
    for size in range(1, len(wake) + 2):
        ways += [(words[greeted : greeted + size], words[greeted + size :]), (words[-size:], words[:-size])]
    heard = ["".join(word.text for word in way) for way, _ in ways]
    scores = [likeness(way, sound(way), wanted, sound(wanted)) for way in heard]
    return ways[scores.index(max(scores))][1] if max(scores) >= LIKENESS + 5 else words
