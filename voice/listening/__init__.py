"""Finding speech in sound, and turning it into words."""

from voice.listening.earlier_names import Tape
from voice.listening.recognizer import Hint, Recognizer, Transcript
from voice.listening.speech_buffer import SpeechBuffer

__all__ = ["Hint", "Recognizer", "SpeechBuffer", "Tape", "Transcript"]
