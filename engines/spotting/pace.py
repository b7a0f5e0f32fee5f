"""Replacing stale cards, and when to speak up, so that nobody waits long for a card and the end does not drag."""

from collections.abc import Collection
from typing import NamedTuple

from engines.spotting import events as ev
from engines.spotting.cards import HOPEFUL, Card, fit
from engines.spotting.claims import claimable
from engines.spotting.move import Move
from engines.spotting.odds import chance
from engines.spotting.state import Held, Holding, Offer, Offered, Rule, Seat, State


class Spell(NamedTuple):
    """It has passed after so many calls or so many seconds, whichever comes first."""

    calls: int
    seconds: float


# Tuned with `python -m benchmarks.journeys`.
DRY_SPELL = Spell(20, 60.0)  # without a win, after which a player's least likely card is stale
BETWEEN_REFRESHES = Spell(10, 35.0)  # of one player's cards
FEWEST_CALLS = 3  # that a card must sit through, since a silent car makes nothing stale
LONGEST_SITTING = 60  # calls, after which a card is stale though its player is winning with others
WORTH_SAYING = 1.5  # a replacement is at least so many times as likely
SOON_S = 60.0  # a card from the pack will do if it should be called within this
BETWEEN_OFFERS = Spell(4, 30.0)
BEFORE_FINISHING = Spell(15, 75.0)  # in which nobody has won
LEFT_OUT = Spell(30, 100.0)  # or in which one player has not
BETWEEN_FINISHES = Spell(30, 300.0)
BEFORE_A_REMINDER = Spell(60, 360.0)
BETWEEN_REMINDERS = Spell(200, 1200.0)


def refresh(state: State) -> list[ev.Event]:
    """Replace one stale card after the latest call, by the same rule for everyone. The longest wait goes first."""
    if not (state.follows_the_road and _is_a_lull(state)):
        return []
    for seat in _longest_wait_first(state):
        if refreshed := _refreshed(state, seat):
            return Move(state).done(refreshed)
    return []


def due(state: State, children: Collection[str]) -> Offered | None:
    """What to offer after the latest call."""
    if not _is_a_lull(state) or (state.offers and not _has_passed(state, BETWEEN_OFFERS, state.offers)):
        return None
    only_rare_left = state.pack_empty or (state.even_hands and not any(card.is_common for card in state.pack))
    # Where stale cards are replaced, the last ones are not hard to find for long.
    finish = _finish(state) if only_rare_left and not (state.follows_the_road and _spares(state)) else None
    reminders = [_reminder(state, seat) for seat in _longest_wait_first(state) if seat.name in children]
    return next(filter(None, [*reminders, finish]), None)


def _is_a_lull(state: State) -> bool:
    """Never while a claim may be on its way."""
    if state.over or not state.calls:
        return False
    call = state.calls[-1]
    wanted = any(fit(holding.card, call.sighting, state.strict) in HOPEFUL for holding in state.holdings)
    return not (wanted or state.for_the_caller(call.at) or state.owing)


def _longest_wait_first(state: State) -> list[Seat]:
    return sorted(state.playing, key=lambda seat: seat.bank[-1].call if seat.bank else -1)


def _refreshed(state: State, seat: Seat) -> ev.Refreshed | None:
    latest, (call, at) = state.calls[-1], seat.refreshed
    if latest.number - call < BETWEEN_REFRESHES.calls and latest.at - at < BETWEEN_REFRESHES.seconds:
        return None
    # Somebody with no cards left can only wait for the others to finish.
    dry = _has_passed(state, DRY_SPELL, (), [seat]) or not all(each.hand for each in state.playing)
    stale = [
        held
        for held in seat.hand
        if state.calls_made - held.since >= (FEWEST_CALLS if dry else LONGEST_SITTING)
        and not claimable(state, Holding(seat.name, held.card), latest.at)
    ]
    if not stale:
        return None

    def use(card: Card, instead_of: Held) -> float:
        return chance(state, card, (held.card for held in seat.hand if held is not instead_of))

    was = min(stale, key=lambda held: (state.is_own(held.card), use(held.card, held)))
    card = out = max(dict.fromkeys(state.pack), key=lambda each: use(each, was), default=was.printed)
    if (dry or not state.pack) and not _is_due_soon(state, use(card, was)):
        card = max((card, *_spares(state)), key=lambda each: use(each, was))
    if card != out:  # a spare takes the place of the least promising card, so the game is no longer for it
        cards = dict.fromkeys((*state.pack, was.printed))
        out = min(cards, key=lambda each: (state.is_own(each), chance(state, each) * each.points))
    if use(card, was) <= WORTH_SAYING * use(was.card, was):
        return None
    return ev.Refreshed(seat.name, was.card, card, out, latest.at)


def _spares(state: State) -> list[Card]:
    """Any of the deck's one-point cards, without its number."""
    return list(dict.fromkeys(card.numberless for card in dict.fromkeys(state.deck) if card.is_common))


def _is_due_soon(state: State, chance_a_call: float) -> bool:
    gap_s = (state.calls[-1].at - state.latest_calls[0].at) / len(state.latest_calls)
    return bool(state.pack) and gap_s <= chance_a_call * SOON_S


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
