"""What a game supplies in order to be understood."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from grammars.filling import Filled
from grammars.meaning import Context, Meaning
from grammars.phrasebook import Table
from grammars.tagging import Line, Piece


class Verdict(NamedTuple):
    """What a game's own `read` returns."""

    meanings: tuple[Meaning, ...] = ()
    why: str = ""
    complete: bool = True
    unsure: bool = False
    sureness: float | None = None
    everyday: bool = False


class Proposal(NamedTuple):
    """What a game's own `fill` is given."""

    intent: str
    keys: Mapping[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Phrases:
    """A game needs only its tables, which `grammars/phrasebook.py` describes.

    `read`, `read_card` and `fill` are for games written for an earlier release, which did those jobs themselves.
    """

    tables: Sequence[Table]
    read: Callable[[Line, list[Piece], Context], Verdict] = lambda *_: Verdict()
    read_card: Callable[[Line, list[Piece]], Meaning | None] = lambda *_: None
    examples: Path | None = None  # a folder of lines under their labels, each of which is understood as it stands
    fill: Callable[[Proposal, Line, list[Piece], Context], Filled | None] = lambda *_: None
