"""MiniLM in PyTorch, frozen, with low-rank adapters and a head. It mirrors `roadcall.conversation.reader.convert`."""

from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from roadcall.conversation.reader.stock import HEADS, LAYERS, UNTUNED_LAYERS, WIDTH, weights_in

RANK = 32
HIDDEN = 512
DROPOUT = 0.1


class Network:
    def __init__(self, stock: Path, terms: int, facts: int, labels: int) -> None:
        self._frozen = {name: torch.tensor(values) for name, values in weights_in(stock).items()}
        self.tuned = {"terms": torch.zeros(terms, WIDTH), "facts": torch.randn(facts, HIDDEN) * 0.1}
        for name, (outputs, inputs) in {"hidden": (HIDDEN, WIDTH), "labels": (labels, HIDDEN)}.items():
            self.tuned |= {f"{name}.weight": torch.randn(outputs, inputs) * inputs**-0.5}
            self.tuned |= {f"{name}.bias": torch.zeros(outputs)}
        for name, values in self._frozen.items():
            if name.startswith("encoder") and values.ndim == 2 and int(name.split(".")[2]) >= UNTUNED_LAYERS:
                self.tuned[name.replace(".weight", ".down")] = (
                    torch.randn(RANK, values.shape[1]) * values.shape[1] ** -0.5
                )
                self.tuned[name.replace(".weight", ".up")] = torch.zeros(len(values), RANK)
        for values in self.tuned.values():
            values.requires_grad_()

    def states(self, pieces: Tensor, terms: Tensor) -> Tensor:
        """A vector for each piece, of lines that all have the same length."""
        words, places, kinds = (
            self._frozen[f"embeddings.{k}_embeddings.weight"] for k in ("word", "position", "token_type")
        )
        x = self._norm(words[pieces] + places[: pieces.shape[1]] + kinds[0], "embeddings")
        for index in range(LAYERS):
            layer = f"encoder.layer.{index}"
            if index == UNTUNED_LAYERS:
                x = x + self.tuned["terms"][terms]
            queries, keys, values = (
                self._linear(x, f"{layer}.attention.self.{part}").unflatten(2, (HEADS, -1)).transpose(1, 2)
                for part in ("query", "key", "value")
            )
            mixed = (queries * (WIDTH // HEADS) ** -0.5 @ keys.mT).softmax(-1) @ values
            mixed = self._linear(mixed.transpose(1, 2).flatten(2), f"{layer}.attention.output.dense")
            x = self._norm(x + mixed, f"{layer}.attention.output")
            hidden = functional.gelu(self._linear(x, f"{layer}.intermediate.dense"))
            x = self._norm(x + self._linear(hidden, f"{layer}.output.dense"), f"{layer}.output")
        return x

    def scores(self, pieces: Tensor, terms: Tensor, facts: Tensor) -> Tensor:
        """The situation comes in last, so one pass over a line scores it in several: (line, situation, label)."""
        own, dropping = self.tuned, torch.is_grad_enabled()
        mean = functional.dropout(self.states(pieces, terms).mean(1), DROPOUT, dropping)
        hidden = functional.linear(mean, own["hidden.weight"], own["hidden.bias"])[:, None] + facts @ own["facts"]
        hidden = functional.dropout(functional.gelu(hidden), DROPOUT, dropping)
        return functional.linear(hidden, own["labels.weight"], own["labels.bias"])

    def _linear(self, x: Tensor, name: str) -> Tensor:
        rows = x.flatten(0, 1)
        result = functional.linear(rows, self._frozen[f"{name}.weight"], self._frozen[f"{name}.bias"])
        if f"{name}.up" in self.tuned:
            result.addmm_(rows @ self.tuned[f"{name}.down"].T, self.tuned[f"{name}.up"].T)
        return result.unflatten(0, x.shape[:2])

    def _norm(self, x: Tensor, name: str) -> Tensor:
        gain, bias = self._frozen[f"{name}.LayerNorm.weight"], self._frozen[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(x, (WIDTH,), gain, bias, 1e-12)
