"""The folder of recordings: 16 kHz mono Opus, with an index for each set of clips."""

import json
import random
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import soundfile

from training.folders import sources
from voice import recordings
from voice.samples import RATE

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
CLIPS_A_WORD = 250
PLATE_SPEAKERS = ("george", "lucas", "theo")
PLATES_EACH = 20


def build(clones: Path, audio: Path) -> None:
    _sentences(sources.SENTENCES.folder(clones), audio)
    _words(sources.WORDS.files(clones), audio)
    _plates(sources.DIGITS.files(clones), audio)
    for name, files in {
        "talk/coffee-orders": sources.ORDERS.files(clones),
        "talk/unscripted": sources.MEETINGS.files(clones) + sources.FREE_TALK.files(clones),
        "talk/dogs-babies-sneezes": sources.OUTBURSTS.files(clones)[::2],
        "noise/rain-on-the-roof": sources.RAIN.files(clones),
        "noise/wipers": sources.WIPERS.files(clones),
        "noise/cruising": sources.CRUISING.files(clones),
        "noise/electric": sources.ELECTRIC.files(clones),
    }.items():
        _join(files, audio / f"{name}.ogg")


def _sentences(clone: Path, audio: Path) -> None:
    texts, paths, speakers, ages = (
        _table(clone / "train" / name) for name in ("text", "wav.scp", "utt2spk", "spk2age")
    )
    voices, digits = [], []
    for name, text in sorted(texts.items()):
        row = {"file": f"voices/{name}.ogg", "speaker": speakers[name], "age": int(ages[speakers[name]])}
        _join([clone / paths[name]], audio / f"voices/{name}.ogg")
        words = text.lower().split()
        sentence = " ".join(word.capitalize() if word.partition("'")[0] == "i" else word for word in words)
        voices.append(row | {"text": sentence[0].upper() + sentence[1:]})
        if set(words) <= set(NUMBERS):
            _join([clone / paths[name]], audio / f"digits/{name}.ogg")
            number = "".join(str(NUMBERS.index(word)) for word in words)
            digits.append(row | {"file": f"digits/{name}.ogg", "digits": number})
    _index(voices, audio / "voices.jsonl")
    _index(digits, audio / "digits.jsonl")
    _join([clone / paths[name] for name in sorted(texts)[::3]], audio / "talk/sentences.ogg", gap_s=0.7)


def _words(files: list[Path], audio: Path) -> None:
    rows, taken = [], Counter[str]()
    for path in files:  # yes/SPEAKER_nohash_0.wav, or _unknown_/bird_SPEAKER_nohash_0.wav.wav
        word, speaker, _, take = [path.parent.name, *path.name.partition(".")[0].split("_")][-4:]
        if taken[word] < CLIPS_A_WORD:
            file = f"words/{word}-{speaker}-{take}.ogg"
            try:
                _join([path], audio / file)
            except recordings.Silent:
                continue
            taken[word] += 1
            rows.append({"file": file, "word": word, "speaker": speaker})
    _index(rows, audio / "words.jsonl")


def _plates(files: list[Path], audio: Path) -> None:
    rows, chance = [], random.Random(0)
    for speaker in PLATE_SPEAKERS:
        if not (theirs := [path for path in files if path.stem.split("_")[1] == speaker]):
            raise ValueError(f"{files[0].parent} has no digits from {speaker}")
        for number in range(PLATES_EACH):
            pair, file = chance.choices(theirs, k=2), f"plates/{speaker}-{number}.ogg"
            _join(pair, audio / file, gap_s=0.1)
            rows.append({"file": file, "digits": "".join(path.name[0] for path in pair), "speaker": speaker})
    _index(rows, audio / "plates.jsonl")


def _join(files: list[Path], to: Path, gap_s: float = 0) -> None:
    streams = [recordings.stream(path) for path in files]  # refuses a bad file before anything is written
    to.parent.mkdir(parents=True, exist_ok=True)
    with soundfile.SoundFile(to, "w", RATE, 1, "OPUS") as joined:
        for at, stream in enumerate(streams):
            if at and gap_s:
                joined.write(np.zeros(round(gap_s * RATE)))
            for block in stream:
                joined.write(block)


def _table(path: Path) -> dict[str, str]:
    """A table in Kaldi's format: on each line a name, then its value."""
    return dict(line.split(maxsplit=1) for line in path.read_text("utf-8").splitlines() if line.strip())


def _index(rows: Iterable[Mapping[str, object]], to: Path) -> None:
    to.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
