"""A game as a list of steps, kept in step with the journal. Undo and resume both come from them."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import msgspec
from filelock import BaseFileLock

from roadcall.games import referee_for
from roadcall.rules.lineup import Lineup
from roadcall.rules.referee import shared
from roadcall.storage.journal.entries import Entry, Fact, GameRecord, Standing, Told, boot, decode, encode
from roadcall.storage.journal.journal import Addition, Journal

# Stands first among a step's events if they take the place of earlier ones.
REPLACES = "_replaces"


@dataclass(frozen=True, slots=True)
class Step:
    """What "undo" takes back."""

    at: float  # on the game's own clock
    events: tuple[Any, ...]
    replaced: tuple[Any, ...]  # the events whose place these take, in a correction
    facts: dict[str, tuple[Fact, Fact]]  # what else changed: see `Store`
    minor: bool  # it goes with the move before it
    by: str | None
    scores: Mapping[str, int] = field(compare=False)  # afterwards
    lineup: Lineup | None = field(default=None, compare=False)  # of the deal

    @property
    def is_a_move(self) -> bool:
        return bool(self.events or self.replaced)


class SavedGame:
    """`steps` are as they stand now, and `saved_steps` as they stand on disk. `lock` keeps other Roadcalls out."""

    def __init__(self, game: int, lock: BaseFileLock, lineup: Lineup) -> None:
        self.id, self.lock = game, lock
        self.referee = referee_for(lineup)
        self.steps: tuple[Step, ...] = ()
        self.saved_steps: tuple[Step, ...] = ()
        self.last_at = 0.0
        self.told = Told()
        self.put_away: float | None = None  # when a resumed game was last played, in seconds since 1970
        self._history: tuple[Any, ...] = ()  # the events of `steps`
        self._state = self.referee.state  # that they lead to
        self._entries: list[bytes] = []

    @classmethod
    def open(cls, journal: Journal, record: GameRecord) -> Self:
        lock = journal.lock(record.id)
        try:
            saved = cls(record.id, lock, record.lineup)
            saved.put_away, saved._entries = record.standing.when, journal.entries(record.id)
            with journal.reading(record.id):
                saved._replay()
        except BaseException:
            lock.release()
            raise
        return saved

    def close(self) -> None:
        self.lock.release()

    @property
    def entry_count(self) -> int:
        return len(self._entries)

    def place_of(self, step: Step) -> int:
        """Two steps can be equal, as when the same thing is called twice."""
        return next(at for at in reversed(range(len(self.steps))) if self.steps[at] is step)

    def end_step(self, at: float, facts: dict[str, tuple[Fact, Fact]], by: str | None, minor: bool = False) -> None:
        """Make a step of these facts and all that the referee has recorded since the last one, if there is any."""
        referee = self.referee
        kept = shared(self._history, referee.history)
        events, replaced = referee.history[kept:], self._history[kept:]
        if not (events or replaced or facts):
            return
        lineup = None if self.steps else replace(referee.lineup, stack=None, carried=())
        if not (minor or facts or lineup):
            minor = referee.state == self._state or (not replaced and referee.is_minor(events))
        self.steps += (Step(at, events, replaced, facts, minor, by, dict(referee.scores), lineup),)
        self._history, self._state = referee.history, referee.state

    def go_to(self, steps: tuple[Step, ...]) -> None:
        """Make these the game's steps. Anything that was recorded since the last step is dropped."""
        kept, history = shared(self.steps, steps), self._history
        for step in reversed(self.steps[kept:]):
            history = history[: len(history) - len(step.events)] + step.replaced
        for step in steps[kept:]:
            history = history[: len(history) - len(step.replaced)] + step.events
        if history is not self.referee.history:
            self.referee.rewind(kept := shared(self.referee.history, history))
            self.referee.record(history[kept:])
        self.steps, self._history, self._state = steps, self.referee.history, self.referee.state

    def standing(self, trip: int, arrived: bool) -> Standing:
        referee, now = self.referee, round(time.time(), 1)
        secret = tuple(sorted(referee.secret_hands)) if referee.has_secret_hands else None
        return Standing(
            now, trip, dict(referee.scores), referee.over, referee.winners, arrived, secret, boot(), self.told
        )

    def unsaved(self, standing: Standing) -> Addition:
        """The entries that bring the journal up to date. If no step has changed, one that only gives the standing."""
        kept = shared(self.saved_steps, self.steps)
        undone, played_s = len(self.saved_steps) - kept, round(self.referee.played_s, 1)
        entries = []
        if undone or not self.steps[kept:]:
            entries.append(Entry(standing, self.last_at, undoes=undone, played_s=played_s))
        for step in self.steps[kept:]:
            events = [(type(event).__name__, msgspec.to_builtins(event)) for event in step.events]
            events[:0] = [(REPLACES, {"events": len(step.replaced)})] if step.replaced else []
            after = msgspec.structs.replace(standing, scores=step.scores)
            entries.append(Entry(after, step.at, (*events,), step.minor, 0, step.lineup, played_s, step.facts, step.by))
        return Addition(self.id, self._entries, [*map(encode, entries)])

    def note_saved(self, entries: Sequence[bytes]) -> None:
        self._entries += entries
        self.saved_steps, self.last_at = self.steps, max(self.last_at, self.steps[-1].at)

    def _replay(self) -> None:
        types = {event.__name__: event for event in self.referee.declaration.engine.events}
        standing: list[Entry] = []
        for entry in map(decode, self._entries):
            self.last_at, self.referee.played_s = max(self.last_at, entry.at), entry.played_s
            self.told = entry.standing.told or Told()
            del standing[len(standing) - entry.undoes :]
            standing += [entry] if entry.events or entry.facts else []
        steps, history = [], list[Any]()
        for entry in standing:
            kept = len(history) - sum(fields["events"] for name, fields in entry.events if name == REPLACES)
            events: list[Any] = [msgspec.convert(each, types[name]) for name, each in entry.events if name != REPLACES]
            replaced, scores = tuple(history[kept:]), entry.standing.scores
            steps.append(Step(entry.at, (*events,), replaced, entry.facts, entry.minor, entry.by, scores, entry.lineup))
            history[kept:] = events
        self.referee.record(history)
        self.steps = self.saved_steps = tuple(steps)
        self._history, self._state = self.referee.history, self.referee.state
