"""Plays whole games on the real engine."""

from collections.abc import Callable, Collection, Iterator, Mapping

from engines.mille.legality import Coup, Move, Pass, coup_safety
from engines.mille.rules import deal, make, replay, start
from engines.mille.state import Game, Phase, Rule, View

Player = Callable[[View], Move]


def states(players: Mapping[str, Player], seed: int, rules: Collection[Rule] = ()) -> Iterator[Game]:
    """The game after each deal and each move, to its end."""
    game = replay(start(list(players), rules))
    while not game.over:
        events = deal(game, seed) if game.table.phase is Phase.DEAL else make(game, _move(game, players))
        game = replay(events, game)
        yield game


def _move(game: Game, players: Mapping[str, Player]) -> Move:
    table = game.table
    if table.phase is not Phase.COUP:
        return players[table.turn](game.view(table.turn))
    calls = (players[player](game.view(player)) for player in table.seats if coup_safety(table, player))
    return next((call for call in calls if isinstance(call, Coup)), Pass())
