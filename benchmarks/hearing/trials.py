"""The sound that every listener is given."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from audio_fixtures import cabin
from audio_fixtures.voices import speak
from benchmarks.hearing import corpus
from benchmarks.hearing.corpus import Line
from roadcall.hearing.keeping import INDEX
from voice import recordings
from voice.samples import RATE, Samples

SNRS_DB = (20, 10, 5, 0)
RADIO_BELOW_DB = 10  # the second talker, under the caller
RADIO_LEAD_S = 3.0  # and how long they have been talking
TUNING_SHARE = 0.35  # the start of each recording of talk


@dataclass(frozen=True)
class Trial:
    group: str  # calls, radio, names, free, chatter, digits or saved
    line: Line
    seed: int
    snr_db: float | None = None
    file: Path | None = None  # the speech, if it is not synthetic
    radio: Path | None = None
    for_peers: bool = True

    def sound(self) -> Samples:
        speech = recordings.read(self.file) if self.file else speak(self.line.say, self.line.voice, self.line.manner)
        if self.snr_db is None:
            return speech
        if self.file:
            speech = _trimmed(speech)
        elif self.seed % 2:
            speech = cabin.reverberate(speech, self.seed)
        if self.radio is None:
            return cabin.in_noise([speech], self.snr_db, seed=self.seed)
        lead = round(RADIO_LEAD_S * RATE)
        talk = _unbroken(self.radio)
        talk = np.roll(talk, -self.seed * 7 * RATE)[: len(speech) + 2 * lead]
        mixed = np.pad(speech / cabin.level(speech), lead) + talk / cabin.level(talk) * 10 ** (-RADIO_BELOW_DB / 20)
        noise = cabin.noise(len(mixed) / RATE, self.seed)
        mixed += noise / cabin.level(noise) * 10 ** (-self.snr_db / 20)
        return 0.5 * mixed / np.abs(mixed).max()


def synthetic(split: str, phrases: Path | None, audio: Path | None) -> Iterator[Trial]:
    """Every call at every level of noise. The peers, being slow, hear each call at one of them."""
    for seed, line in enumerate(corpus.calls(split)):
        turn = zlib.crc32(f"{seed}".encode()) % len(SNRS_DB)  # not in step with the voices or the reverberation
        for place, snr_db in enumerate(SNRS_DB):
            yield Trial("calls", line, seed, snr_db, for_peers=place == turn)
        if audio and seed % 7 < 2:
            yield Trial("radio", line, seed, 20, radio=audio / "talk" / "sentences.ogg", for_peers=False)
    for seed, line in enumerate(corpus.awkward_names(split)):
        yield Trial("names", line, seed, 10, for_peers=False)
    if phrases:
        for group, lines in (
            ("free", corpus.free(phrases, split)),
            ("chatter", corpus.free(phrases, split, ("chatter",))),
        ):
            yield from (Trial(group, line, seed, 10, for_peers=False) for seed, line in enumerate(lines))


def digits(split: str, audio: Path) -> Iterator[Trial]:
    """Real children, as recorded and in noise, parted by speaker."""
    for seed, row in enumerate(map(json.loads, (audio / "digits.jsonl").read_text("utf-8").splitlines())):
        if corpus.split_of(Path(row["file"]).stem[:5]) == split:
            line = Line(row["digits"], {"intent": "none"}, "spotting", manner="real")
            yield Trial("digits", line, seed, None, audio / row["file"])
            yield Trial("digits", line, seed, 10, audio / row["file"])


def saved(folder: Path) -> Iterator[Trial]:
    """What `--save-utterances` kept. Correct `means` in its index first, or every line is right."""
    for row in map(json.loads, (folder / INDEX).read_text("utf-8").splitlines()):
        line = Line(row["say"], row["means"], row["game"], manner="real", players=tuple(row["players"]))
        yield Trial("saved", line, 0, None, folder / row["file"])


def talk(split: str, audio: Path) -> Iterator[tuple[str, Samples]]:
    for path in sorted((audio / "talk").glob("*.ogg")):
        sound = recordings.read(path)
        cut = round(TUNING_SHARE * len(sound))
        yield path.stem, sound[:cut] if split == "tune" else sound[cut:]


def _trimmed(speech: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(speech) > 0.05 * np.abs(speech).max())
    return speech[max(0, loud[0] - RATE // 10) : loud[-1] + RATE // 10]


@cache
def _unbroken(path: Path) -> Samples:
    """Ten minutes of real talk, evened out and with its pauses removed, as a broadcaster would."""
    blocks = [block for _, block in zip(range(2400), recordings.stream(path), strict=False)]
    sound = np.concatenate(blocks)
    frames = sound[: len(sound) // 1600 * 1600].reshape(-1, 1600)
    power = (frames**2).mean(axis=1)
    usual = np.convolve(power, np.ones(30) / 30, "same") + 1e-8
    keep = np.convolve(power > 0.1 * usual, np.ones(2), "same").astype(bool) & (usual > 0.02 * np.median(usual))
    gain = np.interp(np.arange(frames.size) / 1600 - 0.5, np.arange(len(usual)), usual**-0.5)
    return (frames * gain.reshape(frames.shape))[keep].ravel().astype(np.float32)
