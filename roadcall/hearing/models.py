"""Which recognisers the settings ask for, and fetching them."""

import json
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from roadcall.settings import Settings
from voice.downloads import Unavailable, is_whole, models_folder
from voice.errors import VoiceError
from voice.listening import Recognizer, vosk, whisper

YARDSTICK = "base.en"
# The slowest pace, in the yardstick's seconds for a short call, at which each choice still answers in good time.
CHOICES = ((0.45, ("base.en", "small.en")), (1.0, ("base.en",)), (float("inf"), ("tiny.en",)))
PACE_FILE = "pace-1.json"


def load(settings: Settings) -> list[Recognizer]:
    """The quickest first."""
    if _wants_vosk(settings):
        return [_vosk(_own_folder(settings) or vosk.fetch())]
    first, *stronger = _whisper_models(settings)
    folders = [_fetch(first)]
    try:
        folders += map(_fetch, stronger)
    except VoiceError as error:
        print(f"Listening without a second opinion. {error}", file=sys.stderr)
    return list(map(_whisper, folders))


def fetch_models(settings: Settings, verify: bool = False) -> list[str]:
    """Fetch, convert and repair what these settings need. Returns lines to show."""
    if _wants_vosk(settings):
        folder = _own_folder(settings) or vosk.fetch(verify=verify)
        _vosk(folder)
        return [f"Vosk is ready in {folder}"]
    return [f"Whisper is ready in {_fetch(model, verify)}" for model in _whisper_models(settings, verify)]


def models_present(settings: Settings) -> bool:
    """Whether Roadcall can listen with no network."""
    if _wants_vosk(settings):
        own = _own_folder(settings)
        return vosk.is_model(own) if own else is_whole(vosk.default_folder())
    if not settings.model and _stored_pace() is None:
        return False
    return all(_kept(model, verify=True) for model in _whisper_models(settings))


@lru_cache(maxsize=2)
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


def _whisper_models(settings: Settings, verify: bool = False) -> tuple[str, ...]:
    if settings.model:
        return (settings.model,)
    if (pace_s := _stored_pace()) is None:
        pace_s = whisper.pace_s(_fetch(YARDSTICK, verify))
        with suppress(OSError):
            (models_folder() / PACE_FILE).write_text(json.dumps(pace_s))
    chosen = next(models for slowest_s, models in CHOICES if pace_s <= slowest_s)
    return chosen[:1] if settings.profile == "small" else chosen


def _stored_pace() -> float | None:
    try:
        pace_s = float((models_folder() / PACE_FILE).read_bytes())
    except (OSError, ValueError):
        return None
    return pace_s if pace_s > 0 else None


def _kept(model: str, verify: bool = False) -> Path | None:
    folders = map(whisper.folder_of, (model, _stand_in(model)))
    return next((folder for folder in folders if is_whole(folder, verify=verify)), None)


def _fetch(model: str, verify: bool = False) -> Path:
    """Only `roadcall setup`, which verifies, tries to replace a stand-in."""
    if not verify and (kept := _kept(model)):
        return kept
    try:
        return whisper.fetch(model, verify=verify)
    except Unavailable:
        return whisper.fetch(_stand_in(model), verify=verify)


def _stand_in(model: str) -> str:
    """A mirror may lack the English-only models. The others hear children less well, but they will do."""
    return model.removesuffix(".en") if model in whisper.SIZES else model
