"""A model of the path from the loudspeaker to the microphone, learnt as it plays, and subtracted.

It is a Kalman filter for each frequency and each 10 ms of the path. Talk over a reply only slows its learning, and
comes through whole.
"""

import numpy as np

from voice.samples import RATE, Samples

FRAME = RATE // 100  # which is also WebRTC's
PERSISTENCE = 0.9995  # of the path from one frame to the next, since people move about
FIRST_DOUBT = 0.2  # about each part of the path
SMOOTHING = 0.6  # of the power of what is not echo
TINY = 1e-10


class EchoFilter:
    def __init__(self, span_s: float) -> None:
        shape = round(span_s * RATE / FRAME), FRAME + 1
        self._path, self._played = np.zeros(shape, np.complex64), np.zeros(shape, np.complex64)
        self._doubt = np.full(shape, FIRST_DOUBT, np.float32)
        self._others = np.zeros(FRAME + 1, np.float32)
        self._last_played = np.zeros(FRAME, np.float32)

    def remove(self, heard: Samples, played: Samples, learn: bool = True) -> Samples:
        """Both are a whole number of frames."""
        frames = zip(heard.reshape(-1, FRAME), played.reshape(-1, FRAME), strict=True)
        return np.concatenate([self._frame(*both, learn) for both in frames])

    def _frame(self, heard: Samples, played: Samples, learn: bool) -> Samples:
        self._played[1:] = self._played[:-1]
        self._played[0], self._last_played = np.fft.rfft(np.concatenate([self._last_played, played])), played
        if not self._played.any():
            return heard
        left = np.asarray(heard - np.fft.irfft((self._path * self._played).sum(axis=0))[FRAME:], np.float32)
        if learn:
            self._learn(left)
        return left

    def _learn(self, left: Samples) -> None:
        error = np.fft.rfft(np.concatenate([np.zeros_like(left), left]))
        self._others += (1 - SMOOTHING) * (np.abs(error) ** 2 - self._others)
        power = np.abs(self._played) ** 2
        step = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._others + TINY)
        change = np.fft.irfft(step * self._played.conj() * error)
        self._path += np.fft.rfft(change[:, :FRAME], 2 * FRAME)
        kept = PERSISTENCE**2
        self._doubt = kept * (1 - step * power / 2) * self._doubt + (1 - kept) * np.abs(self._path) ** 2
