"""Where the phones meet the conversation."""

import copy
import hashlib
import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from http import HTTPStatus
from itertools import chain
from pathlib import Path

import msgspec

from grammars.meaning import Intent, Meaning
from grammars.sentences import joined
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.length import what_is_left
from roadcall.conversation.reply import Reply
from roadcall.games import GAMES, title
from roadcall.hosts.http.allowance import Allowance
from roadcall.pages.answers import question_on_page
from roadcall.pages.refused import Refused
from roadcall.pages.seating import Seating
from roadcall.pages.seats import Phone
from roadcall.rules.onlooker import Json, Offers, Onlooker, colours, sitting_out
from roadcall.rules.questions import Question
from roadcall.rules.referee import AnyReferee

LONGEST_HEARD = 200  # characters
# The parts of a view that are Roadcall's own words, and so change with the family's English.
WORDED = frozenset({"name", "label", "reason", "prompt", "note", "does", "about", "condition", "wording", "facts"})


class Hub:
    """Any thread may call. A phone is known only by its token."""

    def __init__(self, conversation: Conversation, folder: Path) -> None:
        self.seating = Seating(conversation, folder)
        self.on_change: Callable[[], None] = lambda: None
        self._conversation = conversation
        self._secret = secrets.token_hex()
        self._taps: Counter[str] = Counter()
        self._heard = self._said = self._trip = ""
        self._trip_at: object = None
        self._own_guesses = Allowance(5, 60, "Too many wrong codes.")
        self._all_guesses = Allowance(20, 600, "Too many wrong codes.")
        self._requests = Allowance(12, 30, "That's too fast.")
        conversation.subscribe(self._replied)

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
            if player is not None or calling:
                self.seating.take(phone, player)
            else:
                self.seating.leave(phone)
        self.on_change()

    def view(self, token: str, asked_now: bool = True) -> tuple[str, bytes]:
        """What this phone shows now, as JSON, after a stamp that changes only when that does.

        A request that has been held open is no sign that the phone is still there.
        """
        with self._conversation.holding():
            view = self._worded(self._view(self._phone(token, asked_now))[0])
        body = msgspec.json.encode(view)
        return hashlib.sha256(body).hexdigest()[:20], body

    def tap(self, token: str, tap: str) -> None:
        with self._conversation.holding():
            phone = self._phone(token)
            offers = self._view(phone)[1]
            offered, moment = offers.taps.get(tap), offers.moments.get(tap)

            def is_stale() -> bool:
                return not (offered and self._view(phone)[1].has(offered[1], moment))

            question = moment if isinstance(moment, Question) else None
            if offered is None or not self._conversation.tap(*offered, self._holder(phone), question, is_stale):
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
        """Whose voice a tap stands for."""
        referee = self._conversation.referee
        return phone.player or (referee.current_lineup.caller if referee and phone.calling else None)

    def _phone(self, token: str, asked_now: bool = True) -> Phone:
        phone = self.seating.seats.phone(token)
        if phone is None:
            raise Refused(HTTPStatus.UNAUTHORIZED, "Enter the code to join.")
        if asked_now:
            self.seating.note_contact(phone)
        return phone

    def _rate_limited(self, token: str) -> Phone:
        """The phone, unless it has been changing seats or asking for hints over and over."""
        phone = self._phone(token)
        self._requests.check(phone.key)
        self._requests.spend(phone.key)
        return phone

    def _view(self, phone: Phone) -> tuple[Json, Offers]:
        conversation, seats = self._conversation, self.seating.seats
        self.seating.follow_the_game()  # before any card is sent
        referee = None if conversation.setting_up else conversation.referee
        salt = f"{self._secret} {phone.key} {self._taps[phone.key]} {conversation.game_id}"
        if referee is None or not referee.players:
            offers = Offers(phone.player or "A phone", salt, allowed=not conversation.paused)
            question = self._question(phone, offers)
            return {"stage": "lobby", "heard": self._heard, "said": self._said, "question": question}, offers
        people = self.seating.people()
        me = phone.player if phone.player in people else None
        caller, seated = referee.current_lineup.caller, bool(me or phone.calling)
        # A tap that went unheard would still name its card in the terminal, so none is offered during a pause.
        offers = Offers(me or caller or "The caller", salt, allowed=not conversation.paused)
        resting = me is not None and me not in referee.players
        onlooker = Onlooker(None if resting else me, phone.calling, offers, conversation.now, conversation.moves)
        paint, undone = colours(referee), conversation.next_undone if phone.calling else ""
        view: Json = {
            "stage": "paused" if conversation.paused else "over" if referee.over else "playing",
            "game": referee.lineup.game,
            "title": joined(title(referee.lineup.game)),
            "heard": self._heard,
            "said": self._said,
            "me": me,
            "seats": [
                {"name": name, "colour": paint.get(name, "grey"), "free": self.seating.is_free(seats.holder(name))}
                for name in people
            ],
            "caller": {"name": caller, "free": self.seating.is_free(seats.caller), "mine": phone.calling},
            "winners": referee.winners,
            "trip": self._trip_summary(),
            "length": "" if referee.over else what_is_left(referee),
            "number": conversation.game_id,
            "undo": offers(f"Undo: {undone}", Meaning(Intent.UNDO, count=1), conversation.moves) if undone else [],
            "question": self._question(phone, offers) if seated else None,
            "next": self._what_next(referee, offers) if seated else [],
        }
        view |= GAMES[referee.lineup.game].page(referee, onlooker)
        if me and resting and not referee.over:
            view["hand"] = sitting_out(me, offers)
        return view, offers

    def _question(self, phone: Phone, offers: Offers) -> Json | None:
        question = self._conversation.question
        if not (question and question.wording) or self._conversation.paused:
            return None
        mine = phone.calling if question.for_caller else question.who in (None, self._holder(phone))
        referee = self._conversation.referee
        return question_on_page(question, referee.names if referee else (), offers) if mine else None

    def _what_next(self, referee: AnyReferee, offers: Offers) -> list[dict[str, str]]:
        moment = self._conversation.moves
        if self._conversation.paused:
            return replace(offers, allowed=True)("Carry on", Meaning(Intent.CARRY_ON), moment, "go")
        if not referee.over:
            return []
        others = [game for game in GAMES if game != referee.lineup.game]
        changes = (offers(f"Change game: {title(game)}", Meaning(Intent.GAME, game=game), moment) for game in others)
        return [*offers("Play again", Meaning(Intent.PLAY_AGAIN), moment, "go"), *chain(*changes)]

    def _worded(self, part: object, key: str = "") -> object:
        if self._conversation.settings.english == "british":
            return part
        if isinstance(part, dict):
            return {name: self._worded(value, name) for name, value in part.items()}
        if isinstance(part, list):
            return [self._worded(each, key) for each in part]
        return self._conversation.worded(part) if isinstance(part, str) and key in WORDED else part

    def _trip_summary(self) -> str:
        """It is read from the journal, so it is kept until play moves on."""
        moment = (self._conversation.game_id, self._conversation.over)
        if moment != self._trip_at:
            self._trip_at, self._trip = moment, self._conversation.trip_summary()
        return self._trip

    def _replied(self, reply: Reply) -> None:
        if reply.reading and reply.reading.text:
            self._heard = reply.reading.text[:LONGEST_HEARD]
        self._said = reply.said or self._said
        with self._conversation.holding():
            self.seating.follow_the_game()
        self.on_change()
