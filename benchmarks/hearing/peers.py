"""Stock faster-whisper on the same weights. It is slow, so its transcripts are kept by the sound that gave them."""

import hashlib
import json
import shutil
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from audio_fixtures.voices import CACHE
from voice.downloads import fetch_hub
from voice.samples import Samples


def transcribe(samples: Samples, size: str, prompt: str | None) -> tuple[str, float]:
    """The transcript, and the CPU seconds that it took."""

    def work() -> tuple[str, float]:
        model, began = stock_model(size), time.process_time()
        segments, _ = model.transcribe(samples, language="en", initial_prompt=prompt)
        return "".join(segment.text for segment in segments).strip(), time.process_time() - began

    return remembered(f"{size}|{prompt}", [samples], work)


def remembered(asked: str, sounds: list[Samples], work: Callable[[], Any]) -> Any:
    """What `work` gave when the same was asked of the same sounds."""
    key = hashlib.sha1(f"{asked}|".encode() + np.rint(np.concatenate(sounds) * 32767).astype("<i2").tobytes())
    path = CACHE / "peers" / f"{key.hexdigest()}.json"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(work()), "utf-8")
    return json.loads(path.read_text("utf-8"))


@cache
def stock_model(size: str, threads: int = 1):
    from faster_whisper import WhisperModel

    return WhisperModel(str(stock_folder(size)), compute_type="int8", cpu_threads=threads)


def stock_folder(size: str) -> Path:
    """`openai/whisper-SIZE` in CTranslate2's form. Its own converter would need PyTorch."""
    from ctranslate2.specs import WhisperSpec

    folder = CACHE / f"ctranslate2-{size}"
    if (folder / "tokenizer.json").exists():
        return folder
    described = ("config.json", "generation_config.json", "tokenizer.json")
    source = fetch_hub(f"openai/whisper-{size}", ["model.safetensors", *described])
    config, generation, tokenizer = (json.loads((source / name).read_text("utf-8")) for name in described)
    spec = WhisperSpec(
        *(config[f"{side}_{n}"] for side in ("encoder", "decoder") for n in ("layers", "attention_heads"))
    )
    _fill(spec, load_file(source / "model.safetensors"))
    numbers = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    times = [f"<|{step / 50:.2f}|>" for step in range(config["vocab_size"] - len(numbers))]
    spec.register_vocabulary([*sorted(numbers, key=numbers.get), *times])
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize(quantization="int8")
    folder.mkdir(parents=True, exist_ok=True)
    spec.save(str(folder))
    shutil.copy(source / "tokenizer.json", folder)
    return folder


def _fill(spec, tensors: dict[str, np.ndarray]) -> None:
    def pair(*names: str) -> tuple[np.ndarray, np.ndarray]:
        weights = [tensors[f"model.{name}.weight"] for name in names]
        biases = [tensors.get(f"model.{n}.bias", np.zeros(len(w))) for n, w in zip(names, weights, strict=True)]
        return np.concatenate(weights).astype(np.float32), np.concatenate(biases).astype(np.float32)

    def attention(part, name: str, *groups: str) -> None:
        part.layer_norm.gamma, part.layer_norm.beta = pair(f"{name}_layer_norm")
        for linear, group in zip(part.linear, groups, strict=True):
            linear.weight, linear.bias = pair(*(f"{name}.{which}_proj" for which in group.split()))

    for side, part in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        part.position_encodings.encodings = pair(f"{side}.embed_positions")[0]
        part.layer_norm.gamma, part.layer_norm.beta = pair(f"{side}.layer_norm")
        for index, layer in enumerate(part.layer):
            name, ffn = f"{side}.layers.{index}", layer.ffn
            attention(layer.self_attention, f"{name}.self_attn", "q k v", "out")
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "k v", "out")
            ffn.layer_norm.gamma, ffn.layer_norm.beta = pair(f"{name}.final_layer_norm")
            ffn.linear_0.weight, ffn.linear_0.bias = pair(f"{name}.fc1")
            ffn.linear_1.weight, ffn.linear_1.bias = pair(f"{name}.fc2")
    spec.encoder.conv1.weight, spec.encoder.conv1.bias = pair("encoder.conv1")
    spec.encoder.conv2.weight, spec.encoder.conv2.bias = pair("encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = pair("decoder.embed_tokens")[0]
