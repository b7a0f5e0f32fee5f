"""Tune the network that tells whose turn each moment of speech belongs to."""

import argparse
import time
from itertools import permutations
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from torch import Tensor

from training.exporting import save_halved
from training.turns.network import Network
from training.turns.scenes import Scenes
from voice.listening import turns

BATCH, LEARNING_RATE, REPORT_STEPS = 16, 5e-4, 50
# The class of each set of speakers, which is given as bits. Three at once count as the first two.
CLASS_OF = torch.tensor([*(turns.CLASSES.index(bits) for bits in range(7)), turns.CLASSES.index(3)])


def loss_of(scores: Tensor, speaking: Tensor) -> Tensor:
    """It does not matter which speaker is called the first, so each window is scored by the best order."""
    speaking = speaking[..., turns.FIRST_STEP + turns.STEP * torch.arange(scores.shape[1])].long()
    orders = (sum(speaking[:, speaker] << bit for bit, speaker in enumerate(order)) for order in permutations(range(3)))
    return -torch.stack([scores.gather(2, CLASS_OF[bits][..., None]).mean((1, 2)) for bits in orders]).amax(0).mean()


def train(audio: Path, steps: int, seed: int, target: Path) -> None:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    network, scenes, losses = Network(), Scenes(audio, seed), []
    optimiser = torch.optim.AdamW([each for each in network.parameters() if each.requires_grad], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=steps, pct_start=0.05)
    for step in range(1, steps + 1):
        drawn = zip(*(scenes.draw() for _ in range(BATCH)), strict=True)
        sound, speaking = (torch.from_numpy(np.stack(each)) for each in drawn)
        loss = loss_of(network(sound[:, None]), speaking)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % REPORT_STEPS == 0 or step == steps:
            print(f"Step {step}: loss {fmean(losses[-REPORT_STEPS:]):.3f}, {time.process_time():.0f} s", flush=True)
            save_halved(network, torch.zeros(1, 1, turns.WINDOW), target, "sound", {})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.turns", description=__doc__)
    parser.add_argument("audio", type=Path, help="the folder of recordings, with the folder `talk` beside it")
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--to", type=Path, default=turns.NETWORK, metavar="FILE")
    options = parser.parse_args()
    train(options.audio, options.steps, options.seed, options.to)


if __name__ == "__main__":
    main()
