"""Logistic regression over the signs and their pairs, which keeps only those that earn their place."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from grammars.evidence import signs
from training.evidence.cases import Case

SPARSENESS = 3.0  # the price of each unit of worth, in lines that are judged wrongly
PAIRS_COST = 2.0  # times as much
STEPS = 3000
SLIGHT = 0.05  # a worth below this is dropped
REAL_TALK = 3.0  # a reply to other talk counts this much, since a journey has more of that than is simulated


def fit(cases: Sequence[Case], pairs: bool = True, sparseness: float = SPARSENESS) -> dict[str, float]:
    """A sign that can only count against a line does so in any pair too, so less evidence never brings more action."""
    held = [signs(case.best, case.evidence) for case in cases]
    sorts, towards, against = (
        list(dict.fromkeys(name for each in part for name in each)) for part in zip(*held, strict=True)
    )
    singles, merged = [*sorts, *towards, *against], [a | b | c for a, b, c in held]
    values = {name: np.array([each.get(name, 0.0) for each in merged], np.float32) for name in singles}
    terms = [*((name,) for name in singles), *(combinations([*sorts[1:], *against], 2) if pairs else ())]
    x = np.stack([np.prod([values[name] for name in term], 0) for term in terms], 1)
    limits = [(0 if term[0] in towards else -np.inf, 0 if {*term} & {*against} else np.inf) for term in terms]
    price = np.array([sparseness * (PAIRS_COST if term[1:] else 1) * (term != ("any line",)) for term in terms])
    is_meant = np.array([case.is_meant for case in cases], np.float32)
    counts = np.array([REAL_TALK if case.moment == "real" else 1.0 for case in cases], np.float32)
    worth = _descend(x, is_meant, counts, price.astype(np.float32), np.array(limits, np.float32).T)
    return {
        " + ".join(term): round(float(each), 2) for term, each in zip(terms, worth, strict=True) if abs(each) > SLIGHT
    }


def _descend(x: NDArray, wanted: NDArray, counts: NDArray, price: NDArray, limits: NDArray) -> NDArray:
    """Accelerated proximal gradient descent, with a step for each column."""
    scale = np.sqrt((counts[:, None] * x * x).sum(0)) + 1
    step = 16 / np.linalg.norm(np.sqrt(counts)[:, None] * x / scale, 2) ** 2 / scale**2
    worth = ahead = np.zeros(x.shape[1], np.float32)
    for at in range(STEPS):
        chance = (1 + np.tanh(x @ ahead / 2)) / 2
        moved = ahead - step * (x.T @ (counts * (chance - wanted)))
        moved = np.clip(np.sign(moved) * np.maximum(np.abs(moved) - step * price, 0), *limits)
        worth, ahead = moved, moved + at / (at + 3) * (moved - worth)
    return worth
