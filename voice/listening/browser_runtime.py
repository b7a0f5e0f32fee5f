"""The browser's ONNX Runtime, behind the few calls that Roadcall makes of it. The page has loaded every network."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import networks
import numpy as np
from numpy.typing import NDArray
from pyodide.ffi import to_js

ONNX_TYPES = {"float32": 1, "int64": 7}


class Value(NamedTuple):
    name: str
    shape: list[int]


class Session:
    def __init__(self, model: Path) -> None:
        self._name = model.name
        self._inputs, self._outputs = (
            [Value(*each) for each in side] for side in json.loads(networks.describe(model.name))
        )

    def get_inputs(self) -> list[Value]:
        return self._inputs

    def get_outputs(self) -> list[Value]:
        return self._outputs

    def run(self, names: Sequence[str] | None, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[np.float32]]:
        feeds = [[name, ONNX_TYPES[each.dtype.name], each.shape, each.tobytes()] for name, each in inputs.items()]
        results = networks.run(self._name, to_js(feeds), to_js(names or [each.name for each in self._outputs]))
        return [np.frombuffer(each.data.to_bytes(), np.float32).reshape(list(each.shape)) for each in results]
