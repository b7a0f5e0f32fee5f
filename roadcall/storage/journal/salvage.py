"""Rebuilding a journal from whatever can still be read of a damaged one."""

import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from roadcall.storage.journal import schema
from voice.files import write_whole

TABLE_LEAF = 0x0D  # the first byte of a page that holds rows, in SQLite's file format
PAGE_COUNT = slice(28, 32)  # in the file's header; zero means "go by the file's size"


def salvage(path: Path) -> Path | None:
    """Replace the journal with one that holds each game up to its first lost entry. Return the kept, damaged file.

    Where there is no journal, this makes an empty one. It appears whole, so a file of no bytes is always damage.
    """
    names = (path.with_name(f"damaged-{number}-{path.name}") for number in count(1))
    kept = next(name for name in names if not name.exists()) if path.exists() else None
    if kept:
        write_whole(kept, path.read_bytes())
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        rows = _whole_rows(path, Path(folder)) if kept else ()
        found = {(game, number): (order, body) for order, game, number, body in rows}
        rebuilt = Path(folder) / path.name
        with closing(schema.connect(rebuilt)) as connection:
            connection.executescript(schema.SCHEMA)
            connection.execute("BEGIN")
            restored: Counter[int] = Counter()
            for (game, number), (_, body) in sorted(found.items(), key=lambda item: item[1][0]):
                if number == restored[game]:
                    connection.execute(schema.INSERT, schema.row(game, number, body))
                    restored[game] += 1
            connection.execute("COMMIT")
        for suffix in ("journal", "wal", "shm"):  # SQLite would apply them to the new file
            path.with_name(f"{path.name}-{suffix}").unlink(missing_ok=True)
        rebuilt.replace(path)
    return kept


def _whole_rows(path: Path, folder: Path) -> Iterator[tuple[int, int, int, bytes]]:
    """Read each page of rows on its own, so that a lost header or index page costs nothing."""
    scratch = folder / "scratch"
    with closing(schema.connect(scratch)) as connection:
        connection.executescript(schema.SCHEMA)
    size = schema.PAGE_BYTES
    first_page = bytearray(scratch.read_bytes()[:size])
    first_page[PAGE_COUNT] = bytes(4)
    rest = path.read_bytes()[size:]
    # Whole pages only, and at least the two that the first page names.
    scratch.write_bytes(first_page + rest + bytes(-len(rest) % size + 2 * size))
    for page, start in enumerate(range(0, len(rest), size), start=2):
        if rest[start] != TABLE_LEAF:
            continue
        with suppress(sqlite3.DatabaseError), closing(schema.connect(scratch)) as connection:
            connection.executescript("PRAGMA synchronous = OFF; PRAGMA writable_schema = ON")
            connection.execute("DELETE FROM sqlite_master WHERE type = 'index'")
            connection.execute("UPDATE sqlite_master SET rootpage = ?", (page,))
        with suppress(sqlite3.DatabaseError, MemoryError), closing(schema.connect(scratch)) as connection:
            # Fetched one by one, since the driver reads a row ahead and would lose the last good one.
            for place in count():
                query = "SELECT id, game, number, body, checksum FROM entries LIMIT 1 OFFSET ?"
                if not (row := connection.execute(query, (place,)).fetchone()):
                    break
                if schema.is_whole(*row[1:]):
                    yield row[:4]
