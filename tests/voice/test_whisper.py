"""Converting Whisper: its adapters, its two kernels, and choosing between them."""

import json

import numpy as np
import pytest
from safetensors.numpy import save_file

from audio_fixtures import cabin, clip
from voice.listening import whisper
from voice.listening.recognizer import Hint
from voice.listening.whisper import pace, store
from voice.listening.whisper.convert import convert
from voice.listening.whisper.network import Network

WIDTH, TOKENS = 128, 64
ADAPTED = "decoder.layers.0.fc2", "encoder.layers.0.self_attn.v_proj"


def random_weights():
    """A whole Whisper of one narrow layer on each side."""
    layers = {
        "encoder.conv1": (WIDTH, 80, 3),
        "encoder.conv2": (WIDTH, WIDTH, 3),
        "decoder.embed_tokens": (TOKENS, WIDTH),
    }
    norms = []
    for side, attentions in (("encoder", ["self_attn"]), ("decoder", ["self_attn", "encoder_attn"])):
        layer = f"{side}.layers.0"
        linear = ["fc1", "fc2", *(f"{name}.{part}_proj" for name in attentions for part in ("q", "k", "v", "out"))]
        layers |= {f"{side}.embed_positions": (1500, WIDTH)} | {f"{layer}.{name}": (WIDTH, WIDTH) for name in linear}
        norms += [f"{side}.layer_norm", *(f"{layer}.{name}_layer_norm" for name in ("final", *attentions))]
    random = np.random.default_rng(0)
    weights = {f"{name}.weight": random.normal(0, WIDTH**-0.5, shape) for name, shape in layers.items()}
    weights |= {f"{name}.weight": np.ones(WIDTH) for name in norms}
    return weights | {f"{name}.bias": np.zeros(WIDTH) for name in (*norms, "encoder.conv1", "encoder.conv2")}


def write(folder, weights):
    folder.mkdir()
    save_file(
        {f"model.{name}": each.astype(np.float32) for name, each in weights.items()}, folder / "model.safetensors"
    )
    config = {"d_model": WIDTH, "num_mel_bins": 80, "encoder_layers": 1, "decoder_layers": 1}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text("{}")
    return folder


def scores(folder, weights, adapters=None, blockwise=True):
    target = write(folder, weights) / "converted"
    target.mkdir()
    convert(folder, target, adapters, blockwise=blockwise)
    return Network(target, 1, False).listen(clip("Yes.")).grow([1, 2, 3], [-1, 0, 1], [2])


def test_adapters_are_added_to_the_weights_of_their_layers(tmp_path):
    weights, random = random_weights(), np.random.default_rng(1)
    shapes = {"up": (WIDTH, 4), "down": (4, WIDTH)}
    adapters = {f"{name}.{part}": random.normal(0, 0.3, shapes[part]) for name in ADAPTED for part in shapes}
    save_file(adapters, tmp_path / "adapters")
    added = {f"{n}.weight": weights[f"{n}.weight"] + adapters[f"{n}.up"] @ adapters[f"{n}.down"] for n in ADAPTED}
    tuned = scores(tmp_path / "tuned", weights, tmp_path / "adapters")
    assert tuned == pytest.approx(scores(tmp_path / "added", weights | added), abs=0.05)
    assert tuned != pytest.approx(scores(tmp_path / "stock", weights), abs=0.5)


def test_the_two_kernels_agree(tmp_path):
    by_rows = scores(tmp_path / "rows", random_weights(), blockwise=False)
    assert by_rows == pytest.approx(scores(tmp_path / "blocks", random_weights()), abs=0.15)


@pytest.mark.parametrize(("by_blocks_s", "blockwise"), [(1e-4, True), (34e-4, False)])
def test_a_processor_that_is_slow_by_blocks_gets_the_other_kernel(tmp_path, monkeypatch, by_blocks_s, blockwise):
    monkeypatch.setenv("ROADCALL_MODELS", str(tmp_path))
    monkeypatch.setattr(pace, "_timed", pace._timed.__wrapped__)
    monkeypatch.setattr(pace, "_product_s", lambda rows, blockwise: by_blocks_s if blockwise else 1e-4)
    folder = store.fetch(str(write(tmp_path / "own", random_weights())))
    assert (b"MatMulNBits" in (folder / "decoder.onnx").read_bytes()) == blockwise
    assert not store.is_tuned(folder)


def test_each_processor_is_timed_once(tmp_path, monkeypatch):
    monkeypatch.setenv("ROADCALL_MODELS", str(tmp_path))
    (tmp_path / pace.FILE).write_text("[damaged")
    first = pace.pace()
    monkeypatch.setattr(pace, "_timed", lambda: pace.Pace(False, 9.0))
    assert pace.pace() == first
    monkeypatch.setattr(pace, "_processor", lambda: "another")
    assert pace.pace() == pace.Pace(False, 9.0)


def test_the_tuned_model_writes_nothing_for_noise_even_when_told_of_names():
    folder = store.fetch("base.en")
    assert store.is_tuned(folder)
    assert whisper.Whisper(folder).transcribe(cabin.noise(1.5), Hint(names=("alice", "ben")))[0].text == ""
