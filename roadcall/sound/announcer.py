"""Which reply is spoken next, and which are no longer worth speaking."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from roadcall.questions import Urgency
from roadcall.reply import Reply
from roadcall.settings import Settings
from roadcall.sound.own_voice import Spoken
from roadcall.sound.voices import piper_in_use
from voice.samples import Samples
from voice.speaking import SPEECH_RATE, Clause, Voice
from voice.speaking.shaping import tick

STALE_S = 3.0  # a read-back that has waited this long is about a car that has gone
NEARLY_DONE_S = 0.1  # the next reply is chosen this late, so that the choice is fresh
HURRY = 1.15  # the speed while rulings are queueing
LONGEST_HOLD_S = 2.5  # how long a reply waits for someone to finish talking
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


@dataclass(frozen=True, slots=True)
class _Waiting:
    reply: Reply
    settings: Settings  # as they were then, so that "slower" does not reach back up the queue
    since_s: float


class Announcer:
    """Takes replies from any thread. One thread calls `step` to speak them.

    With no clock there is no hurry: every reply is spoken, in the order that it came.
    """

    def __init__(
        self, voice: Voice, outlet: Outlet, settings: Callable[[], Settings], clock: Callable[[], float] | None = None
    ) -> None:
        self.holding = False  # someone is talking, and would be cut off by a reply
        self._voice, self._outlet, self._settings = voice, outlet, settings
        self._live, self._clock = clock is not None, clock or (lambda: 0.0)
        self._rulings: deque[_Waiting] = deque()
        self._read_backs: deque[_Waiting] = deque(maxlen=2)
        self._current: _Waiting | None = None
        self._clauses: Iterator[Clause] | None = None
        self._changes, self._english = outlet.changes, settings().english
        self._spoken: deque[Spoken] = deque(maxlen=MEMORY)
        self._changed = threading.Condition()

    @property
    def busy(self) -> bool:
        with self._changed:
            return bool(self._rulings or self._read_backs or self._clauses or self._outlet.waiting_s)

    @property
    def rendering(self) -> bool:
        """Whether the voice has work to do, now or soon."""
        return bool(self._rulings or self._read_backs or self._clauses)

    def spoken(self) -> list[Spoken]:
        with self._changed:
            return list(self._spoken)

    def add(self, reply: Reply) -> None:
        waiting = _Waiting(reply, self._settings(), self._clock())
        with self._changed:
            if reply.hush and self._outlet.is_heard:
                self._rulings.clear()
                self._read_backs.clear()
                self._cut_short()
            if reply.tick and not reply.said and not self.busy:
                self._outlet.play(tick(waiting.settings.volume), SPEECH_RATE)
            if not reply.said:
                return
            if reply.urgency is Urgency.READ_BACK and self._live:
                self._read_backs.append(waiting)
            else:
                if self._live:
                    self._rulings = deque(each for each in self._rulings if each.reply.urgency is Urgency.RULING)
                    if self._current and self._current.reply.urgency is not Urgency.RULING:
                        self._cut_short()
                self._rulings.append(waiting)
            while not self._outlet.present and len(self._rulings) > KEPT_WHILE_ABSENT:
                self._rulings.popleft()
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
            if clause is None or self._current is None:
                self._clauses = None
                return True
            start_s = self._clock() + self._outlet.waiting_s
            self._outlet.play(clause.samples, SPEECH_RATE)
            end_s = start_s + len(clause.samples) / SPEECH_RATE - clause.pause_s
            self._spoken.append(Spoken(clause.text, start_s, end_s, self._current.reply))
        return True

    def wait_for_work(self) -> None:
        with self._changed:
            self._changed.wait(0.02 if self.busy or self._current else 0.5)

    def _next_clauses(self) -> Iterator[Clause] | None:
        if self._changes != self._outlet.changes:  # what the old device had not played is said again
            self._changes = self._outlet.changes
            if self._current and self._current.reply.urgency is not Urgency.READ_BACK:
                self._rulings.appendleft(self._current)
            self._current = self._clauses = None
        if self._clauses or not self._outlet.present or self._outlet.waiting_s > NEARLY_DONE_S:
            return self._clauses
        self._current, now_s = None, self._clock()
        while self._read_backs and now_s - self._read_backs[0].since_s > STALE_S:
            self._read_backs.popleft()
        queue = self._rulings or self._read_backs
        if not queue or (self.holding and now_s - queue[0].since_s < LONGEST_HOLD_S):
            return None
        self._current = queue.popleft()
        settings = self._current.settings
        speed = settings.speed * (HURRY if self._live and self._rulings else 1)
        if settings.english != self._english:
            self._english = settings.english
            self._voice.change_piper(piper_in_use(settings))
        return self._voice.speak(self._current.reply.said, speed, settings.volume)

    def _cut_short(self) -> None:
        self._outlet.stop()
        self._current = self._clauses = None
        now_s = self._clock()
        kept = [each._replace(end_s=min(each.end_s, now_s)) for each in self._spoken if each.start_s <= now_s]
        self._spoken = deque(kept, maxlen=MEMORY)
