"""A round for tests to set up in one line, and play in the engine's own terms."""

from dataclasses import replace

import pytest

from engines.mille import scoring
from engines.mille.cards import Card
from engines.mille.legality import Coup, Discard, Extend, Pass, Play
from engines.mille.rules import deal, make, replay, start
from engines.mille.state import Phase, Rule
from engines.refusal import Refusal

FILLER = "25"


def stacked(hands, then=(), rest=30):
    """A pack that deals these hands, filled up to six, and then draws `then` and `rest` more."""
    dealt = [cards[place] if place < len(cards) else FILLER for place in range(6) for cards in hands.values()]
    return [*dealt, *then, *[FILLER] * rest]


class Round:
    """`Round(Alice="roll 100", Ben="stop")`. With no hands, real cards are played, so any card can be."""

    def __init__(self, players="Alice Ben", rules="", then="", rest=30, **hands):
        self.events = []
        self.game = None
        self.take(start(list(hands) or players.split(), [Rule(rule) for rule in rules.split()], physical=not hands))
        stack = stacked({player: cards.split() for player, cards in hands.items()}, then.split(), rest)
        self.take(deal(self.game, stack=[Card(card) for card in stack] if hands else None))

    def take(self, events):
        self.events += events
        self.game = replay(events, self.game)
        return self

    def play(self, script):
        """Moves such as "roll, stop Ben, coup, -25". "-" discards, and a move ends any wait for a coup."""
        for move in script.split(", "):
            self.take(self._events(*move.split()))
        return self

    def refused(self, move):
        """The reason, having checked that the move cost nothing."""
        if self.table.phase is Phase.COUP and not move.startswith("coup"):
            self.play("pass")
        before = self.game
        with pytest.raises(Refusal) as refusal:
            self.play(move)
        assert self.game == before
        return refusal.value.reason.value

    def at(self, **miles):
        """Put cars further down the road, where the drive there is beside the point."""
        cars = tuple(replace(car, miles=miles.get(car.crew[0], car.miles)) for car in self.table.cars)
        self.game = replace(self.game, table=replace(self.table, cars=cars))
        return self

    def on(self, **totals):
        self.game = replace(self.game, totals={**self.game.totals, **totals})
        return self

    def car(self, player):
        return self.table.car(player)

    def sheet(self, player):
        return next(sheet for sheet in scoring.score(self.game) if player in sheet.crew)

    @property
    def table(self):
        return self.game.table

    @property
    def turn(self):
        return self.table.turn

    def _events(self, word, name=None):
        if word == "pass":
            return make(self.game, Pass())
        if word == "coup":
            return make(self.game, Coup(name or self.table.last_victim or self.turn))
        if word == "extend":
            return make(self.game, Extend(name or self.turn))
        if self.table.phase is Phase.COUP:
            self.play("pass")
        if word.startswith("-"):
            card = word[1:] or (None if self.game.physical else FILLER)
            return make(self.game, Discard(self.turn, card and Card(card)))
        return make(self.game, Play(self.turn, Card(word), name))
