"""Teaching the network to name the speaker of each example."""

from collections.abc import Iterator, Sequence

import numpy as np
import soxr
import torch
from scipy import linalg
from torch import Tensor
from torch.nn import functional

from audio_fixtures.people import Recording
from training.voices import conditions
from training.voices.network import LINEAR, TRAINED, Network
from voice.prints.printer import spectrogram
from voice.samples import RATE, Samples

# At another speed a person is a larger or smaller one, and counts as a new speaker.
SPEEDS = (0.86, 0.93, 1.0, 1.07, 1.14)
SENTENCE_TAKES = 2  # how often a sentence is used at each speed. A single word is used once
BATCH, FRAMES = 64, 24  # examples in a step, and frames drawn from each
LEARNING_RATE, DECAY = 3e-3, 0.1
SCALE, MARGIN = 20, 0.12  # of the additive-margin softmax
SHRINKAGE = 0.2  # of the discriminant's within-speaker covariance, towards a sphere


def examples(
    network: Network, recordings: Sequence[Recording], cars: Sequence[Samples], random: np.random.Generator
) -> Iterator[tuple[str, Tensor]]:
    """Each voice's name, with Whisper's frames for some of its speech in a new room, microphone and car."""
    for recording in recordings:
        speech = recording.sound()
        for speed in SPEEDS * SENTENCE_TAKES if " " in recording.text else SPEEDS[::2]:
            part = conditions.excerpt(speech, random.uniform(0.5, 2.2), random)
            part = conditions.varied(soxr.resample(part, RATE * speed, RATE), random)
            sound = conditions.in_car(part, cars[random.integers(len(cars))], random.uniform(3, 22), random)
            yield f"{recording.speaker} {speed}", network.frames(torch.from_numpy(spectrogram(sound)))[0].half()


def fit(network: Network, frames: Sequence[Tensor], voices: Tensor, steps: int) -> None:
    sample = torch.cat(frames[::20]).float()
    network.centre, network.spread = sample.mean(0), sample.std(0) + 0.02
    _descend(network, frames, voices, steps)
    with torch.no_grad():
        views = [network.eval().views(each.float()[None]) for each in frames]
        embeddings, statistics = map(torch.cat, zip(*views, strict=True))
        axes = _discriminant(statistics, voices)
        network.discriminant.weight.copy_(axes.T)
        network.discriminant.bias.copy_(-statistics.mean(0) @ axes)
        network.known = functional.normalize(_means(network.vectors(embeddings, statistics), voices))


def _descend(network: Network, frames: Sequence[Tensor], voices: Tensor, steps: int) -> None:
    centres = (0.05 * torch.randn(int(voices.max()) + 1, TRAINED)).requires_grad_()
    optimiser = torch.optim.AdamW([*network.parameters(), centres], weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=steps, pct_start=0.1)
    for step in range(steps):
        chosen = torch.randint(len(frames), (BATCH,))
        batch = torch.stack([frames[at][torch.randint(len(frames[at]), (FRAMES,))] for at in chosen.tolist()])
        likeness = network.views(batch.float())[0] @ functional.normalize(centres).T
        handicap = MARGIN * functional.one_hot(voices[chosen], len(centres))
        loss = functional.cross_entropy(SCALE * (likeness - handicap), voices[chosen])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 500 == 0:
            print(f"Step {step}: loss {loss.item():.2f}", flush=True)


def _discriminant(statistics: Tensor, voices: Tensor) -> Tensor:
    """The axes along which speakers differ most, beside how much each one varies. Weak ones are scaled down."""
    spread = statistics.std(0) + 1e-3  # some of Whisper's channels never move
    means = _means(statistics / spread, voices)
    within = torch.cov((statistics / spread - means[voices]).T).double()
    within += SHRINKAGE * within.diagonal().mean() * torch.eye(len(within))
    ratios, axes = linalg.eigh(
        torch.cov(means.T).double(), within, subset_by_index=[len(within) - LINEAR, len(within) - 1]
    )
    return torch.from_numpy(axes * (ratios / (ratios + 1)) ** 0.3).float() / spread[:, None]


def _means(rows: Tensor, voices: Tensor) -> Tensor:
    counts = torch.bincount(voices)
    return torch.zeros(len(counts), rows.shape[1]).index_add(0, voices, rows) / counts[:, None]
