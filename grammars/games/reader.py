"""What a game supplies in order to be understood."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from grammars.meaning import Context, Meaning
from grammars.tagging import Piece, Utterance


class Verdict(NamedTuple):
    meanings: tuple[Meaning, ...] = ()
    why: str = ""
    complete: bool = True


@dataclass(frozen=True, slots=True)
class Reader:
    files: tuple[str, ...]  # in grammars/phrases
    read: Callable[[Utterance, list[Piece], Context], Verdict]
    read_card: Callable[[Utterance, list[Piece]], Meaning | None]
