"""The part of the check before a trip that needs Python: the voice, its echo, and the speed of the ear."""

import time

import numpy as np

from grammars.sentences.trip import SAY
from roadcall.hosts.browser.loudspeaker import Page
from roadcall.rules.onlooker import Json
from roadcall.speaking.announcer import Speak
from roadcall.storage.settings import Settings
from voice.echo import LONGEST_DELAY_S, Echo
from voice.listening.recognizer import Hint, Recognizer
from voice.samples import RATE, Samples
from voice.speaking.shaping import SPEECH_RATE

CALL_S = 1.2  # of its own voice is decoded, which is as long as a call


class Check:
    """Speaks as soon as it is made. Its figures hold no speech."""

    def __init__(self, recognizer: Recognizer, speak: Speak, page: Page, settings: Settings) -> None:
        voice = np.concatenate([clause.samples for clause in speak(SAY("check.voice"), settings)])
        self._recognizer, self._echo = recognizer, Echo()
        self._left_s = len(voice) / SPEECH_RATE + LONGEST_DELAY_S
        self._blocks: list[tuple[Samples, Samples, Samples]] = []
        page.play(voice, SPEECH_RATE)

    def feed(self, heard: Samples, played: Samples) -> Json | None:
        """The figures, once the voice has finished."""
        self._blocks.append((heard, played, self._echo.remove(heard, played).hushed))
        self._left_s -= len(heard) / RATE
        return self._figures() if self._left_s <= 0 else None

    def _figures(self) -> Json:
        heard, played, cleaned = (np.concatenate(each) for each in zip(*self._blocks, strict=True))
        learnt, delay_s = slice(len(heard) // 2, None), self._echo.delay_s
        return {
            "microphone_db": _db(heard) if heard.any() else None,
            "clipped": round(float(np.mean(np.abs(heard) > 0.99)), 4),
            "played": bool(played.any()),
            "echo_ms": None if delay_s is None else round(1000 * delay_s),
            "cancelled_db": _db(heard[learnt]) - _db(cleaned[learnt]),
            "decoding_ms": self._decoding_ms(np.trim_zeros(played)[: int(CALL_S * RATE)]),
        }

    def _decoding_ms(self, call: Samples) -> int | None:
        """The best of three, since the first includes compiling."""

        def timed() -> float:
            began = time.perf_counter()
            self._recognizer.transcribe(call, Hint())
            return time.perf_counter() - began

        return round(1000 * min(timed() for _ in range(3))) if call.any() else None


def _db(sound: Samples) -> int:
    return round(10 * float(np.log10(np.mean(np.square(sound)) + 1e-12)))
