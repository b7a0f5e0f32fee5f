"""Child processes for native libraries that may hang or crash, and the messages that pass to and from them.

Only the standard library is imported here, so that a worker stays small.
"""

import contextlib
import logging
import os
import signal
import struct
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import IO

HEADER = struct.Struct("<cI")  # a letter for the kind of message, and the length of what follows
ENDED = b"."  # the last message from any worker, however it ended
FAILED = b"!"  # carries the reason as text
LAST_LINES = 12  # of a worker's standard error, which are logged if it dies

log = logging.getLogger(__name__)


class Worker:
    """Runs `python -m module`, and hands each of its messages to `receive` on a thread of its own."""

    def __init__(self, module: str, *arguments: str, receive: Callable[[bytes, bytes], None]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,  # ALSA and the speech engines chatter there, so it is never shown
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        )
        self.pid = self._process.pid
        self._module, self._closed = module, False
        self._sending = threading.Lock()
        self._complaints: deque[bytes] = deque(maxlen=LAST_LINES)
        self._collector = threading.Thread(target=self._complaints.extend, args=(self._process.stderr,), daemon=True)
        self._collector.start()
        self._reader = threading.Thread(target=self._read, args=(receive,), name=module, daemon=True)
        self._reader.start()

    def send(self, kind: bytes, body: bytes = b"") -> None:
        """A message to a dead worker is dropped: `ENDED` tells of the death."""
        assert self._process.stdin
        with self._sending, contextlib.suppress(OSError, ValueError):
            _write(self._process.stdin, kind, body)

    def close(self) -> None:
        assert self._process.stdin
        self._closed = True
        self._process.kill()
        with self._sending, contextlib.suppress(OSError):
            self._process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):  # a process stuck in a driver outlives a kill
            self._process.wait(2)
            self._reader.join(1)

    def _read(self, receive: Callable[[bytes, bytes], None]) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            try:
                for kind, body in _messages(pipe):
                    if kind == FAILED:
                        self._closed = True
                        log.error("%s failed: %s", self._module, body.decode())
                    receive(kind, body)
                if not self._closed:
                    receive(FAILED, self._cause_of_death().encode())
            finally:
                receive(ENDED, b"")

    def _cause_of_death(self) -> str:
        status = self._process.wait()
        self._collector.join(1)
        lines = b"".join(self._complaints).decode(errors="replace").splitlines()
        log.error("%s ended with status %s:\n%s", self._module, status, "\n".join(lines))
        cause = lines[-1] if lines and status > 0 else f"signal {-status}"
        return f"A part of Roadcall ({self._module}) stopped: {cause}. If it keeps happening, install Roadcall again."


class Parent:
    """The worker's end of the pipes. The worker exits as soon as its parent has gone, even if it is stuck."""

    def __init__(self, receive: Callable[[bytes, bytes], None]) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # libraries print, and would corrupt the messages
        self._sending = threading.Lock()
        self._reader = threading.Thread(target=self._read, args=(receive,), daemon=True)
        if sys.platform != "win32":
            self._reader.start()

    def libraries_loaded(self) -> None:
        """On Windows, loading a library can hang while a thread waits on the input, so the reading starts here."""
        if sys.platform == "win32":
            self._reader.start()

    def send(self, kind: bytes, body: bytes = b"") -> None:
        with self._sending:
            _write(self._pipe, kind, body)

    @staticmethod
    def _read(receive: Callable[[bytes, bytes], None]) -> None:
        try:
            for kind, body in _messages(os.fdopen(os.dup(0), "rb")):
                receive(kind, body)
        finally:
            os._exit(0)


def _write(pipe: IO[bytes], kind: bytes, body: bytes) -> None:
    pipe.write(HEADER.pack(kind, len(body)) + body)
    pipe.flush()


def _messages(pipe: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    while len(header := pipe.read(HEADER.size)) == HEADER.size:
        kind, length = HEADER.unpack(header)
        if len(body := pipe.read(length)) < length:
            return
        yield kind, body
