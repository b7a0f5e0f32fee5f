"""Sound to words, and words to sound. Knows no game."""

from voice.errors import VoiceError

__all__ = ["VoiceError"]
