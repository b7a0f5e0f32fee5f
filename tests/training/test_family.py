"""The simulated family plays properly, and its lines are fit to be said."""

import random
from collections import Counter
from itertools import islice, repeat

import pytest

from benchmarks.family import journeys as benchmark
from training.family.journeys import LIVELY, journeys
from training.family.lines import HERE, LABELS, Lines, filled

HOUSEHOLDS = sorted({*HERE.glob("lines/*.txt"), *benchmark.LINES.glob("*.txt")} - {HERE / "lines" / "terse.txt"})


@pytest.mark.parametrize("path", HOUSEHOLDS, ids=lambda path: path.stem)
def test_every_household_has_lines_for_every_moment(path):
    assert Lines([path], random.Random(0)).all.keys() == LABELS.keys()


@pytest.mark.parametrize(
    ("line", "card", "said"),
    [
        ("a {card}!", "accident", "An accident!"),
        ("my {card}", "a hundred", "My hundred"),
        ("I see a {card}", "roadworks", "I see roadworks"),
        ("an {card}", "tanker", "A tanker"),
    ],
)
def test_a_filled_blank_reads_as_english(line, card, said):
    assert filled(line, {"card": card}) == said


def test_both_games_move_on_and_most_of_what_is_said_is_talk():
    draw, sorts, leads = random.Random(0), Counter(), {}
    for turn in islice(journeys(Lines(HOUSEHOLDS[:1], draw), repeat("mm"), draw, (LIVELY,), longest=200), 400):
        sorts[turn.said.meant is None] += 1
        turn.settle()
        referee = turn.car.referee
        leads[referee.lineup.game] = max(referee.table.get("miles", referee.scores).values())
    assert sorts[True] > sorts[False] > 50
    assert leads.keys() == {"spotting", "mille"} and all(leads.values())


def test_roadcall_follows_a_household_that_it_has_not_met():
    """A floor, well under the benchmark's result, to catch weights and evidence that do not belong together."""
    outcomes = benchmark.tally(["did you remember to lock the back door"], 500, seed=1)
    totals = Counter(sort for sort, _ in outcomes.elements())
    assert outcomes["for the game", "right"] > 0.75 * totals["for the game"]
    assert outcomes["talk about the game", "let pass"] > 0.88 * totals["talk about the game"]
