"""Seating phones, and keeping the conversation's secret hands in step with the seats."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from grammars import Intent, Meaning
from grammars.sentences import joined, listed
from roadcall.conversation import Conversation
from roadcall.referee import AnyReferee
from roadcall.screens.refused import Refused
from roadcall.screens.seats import Phone, load_seats, save_seats

ABOUT_A_HAND = ("hand", "options", "hint")


class Seating:
    """Every method is called with the conversation's lock held.

    The deal comes before anyone can join, so a hand is secret from the start. It is read out once its player shows
    that they have no phone, by asking for it or playing from it aloud.
    """

    def __init__(self, conversation: Conversation, folder: Path) -> None:
        self.seats = load_seats(folder)
        self.present: set[str] = set()  # the keys of phones that have been in touch since the start
        self.invitation: Callable[[], str] = lambda: ""
        self._conversation = conversation
        self._folder = folder
        self._hidden: set[str] = set()
        self._first_game = self._saving = True
        self._hide(*(phone.player for phone in self.seats.phones if phone.player))

    def save(self) -> None:
        saved = save_seats(self.seats, self._folder)
        was_saving, self._saving = self._saving, saved
        if was_saving and not saved:
            self._conversation.announce("I can't save the phones' seats. After a restart, join again.")

    def people(self) -> list[str]:
        """The players who could have a phone."""
        referee = self._conversation.referee
        return _people(referee) if referee else []

    def seat_game(self, referee: AnyReferee, game: int) -> str:
        """A game is about to be dealt or taken up. Returns what to say afterwards."""
        seats, first, self._first_game = self.seats, self._first_game, False
        if first and game not in seats.games:
            self._free_absent_seats()
        seats.note_game(game)
        waiting = []
        if referee.has_secret_hands:
            waiting = [name for name in _people(referee) if name not in seats.open_hands and not seats.holder(name)]
            self._hide(*waiting)
        self.save()
        invitation = self.invitation() if first else ""
        if not waiting:
            return invitation
        held = f"{listed(waiting)}, take your seat on a phone. To hear your cards instead, say: open my hand."
        return joined(held, invitation)

    def sit(self, phone: Phone, player: str) -> None:
        if player not in self.people():
            raise Refused(HTTPStatus.NOT_FOUND, "That player is not in this game.")
        if phone.player == player:
            return
        if self.seats.holder(player):
            message = f"That seat is taken. If the other phone has died, say: open {player}'s hand."
            raise Refused(HTTPStatus.CONFLICT, message)
        referee = self._conversation.referee
        if referee and referee.current_lineup.caller == player and not self.seats.caller:
            phone.calling = True
        phone.player = player
        self.seats.open_hands.discard(player)
        self._hide(player)
        self.save()
        # Said aloud, so that nobody can look at another's hand unnoticed.
        self._conversation.announce(f"{player} is on a phone.")

    def call(self, phone: Phone) -> None:
        if self.seats.caller not in (None, phone):
            message = "The caller's page is taken. To free it, say who is calling: Mum is the caller."
            raise Refused(HTTPStatus.CONFLICT, message)
        phone.calling = True
        self.save()

    def leave(self, phone: Phone) -> None:
        """The hand stays secret, so that its player can move to another phone."""
        phone.player, phone.calling = None, False
        self.save()

    def intercept(self, meaning: Meaning) -> str | None:
        """Look at something said aloud before the referee does. A string is the whole reply."""
        referee, seats = self._conversation.referee, self.seats
        if referee and referee.has_secret_hands:
            player = meaning.player or referee.turn or ""
            without_phone = meaning.intent in (Intent.PLAY, Intent.DISCARD) or meaning.about in ABOUT_A_HAND
            if without_phone and not seats.holder(player):
                self._conversation.secret.discard(player)
        elif meaning.intent is Intent.OPEN_HAND:
            return self._free(meaning.player)
        if meaning.intent is Intent.CALLER and seats.caller and seats.caller.player != meaning.player:
            seats.caller.calling = False
            self.save()
        return None

    def free_opened_seats(self) -> None:
        """Free the seat of anyone whose hand has just been opened."""
        if opened := self._hidden - self._conversation.secret:
            self._hidden -= opened
            self.seats.open_hands |= opened
            for phone in self.seats.phones:
                if phone.player in opened:
                    phone.player, phone.calling = None, False
            self.save()

    def _free(self, player: str | None) -> str:
        """Where no hand is secret, a dead phone still holds a seat."""
        referee, caller = self._conversation.referee, self.seats.caller
        seated = [name for name in self.people() if self.seats.holder(name)]
        if player is None and len(seated) > 1:
            return f"Whose phone? Say: open {seated[0]}'s hand."
        player = player or next(iter(seated), None)
        if player in seated:
            self._conversation.secret.discard(player)
        elif caller and referee and player == referee.current_lineup.caller:
            caller.calling = False
            self.save()
        else:
            return "No phone has that seat."
        return f"{player or 'The caller'}'s seat is free."

    def _free_absent_seats(self) -> None:
        """A new game after a restart: phones that were left at home must not hold seats."""
        self.seats.open_hands.clear()
        self.seats.games.clear()
        for phone in self.seats.phones:
            if phone.key not in self.present:
                self._hidden.discard(phone.player or "")
                self._conversation.secret.discard(phone.player or "")
                phone.player, phone.calling = None, False

    def _hide(self, *players: str) -> None:
        self._hidden.update(players)
        self._conversation.secret.update(players)


def _people(referee: AnyReferee) -> list[str]:
    lineup = referee.current_lineup if referee.players else referee.lineup
    return [name for name in referee.players or lineup.players if name not in dict(lineup.bots)]
