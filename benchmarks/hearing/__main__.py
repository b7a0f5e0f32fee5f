"""Plays the same sound to Roadcall and to its peers, and prints the tables of docs/hearing.md."""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
from rich.progress import track

from benchmarks.hearing import calibration, general, listeners, tables, talk, trials
from benchmarks.hearing.listeners import PROGRESS, Listener
from benchmarks.hearing.trials import Trial
from benchmarks.markdown import heading, row
from roadcall.storage.settings import Settings
from voice.samples import RATE

QUICK_SHARE = 7  # a quick run takes one line in so many, which is out of step with the voices and manners
QUICK_TALK = 120 * RATE
ROAD_MINUTES = 10


def chosen(options: argparse.Namespace) -> list[Trial]:
    if options.saved:
        return list(trials.saved(options.saved))
    found = [*trials.synthetic(options.split, options.audio)]
    if options.audio:
        found += [*trials.real(options.split, options.audio), *trials.crowded(options.split, options.audio)]
    return [trial for trial in found if not options.quick or trial.seed % QUICK_SHARE == 0]


def accuracy(options: argparse.Namespace) -> Iterator[str]:
    peers: dict[str, Listener] = {
        f"With {size}": partial(listeners.roadcall, Settings(model=size)) for size in options.model
    }
    if options.earlier:
        peers[options.earlier.name] = partial(listeners.earlier, options.earlier)
    peers |= {f"Stock {size}": partial(listeners.stock, size) for size in options.stock}
    shared = [trial for trial in chosen(options) if trial.for_peers or not peers]
    ours = list(listeners.roadcall(Settings(), shared))
    yield from tables.own(ours)
    yield from tables.misses(ours) if options.misses else ()
    if peers:
        yield from ("", *tables.beside({"Roadcall": ours} | {name: list(each(shared)) for name, each in peers.items()}))


def disturbance(options: argparse.Namespace) -> Iterator[str]:
    """The first half of each sound goes to a game of spotting, and the second to one of Mille Bornes."""
    yield from heading("Sound", "Game", "Minutes", "Replies", "Moves", "Score changes", "Share of a core")
    sounds = dict(trials.talk(options.split, options.audio)) if options.audio else {}
    for name, sound in (sounds | {"The car alone": np.zeros(ROAD_MINUTES * 60 * RATE, np.float32)}).items():
        for game, half in zip(("spotting", "mille"), np.array_split(sound, 2), strict=True):
            pieces = list(talk.in_cabin(half[: QUICK_TALK if options.quick else None], options.split, options.audio))
            found = talk.overhear(game, iter(track(pieces, f"{name}, {game}", console=PROGRESS, transient=True)))
            counts = len(found.replies), found.moves, found.score_changes
            yield row(name, game, f"{found.minutes:.0f}", *counts, f"{found.core_share:.1%}")
            for reply in found.replies if options.misses else ():
                yield f"  {reply.reading.text!r} was answered with {reply.said!r}"


def word_errors(options: argparse.Namespace) -> Iterator[str]:
    yield from general.table(options.split, options.audio) if options.audio else ()


def doubt(options: argparse.Namespace) -> Iterator[str]:
    yield from calibration.table(list(trials.real(options.split, options.audio))) if options.audio else ()


def main() -> None:
    parts = {"accuracy": accuracy, "talk": disturbance, "general": word_errors, "doubt": doubt}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hearing", description=__doc__)
    parser.add_argument("--audio", type=Path, help="the folder of real people and cars that docs/training.md describes")
    parser.add_argument("--saved", type=Path, help="hear only this folder, from --save-utterances")
    parser.add_argument("--earlier", type=Path, metavar="DIR", help="a checkout of another commit, to compare with")
    parser.add_argument(
        "--stock", action="append", default=[], metavar="SIZE", help="of faster-whisper, to compare with"
    )
    parser.add_argument("--model", action="append", default=[], metavar="SIZE", help="another of Roadcall's own")
    parser.add_argument("--split", choices=("report", "tune"), default="report")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--quick", action="store_true", help="a seventh of the clips, and two minutes of each talk")
    parser.add_argument("--misses", action="store_true", help="list what Roadcall got wrong")
    options = parser.parse_args()
    for part in ["accuracy"] if options.saved else [options.only] if options.only else parts:
        for line in chain(parts[part](options), [""]):
            print(line, flush=True)


if __name__ == "__main__":
    main()
