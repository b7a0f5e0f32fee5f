"""The phone's Python and its recorded voice in the simulated cabin. This stands for the page, and no browser runs."""

from functools import cache
from unittest.mock import patch

from benchmarks.live.simulation import Simulation
from roadcall.hosts.browser.host import Host
from roadcall.listening.models import USUAL
from roadcall.speaking.announcer import speaking_from
from voice.listening.recognizer import Hint, Transcript
from voice.listening.whisper import Whisper, store
from voice.listening.wiener import WienerSuppressor
from voice.samples import RATE, Samples
from voice.speaking.pieces import Pieces

DECODING_S = 0.2, 0.08  # for any clip, and for each second of it, as in Chromium


@cache
def _recognizer() -> Whisper:
    return Whisper(store.fetch(USUAL, blockwise=False))


class PhoneSimulation(Simulation):
    """It has the phone's weights and noise suppressor. Sound waits while it decodes, as the worker's messages do."""

    marks_turns = True

    def type(self, line: str) -> None:
        self._send("typed", line)

    def transcribe(self, samples: Samples, hint: Hint) -> list[Transcript]:
        self._pass(DECODING_S[0] + DECODING_S[1] * len(samples) / RATE)
        return _recognizer().transcribe(samples, hint)

    def play(self, samples: Samples, rate: int) -> None:
        self.loudspeaker.play(samples, rate)

    def stop(self) -> None:
        self.loudspeaker.stop()

    def set_gain(self, gain: float) -> None:
        self.loudspeaker.set_gain(gain)

    def late_s(self) -> float:
        return self.now_s - self._heard_s

    def _open(self, voice: Pieces) -> None:
        self._heard_s = 0.0
        with patch("voice.listening.detector.noise_suppressor", WienerSuppressor):
            self.host = Host(self.conversation, self, speaking_from(voice), self)
        self.announcer = self.host.announcer
        self._send("open", True)

    def _hear(self, heard: Samples, played: Samples) -> None:
        self._heard_s += len(heard) / RATE
        self._send("sound", (heard, played))

    def _speak(self) -> None:
        """Nothing new is spoken while the worker is busy."""

    def _send(self, kind: str, value: object) -> None:
        self.host.answer(kind, value)
        self.host.speak()
