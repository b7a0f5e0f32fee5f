"""What a call or a claim amounts to at this moment of the game."""

from engines.refusal import Refusal
from engines.spotting import claims
from engines.spotting import events as ev
from engines.spotting.state import CLAIM_WINDOW_S, NEEDS_DETAIL, Reason, State
from grammars.meaning import Meaning
from grammars.spotting.phrases import SEEN, Says
from roadcall.games.spotting.naming import colour_as_border, could_claim, declared, description


def as_a_claim(state: State, call: Meaning, speaker: str | None, now: float) -> Meaning:
    """A child claims by shouting the card's name. Only the caller, or a new sighting, makes those words a call."""
    claim = Meaning(Says.CLAIM, kind=call.get("kind"), colour=call.get("colour"), digits=call.get("digits"))
    plates = {each.sighting.digits for each in state.calls if state.is_open(each, now)}
    is_new = call.amends or call.get("side") or (len(call.get("digits") or "") > 1 and call.get("digits") not in plates)
    winners = could_claim(state, claim, now)
    if is_new or state.alone or (speaker and speaker == state.caller):
        return call
    return claim if (speaker in winners if speaker else winners and call.part != SEEN) else call


def is_a_claim_due(state: State, claim: Meaning, now: float) -> bool | None:
    """True if it would win, and None if it would be ruled on. Any other only says what somebody holds."""
    if declared(state, [claim], now):
        return True
    just_called = any(state.is_open(call, now, claim.player) for call in state.calls)
    try:
        card = description(colour_as_border(claim) if state.physical else claim)
        first, *_ = claims.claim(state, claim.player, card, now)
    except Refusal as refusal:
        if refusal.reason is Reason.WHO:
            return True
        is_a_remark = refusal.reason is Reason.ALREADY_WON or not just_called
    else:
        if not isinstance(first, ev.Queried) or first.claim.reason in NEEDS_DETAIL:
            return None if isinstance(first, ev.Called) else True
        is_a_remark = first.claim.reason in (Reason.MISSED, Reason.ALREADY_WON, Reason.DRAWN_AFTER, Reason.DISALLOWED)
    return False if is_a_remark and claim.part != SEEN else None


def is_open_to_a_ruling(state: State, now: float) -> bool:
    """Whether "that" has anything to mean: a claim that waits for the caller, or a card that has just been won."""
    last_claim = max((claim.serial for claim in state.claims), default=-1)
    wins = (win for seat in state.seats for win in seat.bank[-1:])
    just_won = any(now - win.at <= CLAIM_WINDOW_S and win.serial > last_claim for win in wins)
    return just_won or bool(state.for_the_caller(now))
