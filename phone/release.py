"""The folder: the page itself, and every file in parts that are named for their contents.

A download that is cut off loses at most one part, and an update fetches only the files that changed.
"""

import gzip
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

from phone import contents
from phone.runtimes import runtimes
from roadcall.errors import RoadcallError
from voice.speaking.models import PiperModel

VERSION = 1  # of release.json
LIST, PARTS = "release.json", "parts"
PART_BYTES = 4_000_000
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
}


def build(folder: Path, piper: PiperModel) -> int:
    """Returns the bytes that a phone downloads."""
    if folder.is_dir() and any(folder.iterdir()) and not (folder / PARTS).is_dir():
        raise RoadcallError(f"{folder} holds other files. Give a new or empty folder, or one that was built before.")
    folder.mkdir(parents=True, exist_ok=True)
    page = contents.page()
    everything = page | runtimes() | contents.models() | contents.voice(piper) | contents.python()
    shutil.rmtree(folder / PARTS, ignore_errors=True)
    (folder / PARTS).mkdir()
    for name, data in page.items():
        (folder / name).write_bytes(data)

    def store(name: str) -> dict[str, object]:
        packed, parts = gzip.compress(everything[name], 4, mtime=0), {}
        for start in range(0, len(packed), PART_BYTES):
            part = packed[start : start + PART_BYTES]
            parts[sha256(part).hexdigest()] = len(part)
            (folder / PARTS / sha256(part).hexdigest()).write_bytes(part)
        kind = TYPES.get(Path(name).suffix, "application/octet-stream")
        return {"hash": sha256(everything[name]).hexdigest(), "type": kind, "parts": parts}

    with ThreadPoolExecutor() as pool:
        files = dict(zip(everything, pool.map(store, everything), strict=True))
    (folder / LIST).write_text(json.dumps({"version": VERSION, "files": files}))
    return sum(part.stat().st_size for part in (folder / PARTS).iterdir())
