"""Sending replies to the loudspeaker, a clause at a time."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import Protocol

from roadcall.conversation.reply import Reply
from roadcall.rules.questions import Urgency
from roadcall.speaking.piper import piper_in_use
from roadcall.speaking.reply_queue import ReplyQueue, Spoken, Waiting
from roadcall.storage.settings import Settings
from voice.samples import Samples
from voice.speaking.shaping import SPEECH_RATE, tick
from voice.speaking.voice import Clause, Voice

NEARLY_DONE_S = 0.1  # the next reply is chosen this late, so that the choice is fresh
KEPT_WHILE_ABSENT = 8  # the rulings that are spoken when a lost loudspeaker comes back
MEMORY = 200  # clauses


class Outlet(Protocol):
    """A loudspeaker, or something that stands for one."""

    changes: int
    is_heard: bool  # as it plays, unlike a file

    @property
    def present(self) -> bool: ...
    @property
    def waiting_s(self) -> float: ...
    def play(self, samples: Samples, rate: int) -> None: ...
    def stop(self) -> None: ...
    def set_gain(self, gain: float) -> None: ...


class Announcer:
    """Takes replies from any thread. One thread calls `step` to speak them.

    With no clock there is no hurry: every reply is spoken, in the order that it came.
    """

    def __init__(
        self, voice: Voice, outlet: Outlet, settings: Callable[[], Settings], clock: Callable[[], float] | None = None
    ) -> None:
        self.holding = False  # someone is talking, and would be cut off by a reply
        self._voice, self._outlet, self._settings = voice, outlet, settings
        self._clock = clock or (lambda: 0.0)
        self._queue = ReplyQueue(live=clock is not None)
        self._clauses: Iterator[Clause] | None = None
        self._changes, self._english = outlet.changes, settings().english
        self._spoken: deque[Spoken] = deque(maxlen=MEMORY)
        self._changed = threading.Condition()

    @property
    def busy(self) -> bool:
        with self._changed:
            return bool(self._queue or self._clauses or self._outlet.waiting_s)

    @property
    def rendering(self) -> bool:
        """Whether the voice has work to do, now or soon."""
        return bool(self._queue or self._clauses)

    def spoken(self) -> list[Spoken]:
        with self._changed:
            return list(self._spoken)

    def add(self, reply: Reply) -> None:
        waiting = Waiting(reply, self._settings(), self._clock())
        with self._changed:
            if reply.hush and self._outlet.is_heard:
                self._queue.clear()
                self._cut_short()
            if reply.tick and not reply.said and not self.busy:
                self._outlet.play(tick(waiting.settings.volume), SPEECH_RATE)
            if not reply.said:
                return
            if self._queue.add(waiting):
                self._cut_short()
            while not self._outlet.present and len(self._queue.rulings) > KEPT_WHILE_ABSENT:
                self._queue.rulings.popleft()
            self._changed.notify_all()

    def step(self) -> bool:
        """Send one more clause to the loudspeaker. False if there is nothing to do just now."""
        with self._changed:
            clauses = self._clauses = self._next_clauses()
        if clauses is None:
            return False
        clause = next(clauses, None)  # may take a second, in which a reply can be hushed
        with self._changed:
            if clauses is not self._clauses:
                return True
            if clause is None or self._queue.current is None:
                self._clauses = None
                return True
            start_s = self._clock() + self._outlet.waiting_s
            self._outlet.play(clause.samples, SPEECH_RATE)
            end_s = start_s + len(clause.samples) / SPEECH_RATE - clause.pause_s
            self._spoken.append(Spoken(clause.text, start_s, end_s, self._queue.current.reply))
        return True

    def wait_for_work(self) -> None:
        with self._changed:
            self._changed.wait(0.02 if self.busy or self._queue.current else 0.5)

    def _next_clauses(self) -> Iterator[Clause] | None:
        if self._changes != self._outlet.changes:  # what the old device had not played is said again
            self._changes = self._outlet.changes
            if self._queue.current and self._queue.current.reply.urgency is not Urgency.READ_BACK:
                self._queue.rulings.appendleft(self._queue.current)
            self._queue.current = self._clauses = None
        if self._clauses or not self._outlet.present or self._outlet.waiting_s > NEARLY_DONE_S:
            return self._clauses
        if not (current := self._queue.advance(self._clock(), self.holding)):
            return None
        settings = current.settings
        if settings.english != self._english:
            self._english = settings.english
            self._voice.change_piper(piper_in_use(settings))
        return self._voice.speak(current.reply.said, settings.speed * self._queue.hurry, settings.volume)

    def _cut_short(self) -> None:
        self._outlet.stop()
        self._queue.current = self._clauses = None
        now_s = self._clock()
        kept = [each._replace(end_s=min(each.end_s, now_s)) for each in self._spoken if each.start_s <= now_s]
        self._spoken = deque(kept, maxlen=MEMORY)
