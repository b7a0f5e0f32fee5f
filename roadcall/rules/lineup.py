"""Who is playing what, and how."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from engines.length import Length
from roadcall.errors import RoadcallError

MAX_NAME_LENGTH = 40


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
    helps: tuple[tuple[str, str], ...] = ()  # each a player, and a house rule that holds for them alone
    english: str = "british"  # which of the game's own decks to use
    resting: tuple[str, ...] = ()  # people from the trip's earlier games who are not in this one
    length: Length = Length()
    carried: tuple[Any, ...] = ()  # events from the last game that hold for this one too


def as_spoken(name: str) -> str:
    """The same for names that differ only in capitals, accents and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def check_names(names: Sequence[str]) -> None:
    """Raise `RoadcallError` unless each name can be said, and told from the others."""
    seen = set()
    for name in names:
        if not name.strip():
            raise RoadcallError("A player's name is empty. Put one name between each comma, such as Alice,Ben.")
        if len(name) > MAX_NAME_LENGTH:
            raise RoadcallError(f"A name is longer than {MAX_NAME_LENGTH} characters. Use a shorter one.")
        if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
            raise RoadcallError(f"The name {name!a} has a character that cannot be shown. Type it again.")
        spoken = as_spoken(name)
        if not spoken:
            raise RoadcallError(f'The name "{name}" cannot be said aloud. Use one with letters in it.')
        if spoken in seen:
            raise RoadcallError(f'The name "{name}" is repeated. Give each player a different name, or a nickname.')
        seen.add(spoken)
