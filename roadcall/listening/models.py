"""Which recogniser the settings ask for, and fetching it."""

from functools import lru_cache
from pathlib import Path

from roadcall.storage.settings import Settings
from voice.downloads import is_whole
from voice.listening import vosk, whisper
from voice.listening.recognizer import Recognizer
from voice.listening.whisper import store
from voice.listening.whisper.pace import pace

USUAL, LIGHT = "base.en", "tiny.en"
SLOWEST_CALL_S = 0.3  # a machine that takes longer over the usual model gets the light one


def load(settings: Settings) -> Recognizer:
    if _wants_vosk(settings):
        return _vosk(_own_folder(settings) or vosk.fetch())
    return _whisper(store.fetch(_whisper_model(settings)))


def fetch_models(settings: Settings, verify: bool = False) -> list[str]:
    """Fetch, convert and repair what these settings need. Returns lines to show."""
    if _wants_vosk(settings):
        folder = _own_folder(settings) or vosk.fetch(verify=verify)
        _vosk(folder)
        return [f"Vosk is ready in {folder}"]
    return [f"Whisper is ready in {store.fetch(_whisper_model(settings), verify=verify)}"]


def models_present(settings: Settings) -> bool:
    """Whether Roadcall can listen with no network."""
    if _wants_vosk(settings):
        own = _own_folder(settings)
        return vosk.is_model(own) if own else is_whole(vosk.default_folder())
    return is_whole(store.folder_of(_whisper_model(settings)), verify=True)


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
