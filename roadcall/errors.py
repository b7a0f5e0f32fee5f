"""The error that the command line shows without a traceback."""

import errno
from pathlib import Path

CURES = {
    errno.ENOSPC: "Free some disk space",
    errno.EDQUOT: "Free some disk space",
    errno.EACCES: "Check who owns it and its folder, and that no other program has it open",
    errno.ENOENT: "Make its folder first",
}


class RoadcallError(Exception):
    """Something the user can put right. The message names the cause and the cure."""


def cannot_write(path: Path, error: OSError) -> RoadcallError:
    cure = CURES.get(error.errno or 0, "Choose another file or folder")
    return RoadcallError(f"Cannot write {path}: {error.strerror}. {cure}.")
