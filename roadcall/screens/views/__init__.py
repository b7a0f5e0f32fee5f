"""What one phone may see of a game, as JSON."""

from roadcall.games import AnyReferee
from roadcall.referees.mille import MilleReferee
from roadcall.referees.spotting import SpottingReferee
from roadcall.screens.views import mille, spotting
from roadcall.screens.views.onlooker import Json, Onlooker, colours

__all__ = ["Json", "Onlooker", "colours", "of_game"]


def of_game(referee: AnyReferee, onlooker: Onlooker) -> Json:
    """A game with no view of its own still gets a scoreboard."""
    if isinstance(referee, MilleReferee):
        return mille.view(referee, onlooker)
    if isinstance(referee, SpottingReferee):
        return spotting.view(referee, onlooker)
    paint = colours(referee)
    scores = referee.scores.items()
    return {
        "banks": [{"name": name, "colour": paint[name], "score": str(score), "cards": []} for name, score in scores]
    }
