"""A phone asks for a seat. One with no secret is free, the caller's takes her word, and a secret hand takes proof."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NoReturn

from grammars.sentences import joined
from grammars.sentences.trip import SAY
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.secrecy import Secrecy
from roadcall.pages.refused import Refused, Why
from roadcall.pages.seating import Seating
from roadcall.pages.seats import ANY_CALLER, Phone
from roadcall.rules.dealer import Dealer
from roadcall.rules.questions import Question, Response, yes_or_no


class Moving:
    def __init__(self, conversation: Conversation, seating: Seating) -> None:
        self._conversation, self._seating = conversation, seating
        self._asked: dict[str, Question] = {}  # of each seat's owner, about the phone that wants it

    def take(self, phone: Phone, player: str | None) -> None:
        """A player's seat, or with None the caller's."""
        seating = self._seating
        if not seating.has_begun:
            raise Refused(Why.NOT_NOW, "Roadcall is starting. Tap again once the game is on.")
        seating.follow_the_game()
        if player is not None and player not in seating.people():
            raise Refused(Why.NO_SUCH_PLAYER, "That player is not in this game.")
        name = seating.caller if player is None else player
        if seating.holder(name) is phone and (name != seating.caller or phone.calling):
            return
        holder = seating.holder(name)
        calls = name == seating.caller or (holder and holder.calling and not seating.is_secret(name))  # in any game
        if calls and name != ANY_CALLER:
            self._ask(phone, name, "seat.ask-caller", partial(self._move, phone, name), f"{name} must say yes.")
        if not seating.is_secret(name) or seating.hand(name).keeper in ("", phone.key):
            self._conversation.interject(partial(self._move, phone, name))
        else:
            self._take_secret(phone, name)

    def _take_secret(self, phone: Phone, owner: str) -> None:
        """The old cards are lost for good, so a new hand takes a second tap, unless no proof could be had."""
        no_proof = self._seating.is_reported_dead(owner) and not self._conversation.knows_voice(owner)
        may_renew, agree = self._may_renew(phone, owner), partial(self._agree, phone, owner)
        if may_renew and (no_proof or self._asking(owner) == phone.key):
            self._conversation.interject(agree)
        else:
            way_on = "Or tap again, to go on with a new hand." if may_renew else ""
            self._ask(phone, owner, "seat.ask", agree, joined(f"{owner} has been asked.", way_on))

    def _may_renew(self, phone: Phone, owner: str) -> bool:
        """A spare gets one new hand a round. The player's first phone gets one more, to take the seat back."""
        referee, seating = self._conversation.referee, self._seating
        had = referee.new_hands(owner) if isinstance(referee, Dealer) else 0
        if seating.hand(owner).first == phone.key:
            return had < 2
        return had < 1 and not seating.is_there(seating.holder(owner))

    def _agree(self, phone: Phone, owner: str, secrecy: Secrecy) -> Response:
        if secrecy.is_proved(owner):
            return self._move(phone, owner, secrecy, proved=True)
        if self._may_renew(phone, owner):
            moved = self._move(phone, owner, secrecy)
            return Response(joined(moved.text, secrecy.new_hand(owner, aloud=False)))
        if self._seating.guards(owner):
            return Response(SAY("seat.answer-on-phone", player=owner), question=self._asked[owner])
        return Response(SAY("seat.had-a-new-hand", player=owner))

    def _move(self, phone: Phone, name: str, secrecy: Secrecy, proved: bool = False) -> Response:
        """It is said aloud, so that nobody changes seats unnoticed."""

        def move() -> None:
            self._asked.pop(name, None)
            self._seating.seat(phone, name, proved)

        secrecy.once_saved(move)
        if name == self._seating.caller:
            return Response(SAY("seat.calling" if name else "seat.anyone-calling", player=name))
        return Response(SAY("seat.moved" if self._seating.holder(name) else "seat.taken", player=name))

    def _asking(self, owner: str) -> object:
        """The key of the phone that this seat's owner is being asked about."""
        question = self._asked.get(owner)
        return question.about if question and question == self._conversation.question else None

    def _ask(
        self, phone: Phone, owner: str, wording: str, agree: Callable[[Secrecy], Response], advice: str
    ) -> NoReturn:
        conversation, game = self._conversation, self._conversation.game_id
        if conversation.paused:
            raise Refused(Why.NOT_NOW, "The game is paused. Say: carry on, and then tap again.")
        if self._asking(owner) not in (None, phone.key):  # a yes could be meant for either
            del self._asked[owner]
            conversation.interject(lambda _: Response(SAY("seat.two-phones", player=owner)))
            raise Refused(Why.NOT_NOW, "Another phone has just asked for that seat. Tap again.")

        def ask(secrecy: Secrecy) -> Response:
            question = replace(
                yes_or_no(joined(SAY(wording, player=owner)), partial(agree, secrecy)),
                who=owner,
                about=phone.key,
                again_once=True,
                # Whoever has the caller's page must not be able to answer for her.
                buttons=() if wording == "seat.ask-caller" else ("Move to the other phone", "Stay on this one"),
                still_open=lambda: self._asked.get(owner) is question and conversation.game_id == game,
            )
            self._asked[owner] = question
            return Response(question=question, remind=True)

        conversation.interject(ask)
        raise Refused(Why.NOT_NOW, advice)
