"""The loudspeaker, and a short memory of what it really played."""

import threading
from collections.abc import Callable

import numpy as np
import soxr

from voice.devices.link import Link, Stream
from voice.devices.worker import GAIN, PLAY, STOP
from voice.samples import RATE, Samples

MEMORY = 32 * RATE  # as long as the microphone's backlog
REPORT_WAIT_S = 0.1  # the device takes sound in bursts, so its reports can trail the microphone


class Loudspeaker(Link):
    """Call `wait_until_ready` to open it."""

    role = "loudspeaker"
    stands_in = is_heard = True

    def __init__(self, name: str | None = None, notify: Callable[[str], None] = lambda notice: None) -> None:
        self.changes = 0  # rises whenever the device changes, and what was waiting is lost
        self._sent = 0
        self._gain = 1.0
        self._played = np.zeros(MEMORY, np.float32)
        self._played_to = 0
        self._lock = threading.Condition()
        super().__init__(name, notify)

    @property
    def waiting_s(self) -> float:
        stream = self.stream
        return max(0, self._sent - stream.done) / stream.rate if stream else 0.0

    def play(self, samples: Samples, rate: int) -> None:
        """Queue this after whatever is already waiting."""
        if stream := self.stream:
            sound = (soxr.resample(samples, rate, stream.rate).clip(-1, 1) * 32767).astype(np.int16)
            with self._lock:
                if stream is not self.stream:
                    return
                self._sent += len(sound)
            stream.worker.send(PLAY, sound.tobytes())

    def stop(self) -> None:
        if stream := self.stream:
            stream.worker.send(STOP)

    def set_gain(self, gain: float) -> None:
        if gain != self._gain and (stream := self.stream):
            self._gain = gain
            stream.worker.send(GAIN, str(gain).encode())

    def played(self, first: int, length: int) -> Samples:
        """What went to the device, at `RATE`, counting from its stream's first sample. Silence where unknown."""
        index = np.arange(first, first + length)
        with self._lock:
            self._lock.wait_for(lambda: self._played_to >= first + length or not self.waiting_s, REPORT_WAIT_S)
            known = (index >= max(0, self._played_to - MEMORY)) & (index < self._played_to)
            return np.where(known, self._played[index % MEMORY], np.float32(0))

    def _receive(self, stream: Stream, samples: Samples, first: int) -> None:
        with self._lock:
            self._played[np.arange(first, first + len(samples)) % MEMORY] = samples
            self._played_to = first + len(samples)
            self._lock.notify()

    def _use(self, stream: Stream | None) -> None:
        with self._lock:
            old, self.stream = self.stream, stream
            self.changes += 1
            self._sent, self._played_to, self._gain = 0, 0, 1.0
            self._played[:] = 0
        if old:
            old.worker.close()
