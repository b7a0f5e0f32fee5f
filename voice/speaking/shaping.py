"""Making separately rendered clauses sound like one speaker, at the speed and volume asked for."""

import numpy as np

from voice.samples import Samples

SPEECH_RATE = 24_000
LOUDNESS = 0.12  # RMS of the voiced part of every clause, leaving room for "louder"
EDGE = 0.02  # sound below this share of the peak, at either end, is trimmed
LEAD_S, TRAIL_S = 0.02, 0.05  # kept beyond the edges, for soft consonants
KNEE = 0.7  # peaks above this are rounded off, not clipped
GRAIN, SEEK = 720, 180  # samples: 30 ms grains, moved by up to half the longest pitch period


def levelled(samples: Samples) -> Samples:
    """Trimmed of silence, faded at the ends and brought to `LOUDNESS`. Silence comes back empty."""
    peak = float(np.abs(samples).max(initial=0))
    if peak < 1e-4:
        return samples[:0]
    loud = np.flatnonzero(np.abs(samples) > EDGE * peak)
    kept = samples[max(0, loud[0] - int(LEAD_S * SPEECH_RATE)) : loud[-1] + int(TRAIL_S * SPEECH_RATE)]
    power = np.square(np.pad(kept, (0, -len(kept) % GRAIN))).reshape(-1, GRAIN).mean(axis=1)
    gain = LOUDNESS / np.sqrt(power[power > 0.02 * power.max()].mean())
    steps = np.arange(len(kept))
    fade = np.minimum(1, np.minimum(steps, steps[::-1]) / (0.005 * SPEECH_RATE))
    return amplified((kept * fade).astype(np.float32), float(gain))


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
