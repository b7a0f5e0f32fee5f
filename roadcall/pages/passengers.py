"""All that a passenger can do with a phone: join, sit, look, tap and ask for a hint."""

import copy
import secrets
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.reply import Reply
from roadcall.pages.moving import Moving
from roadcall.pages.refused import Refused, Why
from roadcall.pages.seating import Seating
from roadcall.pages.seats import Phone
from roadcall.pages.view import Views
from roadcall.rules.onlooker import Json, Offers, colours


class Passengers:
    """The game must not change during a call, so a host with several threads holds the conversation round each."""

    def __init__(self, conversation: Conversation, folder: Path) -> None:
        self.seating = Seating(conversation, folder)
        self._conversation, self._views = conversation, Views(conversation)
        self._moving = Moving(conversation, self.seating)
        self._salt = secrets.token_hex()
        self._taps: Counter[str] = Counter()  # by each phone's key

    def note(self, reply: Reply) -> None:
        self._views.note(reply)
        self.seating.follow_the_game()

    def join(self, code: str) -> str:
        """The token for a phone that knows the code."""
        if not secrets.compare_digest(code.encode(), self.seating.seats.code.encode()):
            raise Refused(Why.WRONG_CODE, "That's not the code. Ask Roadcall: what's the code?")
        token = self.seating.seats.admit()
        self.seating.save()
        return token

    def phone(self, token: str, in_touch: bool = True) -> Phone:
        """The phone that was given this token. Unless `in_touch` is false, it has just shown that it is there."""
        phone = self.seating.seats.phone(token)
        if phone is None:
            raise Refused(Why.NOT_JOINED, "Enter the code to join.")
        if in_touch:
            self.seating.note_contact(phone)
        return phone

    def sit(self, phone: Phone, player: str | None, calling: bool) -> None:
        """Take a player's seat or the caller's, or with neither, give both up."""
        if player is not None or calling:
            self._moving.take(phone, player)
        else:
            self.seating.seat(phone, None)

    def view(self, phone: Phone) -> Json:
        view, referee, seating = self._view(phone)[0], self._conversation.referee, self.seating
        if referee is None or view["stage"] == "lobby":
            return view

        def place(name: str) -> Json:
            return {"name": name or None, "free": not seating.is_there(seating.holder(name))}

        paint = colours(referee)
        return view | {
            "seats": [place(name) | {"colour": paint.get(name, "grey")} for name in seating.people()],
            "caller": place(seating.caller) | {"mine": seating.is_calling(phone)},
        }

    def tap(self, phone: Phone, tap: str) -> None:
        if not self._views.tap(tap, self._views.voice_of(*self._place(phone)), lambda: self._view(phone)[1]):
            raise Refused(Why.NOT_NOW, "The game has moved on.")
        self._taps[phone.key] += 1

    def adviser(self, phone: Phone) -> Callable[[], str]:
        """What works out a hint. That is slow, so it has its own copy of the game, and play need not wait for it."""
        player, referee = self.seating.seat_of(phone), copy.copy(self._conversation.referee)

        def hint() -> str:
            if not (advice := referee and player and referee.hint(player)):
                raise Refused(Why.NOT_NOW, "There is no hint for you just now.")
            return advice

        return hint

    def _view(self, phone: Phone) -> tuple[Json, Offers]:
        self.seating.follow_the_game()  # so that a hand has its keeper before any card is sent
        salt = f"{self._salt} {phone.key} {self._taps[phone.key]} {self._conversation.game_id}"
        view, offers = self._views.of(*self._place(phone), salt)
        if not self.seating.has_begun:
            offers.taps.clear()
        return view, offers

    def _place(self, phone: Phone) -> tuple[str | None, bool]:
        return self.seating.seat_of(phone), self.seating.is_calling(phone)
