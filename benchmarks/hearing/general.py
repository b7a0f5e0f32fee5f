"""Word errors on real speech that has nothing to do with the games: what has the tuning forgotten?"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from audio_fixtures import cabin, people
from benchmarks.hearing import peers, trials
from benchmarks.markdown import heading, row
from grammars.words import split as words_of
from voice.listening import whisper
from voice.listening.recognizer import Hint
from voice.listening.whisper import store
from voice.samples import RATE, Samples

CLIPS = 30  # from each source
SNR_DB = 10
FILLERS = ("um", "uh", "er", "mm", "hmm")


def table(split: str, audio: Path) -> Iterator[str]:
    tuned = whisper.Whisper(store.fetch("base.en"))
    writers: dict[str, Callable[[Samples], str]] = {
        "Roadcall": lambda sound: _written(tuned, sound),
        "Stock base.en": lambda sound: peers.transcribe(sound, "base.en", None)[0],
    }
    yield from heading("Word errors, 10 dB", "Clips", "Words", *writers)
    for name, clips in sources(split, audio):
        count = sum(len(_words(text)) for _, text in clips)
        errors = (
            sum(Levenshtein.distance(_words(text), _words(write(sound))) for sound, text in clips)
            for write in writers.values()
        )
        yield row(name, len(clips), count, *(f"{each / count:.1%}" for each in errors))


def sources(split: str, audio: Path) -> Iterator[tuple[str, list[tuple[Samples, str]]]]:
    """Talk that has no transcript is labelled by a larger model, which hears it without the noise."""
    read = people.recordings(audio, "voices", split)
    found = {"Children and adults reading": [(each.sound(), each.text) for each in _spread(read)]}
    for name, talk in (
        ("Coffee orders", people.talk(audio, "coffee-orders", split)),
        ("Meetings and free talk", people.talk(audio, "unscripted", None)),
    ):
        clips = _spread([talk[start:end] for start, end in people.utterances(talk[: 600 * RATE], 1, 7)])
        found[name] = list(zip(clips, peers.remembered("labels", clips, lambda c=clips: _labels(c)), strict=True))
    for name, clips in found.items():
        yield name, [(_in_car(sound, split, audio, seed), text) for seed, (sound, text) in enumerate(clips)]


def _labels(clips: list[Samples]) -> list[str]:
    model = whisper.Whisper(store.fetch("small.en"))
    return [_written(model, clip) for clip in clips]


def _written(model: whisper.Whisper, sound: Samples) -> str:
    return "".join(transcript.text for transcript in model.transcribe(sound, Hint())[:1])


def _spread(items: list) -> list:
    return items[:: max(1, len(items) // CLIPS)][:CLIPS]


def _in_car(speech: Samples, split: str, audio: Path, seed: int) -> Samples:
    sound = np.pad(speech / cabin.level(speech), RATE // 5)
    sound += trials.noise(trials.car(split, audio, seed), len(sound), seed) * 10 ** (-SNR_DB / 20)
    return 0.5 * sound / np.abs(sound).max()


def _words(text: str) -> list[str]:
    return [word for word in words_of(re.sub(r"(?i)\bok\b", "okay", text)) if word not in FILLERS]
