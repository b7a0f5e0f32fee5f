"""Whisper in PyTorch, frozen, with a low-rank adapter on every linear layer.

It mirrors `voice.listening.whisper.convert`, whose weighted frames no stock implementation can take.
"""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

RANK = 16
HEAD_WIDTH = 64
ADAPTED = ("_proj.weight", "fc1.weight", "fc2.weight")


class Model:
    def __init__(self, stock: Path, precision: torch.dtype) -> None:
        self._precision = (
            precision  # of the products. The adapters, and the sum that runs through the layers, keep 32 bits
        )
        self._config = json.loads((stock / "config.json").read_text("utf-8"))
        stored = load_file(stock / "model.safetensors")
        self._frozen = {name.removeprefix("model."): values.float() for name, values in stored.items()}
        self.adapters: dict[str, Tensor] = {}  # a layer's weight gains `up @ down`
        for name, values in self._frozen.items():
            if name.endswith(ADAPTED):
                outputs, inputs = values.shape
                self._frozen[name] = values.to(precision)
                self.adapters[name.replace(".weight", ".down")] = torch.randn(RANK, inputs) * inputs**-0.5
                self.adapters[name.replace(".weight", ".up")] = torch.zeros(outputs, RANK)
        self._vocabulary = self._frozen["decoder.embed_tokens.weight"].to(precision)
        for values in self.adapters.values():
            values.requires_grad_()

    def scores(self, sound: dict[str, Tensor], tokens: Tensor, asked: Tensor) -> Tensor:
        """The logits of the next token, at each place that `asked` marks."""
        with torch.autocast("cpu", torch.bfloat16, enabled=self._precision == torch.bfloat16):
            return functional.linear(self._decode(sound, tokens)[asked], self._vocabulary).float()

    def _decode(self, sound: dict[str, Tensor], tokens: Tensor) -> Tensor:
        heard, weight = self._encode(**sound), sound["weight"][None]
        x = self._frozen["decoder.embed_tokens.weight"][tokens]
        x = x + self._frozen["decoder.embed_positions.weight"][: tokens.shape[1]]
        earlier = torch.full((tokens.shape[1],) * 2, -torch.inf).triu(1)
        for index in range(self._config["decoder_layers"]):
            layer = f"decoder.layers.{index}"
            x = x + self._attend(x, f"{layer}.self_attn", earlier)
            x = x + self._attend(x, f"{layer}.encoder_attn", weight, heard)
            x = x + self._feed_forward(x, layer)
        return self._norm(x, "decoder.layer_norm")

    def _encode(self, spectrogram: Tensor, frames: Tensor, positions: Tensor, weight: Tensor) -> Tensor:
        x = spectrogram
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            x = functional.gelu(functional.conv1d(x, *self._pair(name), stride=stride, padding=1))
        x = x.transpose(1, 2)[:, frames] + self._frozen["encoder.embed_positions.weight"][positions]
        for index in range(self._config["encoder_layers"]):
            layer = f"encoder.layers.{index}"
            x = x + self._attend(x, f"{layer}.self_attn", weight[None])
            x = x + self._feed_forward(x, layer)
        return self._norm(x, "encoder.layer_norm").to(self._precision)

    def _attend(self, x: Tensor, name: str, mask: Tensor, source: Tensor | None = None) -> Tensor:
        x = self._norm(x, f"{name}_layer_norm").to(self._precision)
        source = x if source is None else source
        queries, keys, values = (
            self._linear(taken, f"{name}.{part}_proj").unflatten(2, (-1, HEAD_WIDTH)).transpose(1, 2)
            for part, taken in (("q", x), ("k", source), ("v", source))
        )
        # Written out, because PyTorch's fused attention is several times slower to differentiate on a CPU.
        mixed = (queries * HEAD_WIDTH**-0.5 @ keys.mT + mask).softmax(-1) @ values
        return self._linear(mixed.transpose(1, 2).flatten(2), f"{name}.out_proj")

    def _feed_forward(self, x: Tensor, layer: str) -> Tensor:
        hidden = self._linear(self._norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self._linear(functional.gelu(hidden), f"{layer}.fc2")

    def _linear(self, x: Tensor, name: str) -> Tensor:
        rows = x.flatten(0, 1).to(self._precision)
        down, up = (self.adapters[f"{name}.{part}"].to(self._precision) for part in ("down", "up"))
        return functional.linear(rows, *self._pair(name)).addmm_(rows @ down.T, up.T).unflatten(0, x.shape[:2])

    def _norm(self, x: Tensor, name: str) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], *self._pair(name))

    def _pair(self, name: str) -> tuple[Tensor, Tensor | None]:
        return self._frozen[f"{name}.weight"], self._frozen.get(f"{name}.bias")
