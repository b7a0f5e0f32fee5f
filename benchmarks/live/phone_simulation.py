"""The phone's Python in the simulated cabin. This stands for the page, and no browser runs."""

import json
from functools import partial

from benchmarks.live.simulation import Simulation
from roadcall.hosts.browser.host import Host
from roadcall.listening import models
from voice.listening.recognizer import Hint, Transcript
from voice.samples import Samples
from voice.speaking.shaping import SPEECH_RATE
from voice.speaking.voice import Voice

DECODING_S = 0.4


class PhoneSimulation(Simulation):
    """Its messages wait in line with the sound, as the worker's do."""

    marks_turns = True

    @property
    def busy(self) -> bool:
        return self._speaking or bool(self._unheard)

    def type(self, line: str) -> None:
        self._send("typed", line)

    def transcribe(self, samples: Samples, hint: Hint) -> list[Transcript]:
        self._pass(DECODING_S)
        return self._recognizer.transcribe(samples, hint)

    def _open(self, voice: Voice) -> None:
        self._voice, self._speaking = voice, False
        self._recognizer = models.load(self.conversation.settings)
        self._host = Host(self, self.conversation)
        self._send("open")

    def _hear(self, heard: Samples, played: Samples) -> None:
        self._send("sound", heard.tobytes())

    def _speak(self) -> None:
        if self._speaking and not self.loudspeaker.waiting_s:
            self._speaking = False
            self._unheard.append(partial(self._send, "spoken"))

    def _send(self, kind: str, value: object = None) -> None:
        answer = json.loads(self._host.answer(kind, value))
        if answer.get("hush"):
            self.loudspeaker.stop()
            self._speaking = False
        if "lines" in answer:
            self._unheard.append(partial(self._send, "shown"))
        if speech := answer.get("speak"):
            self._speaking = True
            for clause in self._voice.speak(speech["text"], speech["rate"], speech["volume"]):
                self.loudspeaker.play(clause.samples, SPEECH_RATE)
