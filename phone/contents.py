"""Everything that a phone is given, each by its name in the folder."""

import io
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import numpy as np

from phone.recording import record
from phone.runtimes import LICENCES, MODULES
from phone.script import script
from roadcall.conversation.reader import sentence_model, stock
from roadcall.listening.models import USUAL
from roadcall.pages.files import STATIC, drawn, site
from voice.downloads import fetch_hub, is_whole, models_folder
from voice.listening.whisper import store
from voice.prints.printer import NETWORK
from voice.speaking.models import PiperModel

HERE = Path(__file__).parent
ROOT = HERE.parent
PACKAGES = ("engines", "grammars", "roadcall", "voice")
# These have no WebAssembly build, and run as plain Python.
PLAIN = ("anyascii", "charset-normalizer", "filelock", "platformdirs", "rapidfuzz", "tomlkit")
LEFT_OUT = {".onnx", ".safetensors", ".ogg", ".ttf", ".pyc", ".pyi", ".pxd", ".h", ".a", ".c", ".js", ".ts"}
UNUSED = {"tests", "__pycache__", "bin", "f2py", "examples", "sboms", "random", "testing"}
STANDARD_LIBRARY = "python_stdlib.zip"
SHARED = ("base.css", "game.css", "dom.js", "games.js", "hand.js", "parts.js", "scores.js", "steady.js")
# Low bits dropped from each 16-bit embedding, so that the file compresses. It stays finer than the 8-bit weights.
ROUNDED_BITS = 5


def page() -> dict[str, bytes]:
    """What is needed before the download has begun."""
    files = site(*(HERE / "web").iterdir(), *(STATIC / name for name in SHARED))
    return files | {"icon.svg": str(drawn("/art/counter/red.svg")).encode(), "licences.txt": _licences()}


def voice(piper: PiperModel) -> dict[str, bytes]:
    spoken = "console.log(Object.values((await import('./web/troubles.js')).SPOKEN).join('\\n'))"
    troubles = subprocess.check_output(["node", "--input-type=module", "--eval", spoken], cwd=HERE, text=True)
    return record(script(troubles.splitlines()), piper)


def models() -> dict[str, bytes]:
    """Their weights are quantised by rows, because the kernel for blocks is slow in WebAssembly."""
    whisper = store.fetch(USUAL, blockwise=False)
    reader = models_folder() / f"{sentence_model.folder().name}-rows"
    if not is_whole(reader):
        sentence_model.prepare(fetch_hub(stock.REPO, stock.FILES), reader, blockwise=False)
    paths = [*whisper.iterdir(), *reader.iterdir(), NETWORK, ROOT / "voice/listening/silero_vad.onnx"]
    files = {f"models/{path.name}": path.read_bytes() for path in paths if not path.name.startswith(".")}
    bits = np.load(whisper / "embeddings.npy").view(np.uint16)
    np.save(
        rounded := io.BytesIO(), ((bits + (1 << ROUNDED_BITS - 1)) >> ROUNDED_BITS << ROUNDED_BITS).view(np.float16)
    )
    return files | {"models/embeddings.npy": rounded.getvalue()}


def python() -> dict[str, bytes]:
    """Plain libraries stay zipped with the standard one. The rest need real files, and are unpacked at each start."""

    def needed(files: Iterator[tuple[str, Path]]) -> dict[str, bytes]:
        kept = ((name, path) for name, path in files if not UNUSED & {*Path(name).parts[:-1]})
        return {name: path.read_bytes() for name, path in kept if path.suffix not in LEFT_OUT}

    with zipfile.ZipFile(MODULES / "pyodide" / STANDARD_LIBRARY) as archive:
        standard = {file.filename: archive.read(file) for file in archive.infolist() if not file.is_dir()}
    return {
        STANDARD_LIBRARY: _compiled(standard | needed(_plain()), zipfile.ZIP_DEFLATED),
        "python.zip": _compiled(needed(_sources()), zipfile.ZIP_STORED),
    }


def _compiled(files: dict[str, bytes], compression: int) -> bytes:
    """A zip of bytecode from the browser's own Python, so that a phone need not compile it at each start."""
    with tempfile.TemporaryDirectory() as scratch, io.BytesIO() as archive:
        for name, data in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(data)
        subprocess.run(["node", HERE / "compile.js", scratch], check=True)
        with zipfile.ZipFile(archive, "w") as bundle:
            for path in sorted(filter(Path.is_file, Path(scratch).rglob("*"))):
                bundle.writestr(zipfile.ZipInfo(path.relative_to(scratch).as_posix()), path.read_bytes(), compression)
        return archive.getvalue()


def _sources() -> Iterator[tuple[str, Path]]:
    for top, folders in ((ROOT, PACKAGES), (MODULES / ".python", ("",))):
        for path in (path for folder in folders for path in (top / folder).rglob("*") if path.is_file()):
            yield path.relative_to(top).as_posix(), path


def _plain() -> Iterator[tuple[str, Path]]:
    for file in (file for name in PLAIN for file in metadata.files(name) or ()):
        if file.suffix not in (".so", ".pyd") and ".." not in file.parts:
            yield file.as_posix(), Path(file.locate())


def _licences() -> bytes:
    own = [(path.name, path) for path in (ROOT / "LICENSE", *sorted((HERE / "licences").iterdir()))]
    every = dict([*own, *LICENCES.items(), *sorted([*_sources(), *_plain()])])
    wanted = (name for name in every if any(word in Path(name).name.upper() for word in ("LICEN", "NOTICE", "COPYING")))
    texts = (
        f"==== {name}\n\n{every[name].read_text('utf-8', 'replace')}" for name in wanted if not name.endswith(".py")
    )
    return "\n\n".join(texts).encode()
