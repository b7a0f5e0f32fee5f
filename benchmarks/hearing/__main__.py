"""Plays the same sound to Roadcall and to stock faster-whisper, and prints the tables of docs/hearing.md."""

import argparse
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track

from audio_fixtures import cabin
from benchmarks.hearing import listeners, tables, talk, trials
from benchmarks.hearing.trials import Trial
from voice.samples import RATE

QUICK_SHARE = 9  # one line in so many; no multiple of the number of voices or manners
SLOW_PEER_CALLS = 100
QUICK_TALK = 120 * RATE
NOISE_MINUTES = 30
PROGRESS = Console(stderr=True)


def accuracy(options: argparse.Namespace) -> None:
    chosen = [*trials.synthetic(options.split, options.phrases, options.audio)]
    chosen += trials.digits(options.split, options.audio) if options.audio else ()
    chosen = [trial for trial in chosen if not options.quick or trial.seed % QUICK_SHARE == 0]
    chosen = list(trials.saved(options.saved)) if options.saved else chosen
    shared = [trial for trial in chosen if trial.for_peers]
    fewer = [trial for trial in shared if trial.seed < SLOW_PEER_CALLS]

    def listen(names: dict[str, listeners.Listener], some: list[Trial]) -> tables.Results:
        return {
            name: [listeners.run(listener, trial) for trial in track(some, name, console=PROGRESS)]
            for name, listener in names.items()
        }

    ours = listen(listeners.OURS, chosen)
    both = {name: [outcome for outcome in outcomes if outcome.trial.for_peers] for name, outcomes in ours.items()}
    both |= listen(listeners.PEERS, shared)
    strongest = {"Roadcall": [outcome for outcome in both["Roadcall"] if outcome.trial in fewer]}
    strongest |= listen(listeners.SLOW_PEER, fewer)
    for results, rows in ((ours, tables.OWN), (both, tables.SHARED), (strongest, tables.SHARED)):
        print(*tables.table(results, rows), "", sep="\n", flush=True)
    if options.misses:
        print(*tables.misses(ours["Roadcall"]), "", sep="\n")
    if options.plot:
        tables.plot(both, options.plot)


def disturbance(options: argparse.Namespace) -> None:
    print(tables.row("Sound", "Game", "Minutes", "Replies", "Moves", "Score changes", "Share of a core"))
    print("|---" * 7 + "|")
    recordings = dict(trials.talk(options.split, options.audio)) if options.audio else {}
    for name in (*recordings, "road noise"):
        for half, game in enumerate(("spotting", "mille")):
            if name in recordings:
                heard = np.array_split(recordings[name], 2)[half]
                pieces = list(talk.in_cabin(heard[: QUICK_TALK if options.quick else None]))
            else:
                pieces = [cabin.noise(60, seed) for seed in range(2 if options.quick else NOISE_MINUTES)]
            found = talk.overhear(game, iter(track(pieces, f"{name}, {game}", console=PROGRESS, transient=True)))
            counts = len(found.replies), found.moves, found.score_changes
            print(tables.row(name, game, f"{found.minutes:.0f}", *counts, f"{found.core_share:.1%}"), flush=True)
            for reply in found.replies if options.misses else ():
                print(f"  {reply.reading.text!r} was answered with {reply.said!r}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hearing", description=__doc__)
    parser.add_argument("--audio", type=Path, help="the folder of real people: digits.jsonl, digits/ and talk/")
    parser.add_argument("--phrases", type=Path, default=Path("tests/grammars/phrases"), help="labelled free phrasing")
    parser.add_argument("--saved", type=Path, help="hear only this folder, from --save-utterances")
    parser.add_argument("--split", choices=("report", "tune"), default="report")
    parser.add_argument("--only", choices=("accuracy", "talk"))
    parser.add_argument("--quick", action="store_true", help="a ninth of the clips, and two minutes of each talk")
    parser.add_argument("--misses", action="store_true", help="list what Roadcall got wrong")
    parser.add_argument("--plot", type=Path, metavar="PNG")
    options = parser.parse_args()
    if options.only != "talk":
        accuracy(options)
    if options.only != "accuracy" and not options.saved:
        disturbance(options)


if __name__ == "__main__":
    main()
