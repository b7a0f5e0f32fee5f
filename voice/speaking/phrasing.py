"""From a reply to its sound, a clause at a time, with the pauses between them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from voice.clauses import pause_after
from voice.samples import Samples
from voice.speaking.shaping import SPEECH_RATE, amplified, hastened

SLOWEST, FASTEST = 0.5, 2.0
ELLIPSIS_S = 1.2  # a pause long enough to take in what was said


@dataclass(frozen=True, slots=True)
class Clause:
    text: str
    samples: Samples  # at SPEECH_RATE, with the pause that follows
    pause_s: float


def phrased(
    text: str, split: Callable[[str], list[str]], sound_of: Callable[[str], Samples], speed: float, volume: float
) -> Iterator[Clause]:
    """Each clause as soon as it is ready, so that the first can play while the next is made."""
    speed = min(max(speed, SLOWEST), FASTEST)
    parts = [split(part) for part in text.split("…")]
    for place, part in enumerate(parts, 1):
        for at, clause in enumerate(part, 1):
            sound = amplified(hastened(sound_of(clause), speed), volume)
            pause_s = (ELLIPSIS_S if at == len(part) and place < len(parts) else pause_after(clause)) / speed
            yield Clause(clause, np.pad(sound, (0, int(pause_s * SPEECH_RATE))), pause_s)
