"""What a game gives so that `roadcall deck` can list, check, export and print its decks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol


class Deck(Protocol):
    def rows(self) -> Sequence[Sequence[str]]:
        """One for each different card, under the `columns` of its `Decks`."""

    def as_csv(self) -> str: ...

    def describe(self) -> Sequence[str]:
        """A sentence that counts the cards, and then any others that `roadcall deck check` should print."""

    def own_words(self) -> Mapping[str, tuple[str, ...]]:
        """What the deck adds to the game's words: each new name, with its other names."""


@dataclass(frozen=True, slots=True)
class Decks:
    columns: Sequence[str]
    # Reads a file, or with None the game's own deck for the `english` setting. A bad file raises `RoadcallError`.
    read: Callable[[Path | None, str], Deck]
    # Writes a PDF on "a4" or "letter" paper. Returns how many cards and pages, and the characters that no font had.
    write_pdf: Callable[[Any, Path, str], tuple[int, int, str]] | None = None
