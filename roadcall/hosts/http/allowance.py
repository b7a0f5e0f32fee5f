"""Limits on how often something may be tried."""

import math
from http import HTTPStatus
from time import monotonic

from starlette.exceptions import HTTPException

from grammars.sentences import counted


class Allowance:
    """Each asker may have `most` tries in any `period_s`."""

    def __init__(self, most: int, period_s: float, complaint: str) -> None:
        self._most = most
        self._period_s = period_s
        self._complaint = complaint
        self._tries: list[tuple[str, float]] = []

    def check(self, asker: str = "") -> None:
        now = monotonic()
        self._tries = [(who, at) for who, at in self._tries if now - at < self._period_s]
        theirs = [at for who, at in self._tries if who == asker]
        if len(theirs) >= self._most:
            wait_s = math.ceil(theirs[0] + self._period_s - now)
            message = f"{self._complaint} Try again in {counted(wait_s, 'second')}."
            raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS, message, {"Retry-After": str(wait_s)})

    def spend(self, asker: str = "") -> None:
        self._tries.append((asker, monotonic()))
