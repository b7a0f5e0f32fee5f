"""The browser's ONNX Runtime and echo canceller, behind the few calls that Roadcall makes. The page has loaded them."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import echoes
import networks
import numpy as np
from numpy.typing import NDArray
from pyodide.ffi import to_js

from voice.samples import Samples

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
        """Each array is copied once, straight between the two memories."""
        results: list[NDArray[np.float32]] = []

        def take(shape: Any, data: Any) -> None:
            results.append(np.empty(shape.to_py(), np.float32))
            data.assign_to(_bytes(results[-1]))

        feeds = [[name, ONNX_TYPES[each.dtype.name], each.shape] for name, each in inputs.items()]
        wanted = names or [each.name for each in self._outputs]
        networks.run(self._name, json.dumps([feeds, wanted]), [*map(_bytes, inputs.values())], take)
        return results


class EchoCanceller:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        echoes.reset()

    def process(self, heard: Samples, played: Samples) -> Samples:
        return from_js(echoes.cancel(to_js(heard), to_js(played)))


def from_js(samples: Any) -> Samples:
    return np.frombuffer(samples.to_bytes(), np.float32)


def _bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8)
