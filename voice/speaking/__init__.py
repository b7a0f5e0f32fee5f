"""Words to sound, a clause at a time, from Piper or the system's voice."""

from voice.speaking.shaping import SPEECH_RATE
from voice.speaking.voice import Clause, Voice

__all__ = ["SPEECH_RATE", "Clause", "Voice"]
