"""Names that programs written for an earlier release rely on. A game's page is now in its declaration."""

from roadcall.games import GAMES
from roadcall.onlooker import Json, Onlooker, colours
from roadcall.referee import AnyReferee

__all__ = ["Json", "Onlooker", "colours", "of_game"]


def of_game(referee: AnyReferee, onlooker: Onlooker) -> Json:
    return GAMES[referee.lineup.game].page(referee, onlooker)
