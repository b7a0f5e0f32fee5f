"""Which recognisers the settings ask for, and fetching them."""

from pathlib import Path

from roadcall.errors import RoadcallError
from roadcall.settings import Settings
from voice.downloads import is_whole
from voice.listening import Recognizer, vosk, whisper

RECOGNIZERS = ("auto", "whisper", "vosk")


def load(settings: Settings) -> list[Recognizer]:
    """The quickest first."""
    if _wants_vosk(settings):
        return [vosk.Vosk(_own_folder(settings) or vosk.fetch())]
    return [whisper.Whisper(whisper.fetch(model)) for model in _whisper_models(settings)]


def fetch_models(settings: Settings, verify: bool = False) -> list[str]:
    """Fetch, convert and repair what these settings need. Returns lines to show."""
    if _wants_vosk(settings):
        folder = _own_folder(settings) or vosk.fetch(verify=verify)
        vosk.Vosk(folder)
        return [f"Vosk is ready in {folder}"]
    return [f"Whisper {model} is ready in {whisper.fetch(model, verify=verify)}" for model in _whisper_models(settings)]


def models_present(settings: Settings) -> bool:
    """Whether Roadcall can listen with no network."""
    if _wants_vosk(settings):
        own = _own_folder(settings)
        return vosk.is_model(own) if own else is_whole(vosk.default_folder())
    return all(is_whole(whisper.folder_of(model)) for model in _whisper_models(settings))


def _own_folder(settings: Settings) -> Path | None:
    return Path(settings.model).expanduser() if settings.model else None


def _wants_vosk(settings: Settings) -> bool:
    if settings.recognizer not in RECOGNIZERS:
        raise RoadcallError(f"There is no recogniser {settings.recognizer!r}. Choose from {', '.join(RECOGNIZERS)}.")
    own = _own_folder(settings)
    return settings.recognizer == "vosk" or (settings.recognizer == "auto" and own is not None and vosk.is_model(own))


def _whisper_models(settings: Settings) -> list[str]:
    return [settings.model or "base"]
