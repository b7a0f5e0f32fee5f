"""A noise suppressor in NumPy, for where WebRTC's cannot be had."""

from collections import deque

import numpy as np

from voice.samples import RATE, Samples

STEP = RATE // 100
WINDOW = np.sqrt(np.hanning(2 * STEP + 1)[:-1])
LEAST_GAIN = 10 ** (-18 / 20)
SMOOTHING = 0.85  # the share of the smoothed power that carries over from step to step
TRUST = 0.96  # the weight of the last step's speech in estimating this step's
SPAN, SPANS = 25, 8  # steps a span, and spans: the noise at each pitch is its lowest level in these two seconds
MINIMUM_TO_MEAN = 2.2


class WienerSuppressor:
    def __init__(self) -> None:
        self._last, self._overlap = np.zeros(STEP), np.zeros(STEP)
        self._power, self._speech = np.zeros(STEP + 1), np.zeros(STEP + 1)
        self._least: deque[Samples] = deque(maxlen=SPANS)
        self._steps = 0

    def process(self, sound: Samples) -> Samples:
        """Takes whole steps, and gives them back one step late."""
        return np.array([self._step(each) for each in sound.reshape(-1, STEP)], np.float32).ravel()

    def _step(self, sound: Samples) -> Samples:
        spectrum = np.fft.rfft(np.append(self._last, sound) * WINDOW)
        power = np.abs(spectrum) ** 2
        self._steps += 1
        self._power += (power - self._power) * max(1 - SMOOTHING, 1 / self._steps)
        if self._steps % SPAN == 1 or self._steps < 1 / (1 - SMOOTHING):
            self._least = self._least if self._steps > SPAN else deque(maxlen=SPANS)
            self._least.append(self._power.astype(np.float32))
        np.minimum(self._least[-1], self._power, out=self._least[-1])
        road = MINIMUM_TO_MEAN * np.min(self._least, axis=0) + 1e-12
        odds = TRUST * self._speech / road + (1 - TRUST) * np.maximum(power / road - 1, 0)
        gain = np.maximum(odds / (1 + odds), LEAST_GAIN)
        whole = np.fft.irfft(spectrum * gain) * WINDOW
        clean = self._overlap + whole[:STEP]
        self._last, self._overlap, self._speech = sound.astype(float), whole[STEP:], gain**2 * power
        return np.asarray(clean, np.float32)
