"""Who is playing what, and how."""

from dataclasses import dataclass
from enum import StrEnum


class Cards(StrEnum):
    DEALT = "dealt"
    PHYSICAL = "physical"


@dataclass(frozen=True, slots=True)
class Lineup:
    """How a game was started. It is stored with the game."""

    game: str
    players: tuple[str, ...]  # in seating order, computer players included
    caller: str | None = None
    rules: tuple[str, ...] = ()
    cards: Cards = Cards.DEALT
    seed: int = 0
    bots: tuple[tuple[str, str], ...] = ()  # each computer player's name and level
    deck: str | None = None  # the path of the family's own deck
    stack: tuple[str, ...] | None = None  # the whole pack in order, as spoken names
