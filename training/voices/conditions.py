"""A clip as the ear would cut it from the sound of a car."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soundfile
from scipy import fft, signal

from audio_fixtures import cabin
from audio_fixtures.people import loudness
from voice.listening.speech_buffer import POST_ROLL_S, PRE_ROLL_S
from voice.samples import RATE, Samples

WEATHER = ("rain-on-the-roof", "wipers")  # the recordings of cars that may be trained on
TONE_DB = 4.0  # the spread of a random microphone's response
NOISE_TONE_DB = 6.0


def varied(speech: Samples, random: np.random.Generator) -> Samples:
    """The speech in a new room and microphone, so that the speaker's own cannot give them away."""
    decay_s = random.uniform(0.04, 0.2)
    times = np.arange(round(decay_s * RATE)) / RATE
    response = random.standard_normal(len(times)) * 1000 ** (-times / decay_s) * (times > 0.002)
    response *= random.uniform(0, 1) / np.linalg.norm(response)
    response[0] = 1
    return _coloured(signal.fftconvolve(speech, response)[: len(speech)], TONE_DB, random)


def excerpt(speech: Samples, seconds: float, random: np.random.Generator) -> Samples:
    """A stretch that is centred on speech, and not on a pause."""
    count = round(seconds * RATE)
    middle = random.choice(np.flatnonzero(loudness(speech) > 0.3)) * RATE // 100
    start = max(0, min(middle - count // 2, len(speech) - count))
    return speech[start : start + count]


def in_car(speech: Samples, noise: Samples, snr_db: float, random: np.random.Generator) -> Samples:
    """The speech over a random stretch of the noise, with the margins that the ear would leave."""
    margins = round(random.uniform(0.3, 1) * PRE_ROLL_S * RATE), round(random.uniform(0.7, 1.5) * POST_ROLL_S * RATE)
    sound = np.pad(speech / cabin.level(speech), margins)
    noise = noise.take(np.arange(len(sound)) + random.integers(len(noise)), mode="wrap")
    return (sound + noise / cabin.level(noise) * 10 ** (-snr_db / 20)).astype(np.float32)


def modelled_cars(audio: Path, count: int, random: np.random.Generator) -> Sequence[Samples]:
    """The noise of several cars, each with a tone of its own, and some with weather."""
    weather = [soundfile.read(audio / "noise" / f"{name}.ogg", dtype="float32")[0] for name in WEATHER]
    cars = []
    for _ in range(count):
        road = cabin.noise(4, int(random.integers(2**31)))
        if random.random() < 0.35:
            rain = np.resize(weather[random.integers(len(weather))], len(road))
            road = road / cabin.level(road) + rain / cabin.level(rain) * 10 ** (random.uniform(-10, 10) / 20)
        cars.append(_coloured(road, random.uniform(0, NOISE_TONE_DB), random))
    return cars


def _coloured(sound: Samples, spread_db: float, random: np.random.Generator) -> Samples:
    size = fft.next_fast_len(len(sound), real=True)
    octaves = np.log2(fft.rfftfreq(size, 1 / RATE).clip(62.5) / 62.5)
    gains_db = np.interp(octaves, np.linspace(0, 7, 9), random.normal(0, spread_db, 9))
    return fft.irfft(fft.rfft(sound, size) * 10 ** (gains_db / 20), size)[: len(sound)].astype(np.float32)
