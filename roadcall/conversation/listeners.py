"""Handing replies to the loudspeaker, the terminal and the pages, none of which can hold up another."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from queue import SimpleQueue

from roadcall.conversation.reply import Reply

PATIENCE_S = 0.5  # after this a listener is left to catch up by itself

log = logging.getLogger(__name__)


class _Listener:
    """Called on a thread of its own, with every reply in order."""

    def __init__(self, call: Callable[[Reply], None]) -> None:
        self.behind = False
        self.done = threading.Event()  # with all that it has been sent so far
        self.done.set()
        self._queue: SimpleQueue[tuple[Reply, threading.Event] | None] = SimpleQueue()
        self.thread = threading.Thread(target=self._run, args=(call,), name="listener", daemon=True)
        self.thread.start()

    def send(self, reply: Reply) -> None:
        self.behind &= not self.done.is_set()
        self.done = threading.Event()
        self._queue.put((reply, self.done))

    def stop(self) -> None:
        self._queue.put(None)

    def _run(self, call: Callable[[Reply], None]) -> None:
        for reply, done in iter(self._queue.get, None):
            try:
                call(reply)
            except Exception:
                log.exception("A listener failed")
            done.set()


class Listeners:
    def __init__(self) -> None:
        self._listeners: list[_Listener] = []
        self._unsent: deque[Reply] = deque()
        self._sending = threading.Lock()

    def add(self, call: Callable[[Reply], None]) -> None:
        self._listeners.append(_Listener(call))

    def queue(self, replies: Iterable[Reply]) -> None:
        """Fix their order, under the conversation's lock. `publish` sends them once that is released."""
        self._unsent.extend(replies)

    def publish(self) -> None:
        """Returns once every listener that is keeping up has had every reply."""
        with self._sending:
            while self._unsent:
                reply = self._unsent.popleft()
                for listener in self._listeners:
                    listener.send(reply)
        until = time.monotonic() + PATIENCE_S
        for listener in self._listeners:
            if not listener.behind and listener.thread is not threading.current_thread():
                listener.behind = not listener.done.wait(max(0.0, until - time.monotonic()))

    def flush(self) -> None:
        for listener in self._listeners:
            listener.done.wait()

    def close(self) -> None:
        listeners, self._listeners = self._listeners, []
        for listener in listeners:
            listener.stop()
