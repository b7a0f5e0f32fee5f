"""The sentence encoder behind the learned reader: fetching it, and turning a sentence into a vector."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voice.downloads import fetch_hub, hub_folder, is_whole, pinned

if TYPE_CHECKING:
    from grammars.learned.head import Array

REPO = "Xenova/all-MiniLM-L6-v2"
NETWORK, VOCABULARY = FILES = ("onnx/model_quantized.onnx", "vocab.txt")
MISSING = 'Only the plain phrases will be understood. Run "roadcall setup" once, and you can talk in your own words.'
MOST_PIECES = 96
REMEMBERED = 256  # sentences; a recogniser offers the same guesses again as it hears more


class SentenceEncoder:
    """MiniLM, with mean pooling. It is loaded with the first sentence, so plain calls never wait for it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._remembered = lru_cache(REMEMBERED)(self._vector)

    def __call__(self, sentence: str) -> "Array":
        """`sentence` is lower-case words, as `grammars.learned.features.sentence` gives them."""
        return self._remembered(sentence)

    def _vector(self, sentence: str) -> "Array":
        import numpy as np

        pieces = [piece for word in sentence.replace("'", " ' ").split() for piece in self._pieces(word)]
        ids = np.array([[self._ids[piece] for piece in ("[CLS]", *pieces[:MOST_PIECES], "[SEP]")]], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, inputs)[0][0].mean(0)
        vector: Array = mean / np.linalg.norm(mean)
        return vector

    def _pieces(self, word: str) -> Iterator[str]:
        """WordPiece: the longest known start of the word, again and again."""
        prefix = ""
        while word:
            size = next((size for size in range(len(word), 0, -1) if prefix + word[:size] in self._ids), 0)
            yield prefix + word[:size] if size else "[UNK]"
            word, prefix = word[size:] if size else "", "##"

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {piece: at for at, piece in enumerate((self._folder / VOCABULARY).read_text("utf-8").split("\n"))}

    @cached_property
    def _session(self) -> Any:
        from voice.listening.runtime import session

        return session(self._folder / NETWORK)


def checksum() -> str:
    """The shipped heads were trained on this network's vectors, and mean nothing beside any other's."""
    return str(pinned(hub_folder(REPO), NETWORK))


def is_fetched(verify: bool = False) -> bool:
    return is_whole(hub_folder(REPO), FILES, verify=verify)


def fetch(verify: bool = False) -> Path:
    """The model's folder. Raises `VoiceError` if the model is missing or damaged and cannot be fetched."""
    return fetch_hub(REPO, FILES, verify=verify)


def encoder() -> SentenceEncoder | None:
    """None if the model has not been fetched, or is damaged. This never touches the network."""
    return _encoder(hub_folder(REPO)) if is_fetched() else None


@cache
def _encoder(folder: Path) -> SentenceEncoder | None:
    return SentenceEncoder(folder) if is_fetched(verify=True) else None
