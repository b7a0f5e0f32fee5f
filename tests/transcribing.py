from roadcall.listening import models
from roadcall.storage.settings import Settings
from voice.listening.recognizer import Hint


def transcribed(sound):
    """What the recogniser hears, with no hint of what to expect."""
    return models.load(Settings()).transcribe(sound, Hint())[0].text
