"""Where the phones meet the conversation."""

import copy
import hashlib
import secrets
from collections import Counter
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import msgspec

from grammars import Intent, Meaning, Reading
from grammars.sentences import joined
from roadcall.conversation import Conversation
from roadcall.games import title
from roadcall.onlooker import Json, Offers, Onlooker, colours
from roadcall.reply import Reply
from roadcall.screens.allowance import Allowance
from roadcall.screens.refused import Refused
from roadcall.screens.seating import Seating
from roadcall.screens.seats import Phone

LONGEST_HEARD = 200  # characters


class Hub:
    """Any thread may call. A phone is known only by its token."""

    def __init__(self, conversation: Conversation, folder: Path) -> None:
        self.seating = Seating(conversation, folder)
        self.on_change: Callable[[], None] = lambda: None
        self.directions: Callable[[], str] = lambda: ""
        self._conversation = conversation
        self._secret = secrets.token_hex()
        self._taps: Counter[str] = Counter()
        self._heard = self._said = self._trip = ""
        self._trip_at: object = None
        self._own_guesses = Allowance(5, 60, "Too many wrong codes.")
        self._all_guesses = Allowance(20, 600, "Too many wrong codes.")
        self._requests = Allowance(12, 30, "That's too fast.")

    def attach(self) -> None:
        self._conversation.intercept = self._intercept
        self._conversation.on_seating(self.seating.seat_game)
        self._conversation.subscribe(self._replied)

    def join(self, code: str, address: str) -> str:
        """The token for a phone that knows the code."""
        with self._conversation.holding():
            self._own_guesses.check(address)
            self._all_guesses.check()
            if not secrets.compare_digest(code.encode(), self.seating.seats.code.encode()):
                self._own_guesses.spend(address)
                self._all_guesses.spend()
                raise Refused(HTTPStatus.FORBIDDEN, "That's not the code. Ask Roadcall: what's the code?")
            token = self.seating.seats.admit()
            self.seating.save()
            return token

    def sit(self, token: str, player: str | None, calling: bool) -> None:
        """Take a player's seat or the caller's, or with neither, give both up."""
        with self._conversation.holding():
            phone = self._rate_limited(token)
            if player is not None:
                self.seating.sit(phone, player)
            elif calling:
                self.seating.call(phone)
            else:
                self.seating.leave(phone)
        self.on_change()

    def view(self, token: str) -> tuple[str, bytes]:
        """What this phone shows now, as JSON, after a stamp that changes only when that does."""
        with self._conversation.holding():
            view = self._view(self._phone(token))[0]
        body = msgspec.json.encode(view)
        return hashlib.sha256(body).hexdigest()[:20], body

    def tap(self, token: str, tap: str) -> None:
        with self._conversation.holding():
            phone = self._phone(token)
            reading = self._view(phone)[1].readings.get(tap)
            if reading is None or not self._conversation.tap(reading, self._holder(phone)):
                raise Refused(HTTPStatus.CONFLICT, "The game has moved on.")
            self._taps[phone.key] += 1

    def hint(self, token: str) -> str:
        with self._conversation.holding():
            player, referee = self._rate_limited(token).player, copy.copy(self._conversation.referee)
        # Outside the lock, since thinking would hold up a spoken reply.
        if not (hint := referee and player and referee.hint(player)):
            raise Refused(HTTPStatus.CONFLICT, "There is no hint for you just now.")
        return hint

    def _holder(self, phone: Phone) -> str | None:
        """Whose voice a tap stands for. The caller's page speaks for the caller, whoever holds it."""
        referee = self._conversation.referee
        return (referee and phone.calling and referee.current_lineup.caller) or phone.player

    def _phone(self, token: str) -> Phone:
        self.seating.free_opened_seats()
        phone = self.seating.seats.phone(token)
        if phone is None:
            raise Refused(HTTPStatus.UNAUTHORIZED, "Enter the code to join.")
        self.seating.present.add(phone.key)
        return phone

    def _rate_limited(self, token: str) -> Phone:
        """The phone, unless it has been changing seats or asking for hints over and over."""
        phone = self._phone(token)
        self._requests.check(phone.key)
        self._requests.spend(phone.key)
        return phone

    def _view(self, phone: Phone) -> tuple[Json, Offers]:
        conversation, seats = self._conversation, self.seating.seats
        referee = None if conversation.setting_up else conversation.referee
        if referee is None or not referee.players:
            return {"stage": "lobby", "heard": self._heard, "said": self._said}, Offers("", "")
        people = self.seating.people()
        me = phone.player if phone.player in people else None
        caller = referee.current_lineup.caller
        salt = f"{self._secret} {phone.key} {self._taps[phone.key]} {conversation.game_id}"
        # A tap that went unheard would still name its card in the terminal, so none is offered during a pause.
        offers = Offers(me or caller or "The caller", salt, allowed=not conversation.paused)
        onlooker = Onlooker(me, phone.calling, offers, conversation.now, conversation.moves)
        paint = colours(referee)
        view = {
            "stage": "paused" if conversation.paused else "over" if referee.over else "playing",
            "game": referee.lineup.game,
            "title": joined(title(referee.lineup.game)),
            "heard": self._heard,
            "said": self._said,
            "me": me,
            "seats": [{"name": name, "colour": paint[name], "free": not seats.holder(name)} for name in people],
            "caller": {"name": caller, "free": not seats.caller, "mine": phone.calling},
            "winners": referee.winners,
            "trip": self._trip_summary(),
            "undo": offers("Undo", Meaning(Intent.UNDO), conversation.moves) if phone.calling else [],
        }
        return view | referee.declaration.page(referee, onlooker), offers

    def _trip_summary(self) -> str:
        """It is read from the journal, so it is kept until play moves on."""
        moment = (self._conversation.game_id, self._conversation.over)
        if moment != self._trip_at:
            self._trip_at, self._trip = moment, self._conversation.trip_summary()
        return self._trip

    def _intercept(self, reading: Reading) -> str | None:
        return self.directions() if reading.meaning.about == "screens" else self.seating.intercept(reading.meaning)

    def _replied(self, reply: Reply) -> None:
        if reply.reading and reply.reading.text:
            self._heard = reply.reading.text[:LONGEST_HEARD]
        self._said = reply.said or self._said
        with self._conversation.holding():
            self.seating.free_opened_seats()
        self.on_change()
