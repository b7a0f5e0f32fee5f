"""What a game supplies in order to be understood."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from grammars.meaning import Context, Intent, Meaning
from grammars.tagging import Piece, Utterance


class Verdict(NamedTuple):
    meanings: tuple[Meaning, ...] = ()
    why: str = ""
    complete: bool = True
    unsure: bool = False
    sureness: float | None = None  # only the learned reader gives one
    everyday: bool = False


class Proposal(NamedTuple):
    """What the learned reader takes an utterance for: the heading that such lines have in the examples."""

    intent: Intent
    keys: Mapping[str, str]


class Filled(NamedTuple):
    """A proposal with its slots filled from the words. It has no meanings if they lack something that it needs."""

    meanings: tuple[Meaning, ...] = ()
    inferred: bool = False  # a digit, card or player was not plainly said, so it must be checked
    complete: bool = True


# None leaves the proposal to the slots that the `learned` table lists for it.
Fill = Callable[[Proposal, Utterance, list[Piece], Context], Filled | None]


@dataclass(frozen=True, slots=True, eq=False)
class Phrases:
    """A game whose `commands` say it all needs only its tables, which `grammars/phrasebook.py` describes.

    Without `examples`, the learned reader knows only the meanings that every game shares.
    """

    tables: Sequence[Mapping[str, Any]]
    read: Callable[[Utterance, list[Piece], Context], Verdict] = lambda *_: Verdict(why="not part of the game")
    read_card: Callable[[Utterance, list[Piece]], Meaning | None] = lambda *_: None
    examples: Path | None = None  # a folder of .txt files, in which `python -m training.reader` puts the head
    fill: Fill = lambda *_: None
