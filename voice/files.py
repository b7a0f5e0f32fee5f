"""Replacing a file whole or not at all, whatever happens to the disk or the power."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """Raises `OSError` and leaves the old file as it was, if the new one cannot be written."""
    with replacing(path, private=private) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """An empty draft to fill, which takes the file's place unless the block raises. `private` is for its owner only."""
    if path.exists() and not (path.is_file() or path.is_dir()):  # a pipe or a device has nothing to lose
        yield path
        return
    path = Path(os.path.realpath(path))  # a link stays a link
    if existed := path.exists():
        path.open("ab").close()  # a rename would get past a read-only file
    draft = path.with_name(f".draft-{secrets.token_hex(4)}{path.suffix}")
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        if existed and not private:
            with suppress(OSError):  # a memory stick has no modes
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
        yield draft
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_names(path.parent)


def _sync_names(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and does not need to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
