"""The family's preferences, and where they are kept."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Settings:
    """The settings file, with the command line's flags laid over it."""

    recognizer: str = "auto"  # auto, whisper, vosk
    model: str | None = None  # a Whisper size, or the folder of a Whisper or Vosk model
    profile: str = "standard"  # standard, small
    voice: str = "auto"  # auto, system, piper
    microphone: str | None = None  # part of a device's name
    speaker: str | None = None
    talk_over: bool = True  # cancel the echo and keep listening while speaking
    wake_word: str | None = None
    save_utterances: str | None = None  # a folder
    volume: float = 1.0
    speed: float = 1.0
    fewer_words: bool = False
