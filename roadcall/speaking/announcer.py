"""Speaking a `ReplyQueue` in Roadcall's own voice, a clause at a time."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Protocol

from roadcall.conversation.reply import Reply
from roadcall.speaking.reply_queue import ReplyQueue
from roadcall.storage.settings import Settings
from voice.samples import Samples
from voice.speaking.chimes import chime, tick
from voice.speaking.phrasing import Clause
from voice.speaking.pieces import Pieces
from voice.speaking.shaping import SPEECH_RATE

Speak = Callable[[str, Settings], Iterator[Clause]]

NEARLY_DONE_S = 0.1  # the next reply is chosen only when this little sound is left, so that a late ruling goes first
KEPT_WHILE_ABSENT = 8  # the rulings that are spoken when a lost loudspeaker comes back


def speaking_from(pieces: Pieces) -> Speak:
    return lambda text, settings: pieces.speak(text, settings.speed, settings.volume, settings.respellings)


class Outlet(Protocol):
    """A loudspeaker, or a file in its place."""

    changes: int  # rises whenever the device changes, and what it had not played is lost
    is_heard: bool  # whether people hear it as it plays

    @property
    def present(self) -> bool: ...
    @property
    def waiting_s(self) -> float: ...
    def play(self, samples: Samples, rate: int) -> None: ...
    def stop(self) -> None: ...


class Announcer:
    """Takes replies from any thread. One thread calls `step` to speak them. The queue is live if there is a clock."""

    def __init__(
        self, speak: Speak, outlet: Outlet, settings: Callable[[], Settings], clock: Callable[[], float] | None = None
    ) -> None:
        self.queue = ReplyQueue(live=clock is not None, hushable=outlet.is_heard)
        self._speak, self._outlet, self._settings = speak, outlet, settings
        self._clock = clock or (lambda: 0.0)
        self._clauses: Iterator[Clause] | None = None  # what is left of the current reply
        self._changes = outlet.changes
        self._changed = threading.Condition()

    @property
    def busy(self) -> bool:
        with self._changed:
            return self.rendering or bool(self._outlet.waiting_s)

    @property
    def rendering(self) -> bool:
        """Whether the voice has work to do, now or soon."""
        return self.queue.has_waiting or self._clauses is not None

    def add(self, reply: Reply) -> None:
        settings = self._settings()
        with self._changed:
            cue = self.queue.add(reply, settings, self._clock())
            if cue.stop:
                self._outlet.stop()
                self._clauses = None
            if cue.tick:
                self._outlet.play(tick(settings.volume), SPEECH_RATE)
            if not self._outlet.present:
                self.queue.keep_latest(KEPT_WHILE_ABSENT)
            self._changed.notify_all()

    def step(self) -> bool:
        """Send one more clause to the loudspeaker. False if there is nothing to do just now."""
        with self._changed:
            clauses = self._clauses = self._next_clauses()
        if clauses is None:
            return False
        clause = next(clauses, None)  # may take a second, in which the reply can be hushed
        with self._changed:
            if clause is None:
                self._clauses = None
            elif clauses is self._clauses:
                start_s = self._clock() + self._outlet.waiting_s
                self._outlet.play(clause.samples, SPEECH_RATE)
                self.queue.sounding(clause.text, start_s, start_s + len(clause.samples) / SPEECH_RATE - clause.pause_s)
        return True

    def wait_for_work(self) -> None:
        with self._changed:
            self._changed.wait(0.02 if self.busy or self.queue.busy else 0.5)

    def _next_clauses(self) -> Iterator[Clause] | None:
        if self._changes != self._outlet.changes:
            self._changes, self._clauses = self._outlet.changes, None
            self.queue.say_again()
        if self._clauses or not self._outlet.present or self._outlet.waiting_s > NEARLY_DONE_S:
            return self._clauses
        if not (current := self.queue.advance(self._clock())):
            return None
        settings = replace(current.settings, speed=current.settings.speed * self.queue.hurry)
        sound = [Clause("", chime(current.reply.tune, settings.volume), 0.0)] if current.reply.tune else []
        return chain(sound, self._speak(current.reply.said, settings))
