"""What became of a call, a claim or a card, told from the game's history."""

from collections.abc import Sequence

from engines.spotting import events as ev
from engines.spotting.cards import Description, Fit, fit
from engines.spotting.claims import described, obstacle
from engines.spotting.state import FOR_THE_CALLER, Call, Claim, Holding, Reason, State
from grammars.sentences import counted, joined, listed
from grammars.spotting import sentences as words
from grammars.spotting.sentences import SAY


def explain(state: State, history: Sequence[ev.Event], player: str | None, card: Description, now: float) -> str:
    """The last ruling on this player's card, and what came of a later call for it."""
    calls = [call for call in state.calls if card and card.describes(call.sighting, state.strict)]
    # Of the many cars that are called, a player means the one that came nearest to their own.
    mine = described(state, [seat for seat in state.seats if seat.name == player], card)
    near = [call for call in calls if any(fit(h.card, call.sighting, state.strict) is Fit.MATCH for h in mine)]
    call, made = next(reversed(near or calls), None), state.calls_made
    for at in reversed(range(len(history))):
        made -= isinstance(history[at], ev.Called)
        theirs = (holding for holding in _cards_in(history[at]) if player in (None, holding.player))
        if meant := [holding for holding in theirs if card.fits(holding.card, state.strict)]:
            later = _about_call(state, call, mine, now) if call and call.number >= made else ""
            return joined(_about_ruling(state, history[: at + 1], meant, now), later)
    if call:
        return _about_call(state, call, mine, now)
    if card:
        name = words.description_name(card)
        how = SAY("to-claim", a_kind=words.with_article(name)) if player and card.kind else ""
        holders = described(state, [seat for seat in state.seats if player in (None, seat.name)], card)
        held = (SAY("still-has", player=each.player, card=words.card_name(each.card)) for each in holders[:1])
        return joined(*held, SAY("dispute.not-called", card=name), how)
    if state.calls:
        return _about_call(state, state.calls[-1], mine, now)
    return SAY("no-calls")


def _cards_in(event: ev.Event) -> Sequence[Holding]:
    match event:
        case ev.Won(holdings) | ev.Disallowed(Claim(holdings)):
            return holdings
        case ev.Queried(claim) if claim.reason is not Reason.DISALLOWED:  # which only follows from a taking back
            return claim.holdings
        case ev.TakenBack(player, card) | ev.Swapped(player, card) | ev.Refreshed(player, card):
            return [Holding(player, card)]
    return ()


def _about_ruling(state: State, history: Sequence[ev.Event], meant: Sequence[Holding], now: float) -> str:
    caller, card = state.caller or SAY("told.the-caller"), words.card_name(meant[0].card)
    facts = {"caller": caller, "card": card, "claim": words.claim_name(meant)}
    facts["players"] = words.claimants(meant)
    match event := history[-1]:
        case ev.Won(_, number, at):
            call = state.call(number)
            others = [name for name in (call.winners if call else ()) if all(name != h.player for h in meant)]
            how = SAY("told.call-was", sighting=words.sighting_name(call.sighting)) if call else ""
            if any(isinstance(each, ev.Allowed) and each.claim.holdings == event.holdings for each in history[-3:]):
                how = SAY("told.allowed", **facts)
            too = SAY("told.so-did", players=listed(others)) if others else ""
            return joined(SAY("told.won", ago=_ago(now - at), **facts), too, how)
        case ev.Queried(claim) if claim.reason in FOR_THE_CALLER:
            waits = any(each.at == claim.at for each in state.for_the_caller(now))
            return joined(SAY(f"told.{claim.reason}", **facts), SAY("told.waits" if waits else "told.lapsed", **facts))
        case ev.Queried(claim):
            call = state.call(claim.call)
            return SAY("told.refused", why=words.why(state, claim.reason, call.sighting if call else None), **facts)
        case ev.Refreshed():
            return SAY("told.Refreshed", new=words.card_name(event.card), **facts)
    return joined(SAY(f"told.{type(event).__name__}", **facts))


def _about_call(state: State, call: Call, mine: Sequence[Holding], now: float) -> str:
    said = SAY("told.called", sighting=words.sighting_name(call.sighting), ago=_ago(now - call.at))
    won = SAY("told.won-it", players=listed(call.winners)) if call.winners else ""
    missed = [held for held in mine if held.player not in call.winners and call.sighting.is_a(held.card.kind)]
    reasons = [obstacle(state, holding, call) for holding in missed] or [call.refused]
    reason = None if None in reasons else reasons[0]
    if reason and reason not in FOR_THE_CALLER:
        return joined(said, won, SAY("claim-refused", why=words.why(state, reason, call.sighting)))
    if won and not missed:
        return joined(said, won)
    who = missed[0].player if missed else None
    key = "still-open" if state.is_open(call, now, who) else "unclaimed-by" if who else "unclaimed"
    return joined(said, won, SAY(f"told.{key}", player=who))


def _ago(seconds: float) -> str:
    minutes = round(seconds / 60)
    return SAY("told.ago", minutes=counted(minutes, "minute")) if minutes else SAY("told.just-now")
