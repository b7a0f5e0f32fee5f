"""The caller's last word on calls and claims, in both directions."""

from collections.abc import Sequence
from dataclasses import replace

from engines.refusal import Refusal
from engines.spotting import events as ev
from engines.spotting.cards import HOPEFUL, Description, Fit, Sighting, fit
from engines.spotting.claims import described, held_by, one_each, only_one_player, winners
from engines.spotting.move import Move
from engines.spotting.state import HAND_SIZE, REACH_S, Call, Claim, Holding, Reason, State, Win

# Allowing these makes a new sighting, which others may claim too.
NEW_SIGHTING = frozenset({Reason.MISSED, Reason.ONCOMING, Reason.TOO_FEW_CONES})

Banked = tuple[str, Win]  # with its player


def allow(state: State, player: str | None, card: Description, now: float, uncalled: bool = False) -> list[ev.Event]:
    """Allow the waiting claim, or give a card for an earlier call or claim. With neither, it must be `uncalled`."""
    move = Move(state)
    claim = waiting(state, player, card, now)
    is_fresh = claim is not None and claim.reason in NEW_SIGHTING
    claim = claim or _earlier(move, player, card, now, uncalled)
    claim = replace(claim, holdings=tuple(one_each(state, claim.holdings, card)))
    move.add(ev.Allowed(claim))
    number, call = claim.call, state.call(claim.call)
    if number is None or is_fresh:
        seen = replace(call.sighting, oncoming=False, cones=None) if call else Sighting(*claim.holdings[0].card.face)
        number = state.calls_made
        move.add(ev.Called(seen, now))
    move.bank(claim.holdings, number, now)
    return move.done()


def disallow(state: State, claim: Claim) -> list[ev.Event]:
    return Move(state).done(ev.Disallowed(claim))


def take_back(state: State, wins: Sequence[Banked], now: float) -> list[ev.Event]:
    """Return these cards, all won on one call, to their hands."""
    move = Move(state, even_after_last_card=True)
    _return(move, wins)
    holdings = tuple(Holding(name, win.held.card) for name, win in wins)
    return move.done(ev.Queried(Claim(holdings, Reason.DISALLOWED, now, wins[0][1].call)))


def put_right(state: State, call: Call, seen: Sighting | None, now: float) -> list[ev.Event]:
    """A call was really of something else, or of nothing. Its wins, and the claims made since, are judged again."""
    move = Move(state, even_after_last_card=True)
    claimed = [h for claim in state.claims if claim.at >= call.at for h in claim.holdings]
    move.add(ev.Detailed(call.number, seen) if seen else ev.Withdrawn(call.number, call.sighting))
    on_it = (each for each in banked(state) if each[1].call == call.number)
    _return(move, [each for each in on_it if not seen or fit(each[1].held.card, seen, state.strict) not in HOPEFUL])
    mended = move.state.call(call.number)
    if mended and (due := winners(move.state, [each for each in claimed if each in move.state.holdings], mended)):
        move.bank(due, call.number, now)
    return move.done()


def waiting(state: State, player: str | None, card: Description, now: float) -> Claim | None:
    return _claimed(state, state.waiting(now), player, card)


def banked(state: State) -> list[Banked]:
    """Every card that has been won, the latest first."""
    wins = ((seat.name, win) for seat in state.seats for win in seat.bank)
    return sorted(wins, key=lambda each: -each[1].serial)


def _return(move: Move, wins: Sequence[Banked]) -> None:
    """Each replacement goes back on top, the last drawn first, so that the pack ends up as it was."""
    for name, win in sorted(wins, key=lambda each: each[1].serial)[::-1]:
        hand = move.state.seat(name).hand
        drawn = next((held.card for held in hand if held.place == win.held.place and len(hand) >= HAND_SIZE), None)
        move.add(ev.TakenBack(name, win.held.card, win.serial, drawn))


def _claimed(state: State, claims: Sequence[Claim], player: str | None, card: Description) -> Claim | None:
    meant = described(state, [seat for seat in state.playing if player in (None, seat.name)], card)
    for claim in claims:
        if holdings := tuple(holding for holding in claim.holdings if holding in meant):
            return replace(claim, holdings=holdings)
    return None


def _earlier(move: Move, player: str | None, card: Description, now: float, uncalled: bool) -> Claim:
    """The card goes with the call that it fits best, so that nobody else is given a second chance."""
    state = move.state
    lapsed = _claimed(state, [claim for claim in state.claims[::-1] if now - claim.at <= REACH_S], player, card)
    if not card:
        if not (player and lapsed):
            raise Refusal(Reason.NO_CLAIM)
        return lapsed
    has_won = any(name == player and card.fits(win.held.card, state.strict) for name, win in banked(state))
    if has_won and not described(state, move.seats(player), card):
        raise Refusal(Reason.ALREADY_WON, players=(player,))
    holdings = held_by(move, player, card)
    fits = {
        (call, holding): fit(holding.card, call.sighting, state.strict)
        for call in state.within_reach(now)
        for holding in holdings
        if holding.player not in call.winners
    }
    if hopeful := [pair for pair in fits if fits[pair] in HOPEFUL]:
        call, _ = max(hopeful, key=lambda pair: fits[pair] is Fit.MATCH)
        best = tuple(holding for each, holding in hopeful if each == call)
        only_one_player(best)
        return Claim(best, Reason.LATE, now, call.number)
    if lapsed:
        return lapsed
    if len({holding.card.face for holding in holdings}) > 1:
        raise Refusal(Reason.WHICH_CARD, player=player)
    if not uncalled:
        raise Refusal(Reason.MISSED, holdings=tuple(holdings))
    return Claim(tuple(holdings), Reason.MISSED, now)
