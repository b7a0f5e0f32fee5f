"""Which recogniser the settings ask for, and fetching it."""

import sys
from functools import lru_cache
from pathlib import Path

from roadcall.storage.settings import Settings
from voice.downloads import Unavailable, is_whole
from voice.errors import VoiceError
from voice.listening import vosk, whisper
from voice.listening.recognizer import Recognizer
from voice.listening.whisper import store
from voice.listening.whisper.pace import pace
from voice.listening.whisper.store import conversions

USUAL, LIGHT = "base.en", "tiny.en"
SLOWEST_CALL_S = 0.3  # a machine that takes longer over the usual model gets the light one


def load(settings: Settings) -> Recognizer:
    if _wants_vosk(settings):
        return _vosk(_own_folder(settings) or vosk.fetch())
    model = _whisper_model(settings)
    try:
        return _whisper(_kept(model) or _fetch(model))
    except VoiceError as error:
        if not (earlier := _earlier(settings)):
            raise
        print(f"Listening with an earlier model, which hears less well. {error}", file=sys.stderr)
        return _whisper(earlier[0])


def fetch_models(settings: Settings, verify: bool = False) -> list[str]:
    """Fetch, convert and repair what these settings need. Returns lines to show."""
    if _wants_vosk(settings):
        folder = _own_folder(settings) or vosk.fetch(verify=verify)
        _vosk(folder)
        return [f"Vosk is ready in {folder}"]
    model = _whisper_model(settings)
    # Only `roadcall setup`, which verifies, tries to replace a stand-in.
    folder = (None if verify else _kept(model)) or _fetch(model, verify)
    unused = [each for each in conversions(model) if each != folder]
    return [f"Whisper is ready in {folder}", *(f"You may delete {each}, which it replaces" for each in unused)]


def models_present(settings: Settings) -> bool:
    """Whether Roadcall can listen with no network."""
    if _wants_vosk(settings):
        own = _own_folder(settings)
        return vosk.is_model(own) if own else is_whole(vosk.default_folder())
    if kept := _kept(_whisper_model(settings)):
        return is_whole(kept, verify=True)
    return any(is_whole(folder, verify=True) for folder in _earlier(settings)[:1])


@lru_cache(maxsize=1)
def _whisper(folder: Path) -> whisper.Whisper:
    return whisper.Whisper(folder)


@lru_cache(maxsize=1)
def _vosk(folder: Path) -> vosk.Vosk:
    return vosk.Vosk(folder)


def _own_folder(settings: Settings) -> Path | None:
    return Path(settings.model).expanduser() if settings.model else None


def _wants_vosk(settings: Settings) -> bool:
    own = _own_folder(settings)
    return settings.recognizer == "vosk" or (settings.recognizer == "auto" and own is not None and vosk.is_model(own))


def _whisper_model(settings: Settings) -> str:
    return settings.model or (LIGHT if pace().call_s > SLOWEST_CALL_S else USUAL)


def _kept(model: str) -> Path | None:
    return next(filter(is_whole, map(store.folder_of, (model, _stand_in(model)))), None)


def _earlier(settings: Settings) -> list[Path]:
    """What another release or processor converted. It serves when the right model cannot be fetched."""
    models = (settings.model,) if settings.model else (_whisper_model(settings), USUAL, LIGHT)
    return [folder for model in models for name in (model, _stand_in(model)) for folder in conversions(name)]


def _fetch(model: str, verify: bool = False) -> Path:
    try:
        return store.fetch(model, verify=verify)
    except Unavailable:
        return store.fetch(_stand_in(model), verify=verify)


def _stand_in(model: str) -> str:
    """A mirror may lack the English-only models. The others are untuned and hear less well, but they will do."""
    return model.removesuffix(".en") if model in store.SIZES else model
