"""Names from earlier releases, which programs may still use."""

from voice.listening.speech_buffer import SpeechBuffer


class Tape(SpeechBuffer):
    wind = SpeechBuffer.frames
