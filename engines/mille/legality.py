"""The moves, and which of them the table allows. Only what lies face up is judged here."""

from dataclasses import dataclass
from enum import StrEnum

from engines.mille.cards import CURES, HAZARDS, MILES, REMEDY, SAFETY, Card
from engines.mille.state import LIMIT, MOST_200S, Car, Phase, Rule, Table, View


@dataclass(frozen=True, slots=True)
class Play:
    player: str
    card: Card
    target: str | None = None  # for a hazard. It can be left out when only one car could take it


@dataclass(frozen=True, slots=True)
class Discard:
    player: str
    card: Card | None = None  # a real card need not be named


@dataclass(frozen=True, slots=True)
class Coup:
    player: str
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Extend:
    player: str


@dataclass(frozen=True, slots=True)
class Pass:
    """Nobody calls Coup Fourré, or Extension."""


Move = Play | Discard | Coup | Extend | Pass


class Reason(StrEnum):
    # Setting up
    PLAYER_COUNT = "player-count"
    SHORT_PACK = "short-pack"
    ALREADY_PLAYING = "already-playing"
    NOT_PLAYING = "not-playing"
    TOO_FEW_LEFT = "too-few-left"
    # Turns and hands
    NOT_NOW = "not-now"
    NOT_YOUR_TURN = "not-your-turn"
    NOT_HELD = "not-held"
    NONE_LEFT = "none-left"
    WHICH_CARD = "which-card"
    # Distance and remedies
    NEEDS_ROLL = "needs-roll"
    NEEDS_REMEDY = "needs-remedy"
    OVER_LIMIT = "over-limit"
    OVERSHOOTS = "overshoots"
    THIRD_200 = "third-200"
    ALREADY_MOVING = "already-moving"
    NOTHING_TO_CURE = "nothing-to-cure"
    # Hazards
    WHICH_TARGET = "which-target"
    NO_TARGET = "no-target"
    OWN_CAR = "own-car"
    IMMUNE = "immune"
    ALREADY_LIMITED = "already-limited"
    NOT_MOVING = "not-moving"
    GENTLE = "gentle"
    # Calls
    NO_COUP = "no-coup"
    LATE_COUP = "late-coup"
    NOT_YOUR_COUP = "not-your-coup"
    WRONG_SAFETY = "wrong-safety"
    NO_EXTENSION = "no-extension"
    # Mending
    NOT_PLAYED = "not-played"
    NOTHING_PLAYED = "nothing-played"
    NO_SUCH_MILES = "no-such-miles"


def needed(car: Car) -> Card | None:
    """The card that this car is waiting for, if it is not moving."""
    if car.moving:
        return None
    return REMEDY[car.hazard] if car.hazard else Card.ROLL


def own_objection(car: Car, card: Card, trip: int) -> Reason | None:
    """Why a distance card, remedy or safety cannot go on one's own car."""
    if card is Card.END_OF_LIMIT:
        return None if car.limited else Reason.NOTHING_TO_CURE
    need = needed(car)
    if card in MILES:
        if need:
            return Reason.NEEDS_ROLL if need is Card.ROLL else Reason.NEEDS_REMEDY
        if MILES[card] > LIMIT and car.limited:
            return Reason.OVER_LIMIT
        if car.junior:
            return None
        if car.miles + MILES[card] > trip:
            return Reason.OVERSHOOTS
        if card is Card.MILES_200 and car.two_hundreds >= MOST_200S:
            return Reason.THIRD_200
    elif card in CURES and card is not need:
        if card is Card.ROLL:
            return Reason.NEEDS_REMEDY if need else Reason.ALREADY_MOVING
        return Reason.NOTHING_TO_CURE
    return None


def hazard_objection(table: Table, victim: Car, hazard: Card) -> Reason | None:
    """Why a hazard cannot go on a rival's car."""
    if SAFETY[hazard] in victim.safeties:
        return Reason.IMMUNE
    if hazard is Card.SPEED_LIMIT:
        if victim.limited:
            return Reason.ALREADY_LIMITED
    elif not victim.moving:
        return Reason.NOT_MOVING
    if Rule.GENTLE in table.rules and table.last_victim in victim.crew:
        return Reason.GENTLE
    return None


def targets(table: Table, player: str, hazard: Card) -> tuple[str, ...]:
    """One name for each car that could take the hazard."""
    return tuple(car.crew[0] for car in table.rivals(player) if hazard_objection(table, car, hazard) is None)


def plays(table: Table, player: str, card: Card) -> tuple[Play, ...]:
    """Every way in which the player could play this card on their turn."""
    if card in HAZARDS:
        return tuple(Play(player, card, target) for target in targets(table, player, card))
    return () if own_objection(table.car(player), card, table.trip) else (Play(player, card),)


def coup_safety(table: Table, player: str) -> Card | None:
    """The safety with which this player could call Coup Fourré now, if they held it."""
    if table.may_coup and table.last_hazard and table.last_victim in table.car(player).crew:
        return SAFETY[table.last_hazard]
    return None


def legal_moves(view: View) -> tuple[Move, ...]:
    """Each different move that the player can make now. With real cards, any card that may exist counts as held."""
    table, player = view.table, view.player
    held = [card for card in Card if card in view.hand or (None in view.hand and view.unseen[card])]
    if table.phase is Phase.COUP and (safety := coup_safety(table, player)):
        return (Coup(player, safety), Pass()) if safety in held else (Pass(),)
    if table.turn != player or table.phase not in (Phase.PLAY, Phase.EXTENSION):
        return ()
    if table.phase is Phase.EXTENSION:
        return (Extend(player), Pass())
    discards = [Discard(player)] if None in view.hand else [Discard(player, card) for card in held]
    return (*(play for card in held for play in plays(table, player, card)), *discards)
