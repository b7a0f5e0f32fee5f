"""Putting the app together from what the page's worker has loaded. Only a browser can import this."""

import site
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from pyodide.ffi import to_js

from roadcall.conversation.reader import sentence_model
from roadcall.hosts.browser.app import App
from roadcall.speaking.announcer import speaking_from
from voice.listening.browser_runtime import from_js
from voice.listening.whisper import Whisper
from voice.samples import Samples
from voice.speaking.pieces import Listing, Pieces
from voice.speaking.shaping import SPEECH_RATE

RARE_WORDS = 50  # that are kept once they have been made


class _Page:
    def __init__(self, page: Any) -> None:
        self._page, self.stop, self.late_s, self._gain = page, page.stop, page.late, 1.0

    def play(self, samples: Samples, rate: int) -> None:
        self._page.play(to_js(samples), rate)

    def set_gain(self, gain: float) -> None:
        if gain != self._gain:
            self._gain = gain
            self._page.gain(gain)


class _InTheBrowser(App):
    def hear(self, block: Any) -> str:
        """Its first half is what the microphone heard, and its second what the loudspeaker played meanwhile."""
        return self.answer("sound", from_js(block).reshape(2, -1))

    def sound_of(self, text: str) -> Any:
        """For the page to keep, and play if Python stops."""
        return to_js(np.concatenate([clause.samples for clause in self._parts[1](text, self._settings())]))


def load(models: str, page: Any, voice: Any) -> App:
    """`models` holds the files of the recogniser, the reader and the voice, except those that the worker has loaded."""
    folder = Path(models)
    sentence_model.use(folder)
    index = msgspec.json.decode((folder / "pieces.json").read_bytes(), type=Listing).pieces
    improvise = lru_cache(RARE_WORDS)(lambda word: from_js(voice.improvise(word, SPEECH_RATE)))
    pieces = Pieces(index, lambda start, length: from_js(voice.read(start, length)), improvise)
    app = _InTheBrowser(Whisper(folder, threads=1), speaking_from(pieces), _Page(page))
    _delete_what_is_imported()
    return app


def _delete_what_is_imported() -> None:
    """A browser's files are in memory, and these are never read again."""
    for module in [*sys.modules.values()]:
        if (path := Path(getattr(module, "__file__", None) or "")).is_relative_to(site.getsitepackages()[0]):
            path.unlink(missing_ok=True)
