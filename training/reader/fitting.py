"""Fit a head: a few small networks, each calibrated on lines that it has not seen, and then averaged."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from grammars.learned.examples import NOT_FOR_THE_GAME, Situation
from grammars.learned.head import Array, Head
from training.reader.rows import Row, situations_in

NETWORKS = 3
FOLDS = 8  # each network leaves out one example in so many
HIDDEN = 96
COMMON_CUES = 600  # those that the hidden layer sees
FEWEST_LINES = 2  # for a cue to count at all
EPOCHS = 11
FAIR_SIZE, MOST_REPEATS = 150, 4  # a label with fewer examples is shown more often, or other talk would drown it
BATCH = 128
RATE = 5e-3
DECAY = 0.05
CUE_DROPOUT, VECTOR_DROPOUT, HIDDEN_DROPOUT = 0.5, 0.15, 0.3
VECTOR_GAIN = 8.0  # the vector has length 1, and would otherwise be drowned by the cues
PLAIN_SHARE = 0.3  # how often a line that fits anywhere is trained with no question open and nothing just done
ELSEWHERE_SHARE = 0.3  # how often an `only` line is trained elsewhere, as not for the game

Weights = dict[str, Array]
Indices = NDArray[np.int64]


def trained(rows: list[Row], vectors: Mapping[str, Array]) -> tuple[Head, float]:
    """The head, and how often its networks' likeliest label is right for lines that they left out."""
    lines, networks, accuracies = _Lines(rows, vectors), [], []
    folds = np.array([row.source % FOLDS for row in rows])
    for fold in range(NETWORKS):
        chance = np.random.default_rng(fold)
        weights = _fit(lines, np.flatnonzero(folds != fold), chance)
        temperature, accuracy = _calibration(weights, lines, np.flatnonzero(folds == fold), chance)
        for name in ("hidden_label", "cue_label"):
            weights[name] /= temperature * NETWORKS
        networks.append(weights)
        accuracies.append(accuracy)
    # Side by side, they make one wider network, whose scores are the mean of theirs.
    axes = {"vector_hidden": 1, "cue_hidden": 1, "hidden_bias": 0, "hidden_label": 0}
    weights = {name: np.concatenate([each[name] for each in networks], axis) for name, axis in axes.items()}
    weights["cue_label"] = np.sum([each["cue_label"] for each in networks], 0)
    weights["vector_hidden"] *= VECTOR_GAIN
    return Head(lines.labels, lines.cues, weights), float(np.mean(accuracies))


class _Lines:
    """The rows as numbers."""

    def __init__(self, rows: list[Row], vectors: Mapping[str, Array]) -> None:
        self._examples = [row.example for row in rows]
        self._situations = tuple(situations_in(self._examples))
        self.labels = tuple(sorted({example.label for example in self._examples}))
        sizes = Counter(example.label for example in {*self._examples})
        self.repeats = np.array(
            [min(MOST_REPEATS, math.ceil(FAIR_SIZE / sizes[each.label])) for each in self._examples]
        )
        facts = sorted({f"[{fact}]" for situation in self._situations for fact in situation})
        counts = Counter(cue for cue, _ in {(cue, row.source) for row in rows for cue in row.cues})
        frequent = (cue for cue in counts if counts[cue] >= FEWEST_LINES)
        self.cues = (*facts, *sorted(frequent, key=lambda cue: (-counts[cue], cue)))
        self._column = {cue: at for at, cue in enumerate(self.cues)}
        self._columns = [sorted(self._column[cue] for cue in row.cues if cue in self._column) for row in rows]
        self._facts = len(facts)
        self.vectors = np.stack([vectors[row.sentence] for row in rows]) * np.float32(VECTOR_GAIN)

    def batch(self, rows: Indices, chance: np.random.Generator, dropout: float) -> tuple[Indices, Array, Indices]:
        """Each row in a situation drawn at random: the cues in use, which of them each row has, and its label."""
        columns, labels = [], []
        for row, luck in zip(rows, chance.random((len(rows), 4)), strict=True):
            facts, label = self._placed(row, *luck)
            columns.append(self._columns[row] + [self._column[f"[{fact}]"] for fact in facts])
            labels.append(self.labels.index(label))
        flat = np.concatenate(columns)
        used = np.union1d(flat, np.arange(COMMON_CUES))
        present = np.zeros((len(rows), len(used)), np.float32)
        places = np.repeat(np.arange(len(rows)), [len(each) for each in columns]), np.searchsorted(used, flat)
        present[places] = np.where(flat < self._facts, 1, _kept(flat.shape, dropout, chance))
        return used, present, np.array(labels)

    def _placed(self, row: int, where: float, which: float, after: float, away: float) -> tuple[list[str], str]:
        example, label = self._examples[row], self._examples[row].label
        if example.only and where < ELSEWHERE_SHARE:
            choices, label = _elsewhere(example.situations, self._situations), NOT_FOR_THE_GAME
        elif example.situations:
            choices = _within(example.situations, self._situations)
        else:
            choices = self._situations[:1] if where < PLAIN_SHARE else self._situations
        facts = set(choices[int(which * len(choices))])
        # Facts that a heading does not mention may hold as well, and must make no difference.
        if label == example.label:
            if after < 0.15 and not any(fact.startswith(("after-", "paused")) for fact in facts):
                facts |= {"after-sighting", "after-play"}
            facts |= {"someone-away"} if away < 0.1 else set()
        return sorted(fact for fact in facts if f"[{fact}]" in self._column), label


@cache
def _within(own: tuple[Situation, ...], every: tuple[Situation, ...]) -> tuple[Situation, ...]:
    return (*own, *(each for each in every if any(one < each for one in own)))


@cache
def _elsewhere(own: tuple[Situation, ...], every: tuple[Situation, ...]) -> tuple[Situation, ...]:
    """With no question open and nothing just done, most of all."""
    return (*every[:1] * 3, *(each for each in every if not any(one & each for one in own)))


def _kept(shape: tuple[int, ...], dropout: float, chance: np.random.Generator) -> Array:
    return (chance.random(shape, np.float32) >= dropout) / np.float32(1 - dropout)


def _before_gate(weights: Weights, vectors: Array, present: Array) -> Array:
    return (
        vectors @ weights["vector_hidden"] + present[:, :COMMON_CUES] @ weights["cue_hidden"] + weights["hidden_bias"]
    )


def _fit(lines: _Lines, rows: Indices, chance: np.random.Generator) -> Weights:
    shapes = {
        "vector_hidden": (lines.vectors.shape[1], HIDDEN),
        "cue_hidden": (COMMON_CUES, HIDDEN),
        "hidden_bias": (HIDDEN,),
        "hidden_label": (HIDDEN, len(lines.labels)),
    }
    weights = {name: chance.normal(0, 0.04, shape).astype(np.float32) for name, shape in shapes.items()}
    weights["cue_label"] = np.zeros((len(lines.cues), len(lines.labels)), np.float32)
    moments = {name: (np.zeros_like(matrix), np.zeros_like(matrix)) for name, matrix in weights.items()}
    rows = np.repeat(rows, lines.repeats[rows])
    order = np.concatenate([chance.permutation(rows) for _ in range(EPOCHS)])
    batches = order[: len(order) // BATCH * BATCH].reshape(-1, BATCH)
    for step, batch in enumerate(batches, 1):
        used, present, labels = lines.batch(batch, chance, CUE_DROPOUT)
        vectors = lines.vectors[batch] * _kept((BATCH, lines.vectors.shape[1]), VECTOR_DROPOUT, chance)
        before = _before_gate(weights, vectors, present)
        gate = (before > 0) * _kept(before.shape, HIDDEN_DROPOUT, chance)
        error = _softmax(before * gate @ weights["hidden_label"] + present @ weights["cue_label"][used])
        error[np.arange(BATCH), labels] -= 1
        back = error @ weights["hidden_label"].T * gate
        gradients = {
            "vector_hidden": vectors.T @ back,
            "cue_hidden": present[:, :COMMON_CUES].T @ back,
            "hidden_bias": back.sum(0),
            "hidden_label": (before * gate).T @ error,
            "cue_label": present.T @ error,
        }
        # AdamW, at a rate that falls to nothing. Of the many cues, only those in the batch are touched.
        rate = RATE * (1 - step / (len(batches) + 1))
        for name, gradient in gradients.items():
            at = used if name == "cue_label" else slice(None)
            mean, square = moments[name]
            mean[at] = 0.9 * mean[at] + 0.1 * gradient + 1e-12  # subnormal numbers are very slow
            square[at] = 0.999 * square[at] + 0.001 * gradient**2 + 1e-12
            move = mean[at] / (np.sqrt(square[at] / (1 - 0.999**step)) + 1e-4) / (1 - 0.9**step)
            weights[name][at] -= rate * (move + DECAY * weights[name][at])
    return weights


def _softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


def _calibration(weights: Weights, lines: _Lines, rows: Indices, chance: np.random.Generator) -> tuple[float, float]:
    """The temperature that makes the right labels likeliest, and how often the likeliest label is right."""
    used, present, labels = lines.batch(rows, chance, dropout=0)
    hidden = np.maximum(_before_gate(weights, lines.vectors[rows], present), 0)
    scores = hidden @ weights["hidden_label"] + present @ weights["cue_label"][used]
    temperatures = np.arange(0.6, 3.0, 0.05)
    losses = [-np.log(_softmax(scores / each)[np.arange(len(rows)), labels]).mean() for each in temperatures]
    return float(temperatures[np.argmin(losses)]), float((scores.argmax(1) == labels).mean())
