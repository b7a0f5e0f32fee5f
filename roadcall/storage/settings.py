"""The family's preferences, and where they are kept."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import msgspec
import platformdirs

from grammars.sentences import listed
from grammars.words import split
from roadcall.errors import RoadcallError, cannot_write
from roadcall.games import GAMES
from roadcall.rules.spreadsheet import read_small_file
from voice.files import write_whole

VERSION = 1
FILE_NAME = "settings.toml"
CHOICES = {
    "recognizer": ("auto", "whisper", "vosk"),
    "profile": ("standard", "small"),
    "voice": ("auto", "system", "piper"),
    "english": ("british", "american"),
}
RANGES = {"volume": (0.2, 2.0), "speed": (0.6, 1.6)}


@dataclass(frozen=True, slots=True)
class Settings:
    """The settings file, with the command line's flags laid over it."""

    recognizer: str = "auto"
    model: str | None = None  # a Whisper size, or the folder of a Whisper or Vosk model
    profile: str = "standard"
    voice: str = "auto"
    microphone: str | None = None  # part of a device's name
    speaker: str | None = None
    talk_over: bool = True  # cancel the echo and keep listening while speaking
    wake_word: str | None = None
    save_utterances: str | None = None  # a folder
    volume: float = 1.0
    speed: float = 1.0
    fewer_words: bool = False
    read_backs: bool = True  # repeat each call, rather than tick
    english: str = "british"  # the words, the voice and the built-in deck
    deck: str | None = None  # the family's own spotting deck, used unless a game names another
    pronounce: str | None = None  # as in "Cerys=Kerriss, Xiu=Shoo"
    offer_voices: bool = True  # to learn them, at the start of a trip while none is known
    teach: bool = True  # explain a family's first game of each kind as it is played
    sounds: bool = True  # the games' sound effects

    @property
    def respellings(self) -> list[tuple[str, str]]:
        """Words, with how to say each: the games' own, and then those of `pronounce`, which override them."""
        usual = [pair for game in GAMES.values() for pair in game.respellings.items()]
        return usual + _respellings(self.pronounce or "")

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        """These settings with others laid over them, or a `RoadcallError` that names the bad one."""
        types = {field.name: field.type for field in fields(self)}
        checked: dict[str, Any] = {}
        for key, given in changes.items():
            if key not in types:
                raise RoadcallError(f'There is no setting called "{key}". Choose from {listed(types)}.')
            try:
                value = msgspec.convert(given, types[key], strict=False)
            except msgspec.ValidationError:
                wanted = {bool: "true or false", float: "a number"}.get(
                    type(getattr(Settings(), key)), "text in quotes"
                )
                raise RoadcallError(f"{key} cannot be {given!r}. Give {wanted}.") from None
            if key in CHOICES and (value := value.strip().lower()) not in CHOICES[key]:
                raise RoadcallError(f"{key} cannot be {given!r}. Choose {listed(CHOICES[key], 'or')}.")
            if key in RANGES and not RANGES[key][0] <= value <= RANGES[key][1]:
                raise RoadcallError(f"{key} cannot be {given!r}. Choose from {RANGES[key][0]} to {RANGES[key][1]}.")
            if key == "wake_word" and _is_wordless(value):
                raise RoadcallError(f'wake_word cannot be {given!r}. Give a word that can be said, or "none".')
            if key == "pronounce" and not is_blank(value):
                _respellings(value or "")
            checked[key] = None if is_blank(value) else value
        return replace(self, **checked)


def is_blank(value: object) -> bool:
    """Whether this is how somebody would clear a name or a path."""
    return isinstance(value, str) and value.strip().casefold() in ("", "none", "null", "off", "(not set)")


def _is_wordless(value: object) -> bool:
    return isinstance(value, str) and not is_blank(value) and not split(value)


def _respellings(text: str) -> list[tuple[str, str]]:
    pairs = []
    for entry in filter(str.strip, text.split(",")):
        word, _, sound = map(str.strip, entry.partition("="))
        if not word or "=" in sound or not any(map(str.isalpha, sound)):
            raise RoadcallError(
                f"pronounce cannot hold {entry.strip()!r}. "
                'Give each name and how it sounds, with commas between: "Cerys=Kerriss, Xiu=Shoo".'
            )
        pairs.append((word, sound))
    return pairs


def home() -> Path:
    """The folder of saved games and settings."""
    return Path(os.environ.get("ROADCALL_HOME") or platformdirs.user_data_path("roadcall", False)).expanduser()


def load_settings(folder: Path | None = None) -> Settings:
    """The family's, with any that are kept in `folder` laid over them."""
    settings = Settings()
    for each in dict.fromkeys((home(), folder or home())):
        changes = stored(each)
        try:
            settings = settings.changed(changes)
        except RoadcallError as error:
            raise RoadcallError(f"{each / FILE_NAME}: {error}") from None
    return settings


def stored(folder: Path) -> dict[str, Any]:
    """What the settings file in this folder holds."""
    values = tomllib.loads(_text(folder / FILE_NAME))
    values.pop("version", None)
    if _is_wordless(values.get("wake_word")):  # the first release stored these, and took them for none
        del values["wake_word"]
    return values


def edited(folder: Path, values: Mapping[str, Any]) -> bytes:
    """The settings file with these values, and the rest as it is, comments included. None removes a setting."""
    import tomlkit

    document = tomlkit.parse(_text(folder / FILE_NAME))
    document["version"] = VERSION
    for key, value in values.items():
        if value is None:
            document.pop(key, None)
        else:
            document[key] = value
    return tomlkit.dumps(document).encode()


def save_settings(changes: Mapping[str, object]) -> None:
    """Store these alone. An empty value removes a setting."""
    path, checked = home() / FILE_NAME, Settings().changed(changes)
    data = edited(home(), {key: getattr(checked, key) for key in changes})
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    except OSError as error:
        raise cannot_write(path, error) from None


def _text(path: Path) -> str:
    """The file, once it is known to be TOML of a version that this Roadcall reads."""
    if not os.path.lexists(path):
        return ""
    try:
        text = read_small_file(path).decode("utf-8-sig")
        version = tomllib.loads(text).get("version", VERSION)
    except UnicodeDecodeError:
        raise RoadcallError(f"{path} is not in UTF-8, as TOML must be. Save it again as UTF-8, or delete it.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise RoadcallError(f"{path} is not valid TOML: {error}. Mend that line, or delete the file.") from None
    if not re.fullmatch(r"\d{1,9}(\.0)?", str(version).strip()):
        raise RoadcallError(f"{path} has the version {version!r}, which is no whole number. Put version = {VERSION}.")
    if float(version) > VERSION:
        raise RoadcallError(f"{path} has version {version!r}, which is from a newer Roadcall. Upgrade Roadcall.")
    return text
