"""The learned reader's network: fetching it, preparing it for this computer, and running it."""

import json
import shutil
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from grammars.learned.reader import TUNED, Words
from roadcall.conversation.reader.stock import FILES, REPO, VOCABULARY, WordPieces
from voice.downloads import alone_in, fetch_hub, hub_folder, is_whole, models_folder, record
from voice.errors import VoiceError

MISSING = 'Only the plain phrases will be understood. Run "roadcall setup" once, and you can talk in your own words.'
FORMAT = 1  # of the tuned weights, and of the folder that they are merged into
GRAPH, NAMES = "reader.onnx", "names.json"
REMEMBERED = 256  # lines; a recogniser offers the same guesses again as it hears more


class Network:
    """It is loaded with the first line that it is given, so plain calls never wait for it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.chances = lru_cache(REMEMBERED)(self._chances)

    def _chances(self, words: Words, facts: frozenset[str]) -> Mapping[str, float]:
        import numpy as np

        known = self._names["terms"]
        pieces, terms = self._pieces([(word, known.index(term) if term in known else 0) for word, term in words])
        inputs = {"pieces": pieces, "terms": terms, "places": range(len(pieces))}
        situation = np.array([[fact in facts for fact in self._names["facts"]]], np.float32)
        feeds = {name: np.array(values, np.int64) for name, values in inputs.items()} | {"facts": situation}
        return dict(zip(self._names["labels"], self._session.run(None, feeds)[0][0].tolist(), strict=True))

    @cached_property
    def _names(self) -> Any:
        return json.loads((self._folder / NAMES).read_text("utf-8"))

    @cached_property
    def _pieces(self) -> WordPieces:
        return WordPieces(self._folder)

    @cached_property
    def _session(self) -> Any:
        from voice.listening.runtime import session

        return session(self._folder / GRAPH)


_given: list[Network] = []


def folder() -> Path:
    return models_folder() / f"reader-{_stamp()}-v{FORMAT}"


def is_fetched(verify: bool = False) -> bool:
    return is_whole(folder(), verify=verify) or is_whole(hub_folder(REPO), FILES, verify=verify)


def fetch(verify: bool = False) -> Path:
    """The network's folder. Raises `VoiceError` if it is missing or damaged and cannot be fetched."""
    if not is_whole(folder(), verify=verify):
        with alone_in(folder()):
            if not is_whole(folder(), verify=verify):
                prepare(fetch_hub(REPO, FILES, verify=True), folder())
    return folder()


def prepare(stock: Path, target: Path, *, blockwise: bool = True) -> None:
    """The folder counts as whole only once every file is recorded."""
    from safetensors import safe_open

    from roadcall.conversation.reader.convert import convert

    shutil.rmtree(target, ignore_errors=True)
    target.mkdir()
    convert(stock, TUNED, target / GRAPH, blockwise=blockwise)
    with safe_open(TUNED, "numpy") as tuned:
        (target / NAMES).write_text(tuned.metadata()["names"], "utf-8")
    shutil.copy(stock / VOCABULARY, target)
    record(target, [path.name for path in target.iterdir()])


def use(prepared: Path) -> None:
    """Read with a network that was prepared on another machine."""
    _given[:] = [Network(prepared)]


def encoder() -> Network | None:
    """None if MiniLM has not been fetched, or is damaged. This never touches the network."""
    if _given:
        return _given[0]
    return _network(folder()) if is_fetched() else None


@cache
def _network(kept: Path) -> Network | None:
    try:
        return Network(fetch(verify=True)) if is_fetched(verify=True) else None
    except VoiceError:  # there is no room to prepare it, and the plain phrases still work
        return None


@cache
def _stamp() -> str:
    return sha256(TUNED.read_bytes()).hexdigest()[:8]
