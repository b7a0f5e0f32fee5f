"""What the journal's entries hold. Each is stored as JSON, so a name or a field must never change."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from roadcall.lineup import Lineup


class Standing(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where a game stood after an entry, so that history needs no replay."""

    when: float  # seconds since 1970
    trip: int
    scores: dict[str, int]
    over: bool = False
    winners: tuple[str, ...] = ()
    arrived: bool = False  # this entry ended the trip
    secret: tuple[str, ...] | None = None  # whose hands are, in a game that can have secret hands
    boot: str | None = None


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One step of a game. The first has the lineup and the deal."""

    standing: Standing
    at: float = 0.0  # on the game's own clock, in seconds
    events: tuple[tuple[str, dict[str, Any]], ...] = ()
    minor: bool = False  # undo does not stop here
    undoes: int = 0  # how many earlier steps this one takes away
    lineup: Lineup | None = None
    played_s: float = 0.0


@dataclass(frozen=True, slots=True)
class GameRecord:
    """A game as history sees it."""

    id: int
    lineup: Lineup
    started: float
    standing: Standing


@cache
def boot() -> str | None:
    """Differs each time that the computer is started. Only Linux tells, and other machines keep the time."""
    path = Path("/proc/sys/kernel/random/boot_id")
    return path.read_text()[:8] if path.exists() else None


encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(Entry).decode
