"""All that a line can change. One line's changes are one `Change`, which is saved whole and can be reversed.

Besides the games' steps there are facts, each with a key:

    game           the number of the game in play
    over NUMBER    whether another game is over
    trip, arrived  the number of the trip, and whether it has ended
    secret NAME    whether that player's hand is secret
    setting KEY    a setting as it holds now, flags included
    stored KEY     the same in the settings file, or None
    file NAME      the bytes of a file in Roadcall's folder, as Latin-1 text, or None

Any other key is only held in memory.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from roadcall.errors import RoadcallError
from roadcall.rules.lineup import Lineup
from roadcall.rules.spreadsheet import read_small_file
from roadcall.storage import settings as settings_file
from roadcall.storage.journal import earlier
from roadcall.storage.journal.entries import GameRecord, Standing
from roadcall.storage.journal.journal import Journal
from roadcall.storage.journal.saved_game import SavedGame, Step
from roadcall.storage.settings import Settings

Facts = dict[str, tuple[Any, Any]]  # each key, with its value before and after
IN_THE_JOURNAL = ("game", "trip", "arrived", "secret")  # the kinds of fact that an entry's standing gives
ON_DISK = ("stored", "file")  # the kinds that are read from disk, and not held


class Write(NamedTuple):
    key: str
    before: Any
    after: Any
    undoable: bool


@dataclass(slots=True)
class Change:
    by: str | None
    writes: list[Write] = field(default_factory=list)
    steps: dict[int, tuple[Step, ...]] = field(default_factory=dict)  # of each game that changed, as they were before
    once_saved: list[Callable[[], None]] = field(default_factory=list)  # what must not happen if the change fails


def net(writes: Iterable[Write]) -> Facts:
    facts: Facts = {}
    for key, before, after, _ in writes:
        facts[key] = facts.get(key, (before,))[0], after
    return {key: values for key, values in facts.items() if values[0] != values[1]}


class Store:
    """`time_of` gives the time on a game's own clock."""

    def __init__(self, folder: Path, settings: Settings, time_of: Callable[[SavedGame], float]) -> None:
        self.folder, self.journal, self.settings = folder, Journal(folder), settings
        self.game: SavedGame | None = None
        self.secret: frozenset[str] = frozenset()
        self._time_of = time_of
        self._held: dict[str, Any] = {"trip": 0, "arrived": False, "paused": False}
        self._games: dict[int, SavedGame] = {}  # the one in play, and any other that this change has opened
        self._played: set[int] = set()  # since Roadcall was started. Undo goes back to no other game.
        self._change: Change | None = None
        self._in_steps = 0  # so many of the change's writes belong to a step already

    def close(self) -> None:
        if self.game:
            self.game.close()
        self.journal.close()

    @contextmanager
    def changing(self, by: str | None = None) -> Iterator[Change]:
        """Save all that is changed inside. If that fails, or anything is raised, none of it happened."""
        change = self._change = Change(by)
        self._in_steps = 0
        self._brief()
        try:
            yield change
            self.end_step()
            change.steps = {n: game.saved_steps for n, game in self._games.items() if game.steps != game.saved_steps}
            self._save(change)
        except BaseException:
            for game in self._games.values():
                game.go_to(game.saved_steps)
            for key, before, _, _ in reversed(change.writes):
                self._put(key, before)
            raise
        finally:
            self._change = None
            for number in [number for number, game in self._games.items() if game is not self.game]:
                self._games.pop(number).close()
        for sequel in change.once_saved:
            sequel()

    @property
    def change(self) -> Change:
        assert self._change, "Nothing may change outside `changing`."
        return self._change

    def end_step(self, minor: bool = False) -> None:
        """What has changed so far is one step of the game in play, for "undo" to take back."""
        if game := self.game:
            writes, self._in_steps = self.change.writes[self._in_steps :], len(self.change.writes)
            game.end_step(self._time_of(game), net(each for each in writes if each.undoable), self.change.by, minor)

    def get(self, key: str) -> Any:
        kind, _, name = key.partition(" ")
        if kind in ON_DISK and key in (unsaved := net(self._change.writes if self._change else ())):
            return unsaved[key][1]
        match kind:
            case "game":
                return self.game and self.game.id
            case "over":
                return any(record.standing.over for record in self.records() if record.id == int(name))
            case "secret":
                return name in self.secret
            case "setting":
                return getattr(self.settings, name)
            case "stored":
                return settings_file.stored(self.folder).get(name)
            case "file":
                return read_small_file(path).decode("latin-1") if (path := self.folder / name).exists() else None
        return self._held.get(key)

    def set(self, key: str, value: Any, undoable: bool = True) -> None:
        """What is not `undoable` is passed over by "undo", though it still belongs to its line."""
        if (before := self.get(key)) != value:
            self._put(key, value)
            self.change.writes.append(Write(key, before, value, undoable))

    def change_settings(self, changes: Mapping[str, object], undoable: bool = True) -> None:
        changed = self.settings.changed(changes)
        for key in changes:
            self.set(f"setting {key}", getattr(changed, key), undoable)
            self.set(f"stored {key}", getattr(changed, key), undoable)

    def hide(self, players: Iterable[str]) -> None:
        """For a phone that has their seat. This is no part of any change, so nothing takes it back."""
        if hidden := {*players} - self.secret:
            self.secret |= hidden
            self._brief()
            self.mark()

    def mark(self) -> None:
        """Store where the game stands, though no step has been made. If that fails, the next step stores it."""
        if self.game and not self._change:
            with suppress(RoadcallError):
                self._write([self.game], {})

    def resume(self, record: GameRecord, trip: int) -> None:
        """Begin with this game. There is none to go back to, so it is no step, and works on a full disk."""
        self.game = self.open(record.id)
        self._held["trip"] = trip
        self.mark()

    def finish(self, game: SavedGame) -> str:
        """End a game that is not to be the one in play. Gives its closing summary."""
        self.set(f"over {game.id}", True)
        summary = game.referee.finish()
        game.end_step(game.last_at, {}, self.change.by)
        return summary

    def new_game(self, lineup: Lineup) -> SavedGame:
        """It is saved once it has been dealt and turned to."""
        return self._add(SavedGame(*self.journal.next_game(), lineup))

    def open(self, number: int) -> SavedGame:
        """Keep any other Roadcall out of this game, while it is in play or until this change is over."""
        if number in self._games:
            return self._games[number]
        record = next((record for record in self.journal.games() if record.id == number), None)
        if record is None:
            raise RoadcallError("That game has been deleted from the history.")
        game, secret = SavedGame.open(self.journal, record), record.standing.secret
        self.secret |= {*(earlier.secret_hands(self.folder, record) if secret is None else secret)}
        return self._add(game)

    def records(self) -> list[GameRecord]:
        """Every game as it stands, saved or not yet, the one most recently played last."""
        records = {record.id: record for record in self.journal.games()}
        for game in self._touched(marked=bool(self._change)):
            standing, old = self._standing(game), records.pop(game.id, None)
            records[game.id] = GameRecord(game.id, game.referee.lineup, old.started if old else standing.when, standing)
        return [record for record in records.values() if record.id not in self._emptied()]

    def last_step(self) -> Step | None:
        """The one that "undo" would take back."""
        for step in reversed(self.game.steps if self.game else ()):
            if step.lineup:  # a deal can be undone only by going back to the game before it
                return step if self._can_go_back("game", step.facts) else None
            if step.is_a_move and not step.minor:
                return step
            if not step.is_a_move and any(self._can_go_back(key, step.facts) for key in step.facts):
                return step
        return None

    def drop(self, step: Step) -> Facts:
        """Take a step out of the game in play, and any later move if it is one. Returns their facts, which stand."""
        assert self.game
        steps, at = self.game.steps, self.game.place_of(step)
        kept = [each for each in steps[at + 1 :] if not (step.lineup or (step.is_a_move and each.is_a_move))]
        self.game.go_to((*steps[:at], *kept))
        return net(Write(key, *each.facts[key], True) for each in steps[at:] if each not in kept for key in each.facts)

    def go_back(self, change: Change) -> None:
        """Put the games' steps back as they were before the latest change. Its facts stand."""
        for number, steps in change.steps.items():
            if steps and steps[0].lineup and not (number in self._games or self.journal.entries(number)):
                self._add(SavedGame(number, self.journal.lock(number), steps[0].lineup))  # its deal had been undone
            self.open(number).go_to(steps)

    def put_back(self, facts: Facts, undoable: bool = False) -> Sequence[str]:
        """Returns the keys of those that have been changed again since, and so are left as they are."""
        left = []
        for key, (before, after) in reversed(facts.items()):
            if self._can_go_back(key, facts):
                self.set(key, before, undoable)
            elif self.get(key) not in (before, after):
                left.append(key)
        return left

    def _can_go_back(self, key: str, facts: Facts) -> bool:
        if key not in facts or self.get(key) != facts[key][1]:
            return False
        if key != "game" or (left := facts[key][0]) is None:
            return True
        return left in self._played and any(record.id == left for record in self.records())

    def _put(self, key: str, value: Any) -> None:
        kind, _, name = key.partition(" ")
        match kind:
            case "game":
                self.game = None if value is None else self.open(value)
            case "over":
                game = self.open(int(name))
                if game.referee.over and not value:
                    ending = next(step for step in reversed(game.steps) if step.is_a_move)
                    game.go_to(tuple(step for step in game.steps if step is not ending))
            case "secret":
                self.secret = self.secret | {name} if value else self.secret - {name}
            case "setting":
                self.settings = replace(self.settings, **{name: value})
            case _ if kind not in ON_DISK:
                self._held[key] = value
        self._brief()

    def _add(self, game: SavedGame) -> SavedGame:
        self._games[game.id] = game
        self._played.add(game.id)
        self._brief()
        return game

    def _brief(self) -> None:
        for referee in (game.referee for game in self._games.values()):
            referee.secret, referee.folder, referee.usual_deck = self.secret, self.folder, self.settings.deck
            referee.fewer_words, referee.read_backs = self.settings.fewer_words, self.settings.read_backs
            referee.proved = self._change.by if self._change else None

    def _standing(self, game: SavedGame) -> Standing:
        return game.standing(self.get("trip"), arrived=game is self.game and bool(self.get("arrived")))

    def _touched(self, marked: bool) -> list[SavedGame]:
        """The games that need an entry. The one in play comes last, so that it is the one most recently played."""
        others = [g for g in self._games.values() if g is not self.game and g.steps and g.steps != g.saved_steps]
        game = self.game
        return [*others, game] if game and (marked or others or game.steps != game.saved_steps) else others

    def _emptied(self) -> list[int]:
        """The games whose deal has been undone."""
        return [number for number, game in self._games.items() if game.saved_steps and not game.steps]

    def _save(self, change: Change) -> None:
        facts: dict[str, dict[str, Any]] = {kind: {} for kind in ON_DISK}
        for key, (_, value) in net(change.writes).items():
            kind, _, name = key.partition(" ")
            facts.setdefault(kind, {})[name] = value
        files = {self.folder / name: text and text.encode("latin-1") for name, text in facts["file"].items()}
        if facts["stored"]:
            files[self.folder / settings_file.FILE_NAME] = settings_file.edited(self.folder, facts["stored"])
        games = self._touched(marked=any(kind in facts for kind in IN_THE_JOURNAL))
        if games or files:
            self._write(games, files)

    def _write(self, games: Sequence[SavedGame], files: Mapping[Path, bytes | None]) -> None:
        additions = [game.unsaved(self._standing(game)) for game in games]
        self.journal.save(additions, self._emptied(), files)
        for game, addition in zip(games, additions, strict=True):
            game.note_saved(addition.entries)
