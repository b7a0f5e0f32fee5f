"""Secret hands: the one place that hides and opens them, and that asks an owner before theirs is opened."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from grammars.meaning import Expecting, Intent, Meaning
from grammars.sentences import joined, listed
from grammars.sentences.trip import SAY
from roadcall.rules.questions import Question, Response, to_complete, yes_or_no
from roadcall.rules.referee import AnyReferee
from roadcall.storage.journal.saved_game import SavedGame
from roadcall.storage.store import Store

DEAD_PHONE, AGREED = "phone", "agreed"  # what a request to open a hand may be `about`


@dataclass(frozen=True, slots=True)
class Loan:
    """A phone that has had the `lender`'s cards has asked for another seat."""

    lender: str
    agree: Callable[[], str]  # seats it and gives the words for that, or none if the seat has been taken since


class Phones:
    """What the conversation needs to know of the passengers' phones, as it is when no pages are served."""

    served = False

    def directions(self) -> str:
        """How to find the pages, aloud."""
        return ""

    def seated(self, referee: AnyReferee, game: int) -> Collection[str]:
        """Whose hands must be secret as this game is dealt or taken up, because phones hold or may take their seats."""
        return ()

    def seat_game(self, referee: AnyReferee, game: int) -> str:
        """A game is about to be dealt or taken up, and no hand has been read out. Returns what to say afterwards."""
        players = [name for name in referee.players if name in referee.secret_hands]
        return SAY("secret.no-pages", players=listed(players)) if players else ""

    def is_in_touch(self, player: str) -> bool:
        return False

    def report_dead(self, player: str) -> bool:
        """A spare may take this seat, unless its phone gets in touch first. False if no phone has it."""
        return False

    def loan_to(self, owner: str) -> Loan | None:
        """The phone that has just been refused this person's seat. They are asked once for each refusal."""
        return None


class Secrecy:
    def __init__(self, store: Store) -> None:
        self.phones = Phones()
        self._store = store
        self._offered: set[str] = set()

    def follow(self, referee: AnyReferee, meanings: Sequence[Meaning]) -> None:
        """Open and hide hands as these permitted meanings ask, before the referee tells of any card."""
        for meaning in meanings:
            if meaning.intent is Intent.OPEN_HAND and referee.has_secret_hands and (meaning.player or referee.turn):
                self._store.set(f"secret {meaning.player or referee.turn}", meaning.on is False)
            newcomer = meaning.intent is Intent.JOIN and meaning.player not in (None, *referee.players)
            # A newcomer may be dealt in before they can take a seat.
            if newcomer and (referee.secret_hands or self.phones.served):
                self._store.hide([str(meaning.player)])

    def after_playing(self, referee: AnyReferee, mover: str | None, now: float) -> Question | None:
        """Somebody who plays from a secret hand may have no way to see it, so they are asked, once."""
        if (
            mover not in referee.secret_hands - self._offered
            or self.phones.is_in_touch(str(mover))
            or any(referee.questions(now))
        ):
            return None
        self._offered.add(str(mover))
        return self._consent(referee, str(mover))

    def seat(self, game: SavedGame) -> str:
        self._store.hide(self.phones.seated(game.referee, game.id))
        return self.phones.seat_game(game.referee, game.id)

    def to_opening(self, referee: AnyReferee, meaning: Meaning, speaker: str | None) -> Response | None:
        """What to say instead, unless the hand may be opened now."""
        owner, dead = meaning.player, meaning.about == DEAD_PHONE or not referee.has_secret_hands
        if owner is None and (referee.secret_hands or (dead and self.phones.served)):
            whose = SAY("secret.whose-phone" if dead else "secret.whose-hand")
            return Response(question=to_complete(meaning, whose, Expecting.PLAYER, player="player"))
        if owner and dead and (loan := self.phones.loan_to(owner)):
            return Response(question=_ask_to_borrow(owner, loan))
        if owner and dead and (self.phones.report_dead(owner) or (self.phones.served and meaning.about == DEAD_PHONE)):
            question = self._consent(referee, owner) if owner in referee.secret_hands else None
            return Response(SAY("secret.spare", player=owner), question=question)
        if owner is None or owner not in referee.secret_hands or speaker == owner or meaning.on is False:
            return None
        if meaning.about != AGREED or speaker or self.phones.is_in_touch(owner):
            return Response(question=self._consent(referee, owner))
        return None  # nothing can show who is speaking, and the owner has just been asked by name

    def _consent(self, referee: AnyReferee, owner: str) -> Question:
        wording = SAY("secret.ask-on-phone" if self.phones.is_in_touch(owner) else "secret.ask", player=owner)
        agreed, state = Meaning(Intent.OPEN_HAND, owner, about=AGREED), referee.state
        question = yes_or_no(joined(wording), agreed, lambda: Response(SAY("secret.kept", player=owner)))
        return replace(
            question,
            who=owner,
            buttons=("Read my cards aloud", "Keep them secret"),
            still_open=lambda: referee.state is state and owner in referee.secret_hands,
        )


def unagreed(meaning: Meaning) -> Meaning:
    """One owner's yes is never another's."""
    return meaning.but(about=None) if meaning.intent is Intent.OPEN_HAND and meaning.about == AGREED else meaning


def _ask_to_borrow(owner: str, loan: Loan) -> Question:
    """Always asked, since a rival may have tapped the seat just before its owner spoke of a dead phone."""
    question = yes_or_no(
        joined(SAY("secret.borrow", player=owner, lender=loan.lender)),
        lambda: Response(loan.agree() or SAY("secret.seat-taken", player=owner)),
        lambda: Response(SAY("all-right")),
    )
    return replace(question, who=owner)
