"""pyannote's segmentation network in PyTorch, starting from its published weights."""

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from voice.downloads import fetch_hub

REPO, FILE = "onnx-community/pyannote-segmentation-3.0", "onnx/model.onnx"
FILTERS, CHANNELS, HIDDEN, LAYERS, CLASSES = 80, 60, 128, 4, 7
GATES = (0, 2, 3, 1)  # where ONNX keeps each of PyTorch's


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.level = nn.InstanceNorm1d(1, affine=True).requires_grad_(False)
        self.filters = nn.Conv1d(1, FILTERS, 251, stride=10, bias=False).requires_grad_(False)
        self.convolutions = nn.ModuleList(nn.Conv1d(inputs, CHANNELS, 5) for inputs in (FILTERS, CHANNELS))
        self.norms = nn.ModuleList(nn.InstanceNorm1d(size, affine=True) for size in (FILTERS, CHANNELS, CHANNELS))
        self.lstm = nn.LSTM(CHANNELS, HIDDEN, LAYERS, batch_first=True, bidirectional=True)
        sizes = ((2 * HIDDEN, HIDDEN), (HIDDEN, HIDDEN), (HIDDEN, CLASSES))
        self.linear = nn.ModuleList(nn.Linear(*size) for size in sizes)
        self.load_state_dict(_published())

    def forward(self, sound: Tensor) -> Tensor:
        """For each step, the log-probability of each of `voice.listening.turns.CLASSES`."""
        x = self.filters(self.level(sound)).abs()
        for convolution, norm in zip((nn.Identity(), *self.convolutions), self.norms, strict=True):
            x = functional.leaky_relu(norm(functional.max_pool1d(convolution(x), 3)))
        x = self.lstm(x.transpose(1, 2))[0]
        for layer in self.linear[:-1]:
            x = functional.leaky_relu(layer(x))
        return self.linear[-1](x).log_softmax(-1)


def _published() -> dict[str, Tensor]:
    graph = onnx.load(fetch_hub(REPO, [FILE]) / FILE).graph
    stored = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    found = {"filters.weight": stored["/sincnet/conv1d.0/Concat_2_output_0"]}
    names = {"level": "wav_norm1d", "convolutions.0": "conv1d.1", "convolutions.1": "conv1d.2"}
    for ours, theirs in (names | {f"norms.{at}": f"norm1d.{at}" for at in range(3)}).items():
        found |= {f"{ours}.{part}": stored[f"sincnet.{theirs}.{part}"] for part in ("weight", "bias")}
    products = (node for node in graph.node if node.op_type == "MatMul")
    for at, (node, name) in enumerate(zip(products, ("linear.0", "linear.1", "classifier"), strict=True)):
        found |= {f"linear.{at}.weight": stored[node.input[1]].T, f"linear.{at}.bias": stored[f"{name}.bias"]}
    for layer, node in enumerate(node for node in graph.node if node.op_type == "LSTM"):
        inputs, hidden, biases = (stored[name] for name in node.input[1:4])
        for way, suffix in enumerate(("", "_reverse")):
            parts = (inputs[way], hidden[way], *biases[way].chunk(2))
            for name, values in zip(("weight_ih", "weight_hh", "bias_ih", "bias_hh"), parts, strict=True):
                found[f"lstm.{name}_l{layer}{suffix}"] = torch.cat([values.chunk(4)[gate] for gate in GATES])
    return found
