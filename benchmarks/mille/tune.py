"""Finds the computer player's weights by self-play, and prints them. It never meets the baselines.

    python -m benchmarks.mille.tune --steps 300

Each step nudges every weight at random, plays the nudge against its opposite on the same deals from both seats, and
moves towards whichever scored more (an evolution strategy with mirrored samples).
"""

import argparse
import random
from dataclasses import astuple, fields

import numpy as np

from engines.mille.bots.judgement import play_out
from engines.mille.bots.player import NUMBER
from engines.mille.bots.race import CLEAR, STEP, Race, Runner
from engines.mille.bots.weights import Weights
from engines.mille.cards import box
from engines.mille.state import FULL_TRIP, HAND

NUDGES = 500  # in a step, each tried on one deal
NUDGE = 0.5  # its size, as a share of a weight's scale
RATE = 0.12  # the size of the first step. Later ones shrink
PACK = [NUMBER[card] for card in box()]
COUNTS = [PACK.count(number) for number in NUMBER.values()]


def margin(one: Weights, other: Weights, pack: list[int]) -> float:
    """By how much `one` wins a round, averaged over both seats."""
    lead = 0
    for seat, styles in enumerate(([one, other], [other, one])):
        cars = [Runner(0, 0, CLEAR, False, False, 0, 0) for _ in styles]
        race = Race(cars, [pack[:HAND], pack[HAND : 2 * HAND]], pack[2 * HAND :], COUNTS[:], FULL_TRIP // STEP)
        race.begin_turn(0)
        play_out(race, styles)
        lead += race.points(seat) - race.points(1 - seat)
    return lead / 2


def tune(start: Weights, steps: int, seed: int) -> Weights:
    rng, normal = random.Random(seed), np.random.default_rng(seed).standard_normal
    values = np.array(astuple(start))
    scales = np.clip(np.abs(values), 0.2, 4.0)
    for step in range(steps):
        nudges = normal((NUDGES, len(values)))
        margins = np.array(
            [
                margin(Weights(*(values + n).tolist()), Weights(*(values - n).tolist()), rng.sample(PACK, len(PACK)))
                for n in nudges * scales * NUDGE
            ]
        )
        slope = margins @ nudges / np.linalg.norm(margins)
        values += RATE * (1 - step / steps) * scales * slope
    return Weights(*values.round(2).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    tuned = tune(Weights(), options.steps, options.seed)
    for field in fields(tuned):
        print(f"{field.name}: float = {getattr(tuned, field.name)}")
    rng = random.Random(f"check {options.seed}")
    gains = np.array([margin(tuned, Weights(), rng.sample(PACK, len(PACK))) for _ in range(5000)])
    print(f"# {gains.mean():+.0f} ± {1.96 * gains.std() / len(gains) ** 0.5:.0f} a round against the present weights")


if __name__ == "__main__":
    main()
