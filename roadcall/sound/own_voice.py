"""The last guard against Roadcall obeying itself: do these words repeat what it was saying at the time?"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from rapidfuzz import fuzz

from grammars import Reading
from grammars.numbers import UNITS
from roadcall.sound.announcer import Spoken

OVERLAP = 0.5  # the share of an utterance that must lie within Roadcall's own speech
LAG_S = 0.7  # the longest that an echo is behind
ALIKE = 80  # out of 100


def said_during(spoken: Iterable[Spoken], start_s: float, end_s: float, tail_s: float) -> list[str]:
    """The clauses whose echo could make up this stretch of sound: none, if it goes on well past them."""
    during = [each for each in spoken if each.start_s < end_s and each.end_s + tail_s > start_s]
    if not during:
        return []
    shared_s = min(end_s, during[-1].end_s + tail_s) - max(start_s, during[0].start_s)
    return [each.text for each in during] if shared_s >= OVERLAP * (end_s - start_s) else []


def shadows(spoken: Sequence[Spoken], start_s: float, end_s: float) -> bool:
    """Whether this stretch of sound began and ended with a reply, as its echo does and talk seldom would."""
    replies = ([*clauses] for _, clauses in groupby(spoken, lambda each: id(each.reply)))
    return any(0 <= start_s - own[0].start_s <= LAG_S and abs(end_s - own[-1].end_s) <= LAG_S for own in replies)


def repeats(reading: Reading, clauses: list[str], read: Callable[[str], Reading]) -> bool:
    """Whether it sounds like a piece of these clauses, or means what a run of them means."""
    heard, said = _plain(reading.text), _plain(" ".join(clauses))
    if not heard or not said:
        return False
    if (fuzz.partial_ratio if len(heard) <= len(said) else fuzz.ratio)(heard, said) >= ALIKE:
        return True
    runs = (" ".join(clauses[first : first + count]) for first in range(len(clauses)) for count in (1, 2, 3))
    return bool(reading.meanings) and any(set(reading.meanings) & set(read(run).meanings) for run in set(runs))


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("[0-9]", lambda digit: f" {UNITS[int(digit[0])]} ", text.casefold())))
