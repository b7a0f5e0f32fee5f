"""OpenAI's Whisper, made quick for short utterances."""

import math
import time
from pathlib import Path

import numpy as np

from voice import machine
from voice.errors import VoiceError
from voice.listening.recognizer import Hint, Transcript
from voice.listening.whisper.network import Network
from voice.listening.whisper.search import TOKENS_A_SECOND, search
from voice.listening.whisper.store import SIZES, fetch, folder_of
from voice.listening.whisper.vocabulary import Vocabulary
from voice.listening.wording import wording
from voice.samples import RATE, Samples

__all__ = ["SIZES", "Whisper", "fetch", "folder_of", "pace_s"]

PROMPT_TOKENS = 160  # each costs time at every utterance
PEAK = 0.5  # every utterance is brought to this level, from the front seat or the back


class Whisper:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        try:
            self._vocabulary = Vocabulary(folder / "tokenizer.json")
            self._network = Network(folder, threads or machine.threads(), self._vocabulary.multilingual)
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
        transcripts = search(tree, first, self._vocabulary, wording(hint.sentences, hint.words), len(samples) / RATE)
        del tree
        machine.release_memory()
        return transcripts

    def _prompt(self, hint: Hint) -> list[int]:
        special = self._vocabulary.special
        sentences = (text if text[-1] in ".?!" else f"{text}." for text in hint.examples if text)
        before = self._vocabulary.encode("".join(f" {text[0].upper()}{text[1:]}" for text in sentences))
        task = ["startoftranscript", *(["en", "transcribe"] if self._vocabulary.multilingual else []), "notimestamps"]
        return [
            *([special["startofprev"], *before[-PROMPT_TOKENS:]] if before else []),
            *(special[name] for name in task),
        ]


def pace_s(folder: Path) -> float:
    """About how long this machine takes over a short call. It counts processor time, so other work does not skew it."""
    network, times = Whisper(folder, threads=1)._network, []
    for _ in range(3):
        began = time.thread_time()
        tree = network.listen(np.random.default_rng(0).uniform(-PEAK, PEAK, 2 * RATE).astype(np.float32))
        tree.grow(range(PROMPT_TOKENS), range(-1, PROMPT_TOKENS - 1), [0])
        for _ in range(TOKENS_A_SECOND):
            tree.grow([0], [len(tree) - 1], [0])
        times.append(time.thread_time() - began)
    return min(times) / math.sqrt(machine.threads())  # more threads help, but not in proportion
