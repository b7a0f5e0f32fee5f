"""Which phone sits where, which hand each may be shown, and which phones are still there."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from time import monotonic

from grammars.sentences import joined, listed
from grammars.sentences.trip import SAY
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.secrecy import Phones
from roadcall.pages.seats import ALOUD, ANY_CALLER, NOBODY, Hand, Phone, load_seats, save_seats
from roadcall.rules.referee import AnyReferee

SILENT_S = 20.0  # an open page asks for its view at least twice in this time


class Seating(Phones):
    """The deal comes before anyone can join, so every hand is secret from the start, until its owner opens it."""

    served = True

    def __init__(self, conversation: Conversation, folder: Path) -> None:
        self.seats = load_seats(folder)
        self.invitation: Callable[[], str] = lambda: ""
        self.invites_aloud = False  # whether the invitation is spoken as the first game starts
        self.has_begun = False  # pages are served while the models load, before any game is open
        self._conversation = conversation
        self._folder = folder
        self._started = monotonic()
        self._contact: dict[str, float] = {}  # when each phone was last in touch, by its key
        self._reported_dead: dict[str, float] = {}  # each phone's key, and when that was said
        self._called_by: tuple[int | None, str] = None, ANY_CALLER  # a game, and its caller when last looked at
        self._saving = True

    def directions(self) -> str:
        return self.invitation()

    def note_contact(self, phone: Phone) -> None:
        self._contact[phone.key] = monotonic()
        # A spare has proved nothing, so getting in touch cannot at once overrule what the family has said of it.
        hand = self.hand(phone.player or "")
        is_a_spare = hand.keeper == phone.key != hand.first
        if not (is_a_spare and monotonic() - self._reported_dead.get(phone.key, -SILENT_S) < SILENT_S):
            self._reported_dead.pop(phone.key, None)

    def is_there(self, phone: Phone | None) -> bool:
        if phone is None or phone.key in self._reported_dead:
            return False
        return monotonic() - self._contact.get(phone.key, self._started) <= SILENT_S

    def guards(self, player: str) -> bool:
        return self.is_there(self.holder(player)) and self.hand(player).first != ALOUD

    def is_borrowed(self, player: str) -> bool:
        return bool((phone := self.holder(player)) and self.hand(player).keeper not in ("", phone.key))

    def report_dead(self, player: str) -> None:
        self._reported_dead[self.hand(player).keeper] = monotonic()

    def is_reported_dead(self, player: str) -> bool:
        return self.hand(player).keeper in self._reported_dead.keys() - {""}

    def people(self) -> list[str]:
        """The players who could have a phone, and those who kept theirs while they sit this game out."""
        referee = self._conversation.referee
        return [*people_in(referee), *filter(self.seats.holder, referee.resting)] if referee else []

    @property
    def caller(self) -> str:
        referee = self._conversation.referee
        return (referee and referee.current_lineup.caller) or ANY_CALLER

    def hand(self, player: str) -> Hand:
        return self.seats.hands.get(self._conversation.game_id or 0, {}).get(player, Hand())

    def is_secret(self, player: str | None) -> bool:
        """Whether this seat has a secret just now."""
        referee = self._conversation.referee
        return bool(referee and player in referee.secret_hands and not referee.over)

    def seat_of(self, phone: Phone) -> str | None:
        """The player whom it stands for. A seat that was taken while it was free gives no right to a secret."""
        if phone.player not in self.people():
            return None
        return None if self.is_secret(phone.player) and self.hand(phone.player).keeper != phone.key else phone.player

    def is_calling(self, phone: Phone) -> bool:
        return phone.calling and phone.player == self.caller

    def holder(self, name: str) -> Phone | None:
        phone = self.seats.holder(name)
        return phone if phone and (self.seat_of(phone) or self.is_calling(phone)) else None

    def seat_game(self, referee: AnyReferee, game: int) -> tuple[list[str], str]:
        seats, first, self.has_begun = self.seats, not self.has_begun, True
        if first and game not in seats.games:
            self._free_absent_seats()
        if not referee.players:  # a new game can have the number of one that was deleted
            seats.hands.pop(game, None)
            seats.carry_over(game)
        elif game not in seats.hands:  # nothing tells who has seen these
            seats.hands[game] = {name: Hand(NOBODY) for name in referee.secret_hands}
        seats.note_game(game)
        self.save()
        hidden = [name for name in people_in(referee) if referee.has_secret_hands and name not in seats.open_hands]
        waiting = listed(name for name in hidden if not seats.holder(name))
        invitation = self.invitation() if first and self.invites_aloud else ""
        return hidden, joined(SAY("seat.take-yours", players=waiting) if waiting else "", invitation)

    def seat(self, phone: Phone, name: str | None, proved: bool = False) -> None:
        """Put the phone in this seat, in place of any other, or with None in no seat. It gets the hand too."""
        game, referee = self._conversation.game_id, self._conversation.referee
        if name is not None and (other := self.seats.holder(name)):
            other.player, other.calling = None, False
        phone.player, phone.calling = name, name == self.caller
        if name and game is not None and referee and name in people_in(referee):
            self.seats.open_hands.discard(name)
            if referee.has_secret_hands and not referee.over:  # an undo may bring a finished game's hands back
                self.seats.give(game, name, phone, proved)
                self._conversation.hide_hands([name])
        self.save()

    def follow_the_game(self) -> None:
        """Note which hands are open and who keeps each, and move the caller's page with the caller."""
        referee, game, seats = self._conversation.referee, self._conversation.game_id, self.seats
        if not (self.has_begun and referee and referee.players) or game is None:
            return
        before, people = deepcopy(seats), people_in(referee)
        for name in people if referee.has_secret_hands and not referee.over else ():
            hand, phone = seats.hand(game, name), seats.holder(name)
            if name not in referee.secret:
                hand.keeper, hand.first = phone.key if phone else "", hand.first or (phone.key if phone else ALOUD)
            elif phone and not hand.keeper:
                seats.give(game, name, phone)
        if referee.has_secret_hands:
            seats.open_hands = (seats.open_hands | {*people}) - referee.secret
        for phone in seats.phones:
            if phone.calling and phone.player is None:  # version 1 did not store the caller's name
                phone.player = self.caller
            if self._called_by[0] == game and self._called_by[1] != self.caller:  # the last caller has agreed to that
                phone.calling = phone.player == self.caller
        self._called_by = game, self.caller
        if seats != before:
            self.save()

    def save(self) -> None:
        try:
            save_seats(self.seats, self._folder)
            self._saving = True
        except OSError:
            if self._saving:
                self._saving = False
                self._conversation.announce(SAY("seat.not-saved"))

    def _free_absent_seats(self) -> None:
        """Phones that were left at home must not hold seats."""
        self.seats.open_hands.clear()
        self.seats.games.clear()
        for phone in self.seats.phones:
            if phone.key not in self._contact:
                phone.player, phone.calling = None, False


def people_in(referee: AnyReferee) -> list[str]:
    """The players but for the computer's, before the deal as well as after it."""
    lineup = referee.current_lineup if referee.players else referee.lineup
    return [name for name in referee.players or lineup.players if name not in dict(lineup.bots)]
