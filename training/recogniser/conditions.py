"""What a car, a microphone and a speaker's mood do to clean speech."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile
import soxr
from scipy import fft, signal

from audio_fixtures import cabin
from training.recogniser.clips import Clip
from voice.samples import RATE, Samples

WEATHER = ("rain-on-the-roof", "wipers")  # the recordings of cars that may be trained on


class Conditions:
    def __init__(self, audio: Path, talk: list[Samples], replies: list[Samples], seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._talk, self._replies = talk, replies
        self._roads = [cabin.noise(12, 1_000_000 + index) for index in range(24)]
        self._weather = [soundfile.read(audio / "noise" / f"{name}.ogg", dtype="float32")[0] for name in WEATHER]

    def spoken(self, clip: Clip) -> Clip:
        """The speech as if said by a larger or smaller person, perhaps shouting, somewhere in a cabin."""
        between = self._random.uniform
        speed = between(0.88, 1.16)
        speech = soxr.resample(clip.sound, RATE * speed, RATE, "LQ")
        if self._chance(0.12):
            bright = signal.lfilter([1, -between(0.3, 0.9)], 1, speech)
            speech = np.tanh(between(1, 5) * bright / np.abs(bright).max())
        if self._chance(0.5):
            decay_s = between(0.04, 0.15) if self._chance(0.8) else between(0.15, 0.4)
            times = np.arange(round(decay_s * RATE)) / RATE
            response = self._random.standard_normal(len(times)) * 1000 ** (-times / decay_s) * (times > 0.002)
            response *= between(0.3, 1.3) / np.linalg.norm(response)
            response[0] = 1
            speech = signal.fftconvolve(speech, response)[: len(speech) + len(response) // 3]
        speech = self._coloured(speech, 4) if self._chance(0.6) else speech
        if self._chance(0.2):  # people start softly, and the first word is the one that is lost
            speech = speech * np.interp(np.arange(len(speech)), [0, between(0.15, 0.4) * RATE], [between(0.2, 0.6), 1])
        margins = [
            0 if is_cut else round(between(0.02, most_s) * RATE)
            for is_cut, most_s in zip(clip.cut, (0.4, 0.3), strict=True)
        ]
        sound = np.pad(speech / cabin.level(speech), margins)
        if self._chance(0.1):
            sound += self._radio(len(sound)) * self._below(8, 20)
        if self._chance(0.14):
            sound = self._through_canceller(sound)
        if self._chance(0.05):
            sound += self._outburst(len(sound)) * self._below(5, 15)
        snr_db = (-3, 14) if self._chance(0.7) else (14, 45)
        sound = self._recorded(sound + self._car(len(sound)) * self._below(*snr_db))
        return replace(clip, sound=sound, next_at=clip.next_at and margins[0] + round(clip.next_at / speed))

    def wordless(self) -> Samples:
        count = round(self._random.uniform(0.6, 2.2) * RATE)
        event = self._pick([self._outburst, self._outburst, self._outburst, self._music, np.zeros])(count)
        return self._recorded(event + self._car(count) * self._below(0, 25))

    def _car(self, count: int) -> Samples:
        noise = self._stretch(self._pick(self._roads), count)
        if self._chance(0.35):
            noise = noise * self._below(0, 15) + self._stretch(self._pick(self._weather), count)
        return _levelled(self._coloured(noise, 6) if self._chance(0.7) else noise)

    def _radio(self, count: int) -> Samples:
        return self._music(count) if self._chance(0.4) else self._stretch(self._pick(self._talk), count)

    def _music(self, count: int) -> Samples:
        """Chords and a drum."""
        times = np.arange(count, dtype=np.float32) / RATE
        beats = times / self._random.uniform(0.2, 0.6)
        sound = self._random.standard_normal(count) * np.exp(-25 * (beats % 1))
        for _ in range(3):
            notes = 110 * 2 ** (self._random.integers(0, 36, int(beats[-1]) + 1) / 12)
            sound += signal.sawtooth(2 * np.pi * notes[beats.astype(int)] * times) * np.exp(-2 * (beats % 1))
        return _levelled(self._coloured(sound, 8))

    def _outburst(self, count: int) -> Samples:
        """Something like a bark, a cry, a sneeze or a slam: bursts of a gliding tone and of hiss, with resonances."""
        between, sound = self._random.uniform, np.zeros(count)
        for _ in range(self._random.integers(1, 4)):
            length = min(count, round(between(0.08, 0.9) * RATE))
            along = np.linspace(0, 1, length)
            hz = np.interp(along, np.linspace(0, 1, 4), between(200, 800) * between(0.7, 1.3, 4))
            tone = signal.sawtooth(2 * np.pi * np.cumsum(hz * self._random.normal(1, 0.05, length)) / RATE)
            burst = between(0, 1) * tone + between(0, 1) ** 2 * self._random.standard_normal(length)
            start = self._random.integers(count - length + 1)
            sound[start : start + length] += burst * along ** between(0.05, 0.6) * (1 - along) ** between(0.3, 4)
        return _levelled(self._coloured(sound, 10))

    def _through_canceller(self, sound: Samples) -> Samples:
        """An echo canceller leaves patches of the reply, and takes patches of the speaker."""
        echo = np.tanh(self._stretch(self._pick(self._replies), len(sound)) * self._random.uniform(0.2, 1.5))
        echo = _levelled(self._patchy(self._coloured(echo, 6), 8))
        echo[round(self._random.uniform(0.4, 1.5) * len(echo)) :] = 0
        return self._patchy(sound, 3) + echo * self._below(3, 18)

    def _patchy(self, sound: Samples, spread_db: float) -> Samples:
        points = self._random.normal(0, spread_db, len(sound) // 1600 + 2)
        return sound * 10 ** (np.interp(np.arange(len(sound)) / 1600, np.arange(len(points)), points) / 20)

    def _recorded(self, sound: Samples) -> Samples:
        if self._chance(0.3):
            sound = signal.sosfilt(
                signal.butter(2, self._random.uniform(80, 400), "high", fs=RATE, output="sos"), sound
            )
        if self._chance(0.06):
            sound = np.clip(sound / np.abs(sound).max() * self._random.uniform(1.5, 4), -1, 1)
        if self._chance(0.22):  # Bluetooth's narrow band, before or after the road's hiss is added
            narrow = self._pick([7000, 8000, 8000, 8000, 11_025])
            sound = soxr.resample(soxr.resample(sound, RATE, narrow), narrow, RATE)
            if self._chance(0.5):
                sound = _levelled(sound) + self._car(len(sound)) * self._below(8, 25)
        return sound.astype(np.float32)

    def _coloured(self, sound: Samples, spread_db: float) -> Samples:
        """The sound, passed through a random, smooth frequency response."""
        size = fft.next_fast_len(len(sound), real=True)
        octaves = np.log2(fft.rfftfreq(size, 1 / RATE).clip(62.5) / 62.5)
        gains_db = np.interp(octaves, np.linspace(0, 7, 9), self._random.normal(0, spread_db, 9))
        return fft.irfft(fft.rfft(sound, size) * 10 ** (gains_db / 20), size)[: len(sound)]

    def _stretch(self, sound: Samples, count: int) -> Samples:
        return _levelled(sound.take(np.arange(count) + self._random.integers(len(sound)), mode="wrap"))

    def _below(self, least_db: float, most_db: float) -> float:
        return 10 ** (-self._random.uniform(least_db, most_db) / 20)

    def _chance(self, share: float) -> bool:
        return self._random.random() < share

    def _pick(self, choices):
        return choices[self._random.integers(len(choices))]


def _levelled(sound: Samples) -> Samples:
    return sound / (cabin.level(sound) + 1e-9)
