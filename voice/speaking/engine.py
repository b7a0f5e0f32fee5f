"""A speech engine in a process of its own, with a time limit on everything asked of it."""

import sys
import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue

import numpy as np

from voice.errors import VoiceError
from voice.samples import Samples
from voice.speaking.models import PiperModel
from voice.workers import ENDED, FAILED, Worker

START_LIMIT_S = 40.0
# The time limit for a clause: a base, and so much a letter. Piper's allows for a busy Raspberry Pi.
LIMITS_S = {"piper": (8.0, 0.4), "system": (4.0, 0.05)}
PATIENCE_S, PATIENCE = 3.0, 8  # once its speed is known, the limit is 3 s plus 8 times the expected time
CURES = {
    "piper": "Run `roadcall setup` to repair it, or use `--voice system`.",
    "system": "Install espeak-ng (`sudo apt install espeak-ng`), or use `--voice piper`."
    if sys.platform == "linux"
    else "Check the system's speech settings, or use `--voice piper`.",
}
READY, NOW, IDLE, INTERRUPT = b"r", b"n", b"i", b"x"


class Engine:
    """One run of a worker, which starts loading at once. After an error it is spent: make another."""

    def __init__(self, name: str, piper: PiperModel) -> None:
        if name == "piper" and not piper.is_present():
            raise VoiceError("The Piper voice is not on this computer. Run `roadcall setup` with a network.")
        self.name = name
        self._answers: dict[bytes, SimpleQueue[bytes | None]] = {kind: SimpleQueue() for kind in (NOW, IDLE)}
        self._started = threading.Event()
        self._trouble = ""
        self._slowest_letter_s = 0.0
        model = [str(piper.halved()), str(piper.length)] if name == "piper" else []
        self._worker = Worker("voice.speaking.worker", *model, receive=self._receive)

    def wait_until_ready(self) -> None:
        if not self._started.wait(START_LIMIT_S) or self._trouble:
            raise self._failure("did not start")

    def render(self, clause: str) -> Samples:
        self.wait_until_ready()
        self._worker.send(NOW, clause.encode())
        base_s, letter_s = LIMITS_S[self.name]
        if self._slowest_letter_s:
            base_s, letter_s = PATIENCE_S, min(letter_s, PATIENCE * self._slowest_letter_s)
        began = time.monotonic()
        try:
            answer = self._answers[NOW].get(timeout=base_s + letter_s * len(clause))
        except Empty:
            raise self._failure("stopped answering") from None
        if answer is None:
            raise self._failure("crashed")
        self._slowest_letter_s = max(self._slowest_letter_s, (time.monotonic() - began) / len(clause))
        return np.frombuffer(answer, np.float32)

    def render_idly(self, clause: str, still_wanted: Callable[[], bool]) -> Samples | None:
        """None if `render` or anything else needed the processor first."""
        if not self._started.is_set() or self._trouble:
            return None
        self._worker.send(IDLE, clause.encode())
        while True:
            try:
                answer = self._answers[IDLE].get(timeout=0.05)
            except Empty:
                if not still_wanted():
                    self._worker.send(INTERRUPT)
            else:
                return np.frombuffer(answer, np.float32) if answer else None

    def close(self) -> None:
        self._worker.close()

    def _receive(self, kind: bytes, body: bytes) -> None:
        if kind in self._answers:
            self._answers[kind].put(body)
        elif kind in (FAILED, ENDED):
            self._trouble = self._trouble or body.decode().strip()[:200] or "its process ended"
            for answers in self._answers.values():
                answers.put(None)
        self._started.set()

    def _failure(self, what: str) -> VoiceError:
        detail = f" ({self._trouble})" if self._trouble else ""
        self.close()
        return VoiceError(f"The {self.name.replace('piper', 'Piper')} voice {what}{detail}. {CURES[self.name]}")
