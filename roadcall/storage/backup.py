"""The family's games, voices, settings and decks, as one zip file."""

import io
import json
import tempfile
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import closing
from hashlib import sha256
from pathlib import Path, PurePosixPath

from roadcall.errors import RoadcallError
from roadcall.storage import settings, voice_prints
from roadcall.storage.journal.journal import Journal
from voice.files import write_whole

VERSION = 1
ABOUT = "backup.json"
BEFORE = "before-restoring.zip"  # whatever a restore took the place of
RESTORED = "restored.sha256"  # of the files as the last restore left them
KEPT = ("journal.sqlite3", settings.FILE_NAME, voice_prints.FILE_NAME, "*.csv")
MOST_BYTES = 100_000_000
CURE = "Choose the file that Back up made, or make a new one. Nothing here has changed."


def made(folder: Path) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(ABOUT, json.dumps({"version": VERSION}))
        for path in _kept(folder):
            archive.writestr(path.name, path.read_bytes())
    return file.getvalue()


def checked(data: bytes) -> dict[str, bytes]:
    """A backup's files, once they are known to open."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > MOST_BYTES:
                raise RoadcallError(f"That file is too big to be a Roadcall backup. {CURE}")
            # A phone may have unpacked it, and packed it again inside a folder.
            files = {PurePosixPath(name).name: archive.read(name) for name in archive.namelist()}
        is_newer = json.loads(files[ABOUT])["version"] > VERSION
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError):
        raise RoadcallError(f"That file is not a whole Roadcall backup. {CURE}") from None
    if is_newer:
        raise RoadcallError("That backup is from a newer Roadcall. Open this page with a signal, so that it updates.")
    files = {name: data for name, data in files.items() if name[:1].isalnum() and any(map(Path(name).match, KEPT))}
    with tempfile.TemporaryDirectory() as scratch:
        _try_out(files, Path(scratch))
    return files


def restore(files: Mapping[str, bytes], folder: Path) -> None:
    """They take the place of all that is there, which is first backed up itself, unless it was only another backup."""
    folder.mkdir(parents=True, exist_ok=True)
    restored = folder / RESTORED
    if not restored.exists() or restored.read_bytes() != _digest(folder):
        write_whole(folder / BEFORE, made(folder))
    _replace(files, folder)
    write_whole(restored, _digest(folder))


def put_back(folder: Path) -> None:
    """What is there now changes places with what the last restore replaced."""
    files = checked((folder / BEFORE).read_bytes())
    write_whole(folder / BEFORE, made(folder))
    (folder / RESTORED).unlink(missing_ok=True)
    _replace(files, folder)


def _replace(files: Mapping[str, bytes], folder: Path) -> None:
    for path in _kept(folder):
        path.unlink()
    for name, data in files.items():
        write_whole(folder / name, data)
    if deck := settings.stored(folder).get("deck"):  # it was in another phone's folder
        here = folder / PurePosixPath(deck).name
        moved = settings.edited(folder, {"deck": str(here) if here.exists() else None})
        write_whole(folder / settings.FILE_NAME, moved)


def _digest(folder: Path) -> bytes:
    return sha256(b"".join(path.read_bytes() for path in _kept(folder))).digest()


def _kept(folder: Path) -> list[Path]:
    return sorted(path for pattern in KEPT for path in folder.glob(pattern))


def _try_out(files: Mapping[str, bytes], scratch: Path) -> None:
    for name, data in files.items():
        (scratch / name).write_bytes(data)
    try:
        settings.Settings().changed(settings.stored(scratch))
        with closing(Journal(scratch)) as journal:
            journal.games()
            is_sound = not journal.notices
    except RoadcallError:
        is_sound = False
    if not is_sound:
        raise RoadcallError(f"That backup is damaged, or is from a newer Roadcall. {CURE}")
