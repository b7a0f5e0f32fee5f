"""The games that Roadcall can referee."""

from collections.abc import Callable
from typing import Any, cast

from grammars.sentences import listed
from roadcall.errors import RoadcallError
from roadcall.lineup import Lineup
from roadcall.referees.mille import MilleReferee
from roadcall.referees.referee import Referee
from roadcall.referees.spotting import SpottingReferee

AnyReferee = Referee[Any, Any]

_REGISTERED: tuple[type[AnyReferee], ...] = (SpottingReferee, MilleReferee)
REFEREES = {referee.game: referee for referee in _REGISTERED}


def referee_class(game: str) -> type[AnyReferee]:
    if game not in REFEREES:
        raise RoadcallError(f'There is no game called "{game}". Choose {listed(REFEREES, "or")}.')
    return REFEREES[game]


def referee_for(lineup: Lineup) -> AnyReferee:
    return cast("Callable[[Lineup], AnyReferee]", referee_class(lineup.game))(lineup)


def check(lineup: Lineup) -> None:
    """Raise `RoadcallError` unless this game could be dealt. Nothing is saved."""
    referee = referee_for(lineup)
    lineup.check_names()
    for rule in lineup.rules:
        if rule not in referee.rules:
            raise RoadcallError(f'{lineup.game} has no rule called "{rule}". Choose from {listed(referee.rules)}.')
    referee.begin()
