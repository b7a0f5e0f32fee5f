"""Which phone sits where, and which phones are still there."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from time import monotonic

from grammars.sentences import joined, listed
from roadcall.conversation import Conversation
from roadcall.conversation.secrecy import Phones
from roadcall.referee import AnyReferee
from roadcall.screens.refused import Refused
from roadcall.screens.seats import Phone, load_seats, save_seats

SILENT_S = 20.0  # an open page asks for its view at least twice in this time


class Seating(Phones):
    """Every method is called with the conversation's lock held.

    The deal comes before anyone can join, so every hand is secret from the start, until its owner opens it.
    """

    served = True

    def __init__(self, conversation: Conversation, folder: Path) -> None:
        self.seats = load_seats(folder)
        self.invitation: Callable[[], str] = lambda: ""
        self._conversation = conversation
        self._folder = folder
        self._started = monotonic()
        self._contact: dict[str, float] = {}  # when each phone was last in touch, by its key
        self._reported_dead: set[str] = set()
        self._seen: dict[str, set[str]] = {}  # the seats that each phone has held
        self._caller: str | None = None
        self._first_game = self._saving = True

    def note_contact(self, phone: Phone) -> None:
        self._contact[phone.key] = monotonic()
        self._reported_dead.discard(phone.key)

    def is_free(self, holder: Phone | None) -> bool:
        """A seat is, if its phone is silent or is said to have died."""
        if holder is None or holder.key in self._reported_dead:
            return True
        return monotonic() - self._contact.get(holder.key, self._started) > SILENT_S

    def is_in_touch(self, player: str) -> bool:
        return not self.is_free(self.seats.holder(player))

    def report_dead(self, player: str) -> bool:
        phone = self.seats.holder(player) or (self.seats.caller if player == self._caller else None)
        if phone:
            self._reported_dead.add(phone.key)
        return phone is not None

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
        self._caller = (referee.current_lineup if referee.players else referee.lineup).caller
        hidden = [name for name in _people(referee) if name not in seats.open_hands] if referee.has_secret_hands else []
        referee.secret.update(hidden)
        self.save()
        invitation = self.invitation() if first else ""
        if not (waiting := [name for name in hidden if not seats.holder(name)]):
            return invitation
        held = f"{listed(waiting)}, take your seat on a phone. To hear your cards instead, say: open my hand."
        return joined(held, invitation)

    def sit(self, phone: Phone, player: str) -> None:
        if player not in self.people():
            raise Refused(HTTPStatus.NOT_FOUND, "That player is not in this game.")
        if phone.player == player:
            return
        holder, seen = self.seats.holder(player), self._seen.setdefault(phone.key, {*filter(None, [phone.player])})
        if not self.is_free(holder):
            raise Refused(
                HTTPStatus.CONFLICT, f"That seat is taken. If its phone has died, say: {player}'s phone has died."
            )
        if holder and seen - {player}:  # a locked phone is silent too, and its hand is not for a rival to look at
            raise Refused(HTTPStatus.CONFLICT, f"This phone has had another seat. {player} needs a spare one.")
        if holder:
            holder.player, holder.calling = None, False
        phone.player, phone.calling = player, player == self._caller and self.seats.caller in (None, phone)
        seen.add(player)
        self.seats.open_hands.discard(player)
        self._conversation.hide_hand(player)
        self.save()
        # Said aloud, so that nobody can look at another's hand unnoticed.
        self._conversation.announce(f"{player} is on {'another' if holder else 'a'} phone.")

    def call(self, phone: Phone) -> None:
        holder = self.seats.caller
        if holder is phone:
            return
        if not self.is_free(holder):
            message = "The caller's page is taken. If its phone has died, say so aloud: Mum's phone has died."
            raise Refused(HTTPStatus.CONFLICT, message)
        if holder:
            holder.calling = False
        left = phone.player if phone.player != self._caller else None
        phone.player, phone.calling = None if left else phone.player, True
        self.save()
        whose = f"{left}'s phone" if left else "A phone"
        self._conversation.announce(f"{whose} has the caller's page.")

    def leave(self, phone: Phone) -> None:
        """The hand stays secret, so that its player can move to another phone."""
        phone.player, phone.calling = None, False
        self.save()

    def follow_the_game(self) -> None:
        """Note the hands that have been opened, and free the caller's page for a new caller."""
        referee, seats = self._conversation.referee, self.seats
        if referee is None or not referee.players:
            return
        before = (seats.caller, seats.open_hands)
        if referee.has_secret_hands:
            seats.open_hands = (seats.open_hands | {*_people(referee)}) - referee.secret
        caller, holder = referee.current_lineup.caller, seats.caller
        if caller != self._caller and holder and holder.player != caller:
            holder.calling = False
        self._caller = caller
        if (seats.caller, seats.open_hands) != before:
            self.save()

    def _free_absent_seats(self) -> None:
        """A new game after a restart: phones that were left at home must not hold seats."""
        self.seats.open_hands.clear()
        self.seats.games.clear()
        for phone in self.seats.phones:
            if phone.key not in self._contact:
                phone.player, phone.calling = None, False


def _people(referee: AnyReferee) -> list[str]:
    lineup = referee.current_lineup if referee.players else referee.lineup
    return [name for name in referee.players or lineup.players if name not in dict(lineup.bots)]
