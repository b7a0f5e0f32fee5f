"""How every engine says no."""

from enum import StrEnum


class Refusal(Exception):
    """A move that the rules do not allow. `facts` hold what a sentence needs to give the reason and the way out."""

    def __init__(self, reason: StrEnum, **facts: object) -> None:
        super().__init__(reason.value)
        self.reason = reason
        self.facts = facts
