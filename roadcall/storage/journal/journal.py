"""The journal: adding to it and reading it back, whatever has happened to its file."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from filelock import BaseFileLock, FileLock, Timeout

from grammars.sentences.trip import SAY
from roadcall.errors import RoadcallError
from roadcall.storage.journal import schema
from roadcall.storage.journal.entries import GameRecord, Unreadable, decode
from roadcall.storage.journal.faults import FAULTS, Damaged, cause_of, may_be_damage
from roadcall.storage.journal.salvage import salvage
from roadcall.storage.journal.soundness import open_if_sound
from voice.files import replacing

# Set aside while there is room, and given up when the disk fills: enough to save the rest of a long trip.
RESERVE_BYTES = 2_000_000
ROWS = "SELECT game, number, body, checksum FROM entries"

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class NotSaved(RoadcallError):
    """An entry could not be written, so it must not be announced. The message can be spoken."""


class Taken(RoadcallError):
    """Another Roadcall has that game."""


class Addition(NamedTuple):
    """New entries for one game. The `earlier` ones put the game back if the file has been damaged."""

    game: int
    earlier: Sequence[bytes]
    entries: Sequence[bytes]


class Journal:
    """`notices` collects what the family should be told about damage or a full disk."""

    def __init__(self, home: Path) -> None:
        self.path = home / "journal.sqlite3"
        self.notices: list[str] = []
        self.unreadable: set[int] = set()  # games that stay in the file, and are passed over
        self._reserve = home / "journal.reserve"
        self._in_play: tuple[int, Sequence[bytes]] | None = None  # a game and its entries, to put back after damage
        try:
            try:
                self._open()
            except FAULTS:
                if not self._give_up_reserve():
                    raise
                self._open()
        except FAULTS as error:
            raise RoadcallError(
                f"Cannot keep saved games in {home}. {cause_of(error)} Or set ROADCALL_HOME to another folder."
            ) from error

    def close(self) -> None:
        self._db.close()

    def games(self) -> list[GameRecord]:
        """Every game that can be read, the one most recently played last."""
        ends = f"{ROWS} WHERE id IN (SELECT max(id) FROM entries GROUP BY game) ORDER BY id"
        firsts, lasts = self._read(lambda: (dict(self._rows(f"{ROWS} WHERE number = 0")), self._rows(ends)))
        records = []
        for game, last in lasts:
            if game in firsts and game not in self.unreadable:
                with suppress(Unreadable), self.reading(game):
                    if (first := decode(firsts[game])).lineup:
                        records.append(GameRecord(game, first.lineup, first.standing.when, decode(last).standing))
        return records

    @contextmanager
    def reading(self, game: int) -> Iterator[None]:
        """Whatever goes wrong in making sense of a game sets that game aside, and raises `Unreadable`."""
        try:
            yield
        except Exception as error:  # replaying runs the game's own code, which may raise anything
            log.warning("Game %d cannot be read: %s", game, type(error.__cause__ or error).__name__)
            self.unreadable.add(game)
            raise Unreadable from error

    def entries(self, game: int) -> list[bytes]:
        return [body for _, body in self._read(lambda: self._rows(f"{ROWS} WHERE game = ? ORDER BY number", game))]

    def lock(self, game: int) -> BaseFileLock:
        """Take a game for this Roadcall alone. The system lets go of it if the process dies."""
        lock = FileLock(self.path.parent / "locks" / f"game-{game}", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise Taken("Another Roadcall is already playing this game. Stop that one first.") from None
        except OSError as error:
            raise NotSaved(SAY("journal.not-saved", cause=cause_of(error))) from error
        return lock

    def next_game(self) -> tuple[int, BaseFileLock]:
        """An unused number for a game, and its lock."""
        self._keep_reserve()
        game = max((record.id for record in self.games()), default=0)
        while True:
            game += 1
            with suppress(Taken):  # another Roadcall is starting a game at this moment
                lock = self.lock(game)
                if not self.entries(game):
                    return game, lock
                lock.release()

    def save(self, additions: Sequence[Addition], deleted: Sequence[int], files: Mapping[Path, bytes | None]) -> None:
        """Put all of this on disk, or none of it and raise `NotSaved`. A file with no bytes is deleted."""

        def write_draft(drafts: ExitStack, path: Path, data: bytes) -> None:
            with ExitStack() as attempt:
                attempt.enter_context(replacing(path)).write_bytes(data)
                drafts.enter_context(attempt.pop_all())

        if additions:
            self._in_play = additions[-1].game, additions[-1].earlier
        try:
            with ExitStack() as drafts:  # they take their files' places last, which needs no more room
                for path, data in files.items():
                    if data is not None:
                        self._attempt(partial(write_draft, drafts, path, data))
                self._attempt(lambda: self._write(additions, deleted))
            for path in (path for path, data in files.items() if data is None):
                path.unlink(missing_ok=True)
        except (*FAULTS, RoadcallError) as error:
            raise NotSaved(SAY("journal.not-saved", cause=cause_of(error))) from error

    def delete(self, games: Sequence[int]) -> None:
        if self._in_play and self._in_play[0] in games:
            self._in_play = None
        with ExitStack() as locks:
            for game in games:
                locks.callback(self.lock(game).release)
            try:
                self._attempt(lambda: self._write((), games))
            except FAULTS as error:
                raise RoadcallError(f"Nothing was deleted. {cause_of(error)}") from error

    def _write(self, additions: Sequence[Addition], deleted: Sequence[int] = ()) -> None:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.executemany("DELETE FROM entries WHERE game = ?", [(game,) for game in deleted])
            for game, earlier, entries in additions:
                rows = (schema.row(game, number, body) for number, body in enumerate(entries, len(earlier)))
                self._db.executemany(schema.INSERT, rows)

    def _read(self, work: Callable[[], Result]) -> Result:
        try:
            return self._attempt(work)
        except FAULTS as error:
            raise RoadcallError(SAY("journal.not-read", cause=cause_of(error))) from error

    def _attempt(self, work: Callable[[], Result]) -> Result:
        """Every use of the file comes through here, and gets a second try once damage or a full disk is seen to."""
        try:
            if not self.path.exists() or self.path.stat().st_ino != self._inode:
                raise Damaged
            return work()
        except FAULTS as error:
            if may_be_damage(error):
                self._reopen()
            elif not self._give_up_reserve():
                raise
        return work()

    def _rows(self, query: str, *values: int) -> list[tuple[int, bytes]]:
        rows = self._db.execute(query, values).fetchall()
        if not all(schema.is_whole(*row) for row in rows):
            raise Damaged
        return [(game, body) for game, _, body, _ in rows]

    def _open(self) -> None:
        (self.path.parent / "locks").mkdir(parents=True, exist_ok=True)
        if (db := open_if_sound(self.path)) is None:
            with FileLock(self.path.parent / "locks" / "journal"):  # another Roadcall may be mending it too
                if (db := open_if_sound(self.path)) is None:
                    if kept := salvage(self.path):
                        self.notices.append(SAY("journal.damaged", kept=kept.name))
                    db = schema.connect(self.path)
        # A power cut just after a ruling must not lose it, and a deleted game must not come back in a salvage.
        db.executescript("PRAGMA secure_delete = ON; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        with suppress(sqlite3.OperationalError):  # it stays in WAL mode while the program that chose that has it open
            db.execute("PRAGMA journal_mode = TRUNCATE")
        self._db, self._inode = db, self.path.stat().st_ino

    def _reopen(self) -> None:
        self._db.close()
        self._open()
        if self._in_play:
            game, earlier = self._in_play
            saved = len(self._rows(f"{ROWS} WHERE game = ?", game))
            self._write([Addition(game, earlier[:saved], earlier[saved:])])

    def _keep_reserve(self) -> None:
        if not self._reserve.exists():
            try:
                self._reserve.write_bytes(os.urandom(RESERVE_BYTES))  # random, so that no file system squeezes it
            except OSError:
                with suppress(OSError):
                    self._reserve.unlink()

    def _give_up_reserve(self) -> bool:
        if not self._reserve.exists() or shutil.disk_usage(self.path.parent).free > RESERVE_BYTES:
            return False
        self._reserve.unlink()
        self.notices.append(SAY("journal.full"))
        return True
