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
BEFORE_A_SWAP = Spell(25, 90.0)  # in which a player has neither won nor been offered one
LONGEST_SITTING = 60  # calls, after which a card is offered though its player is winning with others
BEFORE_FINISHING = Spell(15, 75.0)  # in which nobody has won
LEFT_OUT = Spell(30, 100.0)  # or in which one player has not
BETWEEN_FINISHES = Spell(30, 300.0)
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
    only_rare_left = state.pack_empty or (state.even_hands and not any(card.is_common for card in state.pack))
    offers = [_finish(state) if only_rare_left else None]
    offers += [] if state.pack_empty else [_swap(state, seat) for seat in longest_wait_first]
    reminders = [_reminder(state, seat) for seat in longest_wait_first if seat.name in children]
    return next(filter(None, [*reminders, *offers]), None)


def _swap(state: State, seat: Seat) -> Offered | None:
    """Each card is offered once. Every offer that was not taken doubles the wait for the next."""
    earlier = _made(state, Offer.SWAP, seat.name)
    unoffered = [held for held in seat.hand if not any(e.card == held.card and e.call >= held.since for e in earlier)]
    patience = 2 ** (len(seat.hand) - len(unoffered))
    spell = Spell(patience * BEFORE_A_SWAP.calls, patience * BEFORE_A_SWAP.seconds)
    if not _has_passed(state, spell, earlier):
        return None
    sitting = CALLS_BEFORE_SWAP if _has_passed(state, spell, (), [seat]) else LONGEST_SITTING
    stale = [held.card for held in unoffered if state.calls_made - held.since >= sitting]
    if not stale:
        return None
    rarest = max(stale, key=lambda card: card.points)
    return Offered(Offer.SWAP, state.calls[-1].number, state.calls[-1].at, seat.name, rarest)


def _finish(state: State) -> Offered | None:
    """Once, and again only if somebody has scored since."""
    earlier = _made(state, Offer.FINISH)
    last_win = max((win.call for seat in state.seats for win in seat.bank[-1:]), default=-1)
    if earlier and (earlier[-1].call > last_win or not _has_passed(state, BETWEEN_FINISHES, earlier)):
        return None
    nobody_scoring = _has_passed(state, BEFORE_FINISHING, (), state.playing)
    somebody_left_out = any(_has_passed(state, LEFT_OUT, (), [seat]) for seat in state.playing)
    if not (nobody_scoring or somebody_left_out):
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
