"""The small network that turns a sentence vector and its cues into a probability for each label."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FORMAT = 1
LEVELS = 31  # each side of zero; coarse weights read as well as fine ones, and make a much smaller file
Array = NDArray[np.float32]


@dataclass(frozen=True)
class Head:
    """One hidden layer sees the vector and the commonest cues. Every cue also weighs on the labels directly."""

    labels: tuple[str, ...]
    cues: tuple[str, ...]  # the commonest first
    weights: dict[str, Array]
    fingerprint: str = ""  # of what it was trained on

    def probabilities(self, vector: Array, cues: Collection[str]) -> dict[str, float]:
        rows, weights = sorted(self.rows[cue] for cue in cues if cue in self.rows), self.weights
        common = [row for row in rows if row < len(weights["cue_hidden"])]
        hidden = vector @ weights["vector_hidden"] + weights["cue_hidden"][common].sum(0) + weights["hidden_bias"]
        scores = np.maximum(hidden, 0) @ weights["hidden_label"] + weights["cue_label"][rows].sum(0)
        odds = np.exp(scores - scores.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))

    @cached_property
    def rows(self) -> dict[str, int]:
        return {cue: row for row, cue in enumerate(self.cues)}

    def save(self, path: Path) -> None:
        """Each matrix is stored as small whole numbers, with its scale."""
        arrays = {"format": np.array(FORMAT), "fingerprint": np.array(self.fingerprint)}
        arrays |= {"labels": _packed(self.labels), "cues": _packed(self.cues)}
        for name, matrix in self.weights.items():
            scale = np.abs(matrix).max() / LEVELS
            arrays |= {f"weights.{name}": np.round(matrix / scale).astype(np.int8), f"scale.{name}": np.array(scale)}
        np.savez_compressed(path, allow_pickle=False, **arrays)


def head_file(examples: Path) -> Path:
    return examples / "head.npz"


@cache
def load_head(path: Path) -> Head:
    with np.load(path) as stored:
        if stored["format"] != FORMAT:
            raise ValueError(f"{path} was made for another version of Roadcall. Run: python -m training.reader")
        names = [name.removeprefix("weights.") for name in stored.files if name.startswith("weights.")]
        weights = {name: (stored[f"weights.{name}"] * stored[f"scale.{name}"]).astype(np.float32) for name in names}
        labels, cues = (tuple(stored[name].tobytes().decode().split("\n")) for name in ("labels", "cues"))
        return Head(labels, cues, weights, str(stored["fingerprint"]))


def _packed(lines: tuple[str, ...]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)
