"""The last few seconds of sound, with the speech in them marked."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

import numpy as np

from voice.listening.detector import FRAME, FRAME_S, Detector
from voice.samples import Samples

ONSET = 0.33  # speech starts when the detector's chance rises to this
SUSTAIN = 0.12  # speech stops when the chance falls below this
PRE_ROLL_S = 0.35  # kept from before the onset, because the detector is late and misses a soft first sound
POST_ROLL_S = 0.2
LONGEST_S = 12.0  # a turn is cut here, pause or no pause
KEPT_S = LONGEST_S + 4


class SpeechBuffer:
    """Times are seconds of sound since the start. A turn is open from its onset until `close`."""

    def __init__(self) -> None:
        self._detector = Detector()
        self._waiting: Samples = np.zeros((2, 0), np.float32)
        self._frames: deque[Samples] = deque(maxlen=round(KEPT_S / FRAME_S))
        self._chances: deque[float] = deque(maxlen=self._frames.maxlen)
        self._count = 0
        self._closed_s = 0.0
        self.speaking = False
        self.start_s: float | None = None  # of the open turn
        self.end_s = 0.0  # of the latest speech

    @property
    def now_s(self) -> float:
        return self._count * FRAME_S

    @property
    def pause_s(self) -> float:
        return self.now_s - self.end_s

    def add(self, samples: Samples, hushed: Samples | None = None) -> None:
        """If `hushed` is given, speech is looked for in that version of the same sound."""
        both = np.array([samples, samples if hushed is None else hushed], np.float32)
        self._waiting = np.append(self._waiting, np.nan_to_num(both, posinf=0, neginf=0).clip(-1, 1), axis=1)

    def frames(self) -> Iterator[None]:
        """Move through the sound that was added, stopping after each frame."""
        while self._waiting.shape[1] >= FRAME:
            (frame, hushed), self._waiting = self._waiting[:, :FRAME].copy(), self._waiting[:, FRAME:]
            chance = self._detector(hushed)
            speaking = chance >= (SUSTAIN if self.speaking else ONSET)
            if speaking and self.start_s is None:
                self.start_s = self.now_s
            self._frames.append(frame)
            self._chances.append(chance)
            self._count += 1
            self.speaking = speaking
            if speaking:
                self.end_s = self.now_s
            yield

    def cut_from_s(self, start_s: float) -> float:
        """With a margin that stops short of the turn before."""
        return max(start_s - PRE_ROLL_S, min(start_s, self._closed_s))

    def cut(self, start_s: float, end_s: float) -> Samples:
        span = self._span(self.cut_from_s(start_s), end_s + POST_ROLL_S)
        return np.concatenate(list(islice(self._frames, span.start, span.stop)))

    def best_break_s(self) -> float:
        """The least speech-like moment in the second half of the open turn."""
        span = self._span(self.now_s - LONGEST_S / 2, self.now_s)
        chances = list(self._chances)[span]
        return self.now_s - (len(chances) - 1 - int(np.argmin(chances))) * FRAME_S

    def close(self, end_s: float) -> None:
        """Finish the open turn. Any speech after `end_s` opens the next."""
        span = self._span(end_s, self.now_s)
        later = np.flatnonzero(np.array(self._chances)[span] >= ONSET)
        self.start_s = end_s + int(later[0]) * FRAME_S if len(later) else None
        self._closed_s = end_s

    def _span(self, start_s: float, end_s: float) -> slice:
        first = self._count - len(self._frames)
        return slice(max(0, round(start_s / FRAME_S) - first), round(end_s / FRAME_S) - first)
