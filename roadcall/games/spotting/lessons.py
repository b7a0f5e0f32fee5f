"""What a first-time family needs to know of spotting, and when, and what any player should do next."""

from collections.abc import Iterator, Sequence
from functools import partial

from engines.spotting import events as ev
from engines.spotting.cards import Fit, fit
from engines.spotting.claims import claimable
from engines.spotting.state import Reason, State
from grammars.sentences import joined
from grammars.spotting import sentences as words
from grammars.spotting.sentences import SAY
from roadcall.rules.hosting import Lesson, Nudge
from roadcall.rules.questions import Response

CLAIM_NUDGE_S = 5.0


def lessons(state: State, events: Sequence[ev.Event]) -> Iterator[Lesson]:
    def lesson(name: str, **facts: object) -> Lesson:
        return Lesson(name, SAY(f"lesson.{name}", **facts))

    if not events:
        yield Lesson("start", SAY("lesson.start" if state.caller else "lesson.start-together", caller=state.caller))
    for event in events:
        match event:
            case ev.Called(sighting, refused=None):
                if any(fit(each.card, sighting) in (Fit.NEEDS_COLOUR, Fit.NEEDS_PLATE) for each in state.holdings):
                    yield from [lesson("details", kind=sighting.kind)] if sighting.kind in ("car", "van") else ()
            case ev.Won(holdings):
                if any(state.worth(each.card) > 1 for each in holdings):
                    yield lesson("borders")
                yield lesson("pack-empty" if state.pack_empty else "won")
                yield lesson("undo")
            case ev.Queried(claim) if claim.reason in (Reason.MISSED, Reason.LATE):
                yield lesson("caller")
            case ev.Queried(claim) if claim.reason is Reason.WRONG_PLATE:
                yield lesson("plate")


def nudges(state: State, now: float) -> Iterator[Nudge]:
    """A player who has yet to win a card is told when to claim, once."""
    for player in (seat.name for seat in state.playing if not seat.bank):
        if said := _to_claim(state, player, now):
            yield Nudge(CLAIM_NUDGE_S, partial(Response, joined(said)), f"claim {player}")


def next_step(state: State, player: str | None, now: float) -> str:
    if player and player == state.caller and player not in state.players:
        return SAY("next.call")
    players = [seat.name for seat in state.playing if seat.name == player] or [seat.name for seat in state.playing]
    if claims := joined(*(_to_claim(state, name, now) for name in players)):
        return claims
    if players[1:] or not (cards := state.seat(players[0]).cards):
        return joined(SAY("next.listen"), words.hands(state))
    return joined(SAY("next.look", player=players[0], cards=", ".join(map(words.card_name, cards))), SAY("next.listen"))


def _to_claim(state: State, player: str, now: float) -> str:
    due = (each.card for each in state.holdings if each.player == player and claimable(state, each, now))
    return next((SAY("next.claim", player=player, card=words.card_name(card)) for card in due), "")
