"""Clips in their conditions, gathered into batches of a like length."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from training.recogniser.clips import Clip, Clips
from training.recogniser.company import Company
from training.recogniser.conditions import Conditions
from training.recogniser.script import any_name
from voice.listening.whisper.features import FRAME, features
from voice.listening.whisper.vocabulary import Vocabulary
from voice.samples import RATE

BANDS = 80
BATCH_S = 16  # seconds of sound in a batch
SORTED_TOGETHER = 240  # this many clips are sorted by length at a time
WORDLESS = 0.045  # the share of clips with no speech
NAME_COUNTS = (0, 2, 2, 3, 3, 4, 5, 7)  # how many names a prompt may hold
UNSCORED = -100


@dataclass(frozen=True)
class Batch:
    sound: dict[str, torch.Tensor]
    tokens: torch.Tensor
    wanted: torch.Tensor  # the token after each, or `UNSCORED`


def batches(audio: Path, stock: Path, seed: int) -> Iterator[Batch]:
    draw, vocabulary = random.Random(seed), Vocabulary(stock / "tokenizer.json")
    clips = Clips(audio, stock, seed)
    conditions = Conditions(audio, clips.talk, clips.replies, seed)
    company = Company(clips, seed)

    def heard() -> Clip:
        if draw.random() < WORDLESS:
            return Clip(conditions.wordless(), "")
        return conditions.spoken(company.draw())

    while True:
        groups: list[list[Clip]] = [[]]
        for clip in sorted((heard() for _ in range(SORTED_TOGETHER)), key=lambda clip: -len(clip.sound)):
            if sum(len(each.sound) for each in groups[-1]) > BATCH_S * RATE:
                groups.append([])
            groups[-1].append(clip)
        yield from (_batch(group, vocabulary, draw) for group in draw.sample(groups, len(groups)))


def _batch(clips: list[Clip], vocabulary: Vocabulary, draw: random.Random) -> Batch:
    longest, name_count = len(clips[0].sound), draw.choice(NAME_COUNTS)
    each = [features(np.pad(clip.sound, (0, longest - len(clip.sound))), BANDS) for clip in clips]
    sound = each[0] | {"spectrogram": np.concatenate([inputs["spectrogram"] for inputs in each])}
    tokens, wanted = [], []
    for clip in clips:
        opening = vocabulary.opening(_prompt(clip, name_count, draw))
        said = vocabulary.encode(f" {clip.text.rstrip('.?! ')}") if clip.text else []
        said += [vocabulary.together] * clip.together
        said += [vocabulary.change, vocabulary.first_time + clip.next_at // FRAME] if clip.next_at else [vocabulary.end]
        tokens.append(torch.tensor(opening + said[:-1]))
        wanted.append(torch.tensor([UNSCORED] * (len(opening) - 1) + said))
    return Batch(
        {name: torch.from_numpy(values) for name, values in sound.items()},
        pad_sequence(tokens, batch_first=True),
        pad_sequence(wanted, batch_first=True, padding_value=UNSCORED),
    )


def _prompt(clip: Clip, count: int, draw: random.Random) -> str:
    """The names for a prompt. Most are not in the clip, so the model learns to copy a name only when it hears it."""
    names = list(clip.names) if draw.random() < 0.9 else []  # somebody who is joining is not yet a player
    names += (any_name(draw).partition("=")[0] for _ in range(count - len(names)))
    return " ".join(draw.sample(names, len(names))) if count else ""
