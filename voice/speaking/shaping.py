"""Making separately rendered clauses sound like one speaker, at the speed and volume asked for."""

import numpy as np

from voice.samples import Samples

SPEECH_RATE = 24_000
LOUDNESS = 0.12  # RMS of the voiced part of every clause, leaving room for "louder"
EDGE = 0.02  # sound below this share of the peak, at either end, is trimmed
LEAD_S, TRAIL_S = 0.02, 0.05  # kept beyond the edges, for soft consonants
FADE = 120  # samples: 5 ms
KNEE = 0.7  # peaks above this are rounded off, not clipped
GRAIN, SEEK = 720, 180  # samples: 30 ms grains, moved by up to half the longest pitch period


def levelled(samples: Samples) -> Samples:
    """Trimmed of silence, faded at the ends and brought to `LOUDNESS`. Silence comes back empty."""
    if np.abs(samples).max(initial=0) < 1e-4:
        return samples[:0]
    start, end = edges(samples)
    kept = samples[max(0, start - int(LEAD_S * SPEECH_RATE)) : end + int(TRAIL_S * SPEECH_RATE)]
    return amplified(faded(kept), gain_for(kept))


def edges(samples: Samples) -> tuple[int, int]:
    """Where the sound begins and ends."""
    loud = np.flatnonzero(np.abs(samples) >= EDGE * np.abs(samples).max())
    return int(loud[0]), int(loud[-1])


def gain_for(samples: Samples) -> float:
    power = np.square(np.pad(samples, (0, -len(samples) % GRAIN))).reshape(-1, GRAIN).mean(axis=1)
    return float(LOUDNESS / np.sqrt(power[power > 0.02 * power.max()].mean()))


def faded(samples: Samples) -> Samples:
    steps = np.arange(len(samples))
    return (samples * np.minimum(1, np.minimum(steps, steps[::-1]) / FADE)).astype(np.float32)


def amplified(samples: Samples, gain: float) -> Samples:
    louder = samples * np.float32(gain)
    over = np.abs(louder) > KNEE
    louder[over] = np.sign(louder[over]) * (KNEE + (1 - KNEE) * np.tanh((np.abs(louder[over]) - KNEE) / (1 - KNEE)))
    return louder


def hastened(samples: Samples, speed: float) -> Samples:
    """Faster or slower at the same pitch (WSOLA), so that a change of speed keeps every stored fragment."""
    if abs(speed - 1) < 0.01:
        return samples
    hop, length = GRAIN // 2, int(len(samples) / speed)
    source = np.pad(samples, (SEEK, 4 * GRAIN))
    window = np.hanning(GRAIN + 1)[:-1].astype(np.float32)
    result = np.zeros(length + GRAIN, np.float32)
    follows = SEEK
    for at in range(0, length, hop):
        near = int(at * speed)
        match = np.correlate(source[near : near + GRAIN + 2 * SEEK], source[follows : follows + GRAIN])
        start = near + int(match.argmax())
        result[at : at + GRAIN] += source[start : start + GRAIN] * window
        follows = start + hop
    return result[:length]
