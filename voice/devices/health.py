"""Noticing a microphone that is there but useless."""

import sys

import numpy as np

from voice.samples import RATE, Samples

DEAD = 1e-4  # no real microphone stays below this peak
MUTED_S = 30.0  # long, because some headsets send pure silence between words
FULL_SCALE = 0.97
CLIPPED_SHARE = 0.02  # of the samples in one second
CLIPPED_SECONDS = 4  # before a warning. Each clean second takes off a tenth, so a shout or a door is not enough
REPEAT_S = 900.0
NARROW = 10**-2.5  # the high band has less than this share of the power on a telephone link; road noise has 0.1
# macOS gives silence, and no error, to a program that it has not allowed to listen.
PERMISSION = "Allow the terminal to use the microphone, in System Settings, under Privacy and Security."
MUTED = "I can't hear anything. Is the microphone muted?"
CLIPPING = "The microphone is too loud for me. Turn it down, or move it out of the wind."


class Health:
    def __init__(self) -> None:
        self._now_s = self._silent_s = self._clipped_seconds = 0.0
        self._samples = self._clipped = 0
        self._told: dict[str, float] = {}

    def notice(self, samples: Samples) -> str | None:
        """Takes each block in turn. Gives a sentence to say when something has gone wrong, and does not nag."""
        size = np.abs(samples)
        self._now_s += len(samples) / RATE
        self._silent_s = self._silent_s + len(samples) / RATE if size.max() < DEAD else 0.0
        self._samples += len(samples)
        self._clipped += int(np.count_nonzero(size > FULL_SCALE))
        if self._samples >= RATE:
            change = 1 if self._clipped > CLIPPED_SHARE * self._samples else -0.1
            self._clipped_seconds = min(max(0, self._clipped_seconds + change), CLIPPED_SECONDS)
            self._samples = self._clipped = 0
        fault = MUTED if self._silent_s > MUTED_S else CLIPPING if self._clipped_seconds >= CLIPPED_SECONDS else None
        if fault is None or self._now_s - self._told.get(fault, -REPEAT_S) < REPEAT_S:
            return None
        self._told[fault] = self._now_s
        return with_permission(fault) if fault == MUTED else fault


def with_permission(cure: str) -> str:
    return f"{cure} {PERMISSION}" if sys.platform == "darwin" else cure


def is_telephone_quality(samples: Samples) -> bool:
    """A sound server hides a device's own rate, but sound sampled at 8 kHz has nothing above 4 kHz."""
    power, hz = np.abs(np.fft.rfft(samples * np.hanning(len(samples)))) ** 2, np.fft.rfftfreq(len(samples), 1 / RATE)
    return bool(power[(hz > 4600) & (hz < 6500)].mean() < NARROW * power[(hz > 2000) & (hz < 3000)].mean())
