"""The print of a spectrogram, in PyTorch.

Whisper's two convolutions are copied, and stay as they are. Its later layers add nothing about the speaker, and without
them the prints do not depend on which recogniser runs. Two views of their frames make a print between them, because
they make different mistakes: a small trained network, and a linear discriminant.
"""

from pathlib import Path

import onnx
import torch
from onnx import helper, numpy_helper
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 512  # of Whisper's frames
HIDDEN, POOLED, TRAINED, LINEAR = 256, 384, 128, 192
NEIGHBOURS = 30  # a voice is as commonplace as its likeness to this many of the training voices


class Network(nn.Module):
    def __init__(self, whisper: Path) -> None:
        super().__init__()
        with safe_open(whisper / "model.safetensors", "pt") as stock:
            for name in ("conv1.weight", "conv1.bias", "conv2.weight", "conv2.bias"):
                self.register_buffer(name.replace(".", "_"), stock.get_tensor(f"model.encoder.{name}").float())
        self.register_buffer("centre", torch.zeros(WIDTH))
        self.register_buffer("spread", torch.ones(WIDTH))
        self.hidden = nn.Linear(WIDTH, HIDDEN)
        self.attention = nn.Linear(HIDDEN, 1)
        self.pooled = nn.Linear(HIDDEN, POOLED)
        self.embed = nn.Sequential(nn.BatchNorm1d(2 * POOLED), nn.Dropout(0.2), nn.Linear(2 * POOLED, TRAINED))
        self.discriminant = nn.Linear(2 * WIDTH, LINEAR).requires_grad_(False)
        self.register_buffer("known", torch.zeros(0))  # a vector for each training voice

    def frames(self, spectrogram: Tensor) -> Tensor:
        x = functional.gelu(functional.conv1d(spectrogram, self.conv1_weight, self.conv1_bias, padding=1))
        return functional.gelu(functional.conv1d(x, self.conv2_weight, self.conv2_bias, stride=2, padding=1)).transpose(
            1, 2
        )

    def views(self, frames: Tensor) -> tuple[Tensor, Tensor]:
        """The trained embedding, and the statistics that the discriminant takes. Attention leaves out the road."""
        frames = (frames - self.centre) / self.spread
        hidden = self.hidden(frames).relu()
        shares = self.attention(hidden).softmax(1).transpose(1, 2)
        embedding = self.embed(_statistics(self.pooled(hidden).relu(), shares))
        return functional.normalize(embedding), _statistics(frames, shares.detach())

    def vectors(self, embedding: Tensor, statistics: Tensor) -> Tensor:
        return functional.normalize(torch.cat([embedding, functional.normalize(self.discriminant(statistics))], 1))

    def forward(self, spectrogram: Tensor) -> Tensor:
        vector = self.vectors(*self.views(self.frames(spectrogram)))[0]
        return torch.cat([vector, (self.known @ vector).topk(NEIGHBOURS).values.mean(0, keepdim=True)])

    def save(self, path: Path) -> None:
        """Write the network as ONNX, with the large weights at half precision."""
        axes = {"spectrogram": {2: "columns"}}
        example = (torch.zeros(1, self.conv1_weight.shape[1], 100),)
        torch.onnx.export(self, example, path, input_names=[*axes], dynamic_axes=axes, opset_version=20, dynamo=False)
        model = onnx.load(path)
        for weights in model.graph.initializer:
            if len(weights.dims) > 1:
                name, halved = weights.name, numpy_helper.to_array(weights).astype("float16")
                weights.CopyFrom(numpy_helper.from_array(halved, f"{name}.half"))
                model.graph.node.insert(0, helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
        onnx.save(model, path)


def _statistics(frames: Tensor, shares: Tensor) -> Tensor:
    mean = (shares @ frames)[:, 0]
    return torch.cat([mean, ((shares @ frames**2)[:, 0] - mean**2).clamp(1e-5).sqrt()], 1)
