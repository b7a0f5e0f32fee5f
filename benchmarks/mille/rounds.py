"""Plays seeded games at every table and with every option, and checks each state.

    python -m benchmarks.mille.rounds --rounds 10000

Seats are filled at random by a careless player and the computer's three levels. It stops at the first broken rule.
"""

import argparse
import random
from collections import Counter
from collections.abc import Collection
from functools import partial

from rich.console import Console
from rich.progress import Progress

from benchmarks.mille.checks import NAMES, OPTIONS, TABLES, Broken, careless, check, check_blind
from benchmarks.mille.table import states
from engines.mille.bots.player import Level, choose
from engines.mille.state import Phase, Rule

MOST_ROUNDS = 60  # in one game
MOST_MOVES = 130  # in one round: each of 106 cards, a wait after each of 18 hazards, and an Extension
BLIND_SHARE = 0.02  # of moves, at which the hidden cards are swapped


def play(count: int, rules: Collection[Rule], seed: int) -> Counter[str]:
    """One whole game. Returns a tally of what it held."""
    rng, tally, moves = random.Random(seed), Counter[str](games=1), 0
    kinds = [partial(careless, rng=rng)] * 3 + [partial(choose, level=level, seed=seed) for level in Level]
    for game in states({name: rng.choice(kinds) for name in NAMES[:count]}, seed, rules):
        check(game)
        moves += 1
        if moves > MOST_MOVES or len(game.sheets) > MOST_ROUNDS:
            raise Broken("every game ends")
        if game.table.phase in (Phase.PLAY, Phase.EXTENSION) and rng.random() < BLIND_SHARE:
            check_blind(game, rng.choice(list(Level)), rng)
            tally["swaps of hidden cards"] += 1
        if game.table.scored:
            tally.update({"rounds": 1, "states checked": moves})
            tally.update(f"sheets with {bonus}" for sheet in game.sheets[-1] for bonus in sheet.bonuses)
            moves = 0
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=10_000)
    wanted, tally = parser.parse_args().rounds, Counter[str]()
    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Rounds", total=wanted)
        while tally["rounds"] < wanted:
            seed = tally["games"]
            options, table = divmod(seed, len(TABLES))
            count, rules = TABLES[table]
            rules += tuple(rule for bit, rule in enumerate(OPTIONS) if options >> bit & 1)
            try:
                tally += play(count, rules, seed)
            except Broken as broken:
                raise SystemExit(f"Broken with seed {seed}, {count} players and {rules}: {broken}") from None
            progress.update(task, completed=tally["rounds"])
    for name, number in sorted(tally.items()):
        print(f"{number:>10,} {name}")
    print("No rule was broken.")


if __name__ == "__main__":
    main()
