"""Values that the conversation remembers for a while."""

import math
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from roadcall.conversation.clock import Clock

T = TypeVar("T")


class Recent(Generic[T]):
    """Keeps the last few values, each until its time is up or until what it depends on has changed."""

    def __init__(self, clock: Clock, lives_s: float = math.inf, most: int = 1) -> None:
        self._clock, self._lives_s = clock, lives_s
        self._kept: deque[tuple[T, float, Callable[[], bool]]] = deque(maxlen=most)

    def keep(self, value: T, holds: Callable[[], bool] = lambda: True) -> None:
        self._kept.append((value, self._clock.now, holds))

    def forget(self, last: int | None = None) -> None:
        """The last so many, or all."""
        for _ in range(len(self._kept) if last is None else last):
            self._kept.pop()

    @property
    def all(self) -> list[T]:
        """The oldest first."""
        return [value for value, at, holds in self._kept if self._clock.now - at <= self._lives_s and holds()]

    @property
    def latest(self) -> T | None:
        return next(reversed(self.all), None)
