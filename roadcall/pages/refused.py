"""How a phone is turned down."""

from enum import Enum, auto


class Why(Enum):
    NOT_JOINED = auto()
    WRONG_CODE = auto()
    NO_SUCH_PLAYER = auto()
    NOT_NOW = auto()


class Refused(Exception):
    """The message is shown on the phone."""

    def __init__(self, why: Why, message: str) -> None:
        super().__init__(message)
        self.why = why
