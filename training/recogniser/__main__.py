"""Make the adapters that tune Whisper for calls in a car."""

import argparse
import time
from pathlib import Path
from statistics import fmean

import torch
from safetensors.torch import load_file, save_file
from torch.nn import functional

from training.recogniser.batches import UNSCORED, batches
from training.recogniser.model import Model
from voice.listening.whisper import store

STEPS = {"base.en": 1800, "tiny.en": 1400}
LEARNING_RATES = {"base.en": 7e-4, "tiny.en": 1e-3}
WARM_UP = 0.04  # the share of the steps in which the rate rises. It then falls to nothing
FURTHER_RATE = 0.8  # a share of the usual learning rate, so that what was learned is kept
REPORT_STEPS = 50


def train(size: str, audio: Path, steps: int, seed: int, precision: torch.dtype, target: Path, further: bool) -> None:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)  # the least likely tokens would slow every step
    model = Model(store.fetch_stock(size), precision)
    rate = LEARNING_RATES[size]
    if further:
        shipped = load_file(store.ADAPTERS / f"{size}.safetensors")
        model.adapters = {name: values.float().requires_grad_() for name, values in shipped.items()}
        rate *= FURTHER_RATE
    weights = list(model.adapters.values())
    optimiser = torch.optim.AdamW(weights, rate, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps), (1 - step / steps) / (1 - WARM_UP))
    )
    losses = []
    for step, batch in zip(range(1, steps + 1), batches(audio, store.fetch_stock("base.en"), seed), strict=False):
        asked = batch.wanted != UNSCORED
        loss = functional.cross_entropy(model.scores(batch.sound, batch.tokens, asked), batch.wanted[asked])
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % REPORT_STEPS == 0 or step == steps:
            print(
                f"{size} step {step}: loss {fmean(losses[-REPORT_STEPS:]):.3f}, {time.process_time():.0f} s", flush=True
            )
            adapters = {name: values.detach().half() for name, values in model.adapters.items()}
            save_file(adapters, target / f"{size}.safetensors", {"version": str(store.ADAPTER_FORMAT)})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.recogniser", description=__doc__)
    parser.add_argument("audio", type=Path, help="the folder of recordings, with the folder `talk` beside it")
    parser.add_argument("--size", choices=STEPS, help="only this one")
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--further", action="store_true", help="start from the shipped adapters, to teach them more")
    parser.add_argument("--float32", action="store_true", help="quicker on a processor that lacks bfloat16")
    parser.add_argument("--to", type=Path, default=store.ADAPTERS, metavar="DIR")
    options = parser.parse_args()
    options.to.mkdir(parents=True, exist_ok=True)
    precision = torch.float32 if options.float32 else torch.bfloat16
    for size in [options.size] if options.size else STEPS:
        steps = options.steps or STEPS[size]
        train(size, options.audio, steps, options.seed, precision, options.to, options.further)


if __name__ == "__main__":
    main()
