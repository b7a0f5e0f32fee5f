"""What a game supplies in order to be understood."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from grammars.meaning import Context, Meaning
from grammars.tagging import Piece, Utterance


class Firmness(IntEnum):
    """How much other talk may go with some words before they stop counting."""

    LOOSE = 0  # "Caravan": none
    PLAIN = 1  # "I've got a caravan": a remark on the move
    FIRM = 2  # "Red car, plate seven": any remark


class Verdict(NamedTuple):
    meanings: tuple[Meaning, ...] = ()
    why: str = ""
    complete: bool = True
    firmness: Firmness = Firmness.LOOSE


@dataclass(frozen=True, slots=True, eq=False)
class Phrases:
    """A game whose `commands` say it all needs only its tables, which `grammars/phrasebook.py` describes."""

    tables: Sequence[Mapping[str, Any]]
    read: Callable[[Utterance, list[Piece], Context], Verdict] = lambda *_: Verdict(why="not part of the game")
    read_card: Callable[[Utterance, list[Piece]], Meaning | None] = lambda *_: None
