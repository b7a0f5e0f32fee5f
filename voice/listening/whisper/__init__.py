"""OpenAI's Whisper, made quick for short utterances and tuned for calls in a car."""

from pathlib import Path

from voice import machine
from voice.errors import VoiceError
from voice.listening.recognizer import Hint, Transcript
from voice.listening.whisper.network import Network
from voice.listening.whisper.search import search
from voice.listening.whisper.store import is_tuned
from voice.listening.whisper.vocabulary import Vocabulary
from voice.samples import RATE, Samples


class Whisper:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self.marks_turns = is_tuned(folder)
        try:
            self._vocabulary = Vocabulary(folder / "tokenizer.json", self.marks_turns)
            self._network = Network(folder, threads or machine.threads(), self._vocabulary.multilingual)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise VoiceError(
                f"The Whisper model in {folder} cannot be loaded. Run `roadcall setup` to repair it."
            ) from error
        machine.release_memory()

    def transcribe(self, samples: Samples, hint: Hint) -> list[Transcript]:
        if not samples.any():
            return []
        tree = self._network.listen(samples)
        opening = self._vocabulary.opening(self._prompt(hint))
        [first] = tree.grow(opening, range(-1, len(opening) - 1), [len(opening) - 1])
        transcripts = search(tree, first, self._vocabulary, len(samples) / RATE)
        del tree
        machine.release_memory()
        return transcripts

    def _prompt(self, hint: Hint) -> str:
        """A tuned model knows the games, and needs only the spelling of names. Any other needs examples."""
        if self.marks_turns:
            return " ".join(word.capitalize() for word in dict.fromkeys((*hint.names, *hint.rare)))
        sentences = (text if text[-1] in ".?!" else f"{text}." for text in hint.examples if text)
        return " ".join(text[0].upper() + text[1:] for text in sentences)
