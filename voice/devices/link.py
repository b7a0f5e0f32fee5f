"""A device that may go away and come back."""

import json
import threading
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress

import numpy as np
import soxr

from voice.channels import Downmix
from voice.devices.sound_server import Device, device_of
from voice.devices.worker import BLOCK, OPENED, STAMP
from voice.errors import VoiceError
from voice.samples import RATE, Samples
from voice.workers import ENDED, FAILED, Worker

OPEN_LIMIT_S = 15.0
WATCH_S = 0.25
STALLED_WATCHES = 6  # checks in a row with no sound. They are counted, so a jump of the clock is not a stall
RETRY_S = 1.5
EPOCH_BLOCKS = 100
REROUTING_WATCHES = 8  # checks between asking the sound server which device the stream is on
SECOND_TRY_S = 0.3

# Listing the devices opens each in turn, which hides it from any other worker. So workers start one at a time.
_opening_one = threading.Lock()


class Stream:
    """One run of a worker. `receive` gets its sound as mono at `RATE`."""

    def __init__(self, role: str, name: str | None, receive: Callable[["Stream", Samples], None]) -> None:
        self.name, self.rate = "", RATE
        self.blocks = self.delivered = 0
        self.done = 0  # frames that the loudspeaker has finished with
        self.ended = False
        self._receive = receive
        self._frames = 0
        self._epochs: deque[float] = deque(maxlen=EPOCH_BLOCKS)
        self.epoch = 0.0  # the monotonic time of its first sample, as recent blocks tell it, free of their jitter
        self._flowing = threading.Event()
        self._trouble = f"The {role} gives no sound. Check that it is connected and allowed, or choose another."
        self.worker = Worker("voice.devices.worker", role, name or "", receive=self._message)

    def wait_until_flowing(self) -> None:
        if not self._flowing.wait(OPEN_LIMIT_S) or not self.blocks:
            self.worker.close()
            raise VoiceError(self._trouble)

    def _message(self, kind: bytes, body: bytes) -> None:
        if kind == OPENED:
            facts = json.loads(body)
            self.name, self.rate, self._channels = facts["name"], facts["rate"], facts["channels"]
            self._downmix = Downmix(self.rate)
            self._resampler = soxr.ResampleStream(self.rate, RATE, 1, quality="LQ")  # the better ones add delay
        elif kind == BLOCK:
            at, self.done = STAMP.unpack_from(body)
            frames = np.frombuffer(body, np.int16, offset=STAMP.size).reshape(-1, self._channels)
            self._frames += len(frames)
            self._epochs.append(at - self._frames / self.rate)
            self.epoch = min(self._epochs)
            mono = self._downmix(np.divide(frames, 32768, dtype=np.float32))
            self._receive(self, self._resampler.resample_chunk(mono))
            self.blocks += 1
            self._flowing.set()
        elif kind == FAILED:
            self._trouble = body.decode()
        elif kind == ENDED:
            self.ended, self._resampler = True, None  # soxr complains of any that is still alive at exit
            self._flowing.set()


class Link:
    """Keeps a stream open. A stall, as after a laptop's sleep, is mended silently; a real loss is announced."""

    role: str
    stands_in = False  # whether the system's default device serves while a named one is away

    def __init__(self, name: str | None, notify: Callable[[str], None]) -> None:
        self._wanted, self._notify = name, notify
        self._closed = threading.Event()
        self.stream: Stream | None = None
        self._opening: Stream | None = None
        self._first_device: Device | None = None

    @property
    def present(self) -> bool:
        return self.stream is not None

    def works(self) -> bool:
        """Whether the device opens and gives sound. It is closed again."""
        with closing(self), suppress(VoiceError):
            return bool(self.wait_until_ready())
        return False

    def wait_until_ready(self) -> Stream:
        """Open the device."""
        try:
            stream = self._open(self._wanted)
        except VoiceError:
            self._closed.wait(SECOND_TRY_S)
            stream = self._open(self._wanted)
        self._first_device = device_of(stream.worker.pid, self.role)
        self._use(stream)
        threading.Thread(target=self._watch, name=self.role, daemon=True).start()
        return stream

    def close(self) -> None:
        self._closed.set()
        if self._opening:
            self._opening.worker.close()
        self._use(None)

    def _receive(self, stream: Stream, samples: Samples, first: int) -> None:
        """Takes each block of the stream in use, and the index in that stream of its first sample."""
        raise NotImplementedError

    def _deliver(self, stream: Stream, samples: Samples) -> None:
        first, stream.delivered = stream.delivered, stream.delivered + len(samples)
        if stream is self.stream and len(samples):
            self._receive(stream, samples, first)

    def _use(self, stream: Stream | None) -> None:
        old, self.stream = self.stream, stream
        if old:
            old.worker.close()

    def _open(self, name: str | None) -> Stream:
        with _opening_one:
            stream = self._opening = Stream(self.role, name, self._deliver)
            stream.wait_until_flowing()
        return stream

    def _is_rerouted(self, stream: Stream) -> bool:
        now = device_of(stream.worker.pid, self.role) if self._first_device else None
        return now is not None and now != self._first_device and not now.is_real

    def _reopen(self, name: str | None) -> bool:
        if self._closed.is_set():
            return False
        try:
            stream = self._open(name)
        except VoiceError:
            return False
        if name == self._wanted and self._is_rerouted(stream):
            stream.worker.close()
            return False
        self._use(stream)
        if self._closed.is_set():
            self.close()
        return True

    def _watch(self) -> None:
        blocks = stalls = watches = 0
        while not self._closed.wait(WATCH_S) and (stream := self.stream):
            blocks, stalls = stream.blocks, stalls + 1 if stream.blocks == blocks else 0
            watches += 1
            rerouted = watches % REROUTING_WATCHES == 0 and self._is_rerouted(stream)
            if stream.ended or rerouted or stalls >= STALLED_WATCHES:
                stalls = 0
                self._use(None)
                if not self._reopen(self._wanted) and not self._closed.is_set():
                    self._await_return()

    def _await_return(self) -> None:
        if self.stands_in and self._wanted:
            self._reopen(None)
        self._notify(f"The {self.role} has gone. The game is safe, and I will carry on when it is back.")
        while not self._closed.wait(RETRY_S):
            if self._reopen(self._wanted):
                self._notify(f"The {self.role} is back.")
                return
            if self.stream and self.stream.ended:
                self._use(None)
