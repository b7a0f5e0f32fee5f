"""What happens in a game, and what it does to the state.

Events are stored under their class and field names. Each carries the ruling that was made, and `apply` judges nothing,
so an old game opens as it was played after a rule is corrected.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import assert_never, get_args

from engines.length import Length
from engines.mille.cards import MILES, Card
from engines.mille.state import FULL_TRIP, HAND, Car, Game, Phase, Rule, Sheet, Table, Unseen, usual_trip


@dataclass(frozen=True, slots=True)
class Started:
    players: tuple[str, ...]
    rules: tuple[Rule, ...]
    physical: bool


@dataclass(frozen=True, slots=True)
class Dealt:
    """With real cards, `pack` says only what the pack holds, not its order."""

    seats: tuple[str, ...]
    cars: int
    starter: str
    trip: int
    short_pack: bool
    pack: tuple[Card, ...]
    junior: bool = False


@dataclass(frozen=True, slots=True)
class Cleared:
    """In the junior race, a hazard has run its course."""

    player: str
    hazard: Card


@dataclass(frozen=True, slots=True)
class TurnBegan:
    player: str
    drawn: tuple[Card | None, ...]


@dataclass(frozen=True, slots=True)
class Drove:
    player: str
    card: Card


@dataclass(frozen=True, slots=True)
class Remedied:
    player: str
    card: Card


@dataclass(frozen=True, slots=True)
class Attacked:
    player: str
    card: Card
    target: str


@dataclass(frozen=True, slots=True)
class Protected:
    player: str
    card: Card
    coup: bool
    lifted: tuple[Card, ...]  # the hazards that the safety removed
    stalled: bool  # a new Roll is needed


@dataclass(frozen=True, slots=True)
class Discarded:
    player: str
    card: Card | None


@dataclass(frozen=True, slots=True)
class ExtensionOffered:
    player: str


@dataclass(frozen=True, slots=True)
class Extended:
    player: str


@dataclass(frozen=True, slots=True)
class RoundScored:
    sheets: tuple[Sheet, ...]


@dataclass(frozen=True, slots=True)
class Ended:
    winners: tuple[str, ...]
    sheets: tuple[Sheet, ...] = ()  # of a round that was cut short


@dataclass(frozen=True, slots=True)
class Joined:
    """A new player, or one who was sitting out."""

    player: str


@dataclass(frozen=True, slots=True)
class SatOut:
    player: str


@dataclass(frozen=True, slots=True)
class RuleChanged:
    rule: Rule
    on: bool


@dataclass(frozen=True, slots=True)
class WillMiss:
    player: str


@dataclass(frozen=True, slots=True)
class MissedTurn:
    player: str


@dataclass(frozen=True, slots=True)
class MilesSet:
    player: str
    miles: int


@dataclass(frozen=True, slots=True)
class PointsGiven:
    players: tuple[str, ...]  # partners share every point
    points: int


@dataclass(frozen=True, slots=True)
class LevelChanged:
    player: str
    level: str


@dataclass(frozen=True, slots=True)
class CoachingChanged:
    player: str
    on: bool


@dataclass(frozen=True, slots=True)
class NewHand:
    """From the top of the pack. The old cards go under it."""

    player: str
    aloud: bool


@dataclass(frozen=True, slots=True)
class PlayedOut:
    """The pack had no new hand to give, so the computer takes over the old one."""

    player: str


@dataclass(frozen=True, slots=True)
class Shuffled:
    pack: tuple[Card | None, ...]
    shuffle: int


CardPlayed = Drove | Remedied | Attacked | Protected | Discarded
Sequel = (
    Cleared | TurnBegan | MissedTurn | ExtensionOffered | RoundScored | Ended | Dealt
)  # what the rules add, unasked
Arranged = Joined | SatOut | WillMiss | RuleChanged | CoachingChanged | LevelChanged | MilesSet | PointsGiven | Length
Event = Started | CardPlayed | Extended | Sequel | Arranged | NewHand | PlayedOut | Shuffled
EVENTS: tuple[type, ...] = get_args(Event)


def is_named(play: CardPlayed, named: Collection[str]) -> bool:
    """Whether it is of one of the cards, and by one of the players. Either may be left unnamed."""
    cards = {*named} & {*Card}
    players = {*named} - cards
    return (not cards or play.card in cards) and (not players or play.player in players)


def apply(game: Game, event: Event) -> Game:
    table = game.table
    match event:
        case TurnBegan(player, drawn):
            hands, car = {**game.hands, player: game.hands[player] + drawn}, table.car(player)
            if car.limited or not car.moving:
                car = replace(car, stopped_for=car.stopped_for + (not car.moving), limited_for=car.limited_for + 1)
                table = _with_car(table, car)
            table = replace(table, phase=Phase.PLAY, turn=player, coup_open=game.physical and table.phase is Phase.COUP)
            return replace(game, table=table, hands=hands, pack=game.pack[len(drawn) :], begun=game.begun | {player})
        case Drove() | Remedied() | Attacked() | Protected() | Discarded():
            hands = {**game.hands, event.player: _without(game.hands[event.player], event.card)}
            return replace(game, table=_laid(table, event), hands=hands, last_mover=event.player)
        case Started(players, rules, physical):
            return Game(players, physical, table=Table(rules=frozenset(rules)), totals=dict.fromkeys(players, 0))
        case Dealt():
            return _dealt(game, event)
        case ExtensionOffered():
            return replace(game, table=replace(table, phase=Phase.EXTENSION))
        case Extended(player):
            return replace(game, table=replace(table, trip=FULL_TRIP, extender=player))
        case RoundScored(sheets):
            points = {player: sheet.total for sheet in sheets for player in sheet.crew}
            totals = {player: total + points.get(player, 0) for player, total in game.totals.items()}
            table = replace(table, phase=Phase.DEAL, scored=True)
            return replace(game, table=table, sheets=(*game.sheets, sheets), totals=totals)
        case Ended(winners, sheets):
            game = apply(game, RoundScored(sheets)) if sheets else game
            return replace(game, table=replace(game.table, phase=Phase.OVER), winners=winners)
        case Length():
            return replace(game, length=event, table=replace(table, trip=_trip(game, event)))
        case Joined(player) if player not in game.players:
            return replace(game, players=(*game.players, player), totals={**game.totals, player: 0})
        case Joined(player) | SatOut(player):
            away = game.away | {player} if isinstance(event, SatOut) else game.away - {player}
            return replace(game, away=away, table=replace(table, skipped=away) if game.physical else table)
        case RuleChanged(rule, on):
            return replace(game, table=replace(table, rules=table.rules | {rule} if on else table.rules - {rule}))
        case WillMiss(player):
            return replace(game, missing=game.missing | {player})
        case MissedTurn(player):
            return replace(game, missing=game.missing - {player})
        case MilesSet(player, miles):
            return replace(game, table=_with_car(table, replace(table.car(player), miles=miles)))
        case PointsGiven(players, points):
            return replace(game, totals={**game.totals, **{name: game.totals[name] + points for name in players}})
        case LevelChanged(player, level):
            return replace(game, levels={**game.levels, player: level})
        case Cleared(player, hazard):
            car, lifted = table.car(player), (hazard,)
            if hazard is not car.hazard and not (hazard is Card.SPEED_LIMIT and car.limited):  # a slip has been mended
                return game
            return replace(
                game, table=_with_car(replace(table, discards=table.discards + lifted), _without_hazards(car, lifted))
            )
        case CoachingChanged(player, on):
            return replace(game, coached=game.coached | {player} if on else game.coached - {player})
        case NewHand():
            return _new_hand(game, event)
        case PlayedOut(player):
            return replace(game, played_out=game.played_out | {player})
        case Shuffled(pack, shuffle):
            return replace(game, pack=pack, shuffle=shuffle)
        case _:
            assert_never(event)


def _dealt(game: Game, deal: Dealt) -> Game:
    cars = tuple(Car(deal.seats[number :: deal.cars], junior=deal.junior) for number in range(deal.cars))
    table = Table(
        deal.seats, cars, game.table.rules, deal.trip, deal.short_pack, turn=deal.starter, skipped=game.table.skipped
    )
    first = deal.seats.index(deal.starter)
    order = [player for player in deal.seats[first:] + deal.seats[:first] if player not in table.skipped]
    pack: Unseen = (None,) * len(deal.pack) if game.physical else deal.pack
    handed_out = HAND * len(order)
    hands: dict[str, Unseen] = dict.fromkeys(deal.seats, ())
    hands.update({player: pack[place : handed_out : len(order)] for place, player in enumerate(order)})
    game = replace(game, redealt=game.table.phase is not Phase.DEAL)
    game = replace(game, table=table, hands=hands, missing=frozenset(), begun=frozenset(), last_mover=None)
    game = replace(game, new_hands=(), staying_open=frozenset(), played_out=frozenset(), put_back=0)
    return replace(game, pack=pack[handed_out:], dealt=deal.pack, starter=deal.starter)


def _new_hand(game: Game, event: NewHand) -> Game:
    player, old = event.player, game.hands[event.player]
    return replace(
        game,
        hands={**game.hands, player: game.pack[: len(old)]},
        pack=game.pack[len(old) :] + old,
        put_back=game.put_back + len(old),
        new_hands=(*game.new_hands, player),
        staying_open=game.staying_open | {player} if event.aloud else game.staying_open,
    )


def _without(hand: Unseen, card: Card | None) -> Unseen:
    place = hand.index(card) if card in hand else 0
    return hand[:place] + hand[place + 1 :]


def _laid(table: Table, event: CardPlayed) -> Table:
    if isinstance(event, Discarded):
        return replace(table, discards=(*table.discards, event.card))
    card = event.card
    car = table.car(event.target if isinstance(event, Attacked) else event.player)
    if isinstance(event, Drove):
        car = replace(car, miles=car.miles + MILES[card], distance=(*car.distance, card))
    elif isinstance(event, Protected):
        car = _protected(car, event)
        table = replace(table, discards=table.discards + event.lifted, phase=Phase.PLAY, turn=event.player)
    elif card in (Card.SPEED_LIMIT, Card.END_OF_LIMIT):
        car = replace(car, speed=(*car.speed, card), limited_for=0)
    else:
        car = replace(car, battle=(*car.battle, card), stalled=False, stopped_for=0)
    if isinstance(event, Attacked):
        table = replace(table, phase=Phase.COUP, last_hazard=card, last_victim=event.target)
    return _with_car(table, car)


def _with_car(table: Table, car: Car) -> Table:
    return replace(table, cars=tuple([car if other.crew == car.crew else other for other in table.cars]))


def _protected(car: Car, event: Protected) -> Car:
    coups = (*car.coups, event.card) if event.coup else car.coups
    car = _without_hazards(car, event.lifted)
    return replace(car, safeties=(*car.safeties, event.card), coups=coups, stalled=event.stalled)


def _without_hazards(car: Car, lifted: Collection[Card]) -> Car:
    battle = car.battle[:-1] if car.hazard in lifted else car.battle
    return replace(car, battle=battle, speed=car.speed[:-1] if Card.SPEED_LIMIT in lifted else car.speed)


def _trip(game: Game, length: Length) -> int:
    """A race that is called off goes back to the usual distance, or to the full one if somebody is past that."""
    if length.miles or not game.length.miles:
        return length.miles or game.table.trip
    usual = usual_trip(game.table.rules, len(game.table.seats))
    return usual if all(car.miles < usual for car in game.table.cars) else FULL_TRIP
