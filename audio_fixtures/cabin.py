"""A modelled car cabin: its noise, its reverberation, and the rule behind every signal-to-noise figure."""

from collections.abc import Sequence

import numpy as np

from voice.samples import RATE, Samples

RUMBLE_HZ = 200  # levels are measured above this, or rumble would make an easy mix look hard
REVERBERATION_S = 0.08  # the time for a 60 dB decay in a small, upholstered space


def noise(seconds: float, seed: int = 0) -> Samples:
    """Rumble that falls 9 dB an octave, a tyre hump near 900 Hz, engine harmonics and slow gusts."""
    random = np.random.default_rng(seed)
    count = round(seconds * RATE)
    padded = 1 << count.bit_length()  # an awkward length makes the transform slow
    hz = np.fft.rfftfreq(padded, 1 / RATE).clip(1)
    rumble = (1 + (hz / 100) ** 2) ** -0.75
    tyres = 1 + 2 * np.exp(-2 * np.log2(hz / 900) ** 2)
    road = np.fft.irfft(np.fft.rfft(random.standard_normal(padded)) * rumble * tyres)[:count]
    turns = 2 * np.pi * np.arange(count) / RATE
    firing_hz, gust_hz = random.uniform(60, 100), random.uniform(0.1, 0.4)
    engine = sum(np.sin(turns * firing_hz * harmonic) / harmonic**2 for harmonic in range(1, 6))
    cabin = road / road.std() * (1 + 0.25 * np.sin(turns * gust_hz)) + 0.5 * engine
    return (0.1 * cabin / cabin.std()).astype(np.float32)


def level(samples: Samples) -> float:
    """RMS above the rumble."""
    padded = 1 << len(samples).bit_length()
    above = np.fft.rfft(samples, padded)[np.fft.rfftfreq(padded, 1 / RATE) >= RUMBLE_HZ]
    return float(np.sqrt(2 * np.sum(np.abs(above) ** 2) / padded / len(samples)))


def reverberate(speech: Samples, seed: int = 0) -> Samples:
    """As heard from the back seat, where the reflections carry as much energy as the direct sound."""
    times = np.arange(round(REVERBERATION_S * RATE)) / RATE
    response = np.random.default_rng(seed).standard_normal(len(times)) * 1000 ** (-times / REVERBERATION_S)
    response[times < 0.002] = 0
    response /= np.linalg.norm(response)
    response[0] = 1
    return np.convolve(speech, response).astype(np.float32)


def in_noise(
    clips: Sequence[Samples],
    snr_db: float = 10,
    *,
    gap_s: float | Sequence[float] = 2.5,
    margin_s: float = 1.0,
    seed: int = 0,
) -> Samples:
    """Trimmed clips one after another, each `snr_db` above unbroken cabin noise. Give one gap, or one for each join."""
    gaps = [0, *np.broadcast_to(gap_s, len(clips) - 1)]
    spaced = [np.pad(clip / level(clip), (round(gap * RATE), 0)) for clip, gap in zip(clips, gaps, strict=True)]
    spoken = np.pad(np.concatenate(spaced), round(margin_s * RATE))
    cabin = noise(len(spoken) / RATE, seed)
    mixed = spoken + cabin / level(cabin) * 10 ** (-snr_db / 20)
    return (0.5 * mixed / np.abs(mixed).max()).astype(np.float32)
