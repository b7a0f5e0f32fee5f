"""Fit what each piece of evidence is worth, on journeys of the simulated family. Run it after training the reader."""

import argparse
import math
import sys
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from grammars.evidence import FITTED, fitted
from grammars.words import split
from training import real_talk
from training.evidence.cases import cases
from training.evidence.fitting import fit

TURNS = 24_000  # for each of two processes
RARE = 1 / 20_000  # of all words; a rarer one is not listed
HEADING = """\
# Version 1. Written by `python -m training.evidence`: change that, and not this. reader.NOTICE has the data's credits.
# `worth` is what each sign in grammars/evidence.py, or pair of signs, adds to the log of the odds that a line is for
# the game. `common` is how often a word turns up in other talk, as the log of its rate over that of a rare word.
"""


def common_words(folder: Path) -> dict[str, float]:
    counts = Counter(word for turn in real_talk.turns(folder, "train") for word in split(turn.text))
    rare = RARE * counts.total()
    return {word: round(math.log(count / rare), 1) for word, count in sorted(counts.items()) if count > 2 * rare}


def save(worth: Mapping[str, float], common: Mapping[str, float]) -> None:
    tables = {"worth": worth, "common": common}
    rows = (
        f"\n[{name}]\n" + "".join(f'"{key}" = {value}\n' for key, value in table.items())
        for name, table in tables.items()
    )
    FITTED.write_text(HEADING + "".join(rows), "utf-8")
    fitted.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.evidence", description=__doc__)
    parser.add_argument("talk", type=Path, help="the folder that holds british.tsv")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    try:
        save(fitted()["worth"], common := common_words(options.talk))
    except FileNotFoundError as error:
        sys.exit(f"{error} See docs/training.md.")
    with ProcessPoolExecutor(2) as pool:
        halves = pool.map(partial(cases, options.talk, TURNS), (2 * options.seed, 2 * options.seed + 1))
        found = [case for half in halves for case in half]
    save(worth := fit(found), common)
    print(f"{len(worth)} worths, from {len(found):,} lines that the readers made something of.")


if __name__ == "__main__":
    main()
