"""What the journal's entries hold. Each is stored as JSON, so a name or a field must never change."""

import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from roadcall.errors import RoadcallError
from roadcall.rules.lineup import Lineup

Fact: TypeAlias = str | int | float | bool | None


class Unreadable(RoadcallError):
    """A game's entries are whole, but make no sense to this Roadcall."""

    def __init__(self) -> None:
        super().__init__("A saved game cannot be read. If a newer Roadcall saved it, upgrade Roadcall to open it.")


class Told(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the family has been taught and told in a game. No undo takes that back."""

    teaching: bool = False
    times: dict[str, int] = {}  # that each lesson has been given, and each kind of remark made
    remarked_at: float | None = None  # on the game's own clock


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
    told: Told | None = None


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One step of a game. The first has the lineup and the deal."""

    standing: Standing
    at: float = 0.0  # on the game's own clock, in seconds
    events: tuple[tuple[str, dict[str, Any]], ...] = ()
    minor: bool = False  # undo does not stop here
    undoes: int = 0  # how many earlier steps this one takes away
    lineup: Lineup | None = None
    played_s: float = 0.0
    facts: dict[str, tuple[Fact, Fact]] = {}  # what else the step changed: each key, before and after
    by: str | None = None  # who made the step, if that was known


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


_decode = msgspec.json.Decoder(Entry).decode


def encode(entry: Entry) -> bytes:
    """Refuses what could not be read back, since msgspec checks types only as it decodes."""
    try:
        _decode(body := msgspec.json.encode(entry))
    except (TypeError, ValueError, msgspec.MsgspecError) as error:
        raise RoadcallError(f"That cannot be saved, so it doesn't count: {error}.") from None
    return body


def decode(body: bytes) -> Entry:
    try:
        try:
            return _decode(body)
        except msgspec.ValidationError:
            # The first release stored a seed of any type. The deal is in the events, so any steady number will do.
            stored = msgspec.json.decode(body)
            stored["lineup"]["seed"] = zlib.crc32(msgspec.json.encode(stored["lineup"]["seed"]))
            return _decode(msgspec.json.encode(stored))
    except (KeyError, TypeError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise Unreadable from error
