"""What must hold after every move. The property tests and the long run share these."""

import random
from collections import Counter
from dataclasses import replace

from engines.mille.bots.player import Level, choose
from engines.mille.cards import HAZARDS, MILES, SAFETY, Card, box
from engines.mille.legality import Move, Play, legal_moves
from engines.mille.state import Game, Phase, Rule, View

OPTIONS = (Rule.ONE_ROUND, Rule.GENTLE, Rule.ROLL_AFTER_SAFETY)
TABLES = ((2, ()), (3, ()), *((count, (Rule.OFFICIAL,)) for count in (2, 3, 4, 6)))
NAMES = ("Alice", "Ben", "Priya", "Mum", "Dad", "Gran")


class Broken(AssertionError):
    """A state that the rules should never reach."""


def careless(view: View, rng: random.Random) -> Move:
    """Any legal move, but usually a play, so that trips get finished."""
    moves = legal_moves(view)
    plays = [move for move in moves if isinstance(move, Play)]
    return rng.choice(plays if plays and rng.random() < 0.9 else moves)


def check(game: Game, skipping: bool = False) -> None:
    """With `skipping`, turns may have been missed and miles given."""
    table = game.table
    cards = Counter([*table.face_up(), *game.pack, *(card for hand in game.hands.values() for card in hand)])
    _require(cards == Counter(box(table.short_pack)), "every card is somewhere, once")
    for player, hand in game.hands.items():
        _require(len(hand) <= 6 + (player == table.turn or skipping), "only the player on turn holds seven")
    for car in table.cars:
        _require(skipping or car.miles == sum(MILES[card] for card in car.distance), "the miles are the cards")
        _require(car.miles <= table.trip, "nobody passes the trip")
        _require(car.distance.count(Card.MILES_200) <= 2, "nobody plays a third 200")
        showing = (card for card in (*car.battle[-1:], *car.speed[-1:]) if card in HAZARDS)
        _require(all(SAFETY[card] not in car.safeties for card in showing), "a safety gives immunity")
    if table.phase in (Phase.DEAL, Phase.OVER):
        arrived = sum(car.miles == table.trip for car in table.cars)
        _require(arrived == 1 or not (game.pack or any(game.hands.values())), "a round ends for a reason")
        points = Counter()
        for sheet in (sheet for sheets in game.sheets for sheet in sheets):
            points.update(dict.fromkeys(sheet.crew, sheet.total))
        _require(all(points[player] == total for player, total in game.totals.items()), "totals add up")


def check_blind(game: Game, level: Level, rng: random.Random) -> None:
    """The computer makes the same legal move for the player on turn, however the hidden cards lie."""
    player = game.table.turn
    others = [other for other in game.hands if other != player]
    hidden = [*game.pack, *(card for other in others for card in game.hands[other])]
    rng.shuffle(hidden)
    hands = {**game.hands, **{other: tuple(hidden.pop() for _ in game.hands[other]) for other in others}}
    swapped = replace(game, hands=hands, pack=tuple(hidden), dealt=())
    move = choose(game.view(player), level)
    _require(move == choose(swapped.view(player), level), "the computer sees no hidden card")
    _require(move in legal_moves(game.view(player)), "the computer's move is legal")


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise Broken(rule)
