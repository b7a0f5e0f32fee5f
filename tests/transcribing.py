from roadcall.hearing import models
from roadcall.settings import Settings
from voice.listening import Hint


def transcribed(sound):
    """What the recogniser hears, with no hint of what to expect."""
    return models.load(Settings()).transcribe(sound, Hint())[0].text
