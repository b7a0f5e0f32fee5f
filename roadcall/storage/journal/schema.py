"""The journal's one table, and how a row proves that it is whole."""

import sqlite3
import zlib
from pathlib import Path

VERSION = 1
PAGE_BYTES = 4096
SCHEMA = f"""
PRAGMA page_size = {PAGE_BYTES};
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    body TEXT NOT NULL,
    checksum INTEGER NOT NULL
);
CREATE UNIQUE INDEX IF NOT EXISTS entries_of_game ON entries (game, number);
PRAGMA user_version = {VERSION};
COMMIT;
"""
INSERT = "INSERT INTO entries (game, number, body, checksum) VALUES (?, ?, ?, ?)"
# Another Roadcall, on another game, holds the file only for the moment that a write takes.
BUSY_WAIT_S = 5.0


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=BUSY_WAIT_S, isolation_level=None, check_same_thread=False)
    connection.text_factory = bytes  # damaged text must reach the checksum, not fail in decoding
    return connection


def checksum(game: int, number: int, body: bytes) -> int:
    return zlib.crc32(body, zlib.crc32(f"{game}:{number}:".encode()))


def row(game: int, number: int, body: bytes) -> tuple[int, int, str, int]:
    return game, number, body.decode(), checksum(game, number, body)


def is_whole(game: object, number: object, body: object, stored: object) -> bool:
    if not (isinstance(game, int) and isinstance(number, int) and isinstance(body, bytes)):
        return False
    return checksum(game, number, body) == stored
