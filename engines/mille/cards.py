"""The cards, and what answers what."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache


class Card(StrEnum):
    MILES_25 = "25"
    MILES_50 = "50"
    MILES_75 = "75"
    MILES_100 = "100"
    MILES_200 = "200"
    ROLL = "roll"
    END_OF_LIMIT = "end-of-limit"
    GASOLINE = "gasoline"
    SPARE_TIRE = "spare-tire"
    REPAIRS = "repairs"
    STOP = "stop"
    SPEED_LIMIT = "speed-limit"
    OUT_OF_GAS = "out-of-gas"
    FLAT_TIRE = "flat-tire"
    ACCIDENT = "accident"
    RIGHT_OF_WAY = "right-of-way"
    EXTRA_TANK = "extra-tank"
    PUNCTURE_PROOF = "puncture-proof"
    DRIVING_ACE = "driving-ace"


MILES: Mapping[Card, int] = {card: int(card) for card in Card if card.isdigit()}
REMEDY: Mapping[Card, Card] = {
    Card.STOP: Card.ROLL,
    Card.SPEED_LIMIT: Card.END_OF_LIMIT,
    Card.OUT_OF_GAS: Card.GASOLINE,
    Card.FLAT_TIRE: Card.SPARE_TIRE,
    Card.ACCIDENT: Card.REPAIRS,
}
SAFETY: Mapping[Card, Card] = {
    Card.STOP: Card.RIGHT_OF_WAY,
    Card.SPEED_LIMIT: Card.RIGHT_OF_WAY,
    Card.OUT_OF_GAS: Card.EXTRA_TANK,
    Card.FLAT_TIRE: Card.PUNCTURE_PROOF,
    Card.ACCIDENT: Card.DRIVING_ACE,
}
CURES: Mapping[Card, Card] = {remedy: hazard for hazard, remedy in REMEDY.items()}
HAZARDS = frozenset(REMEDY)
SAFETIES = frozenset(SAFETY.values())

_BOX = {
    Card.MILES_25: 10,
    Card.MILES_50: 10,
    Card.MILES_75: 10,
    Card.MILES_100: 12,
    Card.MILES_200: 4,
    Card.ROLL: 14,
    Card.END_OF_LIMIT: 6,
    Card.GASOLINE: 6,
    Card.SPARE_TIRE: 6,
    Card.REPAIRS: 6,
    Card.STOP: 5,
    Card.SPEED_LIMIT: 4,
    Card.OUT_OF_GAS: 3,
    Card.FLAT_TIRE: 3,
    Card.ACCIDENT: 3,
    Card.RIGHT_OF_WAY: 1,
    Card.EXTRA_TANK: 1,
    Card.PUNCTURE_PROOF: 1,
    Card.DRIVING_ACE: 1,
}

# Tuned with `python -m benchmarks.mille.junior`. It has too few cards for a race to go on long.
_JUNIOR = {
    **{card: _BOX[card] for card in MILES},
    **dict.fromkeys((*HAZARDS, *CURES), 3),
    **dict.fromkeys(SAFETIES, 1),
}
JUNIOR_PACK = tuple(card for card in Card for _ in range(_JUNIOR[card]))


@cache
def box(short: bool = False) -> tuple[Card, ...]:
    """The 106 cards in order, or the 101 of the `short` pack, which has one of each hazard out."""
    return tuple(card for card, count in _BOX.items() for _ in range(count - (short and card in HAZARDS)))
