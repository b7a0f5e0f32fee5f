"""Running a converted Whisper on one utterance."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice.listening.runtime import session
from voice.listening.whisper.features import features
from voice.samples import Samples

Scores = NDArray[np.float32]
REMEMBERED = 2000  # tokens


class _Embeddings:
    """Read a row at a time, because a browser cannot map a file, and would have to hold all 50 MB."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            np.lib.format.read_magic(file)
            (_, self._width), _, self._kind = np.lib.format.read_array_header_1_0(file)
            self._start = file.tell()

    def row(self, token: int) -> Scores:
        size = self._width * self._kind.itemsize
        with self._path.open("rb", buffering=0) as file:
            file.seek(self._start + token * size)
            return np.frombuffer(file.read(size), self._kind)


class Network:
    def __init__(self, folder: Path, threads: int, multilingual: bool) -> None:
        self._multilingual = multilingual
        self.encoder = session(folder / "encoder.onnx", threads)
        self.decoder = session(folder / "decoder.onnx", threads)
        self.embedding = lru_cache(REMEMBERED)(_Embeddings(folder / "embeddings.npy").row)

    def listen(self, samples: Samples) -> "Tree":
        inputs = features(samples, self.encoder.get_inputs()[0].shape[1], self._multilingual)
        names = [output.name for output in self.encoder.get_outputs()]
        return Tree(self, dict(zip(names, self.encoder.run(names, inputs), strict=True)), inputs["weight"])


class Tree:
    """Every token tried against one utterance. Sentences that begin alike share the work of their beginning."""

    def __init__(self, network: Network, sound: dict[str, Scores], weight: Scores) -> None:
        self._network = network
        self._sound = {**sound, "weight": weight}
        self._past = {name.removeprefix("sound_"): values[:, :0] for name, values in sound.items()}
        self._lines: list[list[int]] = []  # for each node, its ancestors and itself

    def __len__(self) -> int:
        return len(self._lines)

    def grow(self, tokens: Sequence[int], parents: Sequence[int], asked: Sequence[int]) -> Scores:
        """Add nodes, numbered on from `len(self)`, under their parents (-1 for none).

        Returns the log-probability of every token after each of the new nodes that `asked` indexes.
        """
        mask = np.full((len(tokens), len(self) + len(tokens)), -np.inf, np.float32)
        for row, parent in enumerate(parents):
            self._lines.append([*(self._lines[parent] if parent >= 0 else ()), len(self)])
            mask[row, self._lines[-1]] = 0
        inputs = {
            "embedded": np.array([*map(self._network.embedding, tokens)], np.float32),
            "positions": np.array([len(line) - 1 for line in self._lines[-len(tokens) :]], np.int64),
            "mask": mask,
            "asked": np.array(asked, np.int64),
        }
        names = ["scores", *(f"next_{name}" for name in self._past)]
        scores, *past = self._network.decoder.run(names, inputs | self._sound | self._past)
        self._past = dict(zip(self._past, past, strict=True))
        return np.asarray(scores)
