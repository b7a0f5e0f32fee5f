"""Where one person's turn ends and the next begins, with no silence between them."""

from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from voice.listening.detector import FRAME
from voice.listening.runtime import session
from voice.samples import Samples

NETWORK = Path(__file__).with_name("turns.onnx")
FRAMES = 100  # of the detector's, that the network hears at a time
WINDOW = FRAMES * FRAME
FIRST_STEP, STEP = 495, 270  # samples to the middle of the network's first step, and between steps
CLASSES = (0, 1, 2, 4, 3, 5, 6)  # who can be heard, as a bit for each of three speakers
MEMBERS = np.array([[bits >> speaker & 1 for speaker in range(3)] for bits in CLASSES], np.float32)

SURE = 0.7  # the chance at which a frame is taken for one speaker's alone
LEAST_FRAMES = 5  # of those in a row, before they count as a turn
HEARD = 0.3  # the chance at which a frame beside a turn is kept with it, since a lost word costs more than a stray one


class Run(NamedTuple):
    speaker: int
    first: int
    last: int


class Voices:
    """Who can be heard in the last few seconds. Frames are numbered as the detector's are, up to `now`."""

    def __init__(self, sound: Samples, now: int) -> None:
        self.now, self._first = now, now - FRAMES
        window = np.pad(sound[-WINDOW:], (max(0, WINDOW - len(sound)), 0))
        [scores] = _network().run(None, {"sound": window[None, None]})
        steps = np.rint(((np.arange(FRAMES) + 0.5) * FRAME - FIRST_STEP) / STEP).astype(int)
        self._chances = np.exp(scores[0].take(steps, axis=0, mode="clip"))

    def change(self, since: int) -> tuple[int, int] | None:
        """Where the first turn ends, and the next starts. They share whatever was said by both at once."""
        runs = self._runs(since, self.now)
        at = next((at for at, run in enumerate(runs) if run.speaker != runs[0].speaker), None)
        if at is None:
            return None
        one, other = runs[at - 1 : at + 1]
        heard = self._during(one.last, other.first + 1) @ MEMBERS > HEARD
        ends, starts = np.flatnonzero(heard[:, one.speaker]), np.flatnonzero(heard[:, other.speaker])
        return one.last + int(ends[-1]) + 1, one.last + int(starts[0])

    def speaker(self, start: int, end: int) -> int | None:
        """Who spoke last in that time, by a number that holds only for these few seconds."""
        return next((run.speaker for run in reversed(self._runs(start, end))), None)

    def overlap(self, start: int, end: int) -> float:
        """The share of the speech in which two people speak at once."""
        by_class = self._during(start, end).sum(0)
        return float(by_class[4:].sum() / (by_class[1:].sum() + 1))

    def _runs(self, start: int, end: int) -> list[Run]:
        frames, speakers = np.nonzero(self._during(start, end)[:, 1:4] > SURE)
        sure = zip((frames + max(start, self._first)).tolist(), speakers.tolist(), strict=True)
        groups = ((speaker, [frame for frame, _ in group]) for speaker, group in groupby(sure, lambda pair: pair[1]))
        return [Run(speaker, group[0], group[-1]) for speaker, group in groups if len(group) >= LEAST_FRAMES]

    def _during(self, start: int, end: int) -> Samples:
        return np.asarray(self._chances[max(0, start - self._first) : max(0, end - self._first)])


@cache
def _network() -> Any:
    return session(NETWORK)
