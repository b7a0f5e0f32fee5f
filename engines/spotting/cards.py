"""Cards, sightings, and when one matches the other."""

from dataclasses import dataclass, replace
from enum import StrEnum

# A car with a roof rack is also a car, and a tanker also a lorry.
ALSO = {"roof-rack": "car", "tanker": "lorry"}
EITHER_SIDE = frozenset({"petrol-station", "roadworks", "emergency"})
LOOKALIKE_COLOURS = frozenset({"silver", "grey"})
MIN_CONES = 3


class Border(StrEnum):
    BLACK = "black"
    SILVER = "silver"
    GOLD = "gold"


POINTS = {Border.BLACK: 1, Border.SILVER: 2, Border.GOLD: 3}


@dataclass(frozen=True, slots=True)
class Card:
    kind: str
    colour: str | None = None
    digit: str | None = None
    border: Border | None = None  # unknown only for a card from the family's own pack, until they say

    @property
    def points(self) -> int:
        return POINTS[self.border or Border.BLACK]

    @property
    def is_common(self) -> bool:
        return self.border is Border.BLACK

    @property
    def face(self) -> tuple[str, str | None, str | None]:
        """What the card shows, apart from its border."""
        return self.kind, self.colour, self.digit

    def is_like(self, other: "Card") -> bool:
        """Whether the two differ at most in their number and border, and so are hard to remember together."""
        return (self.kind, self.colour) == (other.kind, other.colour)

    @property
    def numberless(self) -> "Card":
        return replace(self, digit=None)


@dataclass(frozen=True, slots=True)
class Thing:
    """A kind of thing that a deck adds, or gives other names."""

    kind: str
    names: tuple[str, ...] = ()
    either_side: bool = False


@dataclass(frozen=True, slots=True)
class Sighting:
    kind: str
    colour: str | None = None
    digits: str | None = None
    oncoming: bool = False
    cones: int | None = None
    also: str | None = None  # the built-in kind that one of the family's own things is too

    @property
    def too_few_cones(self) -> bool:
        return self.cones is not None and self.cones < MIN_CONES

    def is_a(self, kind: str) -> bool:
        return kind in (self.kind, self.also, ALSO.get(self.also or self.kind))


@dataclass(frozen=True, slots=True)
class Description:
    """As much of a card as a player said."""

    kind: str | None = None
    colour: str | None = None
    digits: str | None = None

    def __bool__(self) -> bool:
        return bool(self.kind or self.colour or self.digits)

    def shown_on(self, card: Card, strict: bool) -> bool:
        """Whether the card shows everything that was said."""
        return (
            self.kind in (None, card.kind)
            and (self.colour is None or same_colour(self.colour, card.colour, strict))
            and (self.digits is None or (card.digit is not None and card.digit in self.digits))
        )

    def allows(self, card: Card, strict: bool) -> bool:
        """Whether nothing said goes against the card: "that red lorry" may be claimed with a plain lorry."""
        return (
            self.kind == card.kind
            and (self.colour is None or card.colour is None or same_colour(self.colour, card.colour, strict))
            and (self.digits is None or card.digit is None or card.digit in self.digits)
        )

    def fits(self, card: Card, strict: bool) -> bool:
        return self.shown_on(card, strict) or self.allows(card, strict)

    def describes(self, sighting: Sighting, strict: bool) -> bool:
        """Whether the call had everything that was said."""
        return fit(Card(self.kind or sighting.kind, self.colour, self.digits), sighting, strict) is Fit.MATCH

    def names(self, card: Card) -> bool:
        return (self.kind, self.colour, self.digits) == card.face


ANY_CARD = Description()


class Fit(StrEnum):
    """A shortfall in colour or plate has the value of the `Reason` that is given for it."""

    MATCH = "match"
    NEEDS_COLOUR = "needs-colour"
    NEEDS_PLATE = "needs-plate"
    WRONG_PLATE = "wrong-plate"
    WRONG_COLOUR = "wrong-colour"
    WRONG_KIND = "wrong-kind"


HOPEFUL = (Fit.MATCH, Fit.NEEDS_COLOUR, Fit.NEEDS_PLATE)


def same_colour(one: str, other: str | None, strict: bool) -> bool:
    return one == other or (not strict and {one, other} == LOOKALIKE_COLOURS)


def fit(card: Card, sighting: Sighting, strict: bool = False) -> Fit:
    """How a card stands against a sighting. `strict` parts silver from grey."""
    if not sighting.is_a(card.kind):
        return Fit.WRONG_KIND
    if card.colour and sighting.colour and not same_colour(card.colour, sighting.colour, strict):
        return Fit.WRONG_COLOUR
    if card.digit and sighting.digits and card.digit not in sighting.digits:
        return Fit.WRONG_PLATE
    if card.colour and not sighting.colour:
        return Fit.NEEDS_COLOUR
    if card.digit and not sighting.digits:
        return Fit.NEEDS_PLATE
    return Fit.MATCH
