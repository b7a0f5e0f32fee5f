"""What a caller calls on each kind of road. The rates are estimates, and no real journey was counted."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from grammars.meaning import Meaning

SHORTEST_GAP_S = 3.0
CAR_COLOURS = {"grey": 22, "black": 20, "blue": 16, "white": 15, "silver": 12, "red": 10, "green": 3, "orange": 2}
AMERICAN_CAR_COLOURS = {"white": 26, "black": 22, "grey": 19, "silver": 11, "blue": 9, "red": 9, "green": 2, "brown": 2}
WORKING_COLOURS = {"white": 55, "silver": 12, "blue": 11, "red": 8, "grey": 8, "black": 6}
MEAN_AGE_YEARS = 8
NEWEST_YEAR = 26


@dataclass(frozen=True, slots=True)
class Road:
    gap_s: float  # the mean time between calls of everyday traffic, which is as much as a caller cares to call
    everyday: Mapping[str, int]  # shares of those calls
    each_hour: Mapping[str, float]  # rarer things, all of which are called
    kind: str = "single"  # as the family tells Roadcall


def _rarer(*rates: float) -> dict[str, float]:
    kinds = (
        "roof-rack",
        "bus",
        "motorbike",
        "caravan",
        "campervan",
        "tanker",
        "emergency",
        "roadworks",
        "petrol-station",
    )
    return dict(zip(kinds, rates, strict=True))


ROADS = {
    "town": Road(9, {"car": 82, "van": 15, "lorry": 3}, _rarer(15, 20, 12, 1, 3, 1, 4, 6, 8)),
    "country": Road(18, {"car": 78, "van": 15, "lorry": 7}, _rarer(12, 3, 8, 5, 6, 2, 1, 2, 3)),
    "motorway": Road(10, {"car": 68, "van": 16, "lorry": 16}, _rarer(25, 6, 8, 8, 8, 8, 4, 4, 3), "motorway"),
}
# Nothing was tuned on these.
OTHER_ROADS = {
    "city": Road(7, {"car": 74, "van": 25, "lorry": 1}, _rarer(5, 45, 30, 0.1, 1, 0.2, 8, 10, 5)),
    "holiday lanes": Road(22, {"car": 88, "van": 10, "lorry": 2}, _rarer(30, 2, 10, 15, 18, 0.5, 0.5, 1, 2)),
    "freight route": Road(13, {"car": 40, "van": 20, "lorry": 40}, _rarer(5, 3, 1, 1, 1, 15, 2, 6, 2), "dual"),
}


def calls(road: Road, english: str, seconds: float, chance: random.Random) -> Iterator[tuple[float, Meaning]]:
    everyday = sum(road.everyday.values())
    rates = {kind: share / everyday / road.gap_s for kind, share in road.everyday.items()}
    rates |= {kind: rate / 3600 for kind, rate in road.each_hour.items()}
    now, gap_s = 0.0, 1 / sum(rates.values())
    while (now := now + SHORTEST_GAP_S + chance.expovariate(1 / (gap_s - SHORTEST_GAP_S))) < seconds:
        kind = _one_of(rates, chance)
        colours = WORKING_COLOURS if kind != "car" else CAR_COLOURS if english == "british" else AMERICAN_CAR_COLOURS
        colour = _one_of(colours, chance) if kind in road.everyday else None
        digits = _plate(english, chance) if colour or kind == "bus" else None
        yield now, Meaning("sighting", kind=kind, colour=colour, digits=digits)


def _plate(english: str, chance: random.Random) -> str:
    if english == "american":
        return "".join(chance.choices("0123456789", k=chance.choice((3, 4))))
    year = max(2, NEWEST_YEAR - int(chance.gammavariate(2, MEAN_AGE_YEARS / 2)))
    return f"{year + chance.choice((0, 50)):02}"


def _one_of(weights: Mapping[str, float], chance: random.Random) -> str:
    return chance.choices(list(weights), list(weights.values()))[0]
