"""From PyTorch to the ONNX file that ships."""

from pathlib import Path

import onnx
import torch
from onnx import helper, numpy_helper


def save_halved(network: torch.nn.Module, example: torch.Tensor, path: Path, name: str, axes: dict[int, str]) -> None:
    """With the large weights at half precision. `name` is the one input, and `axes` are those whose size varies."""
    torch.onnx.export(
        network, (example,), path, input_names=[name], dynamic_axes={name: axes}, opset_version=20, dynamo=False
    )
    model = onnx.load(path)
    for weights in model.graph.initializer:
        if len(weights.dims) > 1:
            whole, halved = weights.name, numpy_helper.to_array(weights).astype("float16")
            weights.CopyFrom(numpy_helper.from_array(halved, f"{whole}.half"))
            model.graph.node.insert(0, helper.make_node("Cast", [weights.name], [whole], to=onnx.TensorProto.FLOAT))
    onnx.save(model, path)
