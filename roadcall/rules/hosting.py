"""What a game may give Roadcall to make it a good host: lessons, nudges, remarks and sounds."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from roadcall.rules.questions import Response

Tune: TypeAlias = Sequence[tuple[float, float]]  # each note's pitch in Hz, and the seconds until the next
LOWEST_HZ, HIGHEST_HZ, LONGEST_TUNE_S = 200, 4000, 1.5
FANFARE: Tune = ((523, 0.11), (659, 0.11), (784, 0.11), (1047, 0.2), (784, 0.1), (1047, 0.3))


class Lesson(NamedTuple):
    name: str  # it is given once, however it is worded
    sentence: str


class Nudge(NamedTuple):
    """For somebody who seems to be stuck. It is given once, until the game moves on."""

    after_s: float  # of quiet
    respond: Callable[[], Response]
    lesson: str = ""  # its name, if it is one


class Remark(NamedTuple):
    """Its wordings are the sentences `remark.KIND-1`, `remark.KIND-2` and so on, which take turns."""

    kind: str
    facts: Mapping[str, object]
