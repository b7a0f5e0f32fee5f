"""What every recogniser is given, and what it gives back."""

from dataclasses import dataclass
from typing import Protocol

from voice.samples import Samples


@dataclass(frozen=True, slots=True)
class Hint:
    """What is likely to be said. Anything else must still be heard for what it is."""

    examples: tuple[str, ...] = ()  # a few whole sentences, written as they should be transcribed
    words: frozenset[str] = frozenset()  # every word worth hearing, in lower case
    sentences: tuple[str, ...] = ()  # the usual ways in which those words follow each other, numbers spelled out
    names: tuple[str, ...] = ()  # the players' names and the wake word: the user is warned if one cannot be heard
    others: frozenset[str] = frozenset()  # everyday words, for a recogniser that hears only what it is told of
    rare: tuple[str, ...] = ()  # other words whose spelling cannot be guessed from their sound


@dataclass(frozen=True, slots=True)
class Transcript:
    text: str
    score: float  # the natural log of its probability, by the sound
    oddness: float = 0.0  # how far its wording is from the hint's, in the same units, if the score leaves that out
    next_s: float | None = None  # how far into the sound somebody else takes over. The text stops there
    together: bool = False  # two people said it at once


class Recognizer(Protocol):
    marks_turns: bool  # whether it ever gives `next_s`

    def transcribe(self, samples: Samples, hint: Hint) -> list[Transcript]:
        """What the first turn in this sound may have been, likeliest first. Empty if it held no words."""
