"""Picking out a near voice from a radio that never pauses. The speech detector hears both as one long utterance."""

from collections import deque

import numpy as np

from voice.listening.detector import FRAME_S
from voice.samples import Samples

SMOOTHING = 5  # frames: about a syllable
MEMORY_S = 8.0
LEAST_TALK_S = 2.0  # of recent speech, before it counts as a background that a voice can stand out from
PEAKS = 90  # the percentile that stands for the level of some speech
RISE_DB = 3.0  # a near voice begins when the level rises this far above the background's peaks
STANDOUT_DB = 6.0  # it counts only if its own peaks are this far above the background's
GAP_S = 0.5  # it has finished after this long back at the background's level
SHORTEST_S, LONGEST_S = 0.2, 5.0


class Foreground:
    def __init__(self) -> None:
        self._powers: deque[float] = deque(maxlen=SMOOTHING)
        self._talk: deque[tuple[float, float]] = deque()  # the time and level of each frame of background speech
        self._near: list[tuple[float, float]] = []  # the same, for each frame since a louder voice began
        self._background_db = 0.0

    def follow(self, frame: Samples, now_s: float, speaking: bool) -> tuple[float, float] | None:
        """Takes each frame in turn. Gives the start and end of a near voice, once, when it has finished."""
        self._powers.append(float(np.mean(np.diff(frame) ** 2)))  # the difference leaves out the rumble
        level_db = 10 * float(np.log10(sum(self._powers) / SMOOTHING + 1e-12))
        if self._near:
            return self._follow_near(now_s, level_db)
        while self._talk and now_s - self._talk[0][0] > MEMORY_S:
            self._talk.popleft()
        if speaking and len(self._talk) * FRAME_S >= LEAST_TALK_S:
            self._background_db = float(np.percentile([level for _, level in self._talk], PEAKS))
            if level_db > self._background_db + RISE_DB:
                self._near.append((now_s, level_db))
                return None
        if speaking:
            self._talk.append((now_s, level_db))
        return None

    def forget(self, start_s: float) -> None:
        """What has been said since then was for the game, and so is no background."""
        self._near.clear()
        while self._talk and self._talk[-1][0] >= start_s:
            self._talk.pop()

    def _follow_near(self, now_s: float, level_db: float) -> tuple[float, float] | None:
        near = self._near
        near.append((now_s, level_db))
        start_s = near[0][0] - SMOOTHING * FRAME_S / 2
        end_s = next(at for at, level in reversed(near) if level > self._background_db + RISE_DB / 2)
        if now_s - end_s < GAP_S and now_s - start_s < LONGEST_S:
            return None
        self._near = []
        self._talk.extend(near)
        peaks_db = np.percentile([level for at, level in near if at <= end_s], PEAKS)
        whole = now_s - end_s >= GAP_S and end_s - start_s >= SHORTEST_S
        return (start_s, end_s) if whole and peaks_db >= self._background_db + STANDOUT_DB else None
