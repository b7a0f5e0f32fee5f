"""The state of a game. Nothing here changes: an event makes a new state."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from engines.length import Length
from engines.mille.cards import HAZARDS, Card, box

HAND = 6
FULL_TRIP = 1000
SHORT_TRIP = 700
JUNIOR_TRIP = 800
LONGEST_HOLD = 2  # turns, for which a hazard lasts in the junior race
LIMIT = 50  # the longest card under a speed limit
MOST_200S = 2
GAME_POINTS = 5000

Pile = tuple[Card, ...]
Unseen = tuple[Card | None, ...]  # None is a real card that nobody has named


class Rule(StrEnum):
    OFFICIAL = "official"
    ONE_ROUND = "one-round"
    GENTLE = "gentle"
    ROLL_AFTER_SAFETY = "roll-after-safety"
    JUNIOR = "junior"
    COACHING = "coaching"  # which one player can have alone


class Phase(StrEnum):
    DEAL = "deal"  # before a round
    PLAY = "play"  # the player on turn has drawn
    COUP = "coup"  # a hazard has been played, and the next draw is held
    EXTENSION = "extension"  # the player on turn has reached 700
    OVER = "over"


def usual_trip(rules: frozenset[Rule], players: int) -> int:
    if Rule.JUNIOR in rules:
        return JUNIOR_TRIP
    return SHORT_TRIP if Rule.OFFICIAL in rules and players != 4 else FULL_TRIP


@dataclass(frozen=True, slots=True)
class Car:
    """The piles of one player, or of a pair."""

    crew: tuple[str, ...]
    miles: int = 0
    distance: Pile = ()
    battle: Pile = ()
    speed: Pile = ()
    safeties: Pile = ()
    coups: Pile = ()  # those of the safeties that lie sideways
    stalled: bool = False  # the Roll on top was uncovered by a safety, and does not count
    junior: bool = False  # it needs no Roll, and may pass the line
    stopped_for: int = 0  # turns that have begun since it last moved, or had a card on its battle pile
    limited_for: int = 0

    @property
    def hazard(self) -> Card | None:
        return self.battle[-1] if self.battle and self.battle[-1] in HAZARDS else None

    @property
    def limited(self) -> bool:
        return bool(self.speed) and self.speed[-1] is Card.SPEED_LIMIT

    @property
    def moving(self) -> bool:
        if self.junior or Card.RIGHT_OF_WAY in self.safeties:
            return self.hazard is None
        return bool(self.battle) and self.battle[-1] is Card.ROLL and not self.stalled

    @property
    def two_hundreds(self) -> int:
        return self.distance.count(Card.MILES_200)


@dataclass(frozen=True, slots=True)
class Sheet:
    """One car's points for one round."""

    crew: tuple[str, ...]
    miles: int
    trip: int = 0
    safeties: int = 0
    all_safeties: int = 0
    coups: int = 0
    delayed_action: int = 0
    safe_trip: int = 0
    shut_out: int = 0
    extension: int = 0

    @property
    def bonuses(self) -> Mapping[str, int]:
        """Those that were earned, by the names of their fields."""
        names = ("trip", "safeties", "all_safeties", "coups", "delayed_action", "safe_trip", "shut_out", "extension")
        return {name: points for name in names if (points := getattr(self, name))}

    @property
    def total(self) -> int:
        return self.miles + sum(self.bonuses.values())


@dataclass(frozen=True, slots=True)
class Table:
    """What everyone can see of a round."""

    seats: tuple[str, ...] = ()
    cars: tuple[Car, ...] = ()  # partners sit opposite, so seat n drives car n modulo their number
    rules: frozenset[Rule] = frozenset()
    trip: int = FULL_TRIP
    short_pack: bool = False
    phase: Phase = Phase.DEAL
    turn: str = ""
    discards: Unseen = ()
    last_hazard: Card | None = None
    last_victim: str | None = None
    coup_open: bool = False  # a real draw cannot be seen, so a coup can be called until the next move
    extender: str | None = None
    scored: bool = False
    skipped: frozenset[str] = frozenset()  # sitting out with real cards, which nobody else can play

    @property
    def under_way(self) -> bool:
        """Whether a card has been played or discarded this round."""
        return bool(self.discards) or any(self.face_up())

    @property
    def junior(self) -> bool:
        """Whether this round is. The rule takes effect at a deal."""
        return any(car.junior for car in self.cars)

    @property
    def may_coup(self) -> bool:
        return self.phase is Phase.COUP or (self.phase is Phase.PLAY and self.coup_open)

    def car(self, player: str) -> Car:
        return self.cars[self.seats.index(player) % len(self.cars)]

    def rivals(self, player: str) -> tuple[Car, ...]:
        """The other cars that have someone at the wheel."""
        return tuple(car for car in self.cars if player not in car.crew and not self.skipped.issuperset(car.crew))

    def clockwise(self, player: str) -> tuple[str, ...]:
        """Every seat, from the player's left round to the player."""
        after = self.seats.index(player) + 1
        return self.seats[after:] + self.seats[:after]

    def face_up(self) -> Iterator[Card]:
        for car in self.cars:
            yield from car.distance + car.battle + car.speed + car.safeties
        yield from filter(None, self.discards)


@dataclass(frozen=True, slots=True)
class View:
    """All that one player knows."""

    player: str
    hand: Unseen
    table: Table
    hand_sizes: tuple[int, ...]  # by seat
    pack_size: int
    totals: Mapping[str, int]

    @property
    def unseen(self) -> Counter[Card]:
        """The cards of the box that are neither face up nor known to be in this hand."""
        return Counter(box(self.table.short_pack)) - Counter([*self.table.face_up(), *filter(None, self.hand)])


@dataclass(frozen=True, slots=True)
class Game:
    players: tuple[str, ...] = ()  # anyone who is not at the table yet is dealt in next round
    physical: bool = False
    away: frozenset[str] = frozenset()
    table: Table = Table()
    hands: Mapping[str, Unseen] = field(default_factory=dict)
    pack: Unseen = ()
    dealt: Pile = ()  # the whole pack as the round began
    starter: str | None = None
    sheets: tuple[tuple[Sheet, ...], ...] = ()  # of each finished round
    totals: Mapping[str, int] = field(default_factory=dict)
    winners: tuple[str, ...] = ()
    missing: frozenset[str] = frozenset()  # who will miss their next turn
    levels: Mapping[str, str] = field(default_factory=dict)  # of computer players, where changed since the start
    length: Length = Length()
    begun: frozenset[str] = frozenset()  # who has had a turn this round
    last_mover: str | None = None  # of this round
    redealt: bool = False  # this round, for a newcomer or a change of rule
    coached: frozenset[str] = frozenset()
    new_hands: tuple[str, ...] = ()  # who has been given one this round, each time
    staying_open: frozenset[str] = frozenset()  # whose new hand was read aloud, and cannot be hidden this round
    played_out: frozenset[str] = frozenset()  # whose hand the computer has for this round, as no new one could be had
    put_back: int = 0  # so many cards at the bottom of the pack are from hands that were given up
    shuffle: int = 0  # changes the next deal, once an undo may have let somebody see it

    @property
    def over(self) -> bool:
        return self.table.phase is Phase.OVER

    @property
    def fresh(self) -> Unseen:
        """The pack, but for the cards that were put back."""
        return self.pack[: max(0, len(self.pack) - self.put_back)]

    def is_coached(self, player: str) -> bool:
        return player in self.coached or Rule.COACHING in self.table.rules

    def view(self, player: str) -> View:
        sizes = tuple(map(len, self.hands.values()))
        return View(player, self.hands[player], self.table, sizes, len(self.pack), self.totals)

    def crew(self, player: str) -> tuple[str, ...]:
        """Somebody who is waiting for the next deal has no partner yet."""
        return self.table.car(player).crew if player in self.table.seats else (player,)

    def next_player(self, after: str) -> str | None:
        """Who plays after this player, skipping empty hands. None when every card has been played."""
        seated = (player for player in self.table.clockwise(after) if player not in self.table.skipped)
        return next((player for player in seated if self.pack or self.hands[player]), None)
