"""OpenAI's Whisper weights, rewritten as two 8-bit ONNX graphs without PyTorch.

Stock exports fix the sound at 30 seconds and decode one straight line of tokens. These take any choice of frames,
and a mask that lets one call extend a whole tree of sentences.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from safetensors import safe_open
from safetensors.numpy import load_file

from voice.graph import Graph, Weights

HEAD_WIDTH = 64  # in every size of Whisper


def convert(source: Path, target: Path, adapters: Path | None = None, *, blockwise: bool = True) -> None:
    """Read `model.safetensors`, `config.json` and `tokenizer.json`, and fill the folder `target`.

    `adapters` are merged into the weights, so they cost nothing to run. `blockwise` chooses the decoder's kernel.
    """
    config = json.loads((source / "config.json").read_text("utf-8"))
    with safe_open(source / "model.safetensors", "numpy") as stored:
        checkpoint = _Checkpoint(stored, load_file(adapters) if adapters else {})
        _encoder(_Layers(checkpoint, blockwise=False), config).save(target / "encoder.onnx")
        _decoder(_Layers(checkpoint, blockwise=blockwise), config).save(target / "decoder.onnx")
        np.save(target / "embeddings.npy", checkpoint.tensor("decoder.embed_tokens.weight").astype(np.float16))
    shutil.copy(source / "tokenizer.json", target)


class _Checkpoint:
    """A model's weights, each with its low-rank adapter added if it has one."""

    def __init__(self, stored: Any, adapters: dict[str, NDArray[Any]]) -> None:
        self._stored, self._adapters = stored, adapters
        self.names = {name.removeprefix("model.") for name in stored.keys()}  # noqa: SIM118

    def tensor(self, name: str) -> Weights:
        weights, layer = np.asarray(self._stored.get_tensor(f"model.{name}"), np.float32), name.removesuffix(".weight")
        if f"{layer}.up" not in self._adapters:
            return weights
        up, down = (self._adapters[f"{layer}.{part}"].astype(np.float32) for part in ("up", "down"))
        return np.asarray(weights + up @ down)


def _encoder(graph: "_Layers", config: dict[str, Any]) -> "_Layers":
    """From a spectrogram to the keys and values that each decoder layer attends to."""
    x = graph.input("spectrogram", [1, config["num_mel_bins"], "columns"])
    frames = graph.input("frames", ["frames"], TensorProto.INT64)
    positions = graph.input("positions", ["frames"], TensorProto.INT64)
    weight = graph.input("weight", ["frames"])
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, bias = graph.tensor(f"{name}.weight"), graph.tensor(f"{name}.bias")
        x = graph.op("Gelu", graph.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
    x = graph.op("Gather", graph.op("Transpose", graph.op("Squeeze", x, np.array([0]))), frames)
    x = graph.op("Add", x, graph.op("Gather", graph.tensor("encoder.embed_positions.weight"), positions))
    for index in range(config["encoder_layers"]):
        layer = f"encoder.layers.{index}"
        normal, name = graph.norm(x, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn"
        x = graph.op("Add", x, graph.attend(normal, name, *graph.keys_and_values(normal, name), weight))
        x = graph.feed_forward(x, layer)
    x = graph.norm(x, "encoder.layer_norm")
    for index in range(config["decoder_layers"]):
        keys, values = graph.keys_and_values(x, f"decoder.layers.{index}.encoder_attn")
        graph.output(f"sound_keys_{index}", keys)
        graph.output(f"sound_values_{index}", values)
    return graph


def _decoder(graph: "_Layers", config: dict[str, Any]) -> "_Layers":
    """From new tokens, and the keys and values of earlier ones, to the log-probability of each next token."""
    heads = config["d_model"] // HEAD_WIDTH
    x = graph.input("embedded", ["new", config["d_model"]])
    positions = graph.input("positions", ["new"], TensorProto.INT64)
    mask = graph.input("mask", ["new", "all"])
    asked = graph.input("asked", ["asked"], TensorProto.INT64)
    weight = graph.input("weight", ["frames"])
    x = graph.op("Add", x, graph.op("Gather", graph.tensor("decoder.embed_positions.weight"), positions))
    for index in range(config["decoder_layers"]):
        layer = f"decoder.layers.{index}"
        normal, name = graph.norm(x, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn"
        seen, sound = [], []
        for part, new in zip(("keys", "values"), graph.keys_and_values(normal, name), strict=True):
            seen.append(graph.op("Concat", graph.input(f"{part}_{index}", [heads, "past", HEAD_WIDTH]), new, axis=1))
            graph.output(f"next_{part}_{index}", seen[-1])
            sound.append(graph.input(f"sound_{part}_{index}", [heads, "frames", HEAD_WIDTH]))
        x = graph.op("Add", x, graph.attend(normal, name, seen[0], seen[1], mask))
        normal = graph.norm(x, f"{layer}.encoder_attn_layer_norm")
        x = graph.op("Add", x, graph.attend(normal, f"{layer}.encoder_attn", sound[0], sound[1], weight))
        x = graph.feed_forward(x, layer)
    x = graph.norm(graph.op("Gather", x, asked), "decoder.layer_norm")
    graph.output("scores", graph.op("LogSoftmax", graph.linear(x, "decoder.embed_tokens")))
    return graph


class _Layers(Graph):
    """Whisper's layers as ONNX nodes."""

    def __init__(self, checkpoint: _Checkpoint, *, blockwise: bool) -> None:
        super().__init__(blockwise=blockwise)
        self.tensor, self._stored = checkpoint.tensor, checkpoint.names

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias"))

    def linear(self, x: str, name: str, gain: float = 1.0) -> str:
        x = self.product(x, self.tensor(f"{name}.weight") * np.float32(gain))
        if f"{name}.bias" in self._stored:
            x = self.op("Add", x, self.tensor(f"{name}.bias") * np.float32(gain))
        return x

    def _heads(self, x: str) -> str:
        return self.op("Transpose", self.op("Reshape", x, np.array([0, -1, HEAD_WIDTH])), perm=[1, 0, 2])

    def keys_and_values(self, x: str, name: str) -> tuple[str, str]:
        return self._heads(self.linear(x, f"{name}.k_proj")), self._heads(self.linear(x, f"{name}.v_proj"))

    def attend(self, x: str, name: str, keys: str, values: str, bias: str) -> str:
        queries = self._heads(self.linear(x, f"{name}.q_proj", HEAD_WIDTH**-0.5))
        affinity = self.op("FusedMatMul", queries, keys, transB=1, domain="com.microsoft")
        mixed = self.op("MatMul", self.op("Softmax", self.op("Add", affinity, bias)), values)
        joined = self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), np.array([0, -1]))
        return self.linear(joined, f"{name}.out_proj")

    def feed_forward(self, x: str, layer: str) -> str:
        hidden = self.op("Gelu", self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.op("Add", x, self.linear(hidden, f"{layer}.fc2"))
