"""What is worth a sound, a remark or a word at the end, in spotting."""

from collections.abc import Iterator, Sequence

from engines.spotting import events as ev
from engines.spotting.cards import HOPEFUL, Border, Card, Fit, Sighting, fit
from engines.spotting.state import State
from grammars.spotting import sentences as words
from grammars.spotting.sentences import SAY
from roadcall.rules.hosting import FANFARE, Remark, Tune

LONG_WAIT_S, LONG_WAIT_CALLS = 240.0, 30
SOUNDS: dict[str, Tune] = {
    "card-won": ((880, 0.07), (1319, 0.12)),
    "gold-card": ((1047, 0.07), (1319, 0.07), (1568, 0.07), (2093, 0.2)),
    "finish": FANFARE,
}


def sound(events: Sequence[ev.Event]) -> str | None:
    won = {each.card.border for event in events if isinstance(event, ev.Won) for each in event.holdings}
    return "gold-card" if Border.GOLD in won else "card-won" if won else None


def remarks(state: State, events: Sequence[ev.Event]) -> Iterator[Remark]:
    for event in events:
        if isinstance(event, ev.Won):
            for player in (holding.player for holding in event.holdings):
                *_, (call, at), _ = (0, 0.0), *((win.call, win.at) for win in state.seat(player).bank or [event])
                if event.at - at >= LONG_WAIT_S or event.call - call >= LONG_WAIT_CALLS:
                    yield Remark("at-last", {"players": player})
    match events:
        case [ev.Called(sighting, refused=None)]:
            fits = {each: fit(each.card, sighting, state.strict) for each in state.holdings}
            if not any(each in HOPEFUL for each in fits.values()):  # a claim is on its way, and must not be talked over
                near = (each for each in fits if fits[each] is Fit.WRONG_PLATE and _is_near(each.card, sighting))
                yield from (Remark("near", {"players": each.player}) for each in near)


def good_moment(state: State, player: str) -> str:
    if not (bank := state.seat(player).bank):
        return SAY("moment.none", player=player)
    best = max(reversed(bank), key=lambda win: win.held.card.points).held.card
    is_first = bank[0].serial == min(seat.bank[0].serial for seat in state.seats if seat.bank)
    kind = "rare" if best.points > 1 else "first" if is_first else "latest"
    return SAY(f"moment.{kind}", player=player, card=words.card_name(best), border=best.border)


def _is_near(card: Card, sighting: Sighting) -> bool:
    """Any plate is a near thing for a rare card. For a common one, a digit must be next to the card's."""
    return not card.is_common or any(abs(int(digit) - int(card.digit or 0)) == 1 for digit in sighting.digits or "")
