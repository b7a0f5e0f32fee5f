"""Tuning the network, finding the real talk that it gets wrong, and calibrating it."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from grammars.intents import split_key
from grammars.learned.examples import NOT_FOR_THE_GAME
from roadcall.conversation.reader.stock import WordPieces
from training.reader.network import Network
from training.reader.rows import Row, Situations

BATCH = 48
SITUATIONS = 4  # each line is scored in this many
RATE = 2e-3
WARM_UP = 60  # steps
WRONG = 0.02  # real talk that is given more chance than this of being for the game is trained on again


@dataclass(frozen=True)
class Names:
    terms: list[str]
    facts: list[str]
    labels: list[str]


class Trainer:
    def __init__(self, stock: Path, names: Names, situations: Situations, seed: int) -> None:
        torch.manual_seed(seed)
        self.network = Network(stock, len(names.terms), len(names.facts), len(names.labels))
        self._pieces, self._names, self._situations = WordPieces(stock), names, situations
        self._draw = random.Random(seed)
        self._talk = torch.tensor([split_key(label)[0] == NOT_FOR_THE_GAME for label in names.labels])
        self._optimiser = torch.optim.AdamW(self.network.tuned.values(), RATE, betas=(0.9, 0.98), fused=True)

    def fit(self, rows: Sequence[Row], first_rate: float, last_rate: float) -> None:
        """One pass over the rows. The two learning rates are shares of the highest."""
        batches, losses, began = list(self._batches(rows)), [], time.monotonic()
        for step, batch in enumerate(batches):
            rate = first_rate + (last_rate - first_rate) * step / len(batches)
            self._optimiser.param_groups[0]["lr"] = RATE * rate * min(1, (step + 1) / WARM_UP)
            scores, wanted = self._scored(batch)
            loss = _losses(scores, wanted).sum()
            self._optimiser.zero_grad()
            (loss / (BATCH * SITUATIONS)).backward()
            torch.nn.utils.clip_grad_norm_(self.network.tuned.values(), 1)
            self._optimiser.step()
            losses.append(loss.item() / (len(batch) * SITUATIONS))
            if step % 100 == 99:
                print(f"{step + 1} of {len(batches)}: {sum(losses[-100:]) / 100:.3f}, {time.monotonic() - began:.0f} s")

    @torch.no_grad()
    def mistaken(self, talk: Sequence[Row]) -> list[Row]:
        wrong = []
        for batch in self._batches(talk):
            chances = 1 - self._scored(batch)[0].softmax(-1)[..., self._talk].sum(-1).amin(1)
            wrong += [row for (row, *_), chance in zip(batch, chances, strict=True) if chance > WRONG]
        return wrong

    @torch.no_grad()
    def calibrate(self, held_out: Sequence[Row]) -> tuple[float, float]:
        """Set the temperature at which the right labels are likeliest. Returns it, and the share that are right."""
        scored = [self._scored(batch) for batch in self._batches(held_out)]
        scores, wanted = (torch.cat(parts).flatten(0, 1) for parts in zip(*scored, strict=True))
        wanted |= (wanted & self._talk).any(1, keepdim=True) & self._talk  # one kind of talk for another is no mistake
        temperature = min((step / 20 for step in range(14, 50)), key=lambda t: _losses(scores / t, wanted).mean())
        for name in ("labels.weight", "labels.bias"):
            self.network.tuned[name] /= temperature
        return temperature, (_losses(scores / temperature, wanted).exp() < 2).float().mean().item()

    def _batches(self, rows: Sequence[Row]) -> Iterator[list[tuple[Row, list[int], list[int]]]]:
        """Batches of lines that have the same length, so that nothing is padded."""
        known, by_length = self._names.terms, dict[int, list]()
        for row in self._draw.sample(rows, len(rows)):
            pieces, terms = self._pieces(
                [(word, known.index(term) if term in known else 0) for word, term in row.words]
            )
            by_length.setdefault(len(pieces), []).append((row, pieces, terms))
        batches = [same[at : at + BATCH] for same in by_length.values() for at in range(0, len(same), BATCH)]
        return iter(self._draw.sample(batches, len(batches)))

    def _scored(self, batch: list[tuple[Row, list[int], list[int]]]) -> tuple[Tensor, Tensor]:
        rows, pieces, terms = zip(*batch, strict=True)
        placed = [[self._situations.place(row, self._draw) for _ in range(SITUATIONS)] for row in rows]
        facts = [[[fact in holding for fact in self._names.facts] for holding, _ in each] for each in placed]
        wanted = torch.stack([torch.stack([self._right(label) for _, label in each]) for each in placed])
        scores = self.network.scores(torch.tensor(pieces), torch.tensor(terms), torch.tensor(facts).float())
        return scores, wanted

    def _right(self, label: str) -> Tensor:
        """Which labels are right. Talk of no stated kind may be of any."""
        if label == NOT_FOR_THE_GAME:
            return self._talk
        return torch.arange(len(self._talk)) == self._names.labels.index(label)


def _losses(scores: Tensor, right: Tensor) -> Tensor:
    return scores.logsumexp(-1) - scores.masked_fill(~right, -torch.inf).logsumexp(-1)
