"""Recordings of real people, parted by speaker so that nobody is both trained on and reported on."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from grammars.numbers import UNITS
from voice.listening.speech_buffer import SpeechBuffer
from voice.samples import RATE, Samples

SPLITS = ("train",) * 13 + ("tune",) * 2 + ("report",) * 5
TALK_SPLITS = {"train": (0, 0.3), "tune": (0.3, 0.4), "report": (0.4, 1)}  # of a long recording, with no speakers given
PAUSE_S = 0.5  # that ends an utterance


@dataclass(frozen=True)
class Recording:
    path: Path
    text: str  # or the digits
    speaker: str
    age: int | None

    def sound(self) -> Samples:
        return trimmed(soundfile.read(self.path, dtype="float32")[0])


def recordings(audio: Path, corpus: str, split: str | None) -> list[Recording]:
    """Those that `corpus`.jsonl lists, from the speakers of one split or from all."""
    index = audio / f"{corpus}.jsonl"
    if not index.is_file():
        raise SystemExit(f"There is no {index}. docs/training.md says what the folder of recordings must hold.")
    found = []
    for row in map(json.loads, index.read_text("utf-8").splitlines()):
        speaker = row.get("speaker") or Path(row["file"]).stem[1:5]  # as speechocean762 names its files
        if split in (None, SPLITS[zlib.crc32(speaker.encode()) % len(SPLITS)]):
            text = row.get("text") or row.get("word") or row["digits"]
            found.append(Recording(audio / row["file"], text, speaker, row.get("age")))
    return found


def sentences(audio: Path, split: str) -> list[Recording]:
    """Read sentences with no digit in them, which could be taken for part of a plate."""
    return [each for each in recordings(audio, "voices", split) if {*UNITS}.isdisjoint(each.text.lower().split())]


def talk(audio: Path, name: str, split: str | None) -> Samples:
    path = audio / "talk" / f"{name}.ogg"
    start, stop = (round(share * soundfile.info(path).frames) for share in TALK_SPLITS.get(split, (0, 1)))
    return soundfile.read(path, start=start, stop=stop, dtype="float32")[0]


def loudness(speech: Samples) -> Samples:
    """Of each 10 ms, as a share of the loudest. The difference leaves out hum."""
    steps = np.diff(speech[: len(speech) // 160 * 160].reshape(-1, 160)).std(axis=1)
    steps = np.convolve(steps, np.ones(5), "same")
    return steps / steps.max()


def trimmed(speech: Samples) -> Samples:
    levels = loudness(speech)
    loud = np.flatnonzero(levels > min(0.2, max(0.04, 2.5 * np.percentile(levels, 10)))) * 160
    return speech[max(0, loud[0] - RATE // 12) : loud[-1] + RATE // 8]


def utterances(talk: Samples, shortest_s: float, longest_s: float) -> Iterator[tuple[int, int]]:
    """The first and last sample of each stretch of speech that is of such a length."""
    buffer = SpeechBuffer()
    for at in range(0, len(talk), RATE):
        buffer.add(talk[at : at + RATE])
        for _ in buffer.frames():
            if buffer.start_s is not None and buffer.pause_s > PAUSE_S:
                start, end = max(0, round((buffer.start_s - 0.2) * RATE)), round(buffer.end_s * RATE)
                if shortest_s * RATE < end - start <= longest_s * RATE:
                    yield start, end
                buffer.close(buffer.end_s)
