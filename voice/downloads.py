"""Fetching models once, checking them, and never touching the network again."""

import errno
import hashlib
import json
import os
import shutil
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from voice.errors import Unavailable, VoiceError
from voice.files import write_whole

PINS = Path(__file__).with_name("models.toml")
MANIFEST = ".manifest.json"  # the size and SHA-256 of each file that arrived whole
MANIFEST_VERSION = 1


def models_folder() -> Path:
    """Where models are kept: the user's cache, or `ROADCALL_MODELS`."""
    return Path(os.environ.get("ROADCALL_MODELS") or user_cache_path("roadcall", appauthor=False) / "models")


def hub_folder(repo: str) -> Path:
    return models_folder() / repo.replace("/", "--")


def is_whole(folder: Path, filenames: Iterable[str] | None = None, *, verify: bool = False) -> bool:
    """Whether these files (or all that were recorded) are there at their size. `verify` compares every byte.

    Raises `VoiceError` if they are there but belong to another user, since fetching them again would not help.
    """
    try:
        manifest = _read_manifest(folder)
        names = list(manifest if filenames is None else filenames)
        for name in names:
            if name not in manifest or not (folder / name).is_file():
                return False
            size, sha256 = manifest[name]
            (folder / name).open("rb").close()
            if (folder / name).stat().st_size != size or pinned(folder, name) not in (None, sha256):
                return False
            if verify and _sha256(folder / name) != sha256:
                return False
    except PermissionError as error:
        raise VoiceError(
            f"This user has no permission to read {error.filename}. "
            f"As its owner, run: chmod -R a+rX '{folder}'. Or set ROADCALL_MODELS to a folder of your own."
        ) from error
    return bool(names)


def record(folder: Path, filenames: Iterable[str]) -> None:
    """Vouch for files made here, such as a converted model, so that `is_whole` can check them later."""
    manifest = _read_manifest(folder)
    for name in filenames:
        path = folder / name
        path.chmod(folder.stat().st_mode & 0o666)  # onnx saves files that other users cannot read
        with path.open("ab") as file:
            os.fsync(file.fileno())
        manifest[name] = (path.stat().st_size, _sha256(path))
    write_whole(folder / MANIFEST, json.dumps({"version": MANIFEST_VERSION, "files": manifest}).encode())


def fetch_hub(repo: str, filenames: Iterable[str], *, verify: bool = False) -> Path:
    """The folder holding these files of a huggingface.co repository. Missing or damaged ones are fetched.

    A file in `models.toml` must have the checksum that is there. Others are for benchmarks and training.
    """
    folder, names = hub_folder(repo), list(filenames)
    if is_whole(folder, names, verify=verify):
        return folder
    with alone_in(folder):
        for name in names:
            if not is_whole(folder, [name], verify=verify):
                _fetch_file(repo, name)
                record(folder, [name])
    return folder


def fetch_zip(url: str, name: str, sha256: str, *, verify: bool = False) -> Path:
    """The folder `name`, holding what is in the archive's one top folder."""

    def unpack(draft: Path) -> None:
        from voice.transfer import download

        download(url, archive := models_folder() / f"{name}.zip", sha256, name)
        shutil.unpack_archive(archive, draft)
        archive.unlink()
        [top] = draft.iterdir()
        for path in list(top.iterdir()):
            path.rename(draft / path.name)
        top.rmdir()

    return made_once(models_folder() / name, unpack, verify=verify)


def made_once(folder: Path, fill: Callable[[Path], None], *, verify: bool = False) -> Path:
    """If the folder is missing or damaged, `fill` is given an empty one. It appears whole or not at all."""
    if is_whole(folder, verify=verify):
        return folder
    with alone_in(folder):
        if not is_whole(folder, verify=verify):
            draft = folder.with_name(f"{folder.name}.converting")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            try:
                fill(draft)
                record(draft, [path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()])
                shutil.rmtree(folder, ignore_errors=True)
                draft.replace(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return folder


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Keeps other processes out of a model's folder, and explains any failure to write there."""
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            yield
    except OSError as error:
        cure = "Free some disk space" if error.errno == errno.ENOSPC else "Set ROADCALL_MODELS to a writable folder"
        raise VoiceError(f"Cannot save a model in {folder.parent}: {error.strerror or error}. {cure}.") from error


def _fetch_file(repo: str, name: str) -> None:
    from voice.transfer import download

    target, sha256 = hub_folder(repo) / name, pinned(hub_folder(repo), name)
    if target.is_file() and _sha256(target) == sha256:  # copied from another computer
        return
    revision = _pins().get(repo, {}).get("revision", "main")
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    try:
        download(f"{hub}/{repo}/resolve/{revision}/{name}", target, sha256, repo)
    except Unavailable:
        if not sha256:
            raise
        # A mirror may hold only the newest revision, which will do if this file is the same in it.
        download(f"{hub}/{repo}/resolve/main/{name}", target, sha256, repo, may_differ=True)


@cache
def _pins() -> dict[str, dict[str, Any]]:
    return tomllib.loads(PINS.read_text("utf-8"))


def pinned(folder: Path, name: str) -> str | None:
    sha256: str | None = _pins().get(folder.name.replace("--", "/"), {}).get("sha256", {}).get(name)
    return sha256


def _read_manifest(folder: Path) -> dict[str, tuple[int, str]]:
    try:
        files = json.loads((folder / MANIFEST).read_text("utf-8"))["files"]
        return {name: (size, sha256) for name, (size, sha256) in files.items()}
    except PermissionError:
        raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
