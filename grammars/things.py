"""Gather the pieces of a line into the things that it describes, following self-corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from grammars.intents import Slot
from grammars.line import CORRECTING, Line, Piece
from grammars.phrasebook import Phrasebook

JOINING = ("and", "another")
SLIGHT = ("a", "the", "um", "filler", "adjective")
CUES = "cues"  # in `Thing.stale`, this means that a correction may replace the cues too


@dataclass(slots=True)
class Thing:
    """One thing that a line describes, or one request."""

    pieces: list[Piece] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)  # in the order said
    denied: dict[str, str] = field(default_factory=dict)  # what it was said not to be
    cues: set[str] = field(default_factory=set)  # the tags of the pieces that signal its intent
    weak: set[str] = field(default_factory=set)  # the slots whose values give way to any other
    stale: list[str] = field(default_factory=list)  # the slots that a correction may now replace
    denying: set[str] | None = None  # within a denial, the slots that it has covered

    @property
    def tags(self) -> set[str]:
        return {piece.tag for piece in self.pieces}


class Gatherer:
    """`slots` are those to fill, and any other value that a piece has is passed over."""

    def __init__(self, line: Line, book: Phrasebook, slots: Mapping[str, Slot]) -> None:
        self._line, self._slots = line, slots
        self._trailing = book.parts.get("trailing", ())
        self._cues = {cue for declared in book.intents.values() for cue in declared.cues}
        self.main = next((name for name, slot in slots.items() if slot.main), "")

    def things(self, pieces: Sequence[Piece]) -> list[Thing]:
        things = [Thing()]
        for piece in pieces:
            if (cut := self._where_another_begins(things[-1], piece)) is not None:
                run = things.pop().pieces
                things += [self._thing(run[:cut]), self._thing(run[cut:])]
            self._take(things[-1], piece)
        self._share(things)
        return things

    def refines(self, value: str | None, other: str | None) -> bool:
        return bool(self.main) and other in self._slots[self.main].refines.get(value or "", ())

    def _thing(self, pieces: Sequence[Piece]) -> Thing:
        thing = Thing()
        for piece in pieces:
            self._take(thing, piece)
        return thing

    def _said(self, piece: Piece) -> list[tuple[str, str]]:
        """A name on its own may be anybody's, so it is left for the filler to place."""
        return [(key, value) for key, value in piece.slots if key in self._slots and piece.tag != "name"]

    def _is_denied(self, thing: Thing, piece: Piece) -> bool:
        if thing.denying is None or self._line.pause_at(piece.start):
            return False
        return not any(key in thing.denying or (thing.denying and key == "player") for key, _ in self._said(piece))

    def _take(self, thing: Thing, piece: Piece) -> None:
        said, denied = self._said(piece), self._is_denied(thing, piece)
        thing.pieces.append(piece)
        if denied and said and thing.denying is not None:
            thing.denying.update(dict(said))
            thing.denied.update(said)
            thing.values = {key: value for key, value in thing.values.items() if (key, value) not in said}
            return
        thing.denying = (
            set() if piece.tag == "not" else thing.denying if denied and piece.tag in self._trailing else None
        )
        if piece.tag in (*CORRECTING, "not", "it-is"):
            thing.stale = [CUES, *thing.values]
        if piece.tag in self._cues:
            thing.cues = {piece.tag} if CUES in thing.stale and piece.tag != "it-is" else thing.cues | {piece.tag}
        for key, value in said:
            self._set(thing, key, value, bool(piece.get("weak")))

    def _set(self, thing: Thing, key: str, value: str, weak: bool) -> None:
        old = thing.values.get(key)
        if key in thing.stale:  # a speaker goes back to the slip and carries on from there
            thing.stale = thing.stale[thing.stale.index(key) + 1 :]
        elif old and self._slots[key].joins:
            both = old + value
            said_twice = len(both) == 4 and both[:2] == both[2:]
            value = both[:2] if said_twice else both
        elif old and ((weak and key not in thing.weak and not self.refines(value, old)) or self.refines(old, value)):
            return
        thing.values[key] = value
        thing.weak = thing.weak | {key} if weak else thing.weak - {key}

    def _where_another_begins(self, thing: Thing, piece: Piece) -> int | None:
        """If this piece is about another thing, how many of the pieces so far belong to the last."""
        run = thing.pieces
        for key, value in () if self._is_denied(thing, piece) else self._said(piece):
            old = thing.values.get(key)
            if old is None or key in thing.stale or self._slots[key].joins:
                continue
            after = 1 + max(at for at, each in enumerate(run) if key in dict(self._said(each)))
            between = run[after:]
            joined = [at for at in range(after, len(run)) if run[at].tag in JOINING]
            trailing = [at for at in range(after, len(run)) if run[at].tag in self._trailing]
            if joined and not any(self._slots[name].joins for p in run[joined[-1] :] for name, _ in self._said(p)):
                return joined[-1]
            cut = trailing[-1] + 1 if trailing else after
            if key == self.main and not self._is_the_same(thing, piece, old, value, between):
                return cut
            if key != self.main and old != value:
                return len(run) - (run[-1].tag == "a")
        return None

    def _is_the_same(self, thing: Thing, piece: Piece, old: str, new: str, between: list[Piece]) -> bool:
        """Whether a second name is for the same thing: "a car with a roof box", "a bus, it's a bus"."""
        listed = all(each.tag in SLIGHT for each in between)
        if old == new:
            return not (listed and between and thing.cues) and not any(
                p.slots and p.tag in self._trailing and not p.get("everyday") for p in between
            )
        if self.main in thing.weak or piece.get("weak"):
            return True
        if listed and (between or old != self._slots[self.main].assumed):
            return False
        return self.refines(new, old) or self.refines(old, new)

    def _share(self, things: list[Thing]) -> None:
        """What is said once may hold for them all: "Ben has a lorry and a bus", "a lorry and a bus for Ben"."""
        for before, thing in pairwise(things):
            thing.cues = thing.cues or before.cues
            if "player" in before.values:
                thing.values.setdefault("player", before.values["player"])
            if self.main in before.values and len(thing.values.keys() - {"player"}) > 1:
                thing.values.setdefault(self.main, before.values[self.main])
        last = things[-1]
        if any(piece.get("player") and piece.tag in self._trailing for piece in last.pieces) and "and" in last.tags:
            for thing in things:
                if "player" in last.values and "player" not in thing.values:
                    thing.values["player"], thing.cues = last.values["player"], last.cues
