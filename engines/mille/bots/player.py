"""The computer player. It is given a `View`, so it cannot see a hidden card."""

import random
from collections import Counter
from dataclasses import replace
from enum import StrEnum

from engines.mille.bots import junior
from engines.mille.bots.judgement import Judgement, Rated
from engines.mille.bots.race import AWAY, CLEAR, OWN, STEP, STOP, Race, Runner
from engines.mille.bots.search import Search
from engines.mille.bots.weights import Weights
from engines.mille.cards import CURES, MILES, Card, box
from engines.mille.legality import Discard, Extend, Move, Pass, Play, legal_moves
from engines.mille.state import Car, Phase, Rule, View

NORMAL_SLIPS = 0.25  # how often normal takes its second thought
WEIGHTS = Weights()

CARDS = tuple(Card)
NUMBER = {card: number for number, card in enumerate(CARDS)}


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def choose(view: View, level: Level = Level.HARD, seed: int = 0) -> Move:
    """The move of a player who has one to make, with dealt cards. The same view and seed give the same move."""
    table = view.table
    if table.phase is Phase.COUP:
        return legal_moves(view)[0]
    if table.junior:
        return junior.ranked(view)[0]
    rng = random.Random(f"{seed} {view.player} {view.pack_size} {view.hand_sizes} {sum(view.totals.values())}")
    race = race_of(view, counting=level is Level.HARD)
    totals = [max(view.totals[player] for player in car.crew) for car in table.cars]
    search = Search(race, totals, Rule.ONE_ROUND in table.rules, WEIGHTS, rng)
    if table.phase is Phase.EXTENSION:
        return Extend(view.player) if level is Level.HARD and search.extends() else Pass()
    _, card, to = search.best() if level is Level.HARD else _glance(race, level, rng)
    return as_move(view, card, to)


def ranked(view: View) -> list[Play | Discard]:
    """The moves open to this hand on its turn, the most promising first."""
    if view.table.junior:
        return junior.ranked(replace(view, table=replace(view.table, turn=view.player, phase=Phase.PLAY)))
    rated = Judgement(race_of(view), WEIGHTS).rated()
    return [as_move(view, card, to) for _, card, to in sorted(rated, reverse=True)]


def suggested(view: View, seed: int = 0) -> Move:
    """What hard would do, except that everybody gets on the road before any hazard is played."""
    best, table = choose(view, Level.HARD, seed), view.table
    if table.phase is not Phase.PLAY:
        return best
    moves = [best, *ranked(view)]
    plays = [move for move in moves if isinstance(move, Play)]
    starts = (play for play in plays if not play.target and play.card in (Card.ROLL, Card.RIGHT_OF_WAY, *MILES, *CURES))
    if not table.car(view.player).miles and (start := next(starts, None)):
        return start
    unkind = [play for play in plays if play.target and not table.car(play.target).miles]
    return next((move for move in moves if move not in unkind), None) or Discard(view.player, least_useful(view))


def least_useful(view: View) -> Card:
    discards = (move.card for move in ranked(view) if isinstance(move, Discard) and move.card)
    return next(discards, None) or min(filter(None, view.hand), key=CARDS.index)


def as_move(view: View, card: int, to: int) -> Play | Discard:
    if to == AWAY:
        return Discard(view.player, CARDS[card])
    return Play(view.player, CARDS[card], None if to == OWN else view.table.cars[to].crew[0])


def race_of(view: View, counting: bool = True) -> Race:
    """The round as this player knows it. The hidden cards are placeholders."""
    table, seat = view.table, view.table.seats.index(view.player)
    hands = [[0] * size for size in view.hand_sizes]
    hands[seat] = sorted(NUMBER[card] for card in view.hand if card)
    out = Counter(box(table.short_pack))
    if counting:
        out.subtract(Counter(table.face_up()))
    cars = [_runner(car) for car in table.cars]
    race = Race(cars, hands, [0] * view.pack_size, [out[card] for card in CARDS], table.trip // STEP)
    race.turn = seat
    race.gentle = Rule.GENTLE in table.rules
    race.roll_after_safety = Rule.ROLL_AFTER_SAFETY in table.rules
    if table.last_victim:
        race.last_victim = table.cars.index(table.car(table.last_victim))
    if table.extender:
        race.extender = table.cars.index(table.car(table.extender))
    return race


def _runner(car: Car) -> Runner:
    hazard = NUMBER[car.hazard] - STOP if car.hazard else CLEAR
    safeties = sum({1 << NUMBER[safety] for safety in car.safeties})
    return Runner(car.miles // STEP, car.two_hundreds, hazard, car.moving, car.limited, safeties, len(car.coups))


def _glance(race: Race, level: Level, rng: random.Random) -> Rated:
    """Easy plays whatever it can. Normal has hard's judgement, but counts no cards and sometimes slips."""
    judgement = Judgement(race, WEIGHTS)
    moves = sorted(judgement.rated(), reverse=True)
    if level is Level.EASY:
        return rng.choice([move for move in moves if move[2] != AWAY] or moves)
    first, second = moves[0], moves[min(1, len(moves) - 1)]
    alike = (first[2] == AWAY) == (second[2] == AWAY)
    return second if alike and not judgement.can_finish() and rng.random() < NORMAL_SLIPS else first
