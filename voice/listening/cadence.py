"""Whether speech sounds finished: in English, pitch falls at the end of a turn and is held up before more."""

import numpy as np

from voice.samples import RATE, Samples

WINDOW, HOP = 640, 160  # samples
LOWEST_HZ, HIGHEST_HZ = 75, 600
BAND_HZ = (180, 2000)  # above the road's rumble; the harmonics there still give the pitch
VOICED = 0.45  # a window is voiced if it correlates this well with itself one period later
LAST = 12  # this many voiced windows count as the end of the speech
FALL = 2.0  # semitones by which the end must lie below the rest


def has_fallen(samples: Samples) -> bool:
    pitches = _pitches(samples[-2 * RATE :])
    return len(pitches) > 1.5 * LAST and float(np.median(pitches[:-LAST]) - np.median(pitches[-LAST:])) > FALL


def _pitches(samples: Samples) -> Samples:
    """In semitones, of each loud and voiced window."""
    if len(samples) < WINDOW:
        return samples[:0]
    windows = np.lib.stride_tricks.sliding_window_view(samples, WINDOW)[::HOP] * np.hanning(WINDOW)
    hz = np.fft.rfftfreq(2 * WINDOW, 1 / RATE)
    likeness = np.fft.irfft(np.abs(np.fft.rfft(windows, 2 * WINDOW)) ** 2 * ((hz > BAND_HZ[0]) & (hz < BAND_HZ[1])))
    shortest, power = RATE // HIGHEST_HZ, likeness[:, 0] + 1e-12
    lags = likeness[:, shortest : RATE // LOWEST_HZ]
    voiced = (lags.max(axis=1) > VOICED * power) & (power > 0.02 * power.max())
    return np.asarray(-12 * np.log2(shortest + lags.argmax(axis=1)[voiced]), np.float32)
