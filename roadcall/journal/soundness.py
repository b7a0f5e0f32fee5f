"""Whether a journal's file is just as Roadcall left it."""

import sqlite3
from collections import Counter
from contextlib import closing
from functools import cache
from pathlib import Path

from roadcall.errors import RoadcallError
from roadcall.journal import schema
from roadcall.journal.faults import FAULTS, is_damage

HEADER_BYTES = 100
VERSION_BYTES = slice(60, 64)
# The parts of SQLite's header that are the same in every journal: its name, page size, formats and text encoding.
FIXED_BYTES = (slice(0, 24), slice(44, 48), slice(52, 68))
HIGHEST_VERSION = 99  # any higher is no release's, and so is damage
TABLES = "SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name"


def open_if_sound(path: Path) -> sqlite3.Connection | None:
    """None if it is missing or damaged. One from a newer Roadcall raises `RoadcallError`."""
    if not path.exists():
        return None
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
    usual_header, usual_tables = _when_new()
    if (
        header[:16] == usual_header[:16]
        and schema.VERSION < (version := int.from_bytes(header[VERSION_BYTES])) <= HIGHEST_VERSION
    ):
        raise RoadcallError(
            f"{path} is marked as written by a newer Roadcall (format {version}), and has been left as it is. "
            "Upgrade Roadcall, or set ROADCALL_HOME to another folder."
        )
    if any(header[part] != usual_header[part] for part in FIXED_BYTES):
        return None
    db = schema.connect(path)
    try:
        if db.execute(TABLES).fetchall() == usual_tables and _rows_are_whole(db):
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
def _when_new() -> tuple[bytes, list[tuple[bytes, ...]]]:
    with closing(schema.connect(Path(":memory:"))) as db:
        db.executescript(schema.SCHEMA)
        return db.serialize()[:HEADER_BYTES], db.execute(TABLES).fetchall()
