"""How well a family is followed while it plays and talks, from one build."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.family import journeys, moments
from benchmarks.markdown import heading, interval, row
from training import real_talk
from training.reader.table import FOR_THE_EVIDENCE


def rows(name: str, outcomes: Counter[tuple[str, str]]) -> list[str]:
    totals = Counter(sort for sort, _ in outcomes.elements())
    return [
        row(name, sort, totals[sort], outcome, interval(count, totals[sort]))
        for (sort, outcome), count in sorted(outcomes.items())
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.family", description=__doc__)
    parser.add_argument("talk", type=Path, help="the folder that holds british.tsv")
    parser.add_argument("--part", choices=("tune", "test"), default="test")
    parser.add_argument("--turns", type=int, default=8_000)
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--misses", action="store_true", help="show each; not for the test part, which stays unseen")
    options = parser.parse_args()
    real_turns = [*filter(None, map(real_talk.as_typed, real_talk.turns(options.talk, options.part)))]
    files = FOR_THE_EVIDENCE if options.part == "tune" else ()
    with ProcessPoolExecutor(2) as pool:
        whole = pool.submit(journeys.tally, real_turns, options.turns, options.seed, files, options.misses)
        unseen = pool.submit(moments.tally, options.part, options.misses)
        lines = [*rows("Whole games", whole.result()), *rows("Other moments", unseen.result())]
    print(*heading("In", "Lines", "Count", "Outcome", "Share"), *lines, sep="\n")


if __name__ == "__main__":
    main()
