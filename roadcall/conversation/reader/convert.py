"""The stock weights and the shipped ones, merged into one 8-bit ONNX graph. `training.reader.network` mirrors it."""

from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors.numpy import load_file

from roadcall.conversation.reader.stock import HEADS, LAYERS, MOST_PIECES, UNTUNED_LAYERS, WIDTH, weights_in
from voice.graph import Graph


def convert(stock: Path, tuned: Path, target: Path, *, blockwise: bool = True) -> None:
    graph, weights = Graph(blockwise=blockwise), weights_in(stock)
    weights |= {name: values.astype(np.float32) for name, values in load_file(tuned).items()}

    def linear(x: str, name: str) -> str:
        matrix = weights[f"{name}.weight"]
        if f"{name}.up" in weights:
            matrix = matrix + weights[f"{name}.up"] @ weights[f"{name}.down"]
        return graph.op("Add", graph.product(x, matrix), weights[f"{name}.bias"])

    def norm(x: str, added: str, name: str) -> str:
        gain, bias = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
        return graph.op("LayerNormalization", graph.op("Add", x, added), gain, bias, epsilon=1e-12)

    def heads(x: str, name: str) -> str:
        split = graph.op("Reshape", linear(x, name), np.array([0, HEADS, -1]))
        return graph.op("Transpose", split, perm=[1, 0, 2])

    pieces, terms, places = (graph.input(name, ["length"], TensorProto.INT64) for name in ("pieces", "terms", "places"))
    words = weights["embeddings.word_embeddings.weight"]
    step = np.abs(words).max(axis=1, keepdims=True) / 127
    x = graph.op("Cast", graph.op("Gather", np.rint(words / step).astype(np.int8), pieces), to=TensorProto.FLOAT)
    x = graph.op("Mul", x, graph.op("Gather", step, pieces))
    at = weights["embeddings.position_embeddings.weight"][: MOST_PIECES + 2]
    x = norm(x, graph.op("Gather", at + weights["embeddings.token_type_embeddings.weight"][0], places), "embeddings")
    for index in range(LAYERS):
        layer = f"encoder.layer.{index}"
        if index == UNTUNED_LAYERS:
            x = graph.op("Add", x, graph.op("Gather", weights["terms"], terms))
        queries, keys, values = (heads(x, f"{layer}.attention.self.{part}") for part in ("query", "key", "value"))
        scale = (WIDTH // HEADS) ** -0.5
        affinity = graph.op("FusedMatMul", queries, keys, transB=1, alpha=scale, domain="com.microsoft")
        mixed = graph.op("Transpose", graph.op("MatMul", graph.op("Softmax", affinity), values), perm=[1, 0, 2])
        mixed = linear(graph.op("Reshape", mixed, np.array([0, -1])), f"{layer}.attention.output.dense")
        x = norm(x, mixed, f"{layer}.attention.output")
        hidden = graph.op("Gelu", linear(x, f"{layer}.intermediate.dense"))
        x = norm(x, linear(hidden, f"{layer}.output.dense"), f"{layer}.output")
    facts = graph.op("MatMul", graph.input("facts", [1, len(weights["facts"])]), weights["facts"])
    hidden = graph.op("Add", linear(graph.op("ReduceMean", x, np.array([0])), "hidden"), facts)
    graph.output("chances", graph.op("Softmax", linear(graph.op("Gelu", hidden), "labels")))
    graph.save(target)
