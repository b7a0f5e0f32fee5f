"""The computer player against the baselines and its own lower levels.

    python -m benchmarks.mille.tournament hard:greedy hard:counting --games 400

Each seed is played twice with the seats swapped, so both sides get the same deals. The two games of a seed are not
independent, so the 95% interval is taken over seeds. Thinking is CPU time.
"""

import argparse
import math
import time
from collections import deque
from functools import partial
from statistics import fmean, stdev

from rich.console import Console
from rich.progress import track

from benchmarks.markdown import heading
from benchmarks.mille.baselines import counting, greedy
from benchmarks.mille.table import Player, states
from engines.mille.bots.player import Level, choose
from engines.mille.legality import Move
from engines.mille.state import View

FIRST_SEED = 1_000_000  # lower seeds are for development
PLAYERS: dict[str, Player] = {"greedy": greedy, "counting": counting}
PLAYERS.update({level.value: partial(choose, level=level) for level in Level})
PAIRINGS = ["hard:greedy", "hard:counting", "counting:greedy", "normal:greedy", "normal:counting", "easy:greedy"]


def pairing(name: str, other: str, seeds: range) -> str:
    """One row of the table."""
    thinking: list[float] = []

    def timed(view: View) -> Move:
        began = time.process_time()
        move = PLAYERS[name](view)
        thinking.append(1000 * (time.process_time() - began))
        return move

    shares, margins = [], []
    for seed in track(seeds, f"{name} against {other}", console=Console(stderr=True), transient=True):
        seatings = ({"one": timed, "other": PLAYERS[other]}, {"other": PLAYERS[other], "one": timed})
        games = [deque(states(players, seed), maxlen=1)[0] for players in seatings]
        shares.append(fmean(game.winners == ("one",) for game in games))
        margins += [game.totals["one"] - game.totals["other"] for game in games]
    share, error = fmean(shares), 1.96 * stdev(shares) / math.sqrt(len(shares))
    return (
        f"| {name} | {other} | {len(margins)} | {share:.1%} | {share - error:.1%} to {share + error:.1%} "
        f"| {fmean(margins):+.0f} | {fmean(thinking):.2f} | {max(thinking):.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pairings", nargs="*", default=PAIRINGS, help=f"A:B, from {', '.join(PLAYERS)}")
    parser.add_argument("--games", type=int, default=400, help="for each pairing")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    pairs = [text.partition(":")[::2] for text in options.pairings]
    if options.games < 4 or any(name not in PLAYERS for pair in pairs for name in pair):
        parser.error(f"give at least 4 games, and pairings such as hard:greedy from {', '.join(PLAYERS)}")
    columns = "Player", "Against", "Games", "Won", "95% interval", "Mean margin", "Mean ms a move", "Longest ms"
    print(*heading(*columns), sep="\n")
    for name, other in pairs:
        print(pairing(name, other, range(options.first_seed, options.first_seed + options.games // 2)), flush=True)


if __name__ == "__main__":
    main()
