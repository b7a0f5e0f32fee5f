"""Which reply is spoken next, and which are no longer worth speaking."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from roadcall.conversation.reply import Reply
from roadcall.rules.questions import Urgency
from roadcall.storage.settings import Settings

STALE_S = 3.0  # a read-back that has waited this long is about a car that has gone
HURRY = 1.15  # the speed while rulings are queueing
LONGEST_HOLD_S = 2.5  # how long a reply waits for someone to finish talking


@dataclass(frozen=True, slots=True)
class Waiting:
    reply: Reply
    settings: Settings  # as they were then, so that "slower" does not reach back up the queue
    since_s: float


class Spoken(NamedTuple):
    """A clause, and when it went to the loudspeaker."""

    text: str
    start_s: float
    end_s: float
    reply: Reply


class ReplyQueue:
    """Unless it is `live`, there is no hurry: every reply is spoken, in the order that it came."""

    def __init__(self, live: bool = True) -> None:
        self.current: Waiting | None = None
        self.rulings: deque[Waiting] = deque()
        self._read_backs: deque[Waiting] = deque(maxlen=2)
        self._live = live

    def __bool__(self) -> bool:
        return bool(self.rulings or self._read_backs)

    @property
    def hurry(self) -> float:
        return HURRY if self._live and self.rulings else 1

    def clear(self) -> None:
        self.rulings.clear()
        self._read_backs.clear()

    def add(self, waiting: Waiting) -> bool:
        """Returns whether the reply that is being spoken should be cut short for it."""
        if waiting.reply.urgency is Urgency.READ_BACK and self._live:
            self._read_backs.append(waiting)
            return False
        if self._live:
            self.rulings = deque(each for each in self.rulings if each.reply.urgency is Urgency.RULING)
        self.rulings.append(waiting)
        return bool(self._live and self.current and self.current.reply.urgency is not Urgency.RULING)

    def advance(self, now_s: float, holding: bool) -> Waiting | None:
        """`holding` is whether someone is talking, who would be cut off."""
        while self._read_backs and now_s - self._read_backs[0].since_s > STALE_S:
            self._read_backs.popleft()
        queue = self.rulings or self._read_backs
        is_held = bool(queue) and holding and now_s - queue[0].since_s < LONGEST_HOLD_S
        self.current = queue.popleft() if queue and not is_held else None
        return self.current
