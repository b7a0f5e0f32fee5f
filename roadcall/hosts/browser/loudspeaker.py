"""The page's loudspeaker, as the announcer sees it."""

from collections.abc import Callable
from typing import Protocol

from voice.samples import Samples


class Page(Protocol):
    def play(self, samples: Samples, rate: int) -> None:
        """After whatever is playing already."""

    def stop(self) -> None: ...

    def set_gain(self, gain: float) -> None: ...

    def late_s(self) -> float:
        """How long ago the page sent the message in hand, and so how much sound Python has yet to hear."""


class Loudspeaker:
    """It works out what is left to play from `clock`, since asking the page would mean waiting for it."""

    is_heard = True

    def __init__(self, page: Page, clock: Callable[[], float]) -> None:
        self.changes, self.present = 0, True
        self._page, self._clock, self._ends_s = page, clock, 0.0

    @property
    def waiting_s(self) -> float:
        return max(0.0, self._ends_s - self._clock())

    def play(self, samples: Samples, rate: int) -> None:
        self._ends_s = max(self._ends_s, self._clock()) + len(samples) / rate
        self._page.play(samples, rate)

    def stop(self) -> None:
        self._ends_s = 0.0
        self._page.stop()

    def set_present(self, present: bool) -> None:
        """What it had not played is lost, as when a call takes the phone's sound."""
        if self.present and not present:
            self.stop()
            self.changes += 1
        self.present = present
