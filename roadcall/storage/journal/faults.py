"""The one place where the errors of SQLite and the disk are given their causes."""

import errno
import sqlite3

from grammars.sentences.trip import SAY


class Damaged(Exception):
    """Found by Roadcall's own checks, where SQLite saw nothing wrong."""


# SQLite quotes a damaged schema in its message, which then cannot be decoded.
FAULTS = (OSError, sqlite3.Error, Damaged, UnicodeDecodeError)
SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: "disk-full",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_LOCKED: "busy",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_PERM: "read-only",
    sqlite3.SQLITE_CANTOPEN: "read-only",
    sqlite3.SQLITE_IOERR: "failed",
}
SYSTEM_CAUSES = {
    errno.ENOSPC: "disk-full",
    errno.EDQUOT: "disk-full",
    errno.EACCES: "read-only",
    errno.EPERM: "read-only",
    errno.EROFS: "read-only",
    errno.ENOTDIR: "no-folder",
    errno.EEXIST: "no-folder",
}


def is_damage(error: BaseException) -> bool:
    return not isinstance(error, OSError) and _code(error) not in SQLITE_CAUSES


def may_be_damage(error: BaseException) -> bool:
    """One bad byte in the header is enough for SQLite to call the file read-only."""
    return is_damage(error) or _code(error) == sqlite3.SQLITE_READONLY


def cause_of(error: BaseException) -> str:
    """With its cure, as it can be spoken."""
    cause = SYSTEM_CAUSES.get(error.errno or 0) if isinstance(error, OSError) else SQLITE_CAUSES.get(_code(error))
    return SAY.section("journal")[cause or "failed"]


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
