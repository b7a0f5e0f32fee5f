"""Vosk: lighter than Whisper, and able to hear only the words that it is given."""

import json
import string
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import jellyfish
import numpy as np

from voice.downloads import fetch_zip, models_folder
from voice.errors import VoiceError
from voice.listening.recognizer import Hint, Transcript
from voice.samples import RATE, Samples

MODEL = "vosk-model-small-en-us-0.15"
URL = f"https://alphacephei.com/vosk/models/{MODEL}.zip"
ALTERNATIVES = 5
UNKNOWN = "[unk]"
UNKNOWN_AS = "something"  # an ordinary word, so that a sentence holding it is not taken for a bare call
SHORTEST_PART = 3  # letters in each half of a word that is split, as in "camper van"
AMERICAN = (("our", "or"), ("yre", "ire"), ("ise", "ize"), ("tre", "ter"), ("ey", "ay"), ("ll", "l"))


def default_folder() -> Path:
    return models_folder() / MODEL


def fetch(*, verify: bool = False) -> Path:
    return fetch_zip(URL, MODEL, verify=verify)


def is_model(folder: Path) -> bool:
    return (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file()


class Vosk:
    def __init__(self, folder: Path) -> None:
        cure = f"Give --model the unpacked folder of a model such as {MODEL}, or leave it out and run `roadcall setup`."
        if not is_model(folder):
            raise VoiceError(f"{folder} is not a Vosk model: it has no am/final.mdl. {cure}")
        try:
            import vosk
        except (ImportError, OSError) as error:
            raise VoiceError(f"Vosk does not run on this computer ({error}). Use --recognizer whisper.") from error
        vosk.SetLogLevel(-1)
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:  # Vosk raises nothing narrower
            raise VoiceError(f"The Vosk model in {folder} is damaged. {cure}") from error
        self._new_decoder = vosk.KaldiRecognizer
        self._decoder: Any = None
        self._built_for: tuple[object, ...] = ()
        self._stands_for: dict[str, str] = {}

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def transcribe(self, samples: Samples, hint: Hint) -> list[Transcript]:
        if self._built_for != (wanted := (hint.words, hint.sentences, hint.others)):
            self._build(hint)
            self._built_for = wanted
        # Vosk may end a sentence of its own accord, but the caller has decided where this one ends.
        sound = (samples.clip(-1, 1) * 32767).astype("<i2").tobytes()
        results = [self._decoder.Result()] if self._decoder.AcceptWaveform(sound) else []
        parts = [json.loads(result).get("alternatives", []) for result in (*results, self._decoder.FinalResult())]
        parts = [part for part in parts if part and part[0]["text"].strip()]
        if not parts:
            return []
        before = " ".join(part[0]["text"] for part in parts[:-1])
        total = np.logaddexp.reduce([found["confidence"] for found in parts[-1]])
        return [
            Transcript(self._restore(f"{before} {found['text']}"), float(found["confidence"] - total))
            for found in parts[-1]
        ]

    def _build(self, hint: Hint) -> None:
        """Vosk drops a word that it does not know with only a line in its log, so each is checked here."""
        everyday = {word for word in hint.others if self.knows(word)}
        said_as = {word: word for word in filter(_is_word, hint.words) if self.knows(word)}
        self._stands_for = {}
        unknown = filter(_is_word, hint.words - said_as.keys())
        for word in sorted(unknown, key=lambda word: (word not in hint.names, word)):
            # A stand-in must not take over a word that means something else. A name may take an everyday one.
            taken = (hint.words, self._stands_for, () if word in hint.names else everyday)
            free = (way for way in sound_alikes(word, self.knows) if not any(way in each for each in taken))
            if alike := next(free, None):
                said_as[word], self._stands_for[alike] = alike, word
            elif word in hint.names:
                print(f"Vosk cannot hear the name {word!r}. Use a nickname, or --recognizer whisper.", file=sys.stderr)
        sentences = [
            " ".join(said_as[word] for word in words)
            for words in map(str.split, hint.sentences)
            if all(word in said_as for word in words)
        ]
        phrases = [*sentences, *sorted({*said_as.values(), *everyday}), *filter(self.knows, [UNKNOWN])]
        self._decoder = self._new_decoder(self._model, RATE, json.dumps(phrases, ensure_ascii=False))
        self._decoder.SetMaxAlternatives(ALTERNATIVES)

    def _restore(self, text: str) -> str:
        text = f" {' '.join(text.replace(UNKNOWN, UNKNOWN_AS).split())} "
        for alike in sorted(self._stands_for, key=len, reverse=True):
            while f" {alike} " in text:
                text = text.replace(f" {alike} ", f" {self._stands_for[alike]} ")
        return text.strip()


def _is_word(text: str) -> bool:
    return any(map(str.isalpha, text))


def sound_alikes(word: str, knows: Callable[[str], bool]) -> Iterator[str]:
    """Known words that sound like this one, the closest first."""
    if knows(word.upper()):  # some models spell in capitals
        yield word.upper()
    yield from (
        way for british, american in AMERICAN if (way := word.replace(british, american)) != word and knows(way)
    )
    for at in sorted(range(SHORTEST_PART, len(word) - SHORTEST_PART + 1), key=lambda at: abs(2 * at - len(word))):
        if knows(word[:at]) and knows(word[at:]):
            yield f"{word[:at]} {word[at:]}"
    if sound := jellyfish.metaphone(word):
        letters = ["", *string.ascii_lowercase]
        edits = (
            word[:at] + new + word[at + cut :] for at in range(len(word), -1, -1) for cut in (0, 1) for new in letters
        )
        yield from (way for way in edits if way != word and jellyfish.metaphone(way) == sound and knows(way))
