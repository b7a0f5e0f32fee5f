"""Running a converted Whisper on one utterance."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice.listening.runtime import session
from voice.samples import RATE, Samples

HOP, WINDOW = 160, 400  # the spectrogram's step and window, in samples
FRAME = 2 * HOP  # the encoder sees one frame for every two columns
FRAMES = 1500  # Whisper was trained on 30 seconds, padded with silence
PADDING_FRAMES = 12  # of that silence, this much is computed in full
# The rest stands in a few frames, each weighted by how many it replaces. The English models park their attention on
# the last frames, and stop after one word unless both stretches between these edges have a frame of their own.
LAST_EDGES = (1446, 1472, FRAMES)
SPACING = np.linspace(0, 1, 12, endpoint=False) ** 1.5  # of the frames before those edges: closest near the speech
MULTILINGUAL_SPACING = np.linspace(0, 1, 90, endpoint=False)  # with uneven or fewer frames, these lose their place

Scores = NDArray[np.float32]


class Network:
    def __init__(self, folder: Path, threads: int, multilingual: bool) -> None:
        self._spacing = MULTILINGUAL_SPACING if multilingual else SPACING
        self.encoder = session(folder / "encoder.onnx", threads)
        self.decoder = session(folder / "decoder.onnx", threads)
        self.embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._filters = _mel_filters(self.encoder.get_inputs()[0].shape[1])

    def listen(self, samples: Samples) -> "Tree":
        """Encode up to 20 seconds, at a cost in proportion to their length."""
        dense = len(samples) // FRAME + PADDING_FRAMES
        edges = np.append(dense + (LAST_EDGES[0] - dense) * self._spacing, LAST_EDGES)
        sparse = (edges[:-1] + edges[1:]) // 2
        weight = np.log(np.append(np.ones(dense), np.diff(edges))).astype(np.float32)
        inputs = {
            "spectrogram": self._spectrogram(np.pad(samples, (0, (dense + 2) * FRAME - len(samples)))),
            "frames": np.append(np.arange(dense), np.full(len(sparse), dense)).astype(np.int64),
            "positions": np.append(np.arange(dense), sparse).astype(np.int64),
            "weight": weight,
        }
        names = [output.name for output in self.encoder.get_outputs()]
        return Tree(self, dict(zip(names, self.encoder.run(names, inputs), strict=True)), weight)

    def _spectrogram(self, samples: Samples) -> Scores:
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(samples, WINDOW // 2, "reflect"), WINDOW)[::HOP]
        power = np.abs(np.fft.rfft(windows[:-1] * np.hanning(WINDOW + 1)[:-1].astype(np.float32))) ** 2
        # einsum keeps clear of BLAS, whose idle threads would spin on the other cores.
        bels = np.log10(np.einsum("mf,tf->mt", self._filters, power).clip(1e-10))
        return np.asarray(bels.clip(bels.max() - 8)[None] / 4 + 1, np.float32)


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
            "embedded": self._network.embeddings[list(tokens)].astype(np.float32),
            "positions": np.array([len(line) - 1 for line in self._lines[-len(tokens) :]], np.int64),
            "mask": mask,
            "asked": np.array(asked, np.int64),
        }
        names = ["scores", *(f"next_{name}" for name in self._past)]
        scores, *past = self._network.decoder.run(names, inputs | self._sound | self._past)
        self._past = dict(zip(self._past, past, strict=True))
        return np.asarray(scores)


def _mel_filters(bands: int) -> Scores:
    """Slaney's triangular filters: evenly spaced up to 1 kHz, and by ratio above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    hz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(hz, three, [0, 2 / (three[2] - three[0]), 0]) for three in corners], np.float32)
