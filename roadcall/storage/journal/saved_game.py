"""A game in play, kept in step with the journal. Undo and resume both come from its entries."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from itertools import takewhile
from operator import is_
from typing import Any, Self

import msgspec
from filelock import BaseFileLock

from roadcall.games import referee_for
from roadcall.rules.lineup import Lineup
from roadcall.storage.journal import earlier
from roadcall.storage.journal.entries import Entry, GameRecord, Standing, boot, decode, encode
from roadcall.storage.journal.journal import Journal, NotSaved

# An undo within this many steps is instant. A deeper one replays the game.
STATES_KEPT = 64
# Stands first among a step's events if they take the place of earlier ones. An older Roadcall then refuses the game.
REPLACES = "_replaces"

Moment = tuple[object, tuple[Any, ...]]  # a referee's state and history


class SavedGame:
    def __init__(self, journal: Journal, game: int, lock: BaseFileLock, lineup: Lineup, trip: int) -> None:
        self.id = game
        self.trip = trip
        self.referee = referee_for(lineup)
        self.last_at = 0.0
        self.put_away: float | None = None  # when a resumed game was last played, in seconds since 1970
        self._stored_secret: tuple[str, ...] | None = None
        self._journal = journal
        self._lock = lock
        self._engine = self.referee.declaration.engine
        self._types = {event.__name__: event for event in self._engine.events}
        self._entries: list[bytes] = []
        self._steps: list[bytes] = []  # the entries that stand, after undos
        self._before: deque[Moment] = deque(maxlen=STATES_KEPT)  # each of the latest steps

    @classmethod
    def start(cls, journal: Journal, lineup: Lineup, trip: int, prepare: Callable[[Self], str]) -> tuple[Self, str]:
        """A new game, saved only once `prepare` has dealt it."""
        game, lock = journal.next_game()
        try:
            saved = cls(journal, game, lock, lineup, trip)
            with saved.step(0.0, lineup=replace(lineup, stack=None)):
                said = prepare(saved)
        except BaseException:
            lock.release()
            raise
        return saved, said

    @classmethod
    def open(cls, journal: Journal, record: GameRecord, trip: int) -> Self:
        lock = journal.lock(record.id)
        try:
            saved = cls(journal, record.id, lock, record.lineup, trip)
            saved.put_away, secret = record.standing.when, record.standing.secret
            saved.referee.secret = {*(earlier.secret_hands(journal.path.parent, record) if secret is None else secret)}
            saved._entries = journal.entries(record.id)
            with journal.reading(record.id):
                for body in saved._entries:
                    entry = decode(body)
                    saved._note(entry, body)
                    saved.referee.played_s = entry.played_s
                saved._replay()
        except BaseException:
            lock.release()
            raise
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
        before = referee.state, referee.history
        try:
            yield
            kept = sum(1 for _ in takewhile(bool, map(is_, before[1], referee.history)))
            new, replaced = referee.history[kept:], len(before[1]) - kept
            if new or replaced:
                events = tuple((type(event).__name__, msgspec.to_builtins(event)) for event in new)
                events = ((REPLACES, {"events": replaced}), *events) if replaced else events
                minor = minor or referee.state == before[0] or (not replaced and referee.is_minor(new))
                self._write(Entry(self._standing(), at, events, minor, 0, lineup))
                self._before.append(before)
        except BaseException:
            referee.state, referee.history = before
            raise
        finally:
            referee.unsaved = []

    def mark(self, *, arrived: bool = False) -> None:
        """Note that the family turned to this game, or ended their trip on it."""
        self._write(Entry(self._standing(arrived), self.last_at))

    @property
    def secrets_are_stored(self) -> bool:
        return self._stored_secret == self._standing().secret

    def last_move(self) -> list[Any] | None:
        """What `undo` would return."""
        first = self._last_that_mattered()
        if first is None:
            return None
        changes = [self._changes(body) for body in self._steps[first:]]
        return [] if changes[0][0] else [event for _, events in changes for event in events]

    def undo(self) -> list[Any] | None:
        """Take back the last step that mattered, and all since. Return their events, or None at the deal.

        Taking back a correction returns no events, since it brings back those that it had replaced.
        """
        steps, first = self._steps, self._last_that_mattered()
        if first is None:
            return None
        referee, count = self.referee, len(steps) - first
        now, steps_undone = (referee.state, referee.history), steps[first:]
        if count <= len(self._before):
            referee.state, referee.history = [self._before.pop() for _ in range(count)][-1]
        else:
            self._replay(first)
        try:
            self._write(Entry(self._standing(), self.last_at, undoes=count))
        except NotSaved:
            referee.state, referee.history = now
            self._before.clear()
            raise
        return [] if self._changes(steps_undone[0])[0] else list(now[1][len(referee.history) :])

    def _last_that_mattered(self) -> int | None:
        return next(
            (index for index in range(len(self._steps) - 1, 0, -1) if not decode(self._steps[index]).minor), None
        )

    def _standing(self, arrived: bool = False) -> Standing:
        referee = self.referee
        secret = tuple(sorted(referee.secret_hands)) if referee.has_secret_hands else None
        return Standing(
            round(time.time(), 1),
            self.trip,
            dict(referee.scores),
            referee.over,
            referee.winners,
            arrived,
            secret,
            boot(),
        )

    def _write(self, entry: Entry) -> None:
        entry = msgspec.structs.replace(entry, played_s=round(self.referee.played_s, 1))
        body = encode(entry)
        self._journal.append(self.id, self._entries, body)
        self._entries.append(body)
        self._note(entry, body)

    def _note(self, entry: Entry, body: bytes) -> None:
        self.last_at, self._stored_secret = entry.at, entry.standing.secret
        del self._steps[len(self._steps) - entry.undoes :]
        if entry.events:
            self._steps.append(body)

    def _changes(self, body: bytes) -> tuple[int, list[Any]]:
        """How many earlier events a step replaces, and its own."""
        stored = decode(body).events
        replaced = sum(fields["events"] for name, fields in stored if name == REPLACES)
        return replaced, [msgspec.convert(fields, self._types[name]) for name, fields in stored if name != REPLACES]

    def _replay(self, steps: int | None = None) -> None:
        engine, history = self._engine, list[Any]()
        state, standing = engine.start, self._steps[:steps]
        self._before.clear()
        for at, body in enumerate(standing):
            if len(standing) - at <= STATES_KEPT:
                self._before.append((state, tuple(history)))
            replaced, events = self._changes(body)
            if replaced:
                del history[-replaced:]
                state = reduce(engine.apply, history, engine.start)
            history += events
            state = reduce(engine.apply, events, state)
        self.referee.state, self.referee.history = state, tuple(history)
