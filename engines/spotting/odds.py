"""How likely a card is to be called, going by the kind of road and by what has been called on it."""

from collections.abc import Iterable

from engines.spotting.cards import Border, Card, Fit, fit, same_colour
from engines.spotting.state import Road, State

# The share of calls that a card is expected to match, before any have been made.
BY_BORDER = {Border.BLACK: 0.06, Border.SILVER: 0.03, Border.GOLD: 0.015}
LORRIES = {Road.SINGLE: 0.04, Road.DUAL: 0.1, Road.MOTORWAY: 0.15}
WITHOUT_ITS_NUMBER = 3  # about one plate in three has a given common digit
GUESS_WEIGHT = 20  # those expectations count for as much as so many calls
CREDIT = {Fit.MATCH: 1.0, Fit.NEEDS_PLATE: 1 / WITHOUT_ITS_NUMBER}
OVERLAP = 0.3  # what is left of a card's use when another in the hand is won by the same calls


def chance(state: State, card: Card, beside: Iterable[Card] = ()) -> float:
    """That the next call matches this card, marked down if it would match one of those `beside` it anyway."""
    seen = [call.sighting for call in state.latest_calls if call.number >= state.road_since and not call.refused]
    matches = sum(CREDIT.get(fit(card, each, state.strict), 0.0) for each in seen if each.is_a(card.kind))
    alone = (matches + GUESS_WEIGHT * _expected(state.road, card)) / (len(seen) + GUESS_WEIGHT)
    return alone * OVERLAP if any(_covers(other, card, state.strict) for other in beside) else alone


def _expected(road: Road, card: Card) -> float:
    if card.face == ("lorry", None, None):
        return LORRIES[road]
    return BY_BORDER[card.border or Border.BLACK] * (WITHOUT_ITS_NUMBER if card.colour and not card.digit else 1)


def _covers(one: Card, other: Card, strict: bool) -> bool:
    colours = one.colour is None or same_colour(one.colour, other.colour, strict)
    return one.kind == other.kind and colours and one.digit in (None, other.digit)
