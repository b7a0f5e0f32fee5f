"""Who a view is for."""

from dataclasses import dataclass
from itertools import cycle

from roadcall.games import AnyReferee
from roadcall.screens.taps import Offers

Json = dict[str, object]
CAR_COLOURS = ("red", "blue", "yellow", "green", "purple", "orange")


@dataclass(frozen=True, slots=True)
class Onlooker:
    player: str | None
    calling: bool
    offer: Offers
    now: float
    moves: int  # goes up whenever the game changes, undo included


def colours(referee: AnyReferee) -> dict[str, str]:
    return dict(zip(referee.players, cycle(CAR_COLOURS)))
