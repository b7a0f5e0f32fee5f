"""Fit what each piece of evidence is worth, on journeys of the simulated family. Run it after training the reader."""

import argparse
import math
import sys
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from grammars.evidence import COMMON, FITTED
from grammars.words import split
from training import real_talk
from training.evidence.cases import cases
from training.evidence.fitting import fit

TURNS = 24_000  # for each of two processes
RARE = 1 / 20_000  # of all words; a rarer one is not listed
HEADING = """\
# Version 1. What each sign in grammars/evidence.py, or pair of signs, adds to the log of the odds that a line is for
# the game. `python -m training.evidence` writes this file.
"""


def count_words(folder: Path) -> None:
    counts = Counter(word for turn in real_talk.turns(folder, "train") for word in split(turn.text))
    rare = RARE * counts.total()
    rows = (f"{word} {math.log(count / rare):.1f}\n" for word, count in sorted(counts.items()) if count > 2 * rare)
    COMMON.write_text("".join(rows), "utf-8")


def save(worths: Mapping[str, float]) -> None:
    FITTED.write_text(HEADING + "".join(f'"{name}" = {worth}\n' for name, worth in worths.items()), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.evidence", description=__doc__)
    parser.add_argument("talk", type=Path, help="the folder that holds british.tsv")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    try:
        count_words(options.talk)
    except FileNotFoundError as error:
        sys.exit(f"{error} See docs/training.md.")
    with ProcessPoolExecutor(2) as pool:
        halves = pool.map(partial(cases, options.talk, TURNS), (2 * options.seed, 2 * options.seed + 1))
        found = [case for half in halves for case in half]
    save(worths := fit(found))
    print(f"{len(worths)} worths, from {len(found):,} lines that the readers made something of.")


if __name__ == "__main__":
    main()
