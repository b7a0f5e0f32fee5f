"""Ending dry spells, and when to speak up, so that nobody waits long for a card and the end does not drag."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from engines.spotting import events as ev
from engines.spotting.cards import HOPEFUL, Card, fit
from engines.spotting.claims import claimable
from engines.spotting.move import Move
from engines.spotting.odds import chance
from engines.spotting.state import MOST_IN_HAND, Held, Holding, Offer, Offered, Rule, Seat, State


class Spell(NamedTuple):
    """It has passed after so many calls or so many seconds, whichever comes first."""

    calls: int
    seconds: float


# Tuned with `python -m benchmarks.journeys`.
DRY_SPELL = Spell(20, 35.0)  # without a win, after which a player's least likely card is stale
BETWEEN_REFRESHES = Spell(10, 30.0)  # of one player's cards
FEWEST_CALLS = 3  # that a card must sit through, since a silent car makes nothing stale
LONGEST_SITTING = 60  # calls, after which a card is stale though its player is winning with others
FEWEST_COMMON = 2  # in a hand, below which an extra card comes without a wait
WORTH_SAYING = 1.5  # a replacement is at least so many times as likely
SOON_S = 60.0  # a card from the pack will do if it should be called within this
BETWEEN_OFFERS = Spell(4, 30.0)
BEFORE_FINISHING = Spell(15, 75.0)  # in which nobody has won
LEFT_OUT = Spell(30, 100.0)  # or in which one player has not
BETWEEN_FINISHES = Spell(90, 900.0)
BEFORE_A_REMINDER = Spell(60, 360.0)
BETWEEN_REMINDERS = Spell(200, 1200.0)


def refresh(state: State) -> list[ev.Event]:
    """Help one player after the latest call, by the same rule for everyone. The longest wait goes first."""
    if not (state.follows_the_road and _is_a_lull(state)):
        return []
    for seat in _longest_wait_first(state):
        if not _was_just_helped(state, seat) and (helped := _refreshed(state, seat) or _extra(state, seat)):
            return Move(state).done(helped)
    return []


def due(state: State, children: Collection[str]) -> Offered | None:
    """What to offer after the latest call."""
    if not _is_a_lull(state) or (state.offers and not _has_passed(state, BETWEEN_OFFERS, state.offers)):
        return None
    only_rare_left = state.pack_empty or (state.even_hands and not any(card.is_common for card in state.pack))
    # Where stale cards are replaced, only a silver or gold one can hold the end up.
    is_held_up = (
        state.pack_empty and _holds_a_rare_card(state) if state.follows_the_road and _spares(state) else only_rare_left
    )
    finish = _finish(state) if is_held_up else None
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


def _was_just_helped(state: State, seat: Seat) -> bool:
    latest, (call, at) = state.calls[-1], seat.refreshed
    return latest.number - call < BETWEEN_REFRESHES.calls and latest.at - at < BETWEEN_REFRESHES.seconds


def _refreshed(state: State, seat: Seat) -> ev.Refreshed | None:
    """Only a black card that is not the family's own is ever taken."""
    latest = state.calls[-1]
    # Somebody with no cards left can only wait for the others to finish.
    dry = _has_passed(state, DRY_SPELL, (), [seat]) or not all(each.hand for each in state.playing)
    stale = [
        held
        for held in seat.hand
        if held.card.is_common
        and not state.is_own(held.card)
        and state.calls_made - held.since >= (FEWEST_CALLS if dry else LONGEST_SITTING)
        and not claimable(state, Holding(seat.name, held.card), latest.at)
    ]
    if not stale:
        return None

    def others(instead_of: Held) -> list[Card]:
        return [held.card for held in seat.hand if held is not instead_of]

    was = min(stale, key=lambda held: chance(state, held.card, others(held)))
    card, out = _likeliest(state, others(was), spares_too=dry or not state.pack)
    if card is None or chance(state, card, others(was)) <= WORTH_SAYING * chance(state, was.card, others(was)):
        return None
    return ev.Refreshed(seat.name, was.card, card, out or was.printed, latest.at)


def _extra(state: State, seat: Seat) -> ev.Extra | None:
    """For a dry spell that no replacement would end, because silver and gold cards stay where they are."""
    is_short = sum(card.is_common for card in seat.cards) < FEWEST_COMMON
    is_due = _holds_a_rare_card(state) and (is_short or _has_passed(state, DRY_SPELL, (), [seat]))
    if not is_due or len(seat.hand) >= MOST_IN_HAND:
        return None
    card, out = _likeliest(state, seat.cards, spares_too=True)
    return ev.Extra(seat.name, card, out, state.calls[-1].at) if card else None


def _likeliest(state: State, beside: Sequence[Card], spares_too: bool) -> tuple[Card | None, Card | None]:
    """A black card that is unlike those `beside` it, and the card that leaves the pack for it."""

    def best(cards: Iterable[Card]) -> Card | None:
        fresh = (card for card in cards if card.is_common and not any(map(card.is_like, beside)))
        return max(fresh, key=lambda card: chance(state, card, beside), default=None)

    pack = [card for card in dict.fromkeys(state.pack) if card not in state.added]
    card = best(pack)
    if spares_too and not (card and _is_due_soon(state, chance(state, card, beside))):
        card = best([*pack, *_spares(state)])
    if card is None or card in pack:
        return card, card
    # A spare takes the place of the least promising card, so the game is no longer for it.
    others = (each for each in pack if not state.is_own(each))
    return card, min(others, key=lambda each: chance(state, each) * each.points, default=None)


def _holds_a_rare_card(state: State) -> bool:
    return any(not card.is_common or state.is_own(card) for seat in state.playing for card in seat.cards)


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
