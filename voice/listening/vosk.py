"""Vosk: lighter than Whisper, and steered by a grammar of the words that are expected."""

import json
import sys
from collections.abc import Mapping
from contextlib import chdir, nullcontext
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np

from voice.downloads import fetch_zip, models_folder
from voice.errors import VoiceError
from voice.listening.recognizer import Hint, Transcript
from voice.listening.vosk_grammar import UNKNOWN, VoskGrammar
from voice.samples import RATE, Samples

MODEL = "vosk-model-small-en-us-0.15"
URL = f"https://alphacephei.com/vosk/models/{MODEL}.zip"
SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"
ALTERNATIVES = 5
# Log odds in the grammar's favour, for each second. With more words to choose from, the free decoder fits any unusual
# voice a little better. This is an estimate: no English model was at hand to calibrate it.
HEAD_START = 4.0


def default_folder() -> Path:
    return models_folder() / MODEL


def fetch(*, verify: bool = False) -> Path:
    return fetch_zip(URL, MODEL, SHA256, verify=verify)


def is_model(folder: Path) -> bool:
    return (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file()


class Vosk:
    marks_turns = False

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
            # On Windows, Kaldi cannot open a path that has an accent in it.
            with nullcontext() if str(folder).isascii() else chdir(folder):
                self._model = vosk.Model(str(folder) if str(folder).isascii() else ".")
        except Exception as error:  # Vosk raises nothing narrower
            raise VoiceError(f"The Vosk model in {folder} is damaged. {cure}") from error
        self._new_decoder = vosk.KaldiRecognizer
        self._free_decoder = self._start_decoder()
        self._decoder: Any = None
        self._built_for: Hint | None = None
        self._grammar = VoskGrammar(Hint(), self.knows)

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def transcribe(self, samples: Samples, hint: Hint) -> list[Transcript]:
        """A grammar makes its own words of any sound, so its guesses must compete with those of the whole language.

        Both decoders score the same sound with the same acoustic model, so their likelihoods can be compared.
        """
        if (hint := replace(hint, examples=())) != self._built_for:
            self._build(hint)
        sound = (samples.clip(-1, 1) * 32767).astype("<i2").tobytes()
        likelihoods: dict[str, float] = {}
        for decoder, favour in ((self._decoder, HEAD_START * len(samples) / RATE), (self._free_decoder, 0)):
            decoder.AcceptWaveform(sound)
            for guess in json.loads(decoder.FinalResult()).get("alternatives", []):
                text = self._grammar.restored(" ".join(guess["text"].split()))
                likelihoods[text] = np.logaddexp(likelihoods.get(text, -np.inf), guess["confidence"] + favour)
        return transcripts(likelihoods)

    def _build(self, hint: Hint) -> None:
        self._built_for, self._grammar = hint, VoskGrammar(hint, self.knows)
        self._decoder = self._start_decoder(self._grammar)
        for name in self._grammar.unheard_names:
            print(f"Vosk cannot hear the name {name!r}. Use a nickname, or --recognizer whisper.", file=sys.stderr)

    def _start_decoder(self, grammar: VoskGrammar | None = None) -> Any:
        phrases = [json.dumps(grammar.phrases, ensure_ascii=False)] if grammar and grammar.phrases else []
        decoder = self._new_decoder(self._model, RATE, *phrases)
        decoder.SetMaxAlternatives(ALTERNATIVES)
        return decoder


def transcripts(likelihoods: Mapping[str, float]) -> list[Transcript]:
    """Guesses with their log-likelihoods, as shares of all that was guessed.

    A guess with an unknown word could mean anything: "[unk] pause" may be "do not pause". It is left out, and so is
    any guess that is less likely than it, or than silence.
    """
    ranked = sorted(likelihoods, key=lambda text: -likelihoods[text])
    total = np.logaddexp.reduce(list(likelihoods.values()))
    whole = takewhile(lambda text: text and UNKNOWN not in text, ranked)
    return [Transcript(text, float(likelihoods[text] - total)) for text in whole]
