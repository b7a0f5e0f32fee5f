"""Writing an ONNX graph, with two kernels for its 8-bit products."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

BLOCK = 128  # weights that share one scale, when quantised by blocks
ROW_RANGE = 64  # the largest weight when quantised by rows: 127 overflows the 16-bit sums of processors without VNNI

Weights = NDArray[np.float32]


class Graph:
    """Each method that adds nodes returns the name of its result."""

    def __init__(self, *, blockwise: bool) -> None:
        self.product = self._by_blocks if blockwise else self._by_rows
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        self.model = helper.make_model(helper.make_graph([], "roadcall", [], []), opset_imports=opsets, ir_version=9)
        self.proto = self.model.graph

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

    def save(self, path: Path) -> None:
        # Weights in a file of their own are not held twice while the model loads.
        onnx.save(self.model, path, save_as_external_data=True, location=f"{path.stem}.weights")

    def _by_blocks(self, x: str, weights: Weights) -> str:
        """The more exact product, and the faster for a few rows, given dot-product instructions."""
        outputs, inputs = weights.shape
        blocks = weights.reshape(outputs, -1, BLOCK)
        scales = np.abs(blocks).max(axis=2, keepdims=True).clip(1e-9) / 127
        packed = (np.rint(blocks / scales) + 128).astype(np.uint8)
        shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
        return self.op("MatMulNBits", x, packed, scales.ravel(), domain="com.microsoft", **shape)

    def _by_rows(self, x: str, weights: Weights) -> str:
        """Twice as fast for many rows. Each is scaled first, or one loud frame would flatten the rest."""
        scales = np.abs(weights).max(axis=1).clip(1e-9) / ROW_RANGE
        packed = np.rint(weights.T / scales).astype(np.int8)
        peak = self.op("ReduceMax", self.op("Abs", x), np.array([1]))
        product = self.op("DynamicQuantizeMatMul", self.op("Div", x, peak), packed, scales, domain="com.microsoft")
        return self.op("Mul", product, peak)
