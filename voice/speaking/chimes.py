"""Sounds that are no words: soft struck notes that die away, so that none is like a siren or a horn."""

from collections.abc import Sequence

import numpy as np

from voice.samples import Samples
from voice.speaking.shaping import LOUDNESS, SPEECH_RATE, amplified

TICK_S, TICK_HZ = 0.08, 1400  # above most road noise
RING_S = 0.22  # for which a note goes on under the next
STRIKE_S = 0.004


def tick(volume: float) -> Samples:
    return amplified(_note(TICK_HZ, TICK_S), 2 * LOUDNESS * volume)


def chime(tune: Sequence[tuple[float, float]], volume: float) -> Samples:
    """Each note is a pitch in Hz, and the seconds until the next. It is no louder than the voice."""
    starts = np.cumsum([0, *(seconds for _, seconds in tune)])
    notes = [_note(hz, seconds + RING_S) for hz, seconds in tune]
    sound = np.zeros(int((starts[-1] + RING_S) * SPEECH_RATE) + 1, np.float32)
    for start_s, note in zip(starts, notes, strict=False):
        sound[int(start_s * SPEECH_RATE) :][: len(note)] += note
    return amplified(sound[: int((starts[-1] + RING_S / 2) * SPEECH_RATE)], 1.5 * LOUDNESS * volume)


def _note(hz: float, length_s: float) -> Samples:
    seconds = np.arange(int(length_s * SPEECH_RATE)) / SPEECH_RATE
    fade = np.minimum(1, seconds / STRIKE_S) * np.exp(-6 * seconds / length_s)
    return np.asarray(np.sin(2 * np.pi * hz * seconds) * fade, np.float32)
