"""Whether a journal's file is sound.

Only SQLite may open it: on POSIX, closing a file drops every lock that the process holds on it.
"""

import sqlite3
from collections import Counter
from contextlib import closing
from functools import cache
from pathlib import Path

from roadcall.errors import RoadcallError
from roadcall.storage.journal import schema
from roadcall.storage.journal.faults import FAULTS, is_damage

WRITE_FORMAT = 18  # a byte of SQLite's header. Above 2, the file reads well and can never be written
HIGHEST_VERSION = 99  # any higher is no release's, and so is damage
TABLES = "SELECT type, name, tbl_name, sql FROM sqlite_master"


def open_if_sound(path: Path) -> sqlite3.Connection | None:
    """None if it is missing or damaged. One from a newer Roadcall raises `RoadcallError`."""
    if not path.exists():
        return None
    db = schema.connect(path)
    try:
        db.execute("BEGIN")  # one view of the file, and no later step can find it busy
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if schema.VERSION < version <= HIGHEST_VERSION:
            db.close()
            raise RoadcallError(
                f"{path} is marked as written by a newer Roadcall (format {version}), and has been left as it is. "
                "Upgrade Roadcall, or set ROADCALL_HOME to another folder."
            )
        # Other tables do no harm: ANALYZE adds one.
        is_ours = version == schema.VERSION and _usual_tables() <= {*db.execute(TABLES)}
        if is_ours and _rows_are_whole(db) and db.serialize()[WRITE_FORMAT] in (1, 2):
            db.execute("COMMIT")
            return db
    except (*FAULTS, MemoryError) as error:
        if not is_damage(error):
            db.close()
            raise
    db.close()
    return None


def _rows_are_whole(db: sqlite3.Connection) -> bool:
    if db.execute("PRAGMA integrity_check(1)").fetchone() != (b"ok",):
        return False
    seen: Counter[int] = Counter()
    for game, number, body, checksum in db.execute("SELECT game, number, body, checksum FROM entries"):
        if not schema.is_whole(game, number, body, checksum) or number != seen[game]:
            return False
        seen[game] += 1
    return True


@cache
def _usual_tables() -> set[tuple[bytes, ...]]:
    with closing(schema.connect(Path(":memory:"))) as db:
        db.executescript(schema.SCHEMA)
        return {*db.execute(TABLES)}
