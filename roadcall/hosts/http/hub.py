"""Lets the server's threads reach the passengers' seats, one at a time and not too often."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import msgspec

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.reply import Reply
from roadcall.hosts.http.allowance import Allowance
from roadcall.pages.passengers import Passengers
from roadcall.pages.refused import Refused
from roadcall.pages.seats import Phone


class Hub:
    """Any thread may call. A phone is known only by its token."""

    def __init__(self, conversation: Conversation, folder: Path) -> None:
        self._holding, self._passengers = conversation.holding, Passengers(conversation, folder)
        self.seating = self._passengers.seating
        self.on_change: Callable[[], None] = lambda: None
        self._own_guesses = Allowance(5, 60, "Too many wrong codes.")
        self._all_guesses = Allowance(20, 600, "Too many wrong codes.")
        self._requests = Allowance(12, 30, "That's too fast.")
        conversation.subscribe(self._replied)

    def join(self, code: str, address: str) -> str:
        with self._holding():
            self._own_guesses.check(address)
            self._all_guesses.check()
            try:
                return self._passengers.join(code)
            except Refused:
                self._own_guesses.spend(address)
                self._all_guesses.spend()
                raise

    def sit(self, token: str, player: str | None, calling: bool) -> None:
        with self._holding():
            self._passengers.sit(self._rate_limited(token), player, calling)
        self.on_change()

    def view(self, token: str, asked_now: bool = True) -> tuple[str, bytes]:
        """A stamp that changes only when this phone's view does, and the view as JSON.

        A request that has been held open is no sign that the phone is still there.
        """
        with self._holding():
            view = self._passengers.view(self._passengers.phone(token, in_touch=asked_now))
        body = msgspec.json.encode(view)
        return hashlib.sha256(body).hexdigest()[:20], body

    def tap(self, token: str, tap: str) -> None:
        with self._holding():
            self._passengers.tap(self._passengers.phone(token), tap)

    def hint(self, token: str) -> str:
        with self._holding():
            advise = self._passengers.adviser(self._rate_limited(token))
        return advise()

    def _rate_limited(self, token: str) -> Phone:
        """The phone, unless it has been changing seats or asking for hints over and over."""
        phone = self._passengers.phone(token)
        self._requests.check(phone.key)
        self._requests.spend(phone.key)
        return phone

    def _replied(self, reply: Reply) -> None:
        with self._holding():
            self._passengers.note(reply)
        self.on_change()
