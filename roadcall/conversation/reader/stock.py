"""MiniLM as it is fetched: its word pieces, and the weights inside its 8-bit export."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

REPO = "Xenova/all-MiniLM-L6-v2"
NETWORK, VOCABULARY = FILES = ("onnx/model_quantized.onnx", "vocab.txt")
LAYERS, HEADS, WIDTH = 6, 12, 384
UNTUNED_LAYERS = 2  # the words' terms are added after these
MOST_PIECES = 64


class WordPieces:
    def __init__(self, folder: Path) -> None:
        self._ids = {piece: at for at, piece in enumerate((folder / VOCABULARY).read_text("utf-8").split("\n"))}

    def __call__(self, words: Sequence[tuple[str, int]]) -> tuple[list[int], list[int]]:
        """The id of each word piece, and for each piece the id of its word's term."""
        parts = ((part, term) for word, term in words for part in word.replace("'", " ' ").split())
        pieces = [(piece, term) for part, term in parts for piece in self._split(part)]
        pieces = [("[CLS]", 0), *pieces[:MOST_PIECES], ("[SEP]", 0)]
        return [self._ids[piece] for piece, _ in pieces], [term for _, term in pieces]

    def _split(self, word: str) -> Iterator[str]:
        """Cut a word into pieces, each time taking the longest start that is in the vocabulary."""
        prefix = ""
        while word:
            size = next((size for size in range(len(word), 0, -1) if prefix + word[:size] in self._ids), 0)
            yield prefix + word[:size] if size else "[UNK]"
            word, prefix = word[size:] if size else "", "##"


def weights_in(folder: Path) -> "dict[str, NDArray[Any]]":
    """The stock weights as floats, under BERT's usual names."""
    import numpy as np
    import onnx

    graph = onnx.load(folder / NETWORK).graph
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}

    def restored(name: str) -> "NDArray[Any]":
        whole, zero, scale = (stored[f"{name}_{part}"] for part in ("quantized", "zero_point", "scale"))
        return np.asarray((whole.astype(np.float32) - zero) * scale)

    weights = {name: values for name, values in stored.items() if name.endswith((".weight", ".bias"))}
    for name in (f"embeddings.{kind}_embeddings.weight" for kind in ("word", "position", "token_type")):
        weights[name] = restored(name)
    for node in (node for node in graph.node if node.op_type == "MatMulInteger" and node.input[1] in stored):
        layer = ".".join(node.name.split("/")[1:-1])
        weights[f"{layer}.weight"] = restored(node.input[1].removesuffix("_quantized")).T
    return weights
