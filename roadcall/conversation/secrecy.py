"""Secret hands. The cards reach only their owner, and nobody else acts on them.

Proof is a tap on the phone that holds the seat, or the owner's known voice. Without it there is a new hand.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from grammars.meaning import Expecting, Intent, Meaning
from grammars.sentences import joined, listed
from grammars.sentences.trip import SAY
from roadcall.rules.dealer import Dealer
from roadcall.rules.questions import Question, Response, Step, to_complete, yes_or_no
from roadcall.rules.referee import AnyReferee
from roadcall.storage.journal.saved_game import SavedGame
from roadcall.storage.store import Store

DEAD_PHONE = "phone"  # what a request to open a hand may be `about`


class Phones:
    """What the conversation needs to know of the passengers' phones, as it is when no pages are served."""

    served = False
    could_join = True  # once pages are served, which a phone that referees can never do

    def directions(self) -> str:
        """How to find the pages, aloud."""
        return ""

    def seat_game(self, referee: AnyReferee, game: int) -> tuple[Collection[str], str]:
        """A game is about to be dealt or taken up. Gives the hands to hide first, and what to say afterwards."""
        players = [name for name in referee.players if name in referee.secret_hands]
        return (), SAY("secret.no-pages", players=listed(players)) if players else ""

    def guards(self, player: str) -> bool:
        """Whether a phone is in touch that can answer for this player's hand."""
        return False

    def is_borrowed(self, player: str) -> bool:
        """Whether this seat has been taken at the result, by a phone that did not have its hand."""
        return False

    def report_dead(self, player: str) -> None:
        """A spare may take this seat, unless its phone gets in touch first."""


class Secrecy:
    def __init__(self, store: Store) -> None:
        self.phones = Phones()
        self._store = store
        self._asked: dict[str, Question] = {}  # the last question for each owner, which replaces any before it

    def seat(self, game: SavedGame) -> str:
        players, said = self.phones.seat_game(game.referee, game.id)
        self._store.hide(name for name in players if _may_hide(game.referee, name))
        return said

    def hide(self, players: Collection[str]) -> None:
        game = self._store.game
        self._store.hide(name for name in players if not game or _may_hide(game.referee, name))

    def is_proved(self, owner: str) -> bool:
        """Whether the line in hand is theirs. Whom it is ruled on for, as after "that was Ben", is no proof."""
        return self._store.change.by == owner and not self.phones.is_borrowed(owner)

    def once_saved(self, sequel: Callable[[], None]) -> None:
        self._store.change.once_saved.append(sequel)

    def follow(self, referee: AnyReferee, meanings: Sequence[Meaning]) -> None:
        """Open and hide hands as these permitted meanings ask, before the referee tells of any card."""
        for meaning in meanings:
            if meaning.intent is Intent.OPEN_HAND and referee.has_secret_hands and not referee.over:
                self._store.set(f"secret {meaning.player or referee.turn}", meaning.on is False)
            newcomer = meaning.intent is Intent.JOIN and meaning.player not in (None, *referee.players)
            # A newcomer may be dealt in before they can take a seat.
            if newcomer and (referee.secret_hands or self.phones.served):
                self._store.hide([str(meaning.player)])

    def to_opening(self, referee: AnyReferee, meaning: Meaning) -> Response | None:
        """What to say instead, unless the hand may be opened or hidden now."""
        owner, dead = meaning.player, meaning.about == DEAD_PHONE
        if owner is None and (referee.secret_hands or (dead and self.phones.served)):
            whose = SAY("secret.whose-phone" if dead else "secret.whose-hand")
            return Response(question=to_complete(meaning, whose, Expecting.PLAYER, player="player"))
        owner = owner or referee.turn or ""
        is_secret = owner in referee.secret_hands and not referee.over
        if dead and (self.phones.served or is_secret):
            self.phones.report_dead(owner)
            ways = {"secret.spare": self.phones.served, "secret.no-phone": is_secret}
            return Response(joined(*(SAY(way, player=owner) for way, is_open in ways.items() if is_open)))
        if meaning.on is False and not self.phones.could_join:
            return Response(SAY("secret.one-phone"))
        if meaning.on is False:
            return None if _may_hide(referee, owner) else Response(SAY("secret.stays-open", player=owner))
        if not is_secret or self.is_proved(owner):
            return None
        agreed: list[Step] = [meaning]
        if self.phones.guards(owner):
            wording = SAY("secret.ask-on-phone", player=owner)
        else:
            wording, agreed = SAY("secret.ask-new-hand", player=owner), [partial(self._new_hand_aloud, owner), meaning]
        question = yes_or_no(joined(wording), agreed, lambda: Response(SAY("secret.kept", player=owner)))
        question = replace(question, buttons=("Read my cards aloud", "Keep them secret"))
        return Response(question=self._for_owner(question, owner, referee))

    def put_to_owner(self, referee: AnyReferee, owner: str, phrase: str, agreed: Step) -> Question:
        """A yes does `agreed`, which must look for proof again. The words never depend on the hand."""
        wording = SAY("secret.confirm", player=owner, phrase=phrase)
        way_out = "" if self.phones.guards(owner) else SAY("secret.no-phone", player=owner)
        return self._for_owner(
            replace(yes_or_no(joined(wording, way_out), agreed), short=joined(wording)), owner, referee
        )

    def with_consent(
        self, referee: AnyReferee, players: Collection[str], phrase: str, act: Callable[[], Response]
    ) -> Response:
        """Act once each of these players whose hand is secret has agreed."""
        owners = [name for name in referee.players if name in referee.secret_hands & {*players}]
        if not (owners := [name for name in owners if not self.is_proved(name)]):
            return act()
        again = partial(self.with_consent, referee, owners, phrase, act)
        return Response(question=self.put_to_owner(referee, owners[0], phrase, again))

    def movers(self, referee: AnyReferee, events: Sequence[object]) -> set[str]:
        """The owners of the secret hands that these events played from."""
        return referee.movers(events) & referee.secret_hands if isinstance(referee, Dealer) else set()

    def going_back(
        self, referee: AnyReferee, undone: Sequence[object], phrase: str, act: Callable[[], Response]
    ) -> Response:
        """Take back these events, if their owners agree. A hand that was given up never comes back."""
        if isinstance(referee, Dealer) and (renewed := referee.given_new_hands(undone)):
            return Response(SAY("secret.no-way-back", player=min(renewed)))
        return self.with_consent(referee, self.movers(referee, undone), phrase, act)

    def shuffle(self, left: object) -> bool:
        """The game has gone back from the state `left`, so somebody may know the next card. False if none can."""
        game = self._store.game
        if not (game and isinstance(game.referee, Dealer) and game.referee.secret_hands):
            return False
        return game.referee.shuffle(left, game.entry_count)

    def new_hand(self, owner: str, aloud: bool) -> str:
        game = self._store.game
        assert game
        return game.referee.deal_new_hand(owner, aloud) if isinstance(game.referee, Dealer) else ""

    def _for_owner(self, question: Question, owner: str, referee: AnyReferee) -> Question:
        def still_open() -> bool:
            return self._asked[owner] is asked and referee.state is state and owner in referee.secret

        state, asked = referee.state, replace(question, who=owner, again_once=True, still_open=still_open)
        self._asked[owner] = asked
        return asked

    def _new_hand_aloud(self, owner: str) -> Response:
        if self.is_proved(owner) or self.phones.guards(owner):
            return Response()
        said = self.new_hand(owner, aloud=True)
        self._store.set(f"secret {owner}", False, undoable=False)
        return Response(said)


def _may_hide(referee: AnyReferee, player: str) -> bool:
    return not isinstance(referee, Dealer) or referee.may_hide(player)
