"""A game in play, kept in step with the journal. Undo and resume both come from its entries."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

import msgspec
from filelock import BaseFileLock

from roadcall.errors import RoadcallError
from roadcall.games import referee_for
from roadcall.journal.entries import Entry, GameRecord, Standing, decode, encode
from roadcall.journal.journal import Journal, NotSaved
from roadcall.lineup import Lineup

# An undo within this many steps is instant. A deeper one replays the game.
STATES_KEPT = 64


class SavedGame:
    def __init__(self, journal: Journal, game: int, lock: BaseFileLock, lineup: Lineup, trip: int) -> None:
        self.id = game
        self.trip = trip
        self.referee = referee_for(lineup)
        self.last_at = 0.0
        self.put_away: float | None = None  # when a resumed game was last played, in seconds since 1970
        self._journal = journal
        self._lock = lock
        self._engine = self.referee.declaration.engine
        self._types = {event.__name__: event for event in self._engine.events}
        self._entries: list[bytes] = []
        self._steps: list[bytes] = []  # the entries that stand, after undos
        self._before: deque[object] = deque(maxlen=STATES_KEPT)  # the state before each of the latest steps

    @classmethod
    def start(cls, journal: Journal, lineup: Lineup, trip: int, prepare: Callable[[Self], str]) -> tuple[Self, str]:
        """A new game, saved only once `prepare` has dealt it."""
        game, lock = journal.next_game()
        try:
            saved = cls(journal, game, lock, lineup, trip)
            with saved.step(0.0, lineup=replace(lineup, stack=None)):
                said = prepare(saved)
        except RoadcallError:
            lock.release()
            raise
        return saved, said

    @classmethod
    def open(cls, journal: Journal, record: GameRecord, trip: int) -> Self:
        saved = cls(journal, record.id, journal.lock(record.id), record.lineup, trip)
        saved.put_away = record.standing.when
        saved._entries = journal.entries(record.id)
        try:
            for body in saved._entries:
                entry = decode(body)
                saved._note(entry, body)
            saved._replay()
        except (KeyError, msgspec.ValidationError):
            saved.close()
            raise RoadcallError("That game was saved by a newer Roadcall. Upgrade Roadcall to open it.") from None
        return saved

    def close(self) -> None:
        self._lock.release()

    @property
    def entry_count(self) -> int:
        return len(self._entries)

    @contextmanager
    def step(self, at: float, *, minor: bool = False, lineup: Lineup | None = None) -> Iterator[None]:
        """Save whatever the referee records inside, as one step. If that fails, it never happened."""
        referee = self.referee
        before = referee.state
        try:
            yield
            if referee.unsaved:
                events = tuple((type(event).__name__, msgspec.to_builtins(event)) for event in referee.unsaved)
                minor = minor or referee.state == before or referee.is_minor(referee.unsaved)
                self._write(Entry(self._standing(), at, events, minor, 0, lineup))
                self._before.append(before)
        except BaseException:
            referee.state = before
            raise
        finally:
            referee.unsaved = []

    def mark(self, *, arrived: bool = False) -> None:
        """Note that the family turned to this game, or ended their trip on it."""
        self._write(Entry(self._standing(arrived), self.last_at))

    def undo(self) -> list[Any] | None:
        """Take back the last step that mattered, and all since. Return their events, or None at the deal."""
        steps = self._steps
        first = next((index for index in range(len(steps) - 1, 0, -1) if not decode(steps[index]).minor), None)
        if first is None:
            return None
        events = [event for body in steps[first:] for event in self._events(body)]
        count, now = len(steps) - first, self.referee.state
        if count <= len(self._before):
            self.referee.state = [self._before.pop() for _ in range(count)][-1]
        else:
            self._replay(first)
        try:
            self._write(Entry(self._standing(), self.last_at, undoes=count))
        except NotSaved:
            self.referee.state = now
            self._before.clear()
            raise
        return events

    def _standing(self, arrived: bool = False) -> Standing:
        referee = self.referee
        return Standing(round(time.time(), 1), self.trip, dict(referee.scores), referee.over, referee.winners, arrived)

    def _write(self, entry: Entry) -> None:
        body = encode(entry)
        self._journal.append(self.id, self._entries, body)
        self._entries.append(body)
        self._note(entry, body)

    def _note(self, entry: Entry, body: bytes) -> None:
        self.last_at = entry.at
        del self._steps[len(self._steps) - entry.undoes :]
        if entry.events:
            self._steps.append(body)

    def _events(self, body: bytes) -> list[Any]:
        return [msgspec.convert(fields, self._types[name]) for name, fields in decode(body).events]

    def _replay(self, steps: int | None = None) -> None:
        state = self._engine.start
        self._before.clear()
        for body in self._steps[:steps]:
            self._before.append(state)
            for event in self._events(body):
                state = self._engine.apply(state, event)
        self.referee.state = state
