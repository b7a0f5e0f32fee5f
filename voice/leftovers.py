"""Measures of a stretch of cleaned sound that tell what is left of an echo from somebody talking over it."""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice.samples import RATE, Samples

USUAL_DELAY_S = 0.45  # assumed until an echo has been measured; a car's Bluetooth adds a few hundred milliseconds
RINGING_S = 0.2  # how long a cabin rings on
KEPT_S = 16  # longer than any utterance
LONGEST_DELAY_S = 0.8
# How many blocks of cleaned sound, taken during replies, are kept (about 20 s) and needed to know its usual level.
LEVELS, FEWEST_LEVELS = 600, 25
WINDOW, HOP = 640, 160  # long enough to show a voice's harmonics
BAND = slice(8, 136)  # 200 to 3,400 Hz
SMOOTHED = 9  # bins in a moving average of the spectrum. Subtracting it removes the vowel, and leaves the harmonics
TINY = 1e-12


class Trace(NamedTuple):
    kept_db: float  # the level of the cleaned sound, less that of the microphone's
    likeness: float  # how well its harmonics follow the loudspeaker's, up to 1
    prominence_db: float  # how much louder it is than what cancelling usually leaves of a reply


class Leftovers:
    def __init__(self) -> None:
        self._sound = np.zeros((3, KEPT_S * RATE), np.float32)  # rings of what was heard, played and cleaned
        self._counts = [0, 0, 0]
        self._levels: deque[tuple[float, float]] = deque(maxlen=LEVELS)

    def note(self, heard: Samples, played: Samples, cleaned: Samples, is_ringing: bool) -> None:
        for row, block in enumerate((heard, played, cleaned)):
            self._sound[row].put(np.arange(len(block)) + self._counts[row], block, mode="wrap")
            self._counts[row] += len(block)
        if is_ringing and cleaned.any():  # pure silence means that the microphone was muted
            self._levels.append((self._counts[2] / RATE, _db(np.diff(cleaned))))  # the difference leaves out rumble

    def forget(self, start_s: float, end_s: float) -> None:
        """Somebody was talking in this stretch, so it must not count towards the usual level of the echo."""
        self._levels = deque((each for each in self._levels if not start_s <= each[0] <= end_s), maxlen=LEVELS)

    def trace(self, start_s: float, end_s: float) -> Trace:
        heard, cleaned = self._spectra(0, start_s, end_s), self._spectra(2, start_s, end_s)
        played = _harmonics(self._spectra(1, start_s - LONGEST_DELAY_S, end_s))
        left = _harmonics(cleaned)
        shifted = (played[at : at + len(left)] for at in range(len(played) - len(left) + 1))
        likeness = max(np.vdot(left, each) / (np.linalg.norm(left) * np.linalg.norm(each) + TINY) for each in shifted)
        inside = [level for at, level in self._levels if start_s <= at <= end_s]
        usual = [level for at, level in self._levels if not start_s <= at <= end_s]
        known = inside and len(usual) >= FEWEST_LEVELS
        prominence = np.percentile(inside, 75) - np.percentile(usual, 75) if known else 0.0
        return Trace(_db(cleaned) - _db(heard), float(likeness), float(prominence))

    def _spectra(self, row: int, start_s: float, end_s: float) -> Samples:
        start = round(start_s * RATE)
        sound = self._sound[row].take(np.arange(start, max(round(end_s * RATE), start + WINDOW)), mode="wrap")
        frames = sliding_window_view(sound, WINDOW)[::HOP] * np.hanning(WINDOW)
        return np.abs(np.fft.rfft(frames))[:, BAND].astype(np.float32)


def _harmonics(spectra: Samples) -> Samples:
    softened = np.sqrt(spectra)
    around = sliding_window_view(np.pad(softened, ((0, 0), (SMOOTHED // 2,) * 2), "edge"), SMOOTHED, axis=1)
    return np.asarray(softened - around.mean(axis=2), np.float32)


def _db(sound: Samples) -> float:
    return float(10 * np.log10(np.square(sound).sum() / max(1, sound.size) + TINY))
