"""Several channels as one: their mean, unless one of them alone holds much clearer speech.

When every channel works, their mean has the least noise. But a channel that is wired backwards cancels the others in
it, and one that is not plugged in adds its hum or hiss.
"""

import numpy as np

from voice.samples import Samples

FRAME_S = 0.02
SPEECH_HZ = (200, 4000)
OUT_OF_BAND = 0.05  # the weight of hum and rumble, against noise at the pitches of speech
SMOOTHING = 0.2  # of each level, the share that comes from the newest frame
FLOOR_RISE = 1.01  # the estimate of the noise may grow by this factor each frame: 2 dB a second
QUIETEST = 1e-9  # the power of 16-bit dither
SPEECH = 3.0  # sound is speech-like at this many times the power of its noise
CLEARER = 5.0  # over 4, so that a voice which reaches one of two good microphones does not shut out the other
CANCELLED = 0.01  # the channels have cancelled out if their mean has only this share of the quietest one's power


class Downmix:
    """Takes each block of a stream in turn, with a column for each channel."""

    def __init__(self, rate: int) -> None:
        self._frame = max(2, round(FRAME_S * rate))
        hz = np.fft.rfftfreq(self._frame, 1 / rate)
        in_band = (hz >= SPEECH_HZ[0]) & (hz <= SPEECH_HZ[1])
        self._bands = np.array([in_band, np.where(in_band, 1, OUT_OF_BAND)]) / self._frame**2
        self._window = np.hanning(self._frame)[:, None]
        self._waiting: Samples | None = None
        # Kept for the mean and for each channel: the power at the pitches of speech, and that plus weighted hum.
        self._levels = self._floors = np.zeros(0)
        self._chosen = 0

    def __call__(self, block: Samples) -> Samples:
        if block.shape[1] == 1:
            return block[:, 0]
        mixes = np.column_stack([block.mean(axis=1), block])
        waiting = mixes if self._waiting is None else np.concatenate([self._waiting, mixes])
        whole = len(waiting) // self._frame * self._frame
        for start in range(0, whole, self._frame):
            self._follow(waiting[start : start + self._frame])
        self._waiting = waiting[whole:]
        return np.ascontiguousarray(mixes[:, self._chosen])

    def _follow(self, frame: Samples) -> None:
        power = np.abs(np.fft.rfft(frame * self._window, axis=0)) ** 2
        levels = np.einsum("bf,fm->bm", self._bands, power) + QUIETEST
        if not len(self._levels):
            self._levels = self._floors = levels
        self._levels = self._levels + SMOOTHING * (levels - self._levels)
        self._floors = np.minimum(self._floors * FLOOR_RISE, self._levels)
        (speech, overall), (speech_floor, noise) = self._levels, self._floors
        clarity = (speech - speech_floor) / noise
        if clarity[0] >= max(SPEECH, clarity.max()):
            self._chosen = 0
        elif clarity.max() > max(SPEECH, CLEARER * clarity[self._chosen]):
            self._chosen = int(clarity.argmax())
        elif overall[self._chosen] < CANCELLED * overall[1:].min():
            self._chosen = 1
