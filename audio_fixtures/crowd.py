"""A call among other people's turns, as most calls in a car are made."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from audio_fixtures.cabin import level
from voice.samples import RATE, Samples


class Placing(NamedTuple):
    before_s: float | None = None  # the gap after the turn before, which is an overlap if it is below 0
    after_s: float | None = None  # the gap before the next turn
    under: bool = False  # a turn goes on from before the call until after it
    louder_db: float = 0.0  # the call, against the talk


NEXT_TO = {"after": Placing(0.2), "before": Placing(None, 0.2), "between": Placing(0.2, 0.2)}
OVER = {"cutting in": Placing(-0.4, louder_db=3), "over": Placing(under=True, louder_db=6)}
PLACINGS = NEXT_TO | OVER


def among(call: Samples, turns: Sequence[Samples], placing: Placing) -> tuple[Samples, int]:
    """The call at a level of 1 with two turns of talk, and the sample at which it starts."""
    first, second = (turn * np.float32(10 ** (-placing.louder_db / 20) / level(turn)) for turn in map(tight, turns))
    parts = [(0, call / level(call))]
    if placing.before_s is not None:
        parts.append((-len(first) - round(placing.before_s * RATE), first))
    if placing.after_s is not None:
        parts.append((len(call) + round(placing.after_s * RATE), second))
    if placing.under:
        parts.append(((len(call) - len(first)) // 2, first))
    lead = -min(start for start, _ in parts)
    sound = np.zeros(lead + max(start + len(part) for start, part in parts), np.float32)
    for start, part in parts:
        sound[lead + start : lead + start + len(part)] += part
    return sound, lead


def tight(speech: Samples) -> Samples:
    """With no margin, so that a gap is as short as it is said to be."""
    power = np.convolve(speech**2, np.ones(RATE // 40), "same")
    loud = np.flatnonzero(power > 0.004 * power.max())
    return speech[loud[0] : loud[-1]]
