"""How likely it is that two prints are of one person, and so who of several spoke."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, fsum, hypot
from operator import mul
from pathlib import Path

from voice.prints.voice_print import VoicePrint

CALIBRATION = Path(__file__).with_name("calibration.json")
# Calibration saw no speech outside these lengths, in seconds.
HEARD_S = (0.3, 4.0)
LEARNED_S = (2.0, 20.0)

# Extra odds that somebody else spoke, when a player has no print. That player is usually a child, and children sound
# far more like one another than like a random stranger.
UNLEARNED_ODDS = 3.0


@dataclass(frozen=True, slots=True)
class Calibration:
    """Fitted by `training.voices`, on speakers that the network has not heard."""

    weights: Sequence[float]  # that turn `evidence` into log odds
    stranger_odds: float  # against any one known person, before anything is heard
    sure: float  # the chance at which a voice is named
    nobody: float  # log odds below which a voice is surely not that person's
    alike: float  # log odds above which two people cannot be told apart

    def log_odds(self, heard: VoicePrint, learned: VoicePrint) -> float:
        """The log odds that these are one person, and not two."""
        return fsum(map(mul, self.weights, evidence(heard, learned)))

    def chance(self, log_odds: float, rivals: Sequence[float], unlearned: int = 0) -> float:
        """The chance that this person spoke, and not a rival, a stranger, or a player whose voice is not known."""
        others = self.stranger_odds + UNLEARNED_ODDS * bool(unlearned)
        return exp(log_odds) / (fsum(map(exp, [log_odds, *rivals])) + others)

    def are_alike(self, one: VoicePrint, other: VoicePrint) -> bool:
        return self.log_odds(one, other) + self.log_odds(other, one) >= 2 * self.alike


@cache
def calibration() -> Calibration:
    return Calibration(**json.loads(CALIBRATION.read_bytes()))


def evidence(heard: VoicePrint, learned: VoicePrint) -> list[float]:
    """The prints' likeness, and what it must be read against: how brief each is, and how commonplace."""
    (*one, heard_usual), (*other, learned_usual) = heard.vector, learned.vector
    likeness = sum(map(mul, one, other)) / (hypot(*one) * hypot(*other) or 1)
    briefness = [_within(heard.seconds, HEARD_S) ** -0.5, _within(learned.seconds, LEARNED_S) ** -0.5]
    return [1, likeness, *briefness, *(likeness * each for each in briefness), heard_usual, learned_usual]


def _within(seconds: float, limits: tuple[float, float]) -> float:
    return min(max(seconds, limits[0]), limits[1])
