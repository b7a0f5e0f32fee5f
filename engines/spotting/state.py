"""A game of spotting at one moment."""

from dataclasses import dataclass, replace
from enum import StrEnum

from engines.length import Length
from engines.spotting.cards import EITHER_SIDE, Card, Sighting, Thing

HAND_SIZE = 4
MOST_IN_HAND = 6  # with extra cards
COMMON_IN_HAND = 3
MAX_PLAYERS = 6
CLAIM_WINDOW_S = 20.0
LONG_CLAIM_WINDOW_S = 60.0
REACH_S = 300.0  # for this long, a call can be named and put right
CALLS_BEFORE_SWAP = 20
TELLING_CALLS = 40


class Rule(StrEnum):
    COUNT_CARDS = "count-cards"
    FIRST_CLAIM = "first-claim"
    STRICT_COLOURS = "strict-colours"
    AUTO_CLAIM = "auto-claim"
    NO_PLATES = "no-plates"
    ANYONE_CALLS = "anyone-calls"
    MORE_TIME = "more-time"
    FIXED_CARDS = "fixed-cards"


HELPS = frozenset({Rule.AUTO_CLAIM, Rule.NO_PLATES, Rule.MORE_TIME})  # the rules that one player can have alone


class Offer(StrEnum):
    SWAP = "swap"  # no longer made, but saved games hold it
    FINISH = "finish"
    REMINDER = "reminder"


class Road(StrEnum):
    SINGLE = "single"
    DUAL = "dual"
    MOTORWAY = "motorway"


class Reason(StrEnum):
    """Why a call, claim or other move did not go straight through."""

    # Put to the caller
    MISSED = "missed"
    LATE = "late"
    NEEDS_COLOUR = "needs-colour"
    NEEDS_PLATE = "needs-plate"
    # Refused, though the caller may overrule
    ONCOMING = "oncoming"
    TOO_FEW_CONES = "too-few-cones"
    WRONG_PLATE = "wrong-plate"
    WRONG_COLOUR = "wrong-colour"
    ALREADY_WON = "already-won"
    BEATEN_TO_IT = "beaten-to-it"
    DRAWN_AFTER = "drawn-after"
    DISALLOWED = "disallowed"
    # Put back to the players
    WHO = "who"
    WHICH_CARD = "which-card"
    # Refused
    NOT_HELD = "not-held"
    NO_MATCH = "no-match"
    NO_CLAIM = "no-claim"
    NOT_WON = "not-won"
    NOTHING_BANKED = "nothing-banked"
    TOO_SOON_TO_SWAP = "too-soon-to-swap"
    PACK_EMPTY = "pack-empty"
    HAND_FULL = "hand-full"
    NOT_PHYSICAL = "not-physical"
    NOT_PLAYING = "not-playing"
    SITTING_OUT = "sitting-out"
    ALREADY_PLAYING = "already-playing"
    LAST_PLAYER = "last-player"
    CAR_FULL = "car-full"
    TOO_FEW_CARDS = "too-few-cards"
    GAME_OVER = "game-over"
    NO_MORE_CALLS = "no-more-calls"
    ONE_DIGIT = "one-digit"
    NOT_A_HELP = "not-a-help"
    NOT_IN_DECK = "not-in-deck"
    BAD_NAME = "bad-name"


NEEDS_DETAIL = frozenset({Reason.NEEDS_COLOUR, Reason.NEEDS_PLATE})
FOR_THE_CALLER = NEEDS_DETAIL | {Reason.MISSED, Reason.LATE}


@dataclass(frozen=True, slots=True)
class Holding:
    player: str
    card: Card


@dataclass(frozen=True, slots=True)
class Held:
    card: Card
    since: int  # how many calls had been made when it was drawn
    place: int = 0  # in the hand, where the card that replaces it goes too
    waived: str | None = None  # the number on the card, which this player does not need

    @property
    def printed(self) -> Card:
        """The card as it goes back in the pack."""
        return replace(self.card, digit=self.waived) if self.waived else self.card


@dataclass(frozen=True, slots=True)
class Win:
    held: Held
    call: int
    at: float
    serial: int  # orders wins among claims, and is shared by the wins of one claim


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    hand: tuple[Held, ...] = ()  # oldest first
    bank: tuple[Win, ...] = ()
    sitting_out: bool = False
    points: int = 0  # of the banked cards, kept as they come so that a ruling costs the same late in a long game
    bonus: int = 0  # given or taken away by the family
    helps: frozenset[Rule] = frozenset()
    refreshed: tuple[int, float] = (-1, 0.0)  # the call and the time of the last replaced or extra card

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(held.card for held in self.hand)


@dataclass(frozen=True, slots=True)
class Call:
    number: int
    sighting: Sighting
    at: float
    refused: Reason | None = None
    winners: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()  # players whose card was taken back

    def barring(self, player: str) -> "Call":
        winners = tuple(name for name in self.winners if name != player)
        return replace(self, winners=winners, barred=(*self.barred, player))


@dataclass(frozen=True, slots=True)
class Offered:
    """Roadcall spoke up, to keep the game moving."""

    offer: Offer
    call: int
    at: float
    player: str | None = None
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Claim:
    """A claim that did not go through by itself, on which the caller has the last word."""

    holdings: tuple[Holding, ...]
    reason: Reason
    at: float
    call: int | None = None
    serial: int = 0


@dataclass(frozen=True, slots=True)
class State:
    seats: tuple[Seat, ...] = ()
    pack: tuple[Card, ...] = ()  # top first
    # Out of play: numbered cards under no-plates, or all of Roadcall's own in a physical game.
    box: tuple[Card, ...] = ()
    rules: frozenset[Rule] = frozenset()
    things: tuple[Thing, ...] = ()
    caller: str | None = None
    physical: bool = False
    even_hands: bool = False  # draws keep some common cards in every hand, and so need not come from the top
    real_pack_empty: bool = False
    road: Road = Road.SINGLE
    calls_made: int = 0
    calls: tuple[Call, ...] = ()  # the latest few, oldest first
    claims: tuple[Claim, ...] = ()
    offers: tuple[Offered, ...] = ()
    serial: int = 0
    over: bool = False
    arrived: bool = False
    length: Length = Length()
    deck: tuple[Card, ...] = ()  # what the game began with, and as the family has changed it since
    kept_in: str | None = None  # the file that the deck was last kept in
    road_since: int = 0  # how many calls had been made when the road last changed
    added: tuple[Card, ...] = ()  # by the family, and not yet drawn

    @property
    def follows_the_road(self) -> bool:
        """Whether Roadcall chooses draws and replaces stale cards, as it never does with a stack or a real pack."""
        return self.even_hands and Rule.FIXED_CARDS not in self.rules

    @property
    def latest_calls(self) -> tuple[Call, ...]:
        """Those that show what the road is like."""
        return self.calls[-TELLING_CALLS:]

    def is_own(self, card: Card) -> bool:
        """Whether it shows one of the family's own things."""
        return any(thing.kind == card.kind for thing in self.things)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.sitting_out)

    @property
    def strict(self) -> bool:
        return Rule.STRICT_COLOURS in self.rules

    @property
    def scores(self) -> dict[str, int]:
        counting = Rule.COUNT_CARDS in self.rules
        return {seat.name: seat.bonus + (len(seat.bank) if counting else seat.points) for seat in self.seats}

    @property
    def alone(self) -> bool:
        """Whether one person is both player and caller."""
        return len(self.seats) == 1 and self.caller in (None, *self.players)

    @property
    def pack_empty(self) -> bool:
        return self.real_pack_empty if self.physical else not self.pack

    @property
    def either_side(self) -> frozenset[str]:
        """The kinds that count on either side of any road."""
        return EITHER_SIDE | {thing.kind for thing in self.things if thing.either_side}

    @property
    def holdings(self) -> list[Holding]:
        """The cards that can be won with, each once for its player."""
        return list(dict.fromkeys(Holding(seat.name, card) for seat in self.playing for card in seat.cards))

    @property
    def turned_up(self) -> list[Card]:
        """Every card in a hand or a bank."""
        return [held.card for seat in self.seats for held in (*seat.hand, *(win.held for win in seat.bank))]

    @property
    def owing(self) -> list[str]:
        """The players who have real cards to name."""
        return [seat.name for seat in self.playing if self.owed(seat.name)]

    def seat(self, player: str) -> Seat:
        return self.seats[self.players.index(player)]

    def applies(self, rule: Rule, player: str) -> bool:
        """To a player, or to a passenger who has no seat."""
        return rule in self.rules or any(rule in seat.helps for seat in self.seats if seat.name == player)

    def window_s(self, player: str | None = None) -> float:
        """How long a call stays open to this player, or else to everyone."""
        longer = self.applies(Rule.MORE_TIME, player) if player else Rule.MORE_TIME in self.rules
        return LONG_CLAIM_WINDOW_S if longer else CLAIM_WINDOW_S

    def is_open(self, call: Call, now: float, player: str | None = None) -> bool:
        return now - call.at <= self.window_s(player)

    def worth(self, card: Card) -> int:
        return 1 if Rule.COUNT_CARDS in self.rules else card.points

    def call(self, number: int | None) -> Call | None:
        return next((call for call in self.calls if call.number == number), None)

    def within_reach(self, now: float) -> list[Call]:
        """The calls that can still be named, newest first."""
        return [call for call in reversed(self.calls) if now - call.at <= REACH_S]

    def waiting(self, now: float) -> tuple[Claim, ...]:
        """Claims that have not lapsed, newest first."""
        return tuple(claim for claim in reversed(self.claims) if now - claim.at <= CLAIM_WINDOW_S)

    def for_the_caller(self, now: float) -> list[Claim]:
        return [claim for claim in self.waiting(now) if claim.reason in FOR_THE_CALLER]

    def owed(self, player: str) -> int:
        """How many real cards this player has yet to name."""
        if not self.physical or self.real_pack_empty or self.over:
            return 0
        return max(0, HAND_SIZE - len(self.seat(player).hand))

    def without_border(self) -> Holding | None:
        """The first real card whose worth is still unknown."""
        if not self.physical or Rule.COUNT_CARDS in self.rules:
            return None
        for seat in self.seats:
            for card in (*(win.held.card for win in seat.bank), *seat.cards):
                if card.border is None:
                    return Holding(seat.name, card)
        return None
