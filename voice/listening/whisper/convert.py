"""OpenAI's Whisper weights, rewritten as two 8-bit ONNX graphs without PyTorch.

Stock exports fix the sound at 30 seconds and decode one straight line of tokens. These take any choice of frames,
and a mask that lets one call extend a whole tree of sentences.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

HEAD_WIDTH = 64  # in every size of Whisper
BLOCK = 128  # decoder weights that share a scale
ENCODER_RANGE = 64  # of 127: a larger weight overflows the 16-bit sums of processors without VNNI

Weights = NDArray[np.float32]


def convert(source: Path, target: Path) -> None:
    """Read `model.safetensors`, `config.json` and `tokenizer.json`, and fill the folder `target`."""
    config = json.loads((source / "config.json").read_text("utf-8"))
    with safe_open(source / "model.safetensors", "numpy") as checkpoint:
        _encoder(_Graph(checkpoint, config["d_model"], blockwise=False), config).save(target / "encoder.onnx")
        _decoder(_Graph(checkpoint, config["d_model"], blockwise=True), config).save(target / "decoder.onnx")
        embeddings = checkpoint.get_tensor("model.decoder.embed_tokens.weight")
        np.save(target / "embeddings.npy", embeddings.astype(np.float16))
    shutil.copy(source / "tokenizer.json", target)


def _encoder(graph: "_Graph", config: dict[str, Any]) -> "_Graph":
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


def _decoder(graph: "_Graph", config: dict[str, Any]) -> "_Graph":
    """From new tokens, and the keys and values of earlier ones, to the log-probability of each next token."""
    heads = graph.width // HEAD_WIDTH
    x = graph.input("embedded", ["new", graph.width])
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


class _Graph:
    """Whisper's layers as ONNX nodes. Each method returns the name of its result."""

    def __init__(self, checkpoint: Any, width: int, *, blockwise: bool) -> None:
        self.checkpoint, self.width, self.blockwise = checkpoint, width, blockwise
        self.stored = set(checkpoint.keys())
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        self.model = helper.make_model(helper.make_graph([], "whisper", [], []), opset_imports=opsets, ir_version=9)
        self.proto = self.model.graph

    def tensor(self, name: str) -> Weights:
        return np.asarray(self.checkpoint.get_tensor(f"model.{name}"), np.float32)

    def input(self, name: str, shape: list[int | str], kind: int = TensorProto.FLOAT) -> str:
        self.proto.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self.proto.node.append(helper.make_node("Identity", [value], [name]))
        self.proto.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        result, names = f"v{len(self.proto.node)}", []
        for index, value in enumerate(inputs):
            names.append(value if isinstance(value, str) else f"{result}_{index}")
            if not isinstance(value, str):
                self.proto.initializer.append(numpy_helper.from_array(value, names[-1]))
        self.proto.node.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias"))

    def linear(self, x: str, name: str, gain: float = 1.0) -> str:
        weights = self.tensor(f"{name}.weight") * np.float32(gain)
        x = self._by_blocks(x, weights) if self.blockwise else self._by_rows(x, weights)
        if f"model.{name}.bias" in self.stored:
            x = self.op("Add", x, self.tensor(f"{name}.bias") * np.float32(gain))
        return x

    def _by_blocks(self, x: str, weights: Weights) -> str:
        """The more exact product, and the faster for a few rows."""
        outputs, inputs = weights.shape
        blocks = weights.reshape(outputs, -1, BLOCK)
        scales = np.abs(blocks).max(axis=2, keepdims=True).clip(1e-9) / 127
        packed = (np.rint(blocks / scales) + 128).astype(np.uint8)
        shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
        return self.op("MatMulNBits", x, packed, scales.ravel(), domain="com.microsoft", **shape)

    def _by_rows(self, x: str, weights: Weights) -> str:
        """Twice as fast for many rows. Each is scaled first, or one loud frame would flatten the rest."""
        scales = np.abs(weights).max(axis=1).clip(1e-9) / ENCODER_RANGE
        packed = np.rint(weights.T / scales).astype(np.int8)
        peak = self.op("ReduceMax", self.op("Abs", x), np.array([1]))
        product = self.op("DynamicQuantizeMatMul", self.op("Div", x, peak), packed, scales, domain="com.microsoft")
        return self.op("Mul", product, peak)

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

    def save(self, path: Path) -> None:
        # Weights in a file of their own are not held twice while the model loads.
        onnx.save(self.model, path, save_as_external_data=True, location=f"{path.stem}.weights")
