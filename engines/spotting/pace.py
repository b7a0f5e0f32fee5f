"""When to speak up, so that nobody waits long for a card and the end does not drag."""

from collections.abc import Collection
from typing import NamedTuple

from engines.spotting.cards import HOPEFUL, fit
from engines.spotting.state import CALLS_BEFORE_SWAP, FOR_THE_CALLER, Offer, Offered, Rule, Seat, State


class Spell(NamedTuple):
    """It has passed after so many calls or so many seconds, whichever comes first."""

    calls: int
    seconds: float


# Tuned with `python -m benchmarks.journeys`.
BETWEEN_OFFERS = Spell(4, 30.0)
BEFORE_A_SWAP = Spell(25, 120.0)  # in which a player has neither won nor been offered one
LONGEST_SITTING = 60  # calls, after which a card is offered though its player is winning with others
BEFORE_FINISHING = Spell(20, 150.0)
BEFORE_A_REMINDER = Spell(60, 360.0)
BETWEEN_REMINDERS = Spell(200, 1200.0)


def due(state: State, children: Collection[str]) -> Offered | None:
    """What to offer after the latest call. Never anything while a claim may be on its way."""
    if state.over or not state.calls:
        return None
    call = state.calls[-1]
    held = (card for seat in state.playing for card in seat.cards)
    wanted = any(fit(card, call.sighting, state.strict) in HOPEFUL for card in held)
    waiting = any(claim.reason in FOR_THE_CALLER for claim in state.waiting(call.at))
    owed = any(state.owed(seat.name) for seat in state.playing)
    if wanted or waiting or owed or (state.offers and not _has_passed(state, BETWEEN_OFFERS, state.offers)):
        return None
    longest_wait_first = sorted(state.playing, key=lambda seat: seat.bank[-1].call if seat.bank else -1)
    offers = [_finish(state)] if state.pack_empty else [_swap(state, seat) for seat in longest_wait_first]
    reminders = [_reminder(state, seat) for seat in longest_wait_first if seat.name in children]
    return next(filter(None, [*reminders, *offers]), None)


def _swap(state: State, seat: Seat) -> Offered | None:
    earlier = _made(state, Offer.SWAP, seat.name)
    dry = _has_passed(state, BEFORE_A_SWAP, earlier, [seat])
    unoffered = [
        held
        for held in seat.hand
        if state.calls_made - held.since >= (CALLS_BEFORE_SWAP if dry else LONGEST_SITTING)
        and not any(each.card == held.card and each.call >= held.since for each in earlier)
    ]
    if not unoffered or not (dry or _has_passed(state, BEFORE_A_SWAP, earlier)):
        return None
    rarest = max(unoffered, key=lambda held: held.card.points)
    return Offered(Offer.SWAP, state.calls[-1].number, state.calls[-1].at, seat.name, rarest.card)


def _finish(state: State) -> Offered | None:
    """Once, and again only if somebody has scored since."""
    earlier, last_win = (
        _made(state, Offer.FINISH),
        max((win.call for seat in state.seats for win in seat.bank[-1:]), default=-1),
    )
    if (earlier and earlier[-1].call > last_win) or not _has_passed(state, BEFORE_FINISHING, (), state.seats):
        return None
    return Offered(Offer.FINISH, state.calls[-1].number, state.calls[-1].at)


def _reminder(state: State, seat: Seat) -> Offered | None:
    earlier = _made(state, Offer.REMINDER, seat.name)
    needless = not seat.hand or state.applies(Rule.AUTO_CLAIM, seat.name)
    if needless or not _has_passed(state, BEFORE_A_REMINDER, (), [seat]):
        return None
    if earlier and not _has_passed(state, BETWEEN_REMINDERS, earlier):
        return None
    return Offered(Offer.REMINDER, state.calls[-1].number, state.calls[-1].at, seat.name)


def _made(state: State, offer: Offer, player: str | None = None) -> tuple[Offered, ...]:
    return tuple(each for each in state.offers if (each.offer, each.player) == (offer, player))


def _has_passed(state: State, spell: Spell, offers: tuple[Offered, ...], seats: Collection[Seat] = ()) -> bool:
    """Since the last of these offers, the last win of these players, and the deal."""
    wins = (win for seat in seats for win in seat.bank[-1:])
    call, at = max([(-1, 0.0), *((each.call, each.at) for each in offers[-1:]), *((win.call, win.at) for win in wins)])
    latest = state.calls[-1]
    return latest.number - call >= spell.calls or latest.at - at >= spell.seconds
