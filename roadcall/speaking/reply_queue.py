"""Which reply is spoken next, when speech is cut short, and what was said when.

This is a state machine with no thread, clock or sound of its own. A host gives it the time, and does as it says.
"""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from roadcall.conversation.reply import Reply
from roadcall.rules.questions import Urgency
from roadcall.storage.settings import Settings

STALE_S = 3.0  # a read-back that has waited this long is about something that has gone past
HURRY = 1.15  # speech is this much faster while rulings are waiting
LONGEST_HOLD_S = 2.5  # how long a reply waits for someone to finish talking
REMEMBERED = 200  # pieces of speech


@dataclass(frozen=True, slots=True)
class Waiting:
    reply: Reply
    settings: Settings  # as they were when it was made, so that "slower" changes only later replies
    since_s: float


class Spoken(NamedTuple):
    """A reply or one clause of it, and when it was sounding."""

    text: str
    start_s: float
    end_s: float
    reply: Reply


class Cue(NamedTuple):
    """What the loudspeaker must do at once."""

    stop: bool
    tick: bool


class ReplyQueue:
    """A `live` queue keeps up with the car: rulings go first, and replies that have been overtaken are dropped.
    Any other speaks every reply, in order. One that is not `hushable`, as for a file, ignores "quiet".
    """

    def __init__(self, live: bool = True, hushable: bool = True) -> None:
        self.current: Waiting | None = None  # the reply that is being spoken
        self.holding = False  # someone is talking, and would be cut off by a reply
        self.spoken: tuple[Spoken, ...] = ()  # replaced and never changed, so that another thread may read it
        self._rulings: deque[Waiting] = deque()
        self._read_backs: deque[Waiting] = deque(maxlen=2)
        self._live, self._hushable = live, hushable

    @property
    def has_waiting(self) -> bool:
        return bool(self._rulings or self._read_backs)

    @property
    def busy(self) -> bool:
        return self.has_waiting or self.current is not None

    @property
    def hurry(self) -> float:
        return HURRY if self._live and self._rulings else 1

    def add(self, reply: Reply, settings: Settings, now_s: float) -> Cue:
        if stop := reply.hush and self._hushable:
            self._rulings.clear()
            self._read_backs.clear()
        if reply.said and self._live and reply.urgency is Urgency.READ_BACK:
            self._read_backs.append(Waiting(reply, settings, now_s))
        elif reply.said:
            if self._live:  # it overtakes everything but a ruling
                self._rulings = deque(each for each in self._rulings if each.reply.urgency is Urgency.RULING)
                stop = stop or bool(self.current and self.current.reply.urgency is not Urgency.RULING)
            self._rulings.append(Waiting(reply, settings, now_s))
        if stop:
            self.fell_silent(now_s)
        return Cue(stop, tick=reply.tick and not self.busy)

    def advance(self, now_s: float) -> Waiting | None:
        """Leave the current reply, and take the next that should be spoken now, if there is one."""
        while self._read_backs and now_s - self._read_backs[0].since_s > STALE_S:
            self._read_backs.popleft()
        queue = self._rulings or self._read_backs
        is_held = bool(queue) and self.holding and now_s - queue[0].since_s < LONGEST_HOLD_S
        self.current = queue.popleft() if queue and not is_held else None
        return self.current

    def sounding(self, text: str, start_s: float, end_s: float) -> None:
        """Note when these words of the current reply will be heard."""
        assert self.current
        self.spoken = (*self.spoken[1 - REMEMBERED :], Spoken(text, start_s, end_s, self.current.reply))

    def fell_silent(self, now_s: float) -> None:
        """The loudspeaker has stopped, so whatever it was still to play was never said."""
        self.current = None
        begun = (each for each in self.spoken if each.start_s <= now_s)
        self.spoken = tuple(each._replace(end_s=min(each.end_s, now_s)) for each in begun)

    def say_again(self) -> None:
        """The current reply was lost with the loudspeaker. It goes back to the front, unless it is a read-back."""
        if self.current and self.current.reply.urgency is not Urgency.READ_BACK:
            self._rulings.appendleft(self.current)
        self.current = None

    def keep_latest(self, rulings: int) -> None:
        while len(self._rulings) > rulings:
            self._rulings.popleft()
