"""How long a race takes when three players take every suggestion: `python -m benchmarks.mille.junior`"""

import argparse
from collections.abc import Collection
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.markdown import heading, row
from engines.mille import events as ev
from engines.mille.bots.player import suggested
from engines.mille.legality import Coup, Pass, coup_safety
from engines.mille.rules import deal, make, replay, start
from engines.mille.state import Phase, Rule

PLAYERS = ("Isla", "Mum", "Theo")
EARLY_TURNS = 14


class Race(NamedTuple):
    moves: int
    discards: int
    first_drive: int  # the number of that move
    left_behind: int  # players who had not driven after their first turns
    arrived: bool


def race(seed: int, rules: Collection[Rule]) -> Race:
    """One round."""
    game, plays = replay(start(PLAYERS, rules)), list[ev.CardPlayed]()
    game = replay(deal(game, seed), game)
    while not game.sheets:
        table = game.table
        if table.phase is Phase.COUP:
            calls = (suggested(game.view(player)) for player in PLAYERS if coup_safety(table, player))
            events = make(game, next((call for call in calls if isinstance(call, Coup)), Pass()))
        else:
            events = make(game, suggested(game.view(table.turn), seed))
        plays += [event for event in events if isinstance(event, ev.CardPlayed)]
        game = replay(events, game)
    early = ([play for play in plays if play.player == player][:EARLY_TURNS] for player in PLAYERS)
    return Race(
        len(plays),
        sum(isinstance(play, ev.Discarded) for play in plays),
        next((number for number, play in enumerate(plays, 1) if isinstance(play, ev.Drove)), len(plays)),
        sum(not any(isinstance(play, ev.Drove) for play in own) for own in early),
        any(sheet.trip for sheet in game.sheets[0]),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=500, help="junior ones, and a tenth as many of the usual kind")
    parser.add_argument("--first-seed", type=int, default=1000, help="the pack was tuned on those below 1,000")
    options = parser.parse_args()
    columns = (
        "Races",
        "Moves: median",
        "Most",
        "Discards",
        "Somebody arrives",
        "Latest first drive",
        "Not away in 14 turns",
    )
    print(*heading("", *columns), sep="\n")
    for name, rules, count in (("Junior", [Rule.JUNIOR], options.races), ("Usual", [], options.races // 10)):
        races = [race(options.first_seed + number, rules) for number in range(count)]
        moves = [each.moves for each in races]
        discards, arrived = sum(each.discards for each in races) / sum(moves), fmean(each.arrived for each in races)
        getting_away = (
            max(each.first_drive for each in races),
            f"{fmean(each.left_behind for each in races) / len(PLAYERS):.0%}",
        )
        print(row(name, count, f"{median(moves):.0f}", max(moves), f"{discards:.0%}", f"{arrived:.0%}", *getting_away))


if __name__ == "__main__":
    main()
