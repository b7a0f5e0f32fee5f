"""The microphone, as an unbroken stream that is its own clock."""

import threading
from collections import deque
from collections.abc import Callable

import numpy as np

from voice.devices.link import Link, Stream
from voice.devices.loudspeaker import Loudspeaker
from voice.samples import RATE, Samples

BACKLOG_BLOCKS = 1500  # 30 s: past that the oldest sound is dropped
READ_BLOCKS = 5  # the most handed over at once
ABSENT_S = 0.1  # while the device is away, silence comes in blocks of this length
SLIP_S = 0.02  # the two devices' clocks may drift this far before they are lined up again


class Microphone(Link):
    """Time is counted in samples, so no change to the computer's clock can move it."""

    role = "microphone"

    def __init__(
        self,
        name: str | None = None,
        notify: Callable[[str], None] = lambda notice: None,
        loudspeaker: Loudspeaker | None = None,
    ) -> None:
        self._loudspeaker = loudspeaker
        # Each block, and where it falls in the loudspeaker's stream.
        self._blocks: deque[tuple[Samples, int | None]] = deque(maxlen=BACKLOG_BLOCKS)
        self._arrived = threading.Condition()
        self._read = 0
        self._offset_s = 0.0
        super().__init__(name, notify)

    @property
    def now_s(self) -> float:
        """The time of the newest sound, read or not."""
        with self._arrived:
            return (self._read + sum(len(heard) for heard, _ in self._blocks)) / RATE

    def start(self) -> None:
        """Forget the sound that came before anyone was listening."""
        with self._arrived:
            self._blocks.clear()

    def read(self) -> tuple[Samples, Samples]:
        """The next sound, and what was being sent to the loudspeaker at the same moment."""
        with self._arrived:
            while not self._arrived.wait_for(lambda: self._blocks, ABSENT_S):
                if not self.present:
                    self._blocks.append((np.zeros(int(ABSENT_S * RATE), np.float32), None))
            blocks = [self._blocks.popleft() for _ in range(min(len(self._blocks), READ_BLOCKS))]
            self._read += sum(len(heard) for heard, _ in blocks)
        played = [
            self._loudspeaker.played(at, len(heard)) if self._loudspeaker and at is not None else np.zeros_like(heard)
            for heard, at in blocks
        ]
        return np.concatenate([heard for heard, _ in blocks]), np.concatenate(played)

    def _receive(self, stream: Stream, samples: Samples, first: int) -> None:
        at = None
        if self._loudspeaker and (output := self._loudspeaker.stream):
            # An echo canceller needs a steady delay, so the offset moves only when it must.
            if abs(stream.epoch - output.epoch - self._offset_s) > SLIP_S:
                self._offset_s = stream.epoch - output.epoch
            at = first + round(self._offset_s * RATE)
        with self._arrived:
            self._blocks.append((samples, at))
            self._arrived.notify()
