"""Made-up families, to choose thresholds on and to measure with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from audio_fixtures.people import Recording
from voice.prints.voice_print import VoicePrint

GROWN_UP = 16  # years
LEARNING_DB, PLAYING_DB = 15, 10
BRIEF_S = 0.5


@dataclass(eq=False)
class Person:
    """One speaker's prints in one car. No sentence is both learned from and tested on."""

    name: str
    child: bool
    learning: list[VoicePrint] = field(default_factory=list)
    sentences: list[VoicePrint | None] = field(default_factory=list)  # None where nothing was heard
    brief: list[VoicePrint | None] = field(default_factory=list)


def is_child(recording: Recording) -> bool:
    return recording.age is not None and recording.age < GROWN_UP


def by_speaker(recordings: Sequence[Recording]) -> list[list[Recording]]:
    speakers = sorted({each.speaker for each in recordings})
    return [[each for each in recordings if each.speaker == speaker] for speaker in speakers]


def families(
    people: Sequence[Person], count: int, random: np.random.Generator
) -> Iterator[tuple[list[Person], list[Person]]]:
    """Two children and two adults, and a child and an adult who are strangers to them."""
    groups = [[person for person in people if person.child == child] for child in (True, False)]
    for _ in range(count):
        children, adults = (list(random.choice(group, 3, replace=False)) for group in groups)
        yield children[:2] + adults[:2], [children[2], adults[2]]
