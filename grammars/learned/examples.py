"""Folders of example lines, each under the label of what it means."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grammars.intents import split_key
from grammars.meaning import Intent

SHARED = Path(__file__).parents[1] / "examples"
NOT_FOR_THE_GAME = Intent.NONE.value
# In an example, these names are players. Any other name is somebody who is not playing.
PLAYERS = ("Sam", "Ella", "Alice", "Ben", "Priya", "Mum", "Dad")

Situation = frozenset[str]  # the open question and the state of play, as `Context.situation` gives them


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    label: str  # an intent, and the keys that the line settles: "ask about=score"
    situations: tuple[Situation, ...] = ()  # where it has this meaning; anywhere, if none is given
    only: bool = False  # anywhere else, it is not for the game

    @property
    def is_talk(self) -> bool:
        return split_key(self.label)[0] == NOT_FOR_THE_GAME


@cache
def read_examples(folder: Path) -> tuple[Example, ...]:
    return tuple(example for path in sorted(folder.glob("*.txt")) for example in _examples(path))


def _examples(path: Path) -> Iterator[Example]:
    heading = None
    for number, line in enumerate(map(str.strip, path.read_text("utf-8").splitlines()), 1):
        if line.startswith("["):
            heading = _heading(line.strip("[]"))
        elif line and not line.startswith("#"):
            if heading is None:
                raise ValueError(f"{path}, line {number}: put a heading, such as [pause], above the first example.")
            yield Example(line, *heading)


def _heading(text: str) -> tuple[str, tuple[Situation, ...], bool]:
    intent, keys = split_key(text)
    only = "only" in keys
    where = keys.pop("only" if only else "when", "")
    situations = tuple(frozenset(each.split("+")) for each in where.split(",") if each)
    return " ".join([intent, *(f"{key}={value}" for key, value in keys.items())]), situations, only
