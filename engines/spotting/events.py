"""What can happen in a game of spotting. Saved games hold these, so a name or a field must never change."""

from dataclasses import dataclass
from typing import get_args

from engines.length import Length
from engines.spotting.cards import Border, Card, Sighting, Thing
from engines.spotting.state import Claim, Holding, Offered, Reason, Road, Rule


@dataclass(frozen=True, slots=True)
class Started:
    players: tuple[str, ...]
    pack: tuple[Card, ...]
    rules: tuple[Rule, ...] = ()
    caller: str | None = None
    physical: bool = False
    things: tuple[Thing, ...] = ()
    even_hands: bool = False


@dataclass(frozen=True, slots=True)
class Drew:
    player: str
    card: Card


@dataclass(frozen=True, slots=True)
class Declared:
    """A player named a card from the family's own pack."""

    player: str
    card: Card


@dataclass(frozen=True, slots=True)
class BorderTold:
    player: str
    card: Card
    border: Border


@dataclass(frozen=True, slots=True)
class RealPackEmptied:
    pass


@dataclass(frozen=True, slots=True)
class RoadChanged:
    road: Road


@dataclass(frozen=True, slots=True)
class Called:
    sighting: Sighting
    at: float
    refused: Reason | None = None


@dataclass(frozen=True, slots=True)
class Detailed:
    """The caller added a plate or colour to a call, or put it right."""

    call: int
    sighting: Sighting


@dataclass(frozen=True, slots=True)
class Withdrawn:
    """There was no such thing."""

    call: int
    sighting: Sighting


@dataclass(frozen=True, slots=True)
class Queried:
    claim: Claim


@dataclass(frozen=True, slots=True)
class Allowed:
    claim: Claim


@dataclass(frozen=True, slots=True)
class Disallowed:
    claim: Claim


@dataclass(frozen=True, slots=True)
class Won:
    holdings: tuple[Holding, ...]
    call: int
    at: float


@dataclass(frozen=True, slots=True)
class TakenBack:
    player: str
    card: Card
    serial: int
    returned: Card | None  # the replacement, which goes back on top of the pack


@dataclass(frozen=True, slots=True)
class Swapped:
    player: str
    card: Card


@dataclass(frozen=True, slots=True)
class Refreshed:
    """A stale card went under the pack, and `card` took its place."""

    player: str
    was: Card
    card: Card
    out: Card  # what left the pack: `card`, or the one that a spare stands in for
    at: float


@dataclass(frozen=True, slots=True)
class Extra:
    """A common card was added to a hand, to end a dry spell."""

    player: str
    card: Card
    out: Card | None  # what left the pack, if it had any
    at: float


@dataclass(frozen=True, slots=True)
class NumberWaived:
    player: str
    card: Card


@dataclass(frozen=True, slots=True)
class CardAdded:
    """To the deck, and to the top of the pack."""

    card: Card


@dataclass(frozen=True, slots=True)
class TakenOut:
    """Every copy of these left the deck, the pack and the hands. Those that were won stay won."""

    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class PackKept:
    """The deck was written to a file, for later games."""

    path: str
    cards: tuple[Card, ...]  # the game's deck at that moment


@dataclass(frozen=True, slots=True)
class Joined:
    player: str


@dataclass(frozen=True, slots=True)
class SatOut:
    player: str


@dataclass(frozen=True, slots=True)
class Returned:
    player: str


@dataclass(frozen=True, slots=True)
class CallerChanged:
    caller: str


@dataclass(frozen=True, slots=True)
class RuleChanged:
    rule: Rule
    on: bool


@dataclass(frozen=True, slots=True)
class NumberedBoxed:
    """Every numbered card left the pack and the hands."""


@dataclass(frozen=True, slots=True)
class NumberedUnboxed:
    """The numbered cards went back in, under the pack."""


@dataclass(frozen=True, slots=True)
class HelpChanged:
    player: str
    rule: Rule
    on: bool


@dataclass(frozen=True, slots=True)
class PointsGiven:
    player: str
    points: int


@dataclass(frozen=True, slots=True)
class ThingAdded:
    thing: Thing


@dataclass(frozen=True, slots=True)
class Corrected:
    """A real card is not what Roadcall thought. With no `card`, it has yet to be named."""

    player: str
    was: Card
    card: Card | None


@dataclass(frozen=True, slots=True)
class Ended:
    arrived: bool


Ruling = Called | Detailed | Withdrawn | Queried | Allowed | Disallowed | Won | TakenBack | PointsGiven
HandChanged = Drew | Swapped | Refreshed | Extra | NumberWaived | NumberedBoxed | NumberedUnboxed
RealCardsTold = Declared | BorderTold | Corrected | RealPackEmptied
DeckChanged = ThingAdded | CardAdded | TakenOut
Arranged = Joined | SatOut | Returned | CallerChanged | RoadChanged | RuleChanged | HelpChanged | Length
Event = Started | Ruling | HandChanged | RealCardsTold | DeckChanged | PackKept | Arranged | Offered | Ended
EVENTS: tuple[type, ...] = get_args(Event)
