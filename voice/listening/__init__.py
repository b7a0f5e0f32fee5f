"""Finding speech in sound, and turning it into words."""

from voice.listening.recognizer import Hint, Recognizer, Transcript
from voice.listening.tape import Tape

__all__ = ["Hint", "Recognizer", "Tape", "Transcript"]
