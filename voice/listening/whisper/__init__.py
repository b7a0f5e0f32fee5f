"""OpenAI's Whisper, made quick for short utterances."""

import os
from pathlib import Path

import numpy as np

from voice.errors import VoiceError
from voice.listening.recognizer import Hint, Transcript
from voice.listening.whisper.network import Network
from voice.listening.whisper.search import search
from voice.listening.whisper.store import SIZES, fetch, folder_of
from voice.listening.whisper.vocabulary import Vocabulary
from voice.listening.wording import wording
from voice.samples import RATE, Samples

__all__ = ["SIZES", "Whisper", "fetch", "folder_of"]

PROMPT_TOKENS = 120  # each costs time at every utterance
TOKENS_A_SECOND = 8  # more than anyone can say
PEAK = 0.5  # every utterance is brought to this level, from the front seat or the back
MOST_THREADS = 4


class Whisper:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        try:
            self._vocabulary = Vocabulary(folder / "tokenizer.json")
            self._network = Network(
                folder, threads or min(MOST_THREADS, _cores()), 60 if self._vocabulary.end > 50_256 else 12
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise VoiceError(
                f"The Whisper model in {folder} cannot be loaded. Run `roadcall setup` to repair it."
            ) from error

    def transcribe(self, samples: Samples, hint: Hint) -> list[Transcript]:
        if not samples.any():
            return []
        tree = self._network.listen(samples * np.float32(PEAK / np.abs(samples).max()))
        prompt = self._prompt(hint)
        [first] = tree.grow(prompt, range(-1, len(prompt) - 1), [len(prompt) - 1])
        most_tokens = 6 + round(TOKENS_A_SECOND * len(samples) / RATE)
        return search(tree, first, self._vocabulary, wording(hint.sentences, hint.words), most_tokens)

    def _prompt(self, hint: Hint) -> list[int]:
        special = self._vocabulary.special
        sentences = (text if text[-1] in ".?!" else f"{text}." for text in hint.examples if text)
        before = self._vocabulary.encode("".join(f" {text[0].upper()}{text[1:]}" for text in sentences))
        multilingual = self._vocabulary.end > 50_256
        task = ["startoftranscript", *(["en", "transcribe"] if multilingual else []), "notimestamps"]
        return [
            *([special["startofprev"], *before[-PROMPT_TOKENS:]] if before else []),
            *(special[name] for name in task),
        ]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
