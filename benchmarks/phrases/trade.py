"""Plot stray replies against lines that are missed, as the odds that any line is for the game are raised or lowered."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from unittest import mock

from benchmarks.phrases import scenes, strays
from benchmarks.phrases.__main__ import after_talk
from grammars import decision
from training import real_talk

FACTORS = (1 / 8, 1, 8, 64)


def point(options: argparse.Namespace, factor: float) -> tuple[float, float]:
    with mock.patch.dict(decision.SENSE, {sense: odds * factor for sense, odds in decision.SENSE.items()}):
        talk = strays.tally(real_talk.turns(options.talk, options.part), options.turns // 2)
        lines = scenes.tally("play", options.part, after_talk(options))
    return 1000 * talk["replies"] / talk["turns"], 100 * (lines["right"] + lines["asked"]) / lines.total()


def main() -> None:
    from matplotlib import pyplot

    parser = argparse.ArgumentParser(prog="python -m benchmarks.phrases.trade", description=__doc__)
    parser.add_argument("talk", type=Path, help="the folder that holds british.tsv")
    parser.add_argument("--part", choices=("tune", "test"), default="test")
    parser.add_argument("--turns", type=int, default=15_000)
    parser.add_argument("--to", type=Path, default=Path("docs/trade.png"))
    options = parser.parse_args()
    with ProcessPoolExecutor(2) as pool:
        points = dict(zip(FACTORS, pool.map(partial(point, options), FACTORS), strict=True))
    figure, axes = pyplot.subplots(figsize=(6, 3.4), layout="constrained")
    axes.plot(*zip(*points.values(), strict=True), "o-", color="grey")
    axes.plot(*points[1], "o", color="crimson", markersize=10)
    for factor, place in points.items():
        print(f"{factor:.3g}: {place[0]:.2f} replies in 1,000, {place[1]:.1f}% right")
        label = "as shipped" if factor == 1 else f"odds x {factor:g}" if factor > 1 else f"odds / {1 / factor:g}"
        axes.annotate(label, place, (8, -12), textcoords="offset points")
    axes.set(xlabel="Replies in 1,000 turns of real talk", ylabel="Lines right, straight after talk (%)")
    axes.margins(0.15)
    figure.savefig(options.to, dpi=100)


if __name__ == "__main__":
    main()
