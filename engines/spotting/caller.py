"""The caller's last word on claims, in both directions."""

from dataclasses import replace

from engines.refusal import Refusal
from engines.spotting import events as ev
from engines.spotting.cards import Description, Sighting
from engines.spotting.claims import described, held_by, one_each
from engines.spotting.move import Move
from engines.spotting.state import HAND_SIZE, Claim, Holding, Reason, State, Win

# A bare "disallowed" reaches back this far. Naming the player or the card reaches any time.
DISALLOW_WINDOW_S = 60.0
# Allowing these makes a new sighting, which others may claim too.
NEW_SIGHTING = frozenset({Reason.MISSED, Reason.LATE, Reason.ONCOMING, Reason.TOO_FEW_CONES})


def allow(state: State, player: str | None, card: Description, now: float) -> list[ev.Event]:
    move = Move(state)
    claim = _waiting(state, player, card, now) or _unclaimed(move, player, card, now)
    claim = replace(claim, holdings=tuple(one_each(state, claim.holdings, card)))
    move.add(ev.Allowed(claim))
    number, call = claim.call, state.call(claim.call)
    if number is None or claim.reason in NEW_SIGHTING:
        seen = replace(call.sighting, oncoming=False, cones=None) if call else Sighting(*claim.holdings[0].card.face)
        number = state.calls_made
        move.add(ev.Called(seen, now))
    move.bank(claim.holdings, number, now)
    return move.done()


def disallow(state: State, player: str | None, card: Description, now: float) -> list[ev.Event]:
    """Turn down the waiting claim, or take back the latest card won if that is newer."""
    move = Move(state, even_after_last_card=True)
    claim = _waiting(state, player, card, now)
    wins = _latest_wins(move, player, card)
    if claim and (not wins or claim.serial > wins[0][1].serial):
        return move.done(ev.Disallowed(claim))
    if not wins or (not player and not card and now - wins[0][1].at > DISALLOW_WINDOW_S):
        raise Refusal(Reason.NO_CLAIM)
    return take_back(state, player, card, now)


def take_back(state: State, player: str | None, card: Description, now: float) -> list[ev.Event]:
    """Return a banked card to its hand, and its replacement to the top of the pack."""
    move = Move(state, even_after_last_card=True)
    wins = _latest_wins(move, player, card)
    if not wins:
        raise Refusal(Reason.NOTHING_BANKED, player=player, card=card)
    # Last drawn first, so that the pack ends up as it was.
    for name, win in reversed(wins):
        hand = move.state.seat(name).hand
        drawn = next((held.card for held in hand if held.place == win.held.place and len(hand) >= HAND_SIZE), None)
        move.add(ev.TakenBack(name, win.held.card, win.serial, drawn))
    holdings = tuple(Holding(name, win.held.card) for name, win in wins)
    return move.done(ev.Queried(Claim(holdings, Reason.DISALLOWED, now, wins[0][1].call)))


def _waiting(state: State, player: str | None, card: Description, now: float) -> Claim | None:
    meant = described(state, [seat for seat in state.playing if player in (None, seat.name)], card)
    for claim in state.waiting(now):
        if holdings := tuple(holding for holding in claim.holdings if holding in meant):
            return replace(claim, holdings=holdings)
    return None


def _unclaimed(move: Move, player: str | None, card: Description, now: float) -> Claim:
    """ "Allow Ben's caravan" needs no claim before it."""
    holdings = held_by(move, player, card) if card else []
    if len({holding.card.face for holding in holdings}) != 1:
        raise Refusal(Reason.NO_CLAIM)
    return Claim(tuple(holdings), Reason.MISSED, now)


def _latest_wins(move: Move, player: str | None, card: Description) -> list[tuple[str, Win]]:
    seats = [move.seat(player)] if player else move.state.seats
    wins = [(seat.name, win) for seat in seats for win in seat.bank if card.shown_on(win.held.card, move.state.strict)]
    latest = max((win.serial for _, win in wins), default=None)
    return [(name, win) for name, win in wins if win.serial == latest]
