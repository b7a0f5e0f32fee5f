"""Who a page is for, and the taps that it offers them."""

import hashlib
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

from grammars.meaning import Intent, Meaning
from roadcall.rules.referee import AnyReferee

Json = dict[str, object]
# The colours of the players' counters, in seating order. Grey is for somebody who is not in the game.
PAINTS = {
    "red": "#e5282b",
    "blue": "#1f6fe5",
    "yellow": "#ffd91f",
    "green": "#1f9d48",
    "purple": "#8a3fd1",
    "orange": "#ff8419",
    "grey": "#8b9099",
}


@dataclass(slots=True)
class Offers:
    """The taps on one view. A page sends back only an id, so it can make no move that it was not offered.

    An id depends on `salt`, which changes with each of this phone's taps, and on the `moment` that the move belongs
    to. A second tap, or one from a view that play has overtaken, therefore matches nothing.
    """

    who: str
    salt: str
    allowed: bool = True
    taps: dict[str, tuple[str, Meaning]] = field(default_factory=dict)
    moments: dict[str, object] = field(default_factory=dict)

    def __call__(self, label: str, meaning: Meaning, moment: object, style: str = "plain") -> list[dict[str, str]]:
        """The button for a move, or none while taps are not allowed."""
        if not self.allowed:
            return []
        tap = hashlib.sha256(repr((self.salt, meaning.as_json(), moment)).encode()).hexdigest()[:20]
        self.taps[tap] = f"{self.who} taps: {label}", meaning
        self.moments[tap] = moment
        return [{"id": tap, "label": label, "style": style}]

    def has(self, meaning: Meaning, moment: object) -> bool:
        return any(self.taps[tap][1] == meaning and each == moment for tap, each in self.moments.items())


@dataclass(frozen=True, slots=True)
class Onlooker:
    """Who is looking at a page: a player, the caller, one who is both, or somebody who only watches."""

    player: str | None
    calling: bool
    offer: Offers
    now: float
    moves: int  # goes up whenever the game changes, undo included


def colours(referee: AnyReferee) -> dict[str, str]:
    return dict(zip(referee.players, cycle([*PAINTS][:-1])))


def sitting_out(player: str, offer: Offers) -> Json:
    """What shows in place of a hand, for a player who is sitting out."""
    back = offer("I'm back", Meaning(Intent.JOIN, player), None, "go")
    return {"prompt": "You're sitting out", "cards": [], "taps": back}


def standings(referee: AnyReferee) -> list[Json]:
    paint = colours(referee)
    return [{"name": name, "colour": paint[name], "score": f"{score:,}"} for name, score in referee.scores.items()]


def scoreboard(referee: AnyReferee, onlooker: Onlooker) -> dict[str, Any]:
    """Each player's score. It is the page of a game that has none of its own."""
    return {"banks": [each | {"cards": []} for each in standings(referee)]}
