"""Fetching models once, checking them, and never touching the network again."""

import errno
import hashlib
import json
import os
import re
import shutil
import time
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from voice.errors import VoiceError

if TYPE_CHECKING:
    from requests import Response

ATTEMPTS = 4
RETRY_PAUSE_S = 0.5  # doubles with each attempt
CONNECT_TIMEOUT_S = 5.0
READ_TIMEOUT_S = 60.0
MANIFEST = ".manifest.json"  # the size and SHA-256 of each file that arrived whole
MANIFEST_VERSION = 1


class Unavailable(VoiceError):
    """The server does not have the model."""


class _Damaged(Exception):
    """What arrived is not what the server promised."""


def models_folder() -> Path:
    """Where models are kept: the user's cache, or `ROADCALL_MODELS`."""
    return Path(os.environ.get("ROADCALL_MODELS") or user_cache_path("roadcall", appauthor=False) / "models")


def hub_folder(repo: str) -> Path:
    return models_folder() / repo.replace("/", "--")


def is_whole(folder: Path, filenames: Iterable[str] | None = None, *, verify: bool = False) -> bool:
    """Whether these files (or all that were recorded) are there at their size. `verify` compares every byte."""
    manifest = _read_manifest(folder)
    names = list(manifest if filenames is None else filenames)
    for name in names:
        path = folder / name
        if name not in manifest or not path.is_file():
            return False
        size, sha256 = manifest[name]
        if path.stat().st_size != size or (verify and _sha256(path) != sha256):
            return False
    return bool(names)


def record(folder: Path, filenames: Iterable[str]) -> None:
    """Vouch for files made here, such as a converted model, so that `is_whole` can check them later."""
    manifest = _read_manifest(folder)
    for name in filenames:
        manifest[name] = ((folder / name).stat().st_size, _sha256(folder / name))
    draft = folder / f"{MANIFEST}.{os.getpid()}"
    draft.write_text(json.dumps({"version": MANIFEST_VERSION, "files": manifest}), "utf-8")
    draft.replace(folder / MANIFEST)


def fetch_hub(repo: str, filenames: Iterable[str], revision: str | None = None, *, verify: bool = False) -> Path:
    """The folder holding these files of a huggingface.co repository. Missing or damaged ones are fetched."""
    folder, names = hub_folder(repo), list(filenames)
    if is_whole(folder, names, verify=verify):
        return folder
    endpoint = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    with alone_in(folder):
        for name in names:
            if not is_whole(folder, [name], verify=verify):
                _download(f"{endpoint}/{repo}/resolve/{revision or 'main'}/{name}", folder / name, repo)
                record(folder, [name])
    return folder


def fetch_zip(url: str, name: str, *, verify: bool = False) -> Path:
    """The folder `name`, holding the archive's contents without their single top folder, if they have one."""
    folder = models_folder() / name
    if is_whole(folder, verify=verify):
        return folder
    with alone_in(folder):
        if is_whole(folder, verify=verify):
            return folder
        archive, unpacked = folder.with_name(f"{name}.zip"), folder.with_name(f"{name}.unpacking")
        _download(url, archive, name)
        shutil.rmtree(unpacked, ignore_errors=True)
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(unpacked)
        inside = list(unpacked.iterdir())
        top = inside[0] if len(inside) == 1 and inside[0].is_dir() else unpacked
        record(top, [path.relative_to(top).as_posix() for path in top.rglob("*") if path.is_file()])
        shutil.rmtree(folder, ignore_errors=True)
        top.replace(folder)
        shutil.rmtree(unpacked, ignore_errors=True)
        archive.unlink()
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


def _download(url: str, target: Path, model: str) -> None:
    import requests

    target.parent.mkdir(parents=True, exist_ok=True)
    part = target.with_name(f"{target.name}.part")
    reached = False
    for attempt in range(ATTEMPTS):
        time.sleep(RETRY_PAUSE_S * 2 ** (attempt - 1) if attempt else 0)
        try:
            with _request(url, part) as response:
                reached = True
                if response.status_code in (401, 403, 404, 410):
                    raise Unavailable(
                        f"The model {model} is not available: {url} answered {response.status_code}. "
                        "Check its name, or download it yourself and give its folder with --model."
                    )
                _receive(response, part)
        except _Damaged as damage:
            part.unlink(missing_ok=True)
            cause = str(damage)
        except requests.RequestException as error:
            if not reached and attempt:  # no network at all: say so at once
                raise VoiceError(
                    f"The model {model} is not on this computer, and there is no network to fetch it. "
                    "Connect to the internet and run `roadcall setup` once."
                ) from error
            cause = "the server is in trouble" if isinstance(error, requests.HTTPError) else "the connection broke"
        else:
            part.replace(target)
            return
    raise VoiceError(f"Could not fetch the model {model}: {cause}. Run `roadcall setup` again to carry on.")


def _request(url: str, part: Path) -> "Response":
    import requests

    headers = {"Accept-Encoding": "identity"}
    if part.exists() and part.stat().st_size:
        headers["Range"] = f"bytes={part.stat().st_size}-"
    patience = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", READ_TIMEOUT_S))
    return requests.get(url, headers=headers, stream=True, timeout=(CONNECT_TIMEOUT_S, patience))


def _receive(response: "Response", part: Path) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

    if response.status_code == 416:
        raise _Damaged("an earlier download was left broken")
    response.raise_for_status()
    kept = part.stat().st_size if response.status_code == 206 else 0
    length = response.headers.get("Content-Length")
    total = kept + int(length) if length else None
    columns = TextColumn("Fetching {task.description}", markup=False), BarColumn(), DownloadColumn()
    with (
        Progress(*columns, TimeRemainingColumn(), console=Console(stderr=True), redirect_stdout=False) as progress,
        part.open("ab" if kept else "wb") as file,
    ):
        task = progress.add_task(part.stem, total=total, completed=kept)
        for block in response.iter_content(1 << 16):
            file.write(block)
            progress.advance(task, len(block))
        file.flush()
        os.fsync(file.fileno())
    if not _is_as_promised(response, part):
        raise _Damaged("it arrived damaged")


def _is_as_promised(response: "Response", part: Path) -> bool:
    """An archive carries its own checksums. The hub's tag is a SHA-256, or for small files git's SHA-1."""
    if part.stem.endswith(".zip"):
        try:
            with zipfile.ZipFile(part) as zipped:
                return zipped.testzip() is None
        except Exception:  # each compression method fails in its own way
            return False
    first = [*response.history, response][0].headers
    tag = (first.get("X-Linked-Etag") or first.get("ETag") or "").removeprefix("W/").strip('"')
    if re.fullmatch("[0-9a-f]{64}", tag):
        return _sha256(part) == tag
    if re.fullmatch("[0-9a-f]{40}", tag):
        return hashlib.sha1(b"blob %d\0" % part.stat().st_size + part.read_bytes()).hexdigest() == tag
    return True


def _read_manifest(folder: Path) -> dict[str, tuple[int, str]]:
    try:
        files = json.loads((folder / MANIFEST).read_text("utf-8"))["files"]
        return {name: (size, sha256) for name, (size, sha256) in files.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
