from roadcall.listening import models
from roadcall.storage.settings import Settings
from voice.listening.recognizer import Hint
from voice.samples import RATE


def transcribed(sound):
    """What the recogniser hears, with no hint of what to expect."""
    [heard, *_] = models.load(Settings()).transcribe(sound, Hint())
    return f"{heard.text} {transcribed(sound[round(heard.next_s * RATE) :])}" if heard.next_s else heard.text
