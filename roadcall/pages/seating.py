"""Which phone sits where, and which phones are still there."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from time import monotonic

from grammars.sentences import joined, listed
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.secrecy import Loan, Phones
from roadcall.pages.refused import Refused, Why
from roadcall.pages.seats import Phone, load_seats, save_seats
from roadcall.rules.referee import AnyReferee

SILENT_S = 20.0  # an open page asks for its view at least twice in this time
ASKING_S = 120.0  # how long a seat's owner has to let in a phone that was refused the seat


class Seating(Phones):
    """The deal comes before anyone can join, so every hand is secret from the start, until its owner opens it."""

    served = True

    def __init__(self, conversation: Conversation, folder: Path) -> None:
        self.seats = load_seats(folder)
        self.invitation: Callable[[], str] = lambda: ""
        self.invites_aloud = False  # whether the invitation is spoken as the first game starts
        self._conversation = conversation
        self._folder = folder
        self._started = monotonic()
        self._contact: dict[str, float] = {}  # when each phone was last in touch, by its key
        self._reported_dead: set[str] = set()
        self._asking: dict[str, tuple[Phone, int | None, float]] = {}  # each seat's last refusal: phone, game, time
        self._caller: str | None = None
        self._first_game = self._saving = True

    def directions(self) -> str:
        return self.invitation()

    def note_contact(self, phone: Phone) -> None:
        self._contact[phone.key] = monotonic()
        self._reported_dead.discard(phone.key)

    def is_free(self, holder: Phone | None) -> bool:
        """Whether another may take this phone's seat, because it is silent or is said to have died."""
        if holder is None or holder.key in self._reported_dead:
            return True
        return monotonic() - self._contact.get(holder.key, self._started) > SILENT_S

    def is_in_touch(self, player: str) -> bool:
        return not self.is_free(self.seats.holder(player))

    def report_dead(self, player: str) -> bool:
        if phone := self._holder(player):
            self._reported_dead.add(phone.key)
        return phone is not None

    def loan_to(self, owner: str) -> Loan | None:
        phone, game, at = self._asking.pop(owner, (None, None, 0.0))
        if not phone or game is None or game != self._conversation.game_id or monotonic() - at > ASKING_S:
            return None

        def agree() -> str:
            still_free = game == self._conversation.game_id and self.is_free(self._holder(owner))
            return self._seat(phone, owner if owner in self.people() else None) if still_free else ""

        return Loan(phone.shown[game], agree)

    def save(self) -> None:
        try:
            save_seats(self.seats, self._folder)
            self._saving = True
        except OSError:
            if self._saving:
                self._saving = False
                self._conversation.announce("I can't save the phones' seats. After a restart, join again.")

    def people(self) -> list[str]:
        """The players who could have a phone, and those who kept theirs while they sit this game out."""
        referee = self._conversation.referee
        return [*people_in(referee), *filter(self.seats.holder, referee.resting)] if referee else []

    def seated(self, referee: AnyReferee, game: int) -> list[str]:
        opened = () if self._starts_afresh(game) else self.seats.open_hands
        return [name for name in people_in(referee) if name not in opened] if referee.has_secret_hands else []

    def seat_game(self, referee: AnyReferee, game: int) -> str:
        """A game is about to be dealt or taken up. Returns what to say afterwards."""
        if self._starts_afresh(game):
            self._free_absent_seats()
        seats, first, self._first_game = self.seats, self._first_game, False
        seats.note_game(game)
        if not referee.players:  # a new game can have the number of one that was deleted
            for phone in seats.phones:
                phone.shown.pop(game, None)
        self._caller = (referee.current_lineup if referee.players else referee.lineup).caller
        self.save()
        invitation = self.invitation() if first and self.invites_aloud else ""
        if not (waiting := [name for name in self.seated(referee, game) if not seats.holder(name)]):
            return invitation
        held = f"{listed(waiting)}, take your seat on a phone. To hear your cards instead, say: open my hand."
        return joined(held, invitation)

    def take(self, phone: Phone, player: str | None) -> None:
        """Take a player's seat, or with None the caller's.

        A phone that has had one player's cards in this game may take another seat only if that seat's owner agrees.
        It is not enough that the owner's phone is silent, since a locked phone is silent too.
        """
        self.follow_the_game()
        people, game = self.people(), self._conversation.game_id
        if player is not None and player not in people:
            raise Refused(Why.NO_SUCH_PLAYER, "That player is not in this game.")
        owner = player or self._caller
        player = owner if owner in people else None  # a caller who plays has one seat
        holder = self.seats.holder(player) if player else self.seats.caller
        if holder is phone:
            return
        if not self.is_free(holder):
            advice = f" If its phone has died, say: {owner}'s phone has died." if owner else ""
            raise Refused(Why.NOT_NOW, f"That seat is taken.{advice}")
        if game is not None and (had := phone.shown.get(game)) not in (None, player):
            if owner:
                self._asking[owner] = phone, game, monotonic()
            advice = f"To use it anyway, say: {owner} is changing phones." if owner else "Use a spare one."
            raise Refused(Why.NOT_NOW, f"This phone has had {had}'s cards. {advice}")
        # Said aloud, so that nobody can look at another's hand unnoticed.
        self._conversation.announce(self._seat(phone, player))

    def leave(self, phone: Phone) -> None:
        """The hand stays secret, so that its player can move to another phone."""
        phone.player, phone.calling = None, False
        self.save()

    def follow_the_game(self) -> None:
        """Note the hands that have been opened or shown, and keep the caller's page with the caller."""
        referee, game, seats = self._conversation.referee, self._conversation.game_id, self.seats
        if referee is None or game is None or not referee.players:
            return
        before, people = deepcopy(seats), people_in(referee)
        if referee.has_secret_hands:
            seats.open_hands = (seats.open_hands | {*people}) - referee.secret
        caller = referee.current_lineup.caller
        for phone in seats.phones:
            if phone.player in people and phone.shown.get(game, phone.player) != phone.player:
                phone.player, phone.calling = None, False  # it changed seats while this game was waiting
            if phone.player in people:
                phone.note_shown(game, phone.player)
            if phone.player:
                phone.calling = phone.player == caller
            elif caller != self._caller or caller in self.people():
                phone.calling = False
        self._caller = caller
        if seats != before:
            self.save()

    def _holder(self, owner: str) -> Phone | None:
        return self.seats.holder(owner) or (self.seats.caller if owner == self._caller else None)

    def _seat(self, phone: Phone, player: str | None) -> str:
        """Put the phone in the seat, in place of any other. Returns what to say."""
        holder = self.seats.holder(player) if player else self.seats.caller
        if holder:
            holder.player, holder.calling = None, False
        phone.player, phone.calling = player, player in (None, self._caller)
        if player:
            if (game := self._conversation.game_id) is not None:
                phone.note_shown(game, player)
            self.seats.open_hands.discard(player)
            self._conversation.hide_hands([player])
        self.save()
        return f"{player} is on {'another' if holder else 'a'} phone." if player else "A phone has the caller's page."

    def _starts_afresh(self, game: int) -> bool:
        """Whether this is the first game since Roadcall started, and not one that the saved seats were for."""
        return self._first_game and game not in self.seats.games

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
