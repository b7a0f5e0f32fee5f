"""The sound that every listener is given."""

import json
import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from audio_fixtures import cabin, crowd, people
from audio_fixtures.voices import speak
from benchmarks.hearing import corpus
from benchmarks.hearing.corpus import NOTHING, Line
from roadcall.listening.keeping import INDEX
from voice import recordings
from voice.samples import RATE, Samples

SNRS_DB = (20, 10, 5, 0)
CARS = {"tune": ("wipers", "rain-on-the-roof"), "report": ("cruising", "electric")}
RADIO_BELOW_DB = 10  # the second talker, under the caller
RADIO_LEAD_S = 3.0  # how long the second talker has been talking when the call comes
PLAYS = {"stop": "stop", "go": "roll"}
OTHER_WORDS = 200
IN_A_CROWD = 40  # calls, and real words, each of which is heard in every placing


@dataclass(frozen=True)
class Trial:
    group: str  # which row of the tables it counts in
    line: Line
    seed: int
    snr_db: float | None = None
    car: Path | None = None  # a recording of its noise, which is otherwise modelled
    file: Path | None = None  # the speech, if it is not synthetic
    radio: tuple[Path, str] | None = None  # the folder and the split of the people on it
    for_peers: bool = True
    turns: tuple[people.Recording, ...] = ()  # other people's, which the group places round it

    def sound(self) -> Samples:
        speech = recordings.read(self.file) if self.file else speak(self.line.say, self.line.voice, self.line.manner)
        if self.snr_db is None:
            return speech
        if self.file:
            speech = people.trimmed(speech)
        elif self.seed % 2:
            speech = cabin.reverberate(speech, self.seed)
        speech = speech / cabin.level(speech)
        if self.turns:
            placing = crowd.PLACINGS[self.group.removeprefix("real ")]
            speech, _ = crowd.among(crowd.tight(speech), [turn.sound() for turn in self.turns], placing)
        mixed = np.pad(speech, round((RADIO_LEAD_S if self.radio else 1) * RATE))
        if self.radio:
            mixed += _stretch(_unbroken(*self.radio), len(mixed), self.seed) * 10 ** (-RADIO_BELOW_DB / 20)
        mixed += noise(self.car, len(mixed), self.seed) * 10 ** (-self.snr_db / 20)
        return (0.5 * mixed / np.abs(mixed).max()).astype(np.float32)


def car(split: str, audio: Path | None, seed: int) -> Path | None:
    """The two cars take turns, out of step with the reverberation."""
    return audio / "noise" / f"{CARS[split][seed // 2 % 2]}.ogg" if audio else None


def noise(car: Path | None, count: int, seed: int) -> Samples:
    """A stretch of a car's noise, recorded or modelled, scaled to a level of 1."""
    return _stretch(_recorded(car) if car else cabin.noise(count / RATE, seed), count, seed if car else 0)


def synthetic(split: str, audio: Path | None) -> Iterator[Trial]:
    """Every call at every level of noise. The peers, being slow, hear each call at one of them."""
    for seed, line in enumerate(corpus.calls(split)):
        turn = zlib.crc32(f"{seed}".encode()) % len(SNRS_DB)  # not in step with the voices or the reverberation
        for place, snr_db in enumerate(SNRS_DB):
            yield Trial("calls", line, seed, snr_db, car(split, audio, seed), for_peers=place == turn)
        if audio and seed % 7 < 2:
            yield Trial("radio", line, seed, 20, car(split, audio, seed), radio=(audio, split))
    for group, lines in (
        ("names", corpus.awkward_names(split)),
        ("free", corpus.free(split)),
        ("near", corpus.near_misses(split)),
        ("mentions", corpus.mentions(split)),
    ):
        yield from (Trial(group, line, seed, 10, car(split, audio, seed)) for seed, line in enumerate(lines))


def real(split: str, audio: Path) -> Iterator[Trial]:
    """Real people at 10 dB. There are few children, so each of their strings is heard in both cars."""
    words = people.recordings(audio, "words", split)
    others = [each for each in words if each.text not in PLAYS]
    groups = {
        "plays": [each for each in words if each.text in PLAYS],
        "words": sorted(others, key=lambda each: zlib.crc32(each.path.name.encode()))[:OTHER_WORDS],
        "digits": people.recordings(audio, "digits", split),
        "plates": people.recordings(audio, "plates", None) if split == "report" else [],
    }
    for group, found in groups.items():
        for index, each in enumerate(found):
            means = {"intent": "play", "card": PLAYS[each.text]} if group == "plays" else NOTHING
            line = Line(each.text, means, "mille" if group in ("plays", "words") else "spotting", each.speaker, "real")
            for seed in (4 * index, 4 * index + 2) if group == "digits" else (index,):
                for_peers = group != "words" or index % 4 == 0
                yield Trial(group, line, seed, 10, car(split, audio, seed), each.path, for_peers=for_peers)


def crowded(split: str, audio: Path) -> Iterator[Trial]:
    """Synthetic calls, and real people's "stop" and "go", among real people's sentences at 10 dB."""
    talk = people.sentences(audio, split)
    plays = [trial for trial in real(split, audio) if trial.group == "plays"][::2]
    calls = [Trial("", line, seed, 10, car(split, audio, seed)) for seed, line in enumerate(corpus.calls(split))]
    for trial in (*calls[:IN_A_CROWD], *plays[:IN_A_CROWD]):
        turns = tuple(random.Random(trial.seed).sample(talk, 2))
        yield from (replace(trial, group="real " * bool(trial.file) + name, turns=turns) for name in crowd.PLACINGS)


def saved(folder: Path) -> Iterator[Trial]:
    """What `--save-utterances` kept. Correct `means` in its index first, or every line is right."""
    for row in map(json.loads, (folder / INDEX).read_text("utf-8").splitlines()):
        line = Line(row["say"], row["means"], row["game"], manner="real", players=tuple(row["players"]))
        yield Trial("saved", line, 0, file=folder / row["file"])


def talk(split: str, audio: Path) -> Iterator[tuple[str, Samples]]:
    """Real sound that is not for the game, none of which was trained on."""
    yield "Children and adults reading", _sentences(audio, split)
    yield "Coffee orders", people.talk(audio, "coffee-orders", split)
    if split == "report":
        yield "Meetings and free talk", people.talk(audio, "unscripted", None)
        yield "Dogs, babies and sneezes", people.talk(audio, "dogs-babies-sneezes", None)


def _sentences(audio: Path, split: str) -> Samples:
    return np.concatenate([np.pad(each.sound(), RATE // 2) for each in people.recordings(audio, "voices", split)])


def _stretch(sound: Samples, count: int, seed: int) -> Samples:
    part = sound.take(np.arange(count) + seed * 7 * RATE, mode="wrap")
    return part / cabin.level(part)


@cache
def _recorded(path: Path) -> Samples:
    return soundfile.read(path, dtype="float32")[0]


@cache
def _unbroken(audio: Path, split: str) -> Samples:
    """Real talk, evened out and with its pauses removed, as a broadcaster would."""
    sound = np.concatenate([each.sound() for each in people.recordings(audio, "voices", split)[::4]])
    frames = sound[: len(sound) // 1600 * 1600].reshape(-1, 1600)
    power = (frames**2).mean(axis=1)
    usual = np.convolve(power, np.ones(30) / 30, "same") + 1e-8
    keep = np.convolve(power > 0.1 * usual, np.ones(2), "same").astype(bool) & (usual > 0.02 * np.median(usual))
    gain = np.interp(np.arange(frames.size) / 1600 - 0.5, np.arange(len(usual)), usual**-0.5)
    return (frames * gain.reshape(frames.shape))[keep].ravel().astype(np.float32)
