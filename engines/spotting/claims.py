"""Calls, and the claims made on them."""

from collections.abc import Sequence
from dataclasses import replace

from engines.refusal import Refusal
from engines.spotting import events as ev
from engines.spotting.cards import ANY_CARD, HOPEFUL, Description, Fit, Sighting, fit, same_colour
from engines.spotting.move import Move
from engines.spotting.state import NEEDS_DETAIL, Call, Claim, Holding, Reason, Road, Rule, Seat, State

# For this long after a call has closed, a bare "mine" can still be taken to mean it.
LATE_CLAIM_S = 40.0


def call(state: State, sighting: Sighting, now: float) -> list[ev.Event]:
    """The caller calls something. If a claim is waiting for just that, this is the caller's answer."""
    move = Move(state)
    refused = _ineligible(state, sighting)
    unproven = _unproven(state, now)
    if unproven and not refused and _adds_to(sighting, unproven[1].sighting, state.strict):
        return detail(state, sighting.colour, sighting.digits, now)
    move.add(ev.Called(sighting, now, refused))
    if not refused:
        missed = [h for claim in state.waiting(now) if claim.reason is Reason.MISSED for h in claim.holdings]
        _award_unasked(move, move.state.calls[-1], missed, now)
    return move.done()


def spot(state: State, player: str, sighting: Sighting, now: float) -> list[ev.Event]:
    """A player calls something. It claims any card of theirs, but nobody scores unless the caller has it too."""
    move = Move(state)
    fits = {h: fit(h.card, sighting, state.strict) for h in state.holdings}
    wanted = [holding for holding in fits if fits[holding] in HOPEFUL]
    mine = one_each(state, [h for h in wanted if h.player == player and fits[h] is Fit.MATCH])
    called = (each.sighting for each in state.calls if state.is_open(each, now, player) and not each.refused)
    if any(_agrees(sighting, seen, state.strict) for seen in called):
        return claim(state, player, Description(*mine[0].card.face), now) if mine else []
    refused = _ineligible(state, sighting) or (Reason.MISSED if wanted else None)
    move.add(ev.Called(sighting, now, refused))
    if mine and refused is Reason.MISSED:
        move.add(ev.Queried(Claim(tuple(mine), refused, now, state.calls_made)))
    return move.done()


def detail(state: State, colour: str | None, digits: str | None, now: float) -> list[ev.Event]:
    """The caller gives the colour or plate that a claim was waiting for."""
    move = Move(state)
    unproven = _unproven(state, now)
    if not unproven:
        raise Refusal(Reason.NO_CLAIM)
    newest, before = unproven
    holdings = [h for c in state.waiting(now) if c.call == newest.call and c.reason in NEEDS_DETAIL for h in c.holdings]
    seen = before.sighting
    after = replace(before, sighting=replace(seen, colour=seen.colour or colour, digits=seen.digits or digits))
    move.add(ev.Detailed(after.number, after.sighting))
    # The claimant's other cards may match now that more is known, as may a better one.
    claimants = {holding.player for holding in holdings}
    their_cards = [holding for holding in state.holdings if holding.player in claimants]
    if not _award_unasked(move, after, their_cards, now):
        _query(move, holdings, after, now)
    return move.done()


def claim(state: State, player: str | None, card: Description, now: float) -> list[ev.Event]:
    """A player claims, perhaps saying who they are and with which card."""
    move = Move(state)
    holdings = described(state, move.seats(player), card)
    in_time = [(call, [h for h in holdings if state.is_open(call, now, h.player)]) for call in reversed(state.calls)]
    for open_call, theirs in in_time:
        if due := winners(state, theirs, open_call, card):
            if Rule.FIRST_CLAIM in state.rules:
                only_one_player(due)
            move.bank(due, open_call.number, now)
            return move.done()
    for open_call, theirs in in_time:
        if unproven := [h for h in theirs if obstacle(state, h, open_call) in NEEDS_DETAIL]:
            _query(move, unproven, open_call, now)
            return move.done()
    open_calls = [call for call in reversed(state.calls) if state.is_open(call, now, player)]
    _turn_down(move, player, card, holdings, open_calls, now)
    return move.done()


def claimable(state: State, holding: Holding, now: float) -> bool:
    """Whether claiming with this card would win it at once."""
    open_calls = (call for call in state.calls if state.is_open(call, now, holding.player))
    return any(obstacle(state, holding, call) is None for call in open_calls)


def are_due(state: State, now: float) -> bool:
    """Whether a claim is waiting for the caller, or somebody is still in time to make a good one."""
    in_time = ((h, call) for h in state.holdings for call in state.calls if state.is_open(call, now, h.player))
    return bool(state.for_the_caller(now)) or any(
        obstacle(state, holding, call) in (None, *NEEDS_DETAIL) for holding, call in in_time
    )


def described(state: State, seats: Sequence[Seat], card: Description) -> list[Holding]:
    """The cards in these hands that the words could mean. One real card is never taken for another."""
    holdings = list(dict.fromkeys(Holding(seat.name, held) for seat in seats for held in seat.cards))
    shown = [holding for holding in holdings if card.shown_on(holding.card, state.strict)]
    return shown or [holding for holding in holdings if card.allows(holding.card, state.strict)]


def held_by(move: Move, player: str | None, card: Description) -> list[Holding]:
    """The cards that the words could mean, for a move that needs one."""
    if holdings := described(move.state, move.seats(player), card):
        return holdings
    raise Refusal(Reason.NOT_HELD, player=player, card=card)


def best_named(holdings: list[Holding], card: Description) -> list[Holding]:
    return [holding for holding in holdings if card.names(holding.card)] or holdings


def only_one_player(holdings: Sequence[Holding]) -> None:
    if len(players := tuple(dict.fromkeys(holding.player for holding in holdings))) > 1:
        raise Refusal(Reason.WHO, players=players)


def one_each(state: State, holdings: Sequence[Holding], card: Description = ANY_CARD) -> list[Holding]:
    """For each player, the card they named, or else their most valuable."""
    players = dict.fromkeys(holding.player for holding in holdings)
    return [
        max((h for h in holdings if h.player == name), key=lambda h: (card.names(h.card), state.worth(h.card)))
        for name in players
    ]


def _ineligible(state: State, sighting: Sighting) -> Reason | None:
    if sighting.too_few_cones:
        return Reason.TOO_FEW_CONES
    if sighting.oncoming and state.road is not Road.SINGLE and sighting.kind not in state.either_side:
        return Reason.ONCOMING
    return None


def obstacle(state: State, holding: Holding, call: Call) -> Reason | None:
    """What keeps this card from winning on this call, if anything."""
    standing = fit(holding.card, call.sighting, state.strict)
    if standing is Fit.WRONG_KIND:
        return Reason.NO_MATCH
    if standing in (Fit.WRONG_COLOUR, Fit.WRONG_PLATE):
        return Reason(standing)
    if call.refused:
        return call.refused
    if holding.player in call.winners:
        return Reason.ALREADY_WON
    if holding.player in call.barred:
        return Reason.DISALLOWED
    if call.winners and Rule.FIRST_CLAIM in state.rules:
        return Reason.BEATEN_TO_IT
    if all(held.since > call.number for held in state.seat(holding.player).hand if held.card == holding.card):
        return Reason.DRAWN_AFTER
    return None if standing is Fit.MATCH else Reason(standing)


def winners(state: State, holdings: Sequence[Holding], call: Call, card: Description = ANY_CARD) -> list[Holding]:
    return one_each(state, [holding for holding in holdings if obstacle(state, holding, call) is None], card)


def _award_unasked(move: Move, call: Call, claimed: Sequence[Holding], now: float) -> bool:
    """Award a call to claims made ahead of it, and under auto-claim to every match."""
    state = move.state
    due = winners(state, [holding for holding in claimed if holding in state.holdings], call)
    first_only = Rule.FIRST_CLAIM in state.rules
    if first_only:
        due = due[-1:]  # claims come newest first
    if not (first_only and due):
        helped = [holding for holding in state.holdings if state.applies(Rule.AUTO_CLAIM, holding.player)]
        due = winners(state, [*due, *helped], call)
    if not due or (first_only and len(due) > 1):
        return False
    move.bank(due, call.number, now)
    return True


def _unproven(state: State, now: float) -> tuple[Claim, Call] | None:
    claims = (claim for claim in state.waiting(now) if claim.reason in NEEDS_DETAIL)
    return next(((claim, call) for claim in claims if (call := state.call(claim.call))), None)


def _adds_to(fuller: Sighting, earlier: Sighting, strict: bool) -> bool:
    """Whether a call is the earlier one again, with what it lacked."""
    more = (fuller.colour and not earlier.colour) or (fuller.digits and not earlier.digits)
    return bool(more) and _agrees(fuller, earlier, strict)


def _agrees(one: Sighting, other: Sighting, strict: bool) -> bool:
    return (
        one.kind == other.kind
        and (not one.colour or not other.colour or same_colour(one.colour, other.colour, strict))
        and (not one.digits or not other.digits or one.digits == other.digits)
    )


def _query(move: Move, holdings: Sequence[Holding], call: Call, now: float) -> None:
    """Leave a claim for the caller, with the obstacle of the card that came nearest."""
    obstacles = {holding: obstacle(move.state, holding, call) or Reason.BEATEN_TO_IT for holding in holdings}
    reason = min(obstacles.values(), key=lambda r: (r not in NEEDS_DETAIL, r is Reason.WRONG_COLOUR))
    nearest = [holding for holding, each in obstacles.items() if each is reason]
    move.add(ev.Queried(Claim(tuple(nearest), reason, now, call.number)))


def _turn_down(
    move: Move, player: str | None, card: Description, holdings: list[Holding], open_calls: list[Call], now: float
) -> None:
    """Nothing open can be won: find the most useful reason, or put the claim to the caller."""
    state = move.state
    for open_call in open_calls if card else open_calls[:1]:
        # A card of another colour is a claim on another vehicle, one that the caller missed.
        near = [h for h in holdings if obstacle(state, h, open_call) not in (Reason.NO_MATCH, Reason.WRONG_COLOUR)]
        won = [
            seat.name
            for seat in move.seats(player)
            for win in seat.bank
            if win.call == open_call.number and card.shown_on(win.held.card, state.strict)
        ]
        if won and not (card and near):
            if holdings and card:
                continue
            raise Refusal(Reason.ALREADY_WON, players=tuple(won))
        if near:
            _query(move, near, open_call, now)
            return
    if card and not holdings:
        raise Refusal(Reason.NOT_HELD, player=player, card=card)
    if not card and open_calls:
        raise Refusal(Reason.NO_MATCH, player=player, sighting=open_calls[0].sighting)
    for closed in state.within_reach(now):
        is_meant = card or state.is_open(closed, now - LATE_CLAIM_S, player)
        if is_meant and (late := winners(state, holdings, closed, card)):
            _put_to_the_caller(move, Claim(tuple(late), Reason.LATE, now, closed.number))
            return
    meant = best_named(holdings, card)
    if len({holding.card.face for holding in meant}) != 1:
        raise Refusal(Reason.WHICH_CARD, player=player)
    _put_to_the_caller(move, Claim(tuple(one_each(state, meant)), Reason.MISSED, now))


def _put_to_the_caller(move: Move, claim: Claim) -> None:
    """Somebody who plays alone is the caller, so their claim is a call too."""
    if Rule.FIRST_CLAIM in move.state.rules:
        only_one_player(claim.holdings)
    if not move.state.alone:
        move.add(ev.Queried(claim))
        return
    if claim.call is None:
        move.add(ev.Called(Sighting(*claim.holdings[0].card.face), claim.at))
    move.bank(claim.holdings, move.state.calls_made - 1 if claim.call is None else claim.call, claim.at)
