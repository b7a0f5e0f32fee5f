"""Where the phones meet the conversation."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import msgspec

from grammars import Intent, Meaning, Reading
from grammars.sentences import joined
from grammars.sentences.trip import title
from roadcall.conversation import Conversation
from roadcall.referees.mille import MilleReferee
from roadcall.referees.spotting import SpottingReferee, could_claim
from roadcall.reply import Reply
from roadcall.screens import views
from roadcall.screens.allowance import Allowance
from roadcall.screens.refused import Refused
from roadcall.screens.seats import Phone
from roadcall.screens.taps import Echoes, Offers
from roadcall.screens.usher import Usher
from roadcall.screens.views import Json, Onlooker

LONGEST_HEARD = 200  # characters


class Hub:
    """Any thread may call. A phone is known only by its token."""

    def __init__(self, conversation: Conversation, folder: Path) -> None:
        self.usher = Usher(conversation, folder)
        self.on_change: Callable[[], None] = lambda: None
        self.directions: Callable[[], str] = lambda: ""
        self._conversation = conversation
        self._echoes = Echoes()
        self._secret = secrets.token_hex()
        self._taps: Counter[str] = Counter()
        self._tap: Reading | None = None
        self._heard = self._said = self._trip = ""
        self._trip_at: object = None
        self._state: object = None
        self._moves = 0
        self._own_guesses = Allowance(5, 60, "Too many wrong codes.")
        self._all_guesses = Allowance(20, 600, "Too many wrong codes.")
        self._fidgets = Allowance(12, 30, "That's too fast.")

    def attach(self) -> None:
        self._conversation.intercept = self._intercept
        self._conversation.on_seating(self.usher.take_table)
        self._conversation.subscribe(self._replied)

    def join(self, code: str, address: str) -> str:
        """The token for a phone that knows the code."""
        with self._conversation.lock:
            self._own_guesses.check(address)
            self._all_guesses.check()
            if not secrets.compare_digest(code.encode(), self.usher.seats.code.encode()):
                self._own_guesses.spend(address)
                self._all_guesses.spend()
                raise Refused(HTTPStatus.FORBIDDEN, "That's not the code. Ask Roadcall: what's the code?")
            token = self.usher.seats.admit()
            self.usher.save()
            return token

    def sit(self, token: str, player: str | None, calling: bool) -> None:
        """Take a player's seat or the caller's, or with neither, give both up."""
        with self._conversation.lock:
            phone = self._fidgeting(token)
            if player is not None:
                self.usher.sit(phone, player)
            elif calling:
                self.usher.call(phone)
            else:
                self.usher.leave(phone)
        self.on_change()

    def view(self, token: str) -> tuple[str, bytes]:
        """What this phone shows now, as JSON, after a stamp that changes only when that does."""
        with self._conversation.lock:
            view = self._view(self._phone(token))[0]
        body = msgspec.json.encode(view)
        return hashlib.sha256(body).hexdigest()[:20], body

    def tap(self, token: str, tap: str) -> None:
        with self._conversation.lock:
            phone = self._phone(token)
            reading = self._view(phone)[1].readings.get(tap)
            if reading is None or self._echoes.tap_repeats_speech(reading.meaning):
                raise Refused(HTTPStatus.CONFLICT, "The game has moved on.")
            self._taps[phone.key] += 1
            self._tap = reading
            self._conversation.hear(reading)

    def hint(self, token: str) -> str:
        with self._conversation.lock:
            player, referee = self._fidgeting(token).player, self._conversation.referee
            if not isinstance(referee, MilleReferee) or player is None or player not in referee.state.hands:
                raise Refused(HTTPStatus.CONFLICT, "Hints are for a player of Mille Bornes.")
            adviser = MilleReferee(referee.lineup)
            adviser.state = referee.state
        return adviser.hint(player)  # outside the lock, since thinking would hold up a spoken reply

    def _phone(self, token: str) -> Phone:
        phone = self.usher.seats.phone(token)
        if phone is None:
            raise Refused(HTTPStatus.UNAUTHORIZED, "Enter the code to join.")
        self.usher.present.add(phone.key)
        return phone

    def _fidgeting(self, token: str) -> Phone:
        """For what a bored child could do over and over, at the whole car's expense."""
        phone = self._phone(token)
        self._fidgets.check(phone.key)
        self._fidgets.spend(phone.key)
        return phone

    def _view(self, phone: Phone) -> tuple[Json, Offers]:
        conversation, seats = self._conversation, self.usher.seats
        referee = None if conversation.setting_up else conversation.referee
        if referee is None or not referee.players:
            return {"stage": "lobby", "heard": self._heard, "said": self._said}, Offers("", "")
        people = self.usher.people()
        me = phone.player if phone.player in people else None
        caller = referee.current_lineup.caller
        salt = f"{self._secret} {phone.key} {self._taps[phone.key]} {conversation.game_id}"
        # A tap that went unheard would still name its card in the terminal, so none is offered during a pause.
        offers = Offers(me or caller or "The caller", salt, allowed=not conversation.paused)
        onlooker = Onlooker(me, phone.calling, offers, conversation.now, self._moves)
        colours = views.colours(referee)
        view = {
            "stage": "paused" if conversation.paused else "over" if referee.over else "playing",
            "game": referee.game,
            "title": joined(title(referee.game)),
            "heard": self._heard,
            "said": self._said,
            "me": me,
            "seats": [{"name": name, "colour": colours[name], "free": not seats.holder(name)} for name in people],
            "caller": {"name": caller, "free": not seats.caller, "mine": phone.calling},
            "winners": referee.winners,
            "trip": self._trip_summary(),
            "undo": offers("Undo", Meaning(Intent.UNDO), self._moves) if phone.calling else [],
        }
        return view | views.of_game(referee, onlooker), offers

    def _trip_summary(self) -> str:
        """It is read from the journal, so it is kept until play moves on."""
        moment = (self._conversation.game_id, self._conversation.referee and self._conversation.referee.over)
        if moment != self._trip_at:
            self._trip_at, self._trip = moment, self._conversation.trip_summary()
        return self._trip

    def _intercept(self, reading: Reading) -> str | None:
        if reading is self._tap:
            return None
        meaning = reading.meaning
        if meaning.about == "screens":
            return self.directions()
        if (
            len(reading.meanings) == 1
            and self._echoes.speech_repeats_tap(meaning)
            and not self._is_another_claim(meaning)
        ):
            return ""
        return self.usher.before(meaning)

    def _is_another_claim(self, meaning: Meaning) -> bool:
        """Whether "mine!", just after one player's tap, could be from another who also has the card."""
        referee = self._conversation.referee
        if meaning.intent is not Intent.CLAIM or meaning.player or not isinstance(referee, SpottingReferee):
            return False
        tapper = self._tap.meaning.player if self._tap else None
        return bool(could_claim(referee.state, meaning, self._conversation.now) - {tapper})

    def _replied(self, reply: Reply) -> None:
        referee = self._conversation.referee
        if referee and referee.state is not self._state:
            self._state, self._moves = referee.state, self._moves + 1
        if reply.reading and reply.reading.text:
            self._heard = reply.reading.text[:LONGEST_HEARD]
        self._said = reply.said or self._said
        self.usher.after()
        self.on_change()
