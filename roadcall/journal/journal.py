"""The journal's file: opening it safely, adding to it, and reading it back."""

import errno
import os
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from grammars.sentences.trip import SAY
from roadcall.errors import RoadcallError
from roadcall.journal import schema
from roadcall.journal.entries import GameRecord, decode
from roadcall.journal.salvage import salvage

# Set aside while there is room, and given up when the disk fills: enough to save the rest of a long trip.
RESERVE_BYTES = 2_000_000
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: "disk-full",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_LOCKED: "busy",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_PERM: "read-only",
}
SYSTEM_CAUSES = {errno.ENOSPC: "disk-full", errno.EACCES: "read-only", errno.EROFS: "read-only"}


class NotSaved(RoadcallError):
    """An entry could not be written, so it must not be announced. The message can be spoken."""


class Journal:
    """`notices` collects what the family should be told about damage or a full disk."""

    def __init__(self, home: Path) -> None:
        self.path = home / "journal.sqlite3"
        self.notices: list[str] = []
        self._reserve = home / "journal.reserve"
        try:
            (home / "locks").mkdir(parents=True, exist_ok=True)
            try:
                self._open()
            except sqlite3.OperationalError:
                if not self._give_up_reserve():
                    raise
                self._open()
        except (OSError, sqlite3.Error) as error:
            raise RoadcallError(
                f"Cannot keep saved games in {home}: {error}. Free some space, or set ROADCALL_HOME to another folder."
            ) from None

    def close(self) -> None:
        self._db.close()

    def games(self) -> list[GameRecord]:
        """Every game, the one most recently played last."""
        rows = self._db.execute(
            """SELECT first.game, first.body, last.body FROM entries AS first JOIN entries AS last
               ON last.id = (SELECT id FROM entries WHERE game = first.game ORDER BY number DESC LIMIT 1)
               WHERE first.number = 0 ORDER BY last.id"""
        )
        entries = [(game, decode(first), decode(last)) for game, first, last in rows]
        return [
            GameRecord(g, first.lineup, first.standing.when, last.standing)
            for g, first, last in entries
            if first.lineup
        ]

    def entries(self, game: int) -> list[bytes]:
        return [
            body for (body,) in self._db.execute("SELECT body FROM entries WHERE game = ? ORDER BY number", (game,))
        ]

    def lock(self, game: int) -> BaseFileLock:
        """Take a game for this Roadcall alone. The system lets go of it if the process dies."""
        lock = FileLock(self.path.parent / "locks" / f"game-{game}", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise RoadcallError("Another Roadcall is already playing this game. Stop that one first.") from None
        return lock

    def next_game(self) -> tuple[int, BaseFileLock]:
        """An unused number for a game, and its lock."""
        self._keep_reserve()
        game = int(self._db.execute("SELECT coalesce(max(game), 0) FROM entries").fetchone()[0])
        while True:
            game += 1
            with suppress(RoadcallError):  # another Roadcall is starting a game at this moment
                lock = self.lock(game)
                if not self.entries(game):
                    return game, lock
                lock.release()

    def append(self, game: int, earlier: Sequence[bytes], body: bytes) -> None:
        """Put an entry on disk, or raise `NotSaved`. `earlier` restores the game if the file has been damaged."""
        row = schema.row(game, len(earlier), body)
        try:
            try:
                if not self._still_there():
                    raise sqlite3.DatabaseError("the file has gone")
                self._db.execute(schema.INSERT, row)
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", DAMAGE[0]) & 0xFF in DAMAGE:
                    self._restore(game, earlier)
                elif not self._give_up_reserve():
                    raise
                self._db.execute(schema.INSERT, row)
        except (OSError, sqlite3.Error, RoadcallError) as error:
            raise NotSaved(SAY("journal.not-saved", cause=SAY(f"journal.{_cause(error)}"))) from error

    def delete(self, games: Sequence[int]) -> None:
        locks = [self.lock(game) for game in games]
        try:
            with self._transaction():
                self._db.executemany("DELETE FROM entries WHERE game = ?", [(game,) for game in games])
        except sqlite3.Error as error:
            raise RoadcallError(f"Nothing was deleted: {error}. Check that {self.path} can be written to.") from None
        finally:
            for lock in locks:
                lock.release()

    def _open(self) -> None:
        self._db = schema.connect(self.path)
        if not self._is_sound():
            self._db.close()
            kept = salvage(self.path)
            self.notices.append(SAY("journal.damaged", kept=kept.name))
            self._db = schema.connect(self.path)
        # A power cut just after a ruling must not lose it, and a deleted game must not come back in a salvage.
        self._db.executescript("PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
        self._inode = self.path.stat().st_ino

    def _is_sound(self) -> bool:
        try:
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > schema.VERSION:
                self._db.close()
                raise RoadcallError(
                    f"{self.path} was written by a newer Roadcall (format {version}), and has been left as it is. "
                    "Upgrade Roadcall, or set ROADCALL_HOME to another folder."
                )
            if version == 0:
                self._db.executescript(schema.SCHEMA)
            if self._db.execute("PRAGMA integrity_check(1)").fetchone() != (b"ok",):
                return False
            seen: Counter[int] = Counter()
            for game, number, body, checksum in self._db.execute("SELECT game, number, body, checksum FROM entries"):
                if not schema.is_whole(game, number, body, checksum) or number != seen[game]:
                    return False
                seen[game] += 1
        except UnicodeDecodeError:  # SQLite quotes a damaged schema in its message
            return False
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in DAMAGE:
                raise
            return False
        return True

    def _still_there(self) -> bool:
        return self.path.exists() and self.path.stat().st_ino == self._inode

    def _restore(self, game: int, earlier: Sequence[bytes]) -> None:
        self._db.close()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._open()
        with self._transaction():
            self._db.execute("DELETE FROM entries WHERE game = ?", (game,))
            self._db.executemany(schema.INSERT, [schema.row(game, n, body) for n, body in enumerate(earlier)])

    def _keep_reserve(self) -> None:
        if not self._reserve.exists():
            try:
                self._reserve.write_bytes(os.urandom(RESERVE_BYTES))  # random, so that no file system squeezes it
            except OSError:
                self._reserve.unlink(missing_ok=True)

    def _give_up_reserve(self) -> bool:
        if not self._reserve.exists() or shutil.disk_usage(self.path.parent).free > RESERVE_BYTES:
            return False
        self._reserve.unlink()
        self.notices.append(SAY("journal.full"))
        return True

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return SYSTEM_CAUSES.get(error.errno or 0, "failed")
    return SQLITE_CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "failed")
