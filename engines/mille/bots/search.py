"""Looking ahead: deal the unseen cards in many ways, and play each promising move out to the end of the round."""

import math
import random
from collections.abc import Iterator
from statistics import fmean, stdev

from engines.mille.bots.judgement import Judgement, Rated, play_out
from engines.mille.bots.race import AWAY, CLEAR, RIGHT_OF_WAY, ROLL, STEP, Race
from engines.mille.bots.weights import Weights
from engines.mille.state import FULL_TRIP, GAME_POINTS

# The search counts the moves that it simulates, never the clock, so that a seeded game is the same on any machine.
BUDGET = 3000
ENDGAME_PACK = 6  # search every move from here on, and before that only the choice of when to finish
CANDIDATES = 4
FIRST_LOOK = 6  # deals to try before a move can be dropped
MOST_DEALS = 40
DOUBT = 1.0  # standard errors by which a move must beat the first impression

# People keep safeties, and would have played the remedy that they need, so hands are not an even sample of the unseen.
HOARDED = 6.0
WANTED = 0.3

ROUND_POINTS = 1200  # what a leading car scores in a usual round
ROUND_SPREAD = 650  # the logistic scale of one round's margin


class Search:
    """Chooses for the player on turn. In `race`, only the number of cards in the pack and in other hands is read."""

    def __init__(self, race: Race, totals: list[int], last_round: bool, weights: Weights, rng: random.Random) -> None:
        self.race = race
        self.totals = totals
        self.last_round = last_round
        self.weights = weights
        self.rng = rng
        self.number = race.turn % len(race.cars)

    def best(self) -> Rated:
        race = self.race
        judgement = Judgement(race, self.weights)
        moves = sorted(judgement.rated(), reverse=True)
        if len(race.pack) > ENDGAME_PACK and not judgement.can_finish():
            return moves[0]
        plays = [move for move in moves if move[2] != AWAY]
        discards = [move for move in moves if move[2] == AWAY]
        if judgement.can_finish():  # finishing now is always looked at, however low the first impression put it
            plays.sort(key=lambda move: abs(move[0]), reverse=True)
        shortlist = plays[: CANDIDATES - 1] + discards[: max(1, 3 - len(plays))]
        return self._compare([moves[0], *(move for move in shortlist if move != moves[0])])

    def extends(self) -> bool:
        """Whether to call Extension, having just reached 700."""
        outcomes = []
        for hands, pack in self._deals(BUDGET // self._length()):
            race = self.race.with_cards(hands, pack)
            race.trip, race.extender = FULL_TRIP // STEP, self.number
            race.begin_turn(race.turn + 1)
            play_out(race, [self.weights])
            outcomes.append(self._prospects(race))
        return fmean(outcomes) > self._prospects(self.race)

    def _compare(self, moves: list[Rated]) -> Rated:
        """The first move, unless another does clearly better on the same deals."""
        first = moves[0]
        gains: dict[Rated, list[float]] = {move: [] for move in moves[1:]}
        spent = 0
        for tried, (hands, pack) in enumerate(self._deals(MOST_DEALS), 1):
            if not gains or spent > BUDGET:
                break
            base = self._outcome(first, hands, pack)
            for move, results in gains.items():
                results.append(self._outcome(move, hands, pack) - base)
            spent += (len(gains) + 1) * self._length()
            if tried >= FIRST_LOOK:
                gains = {move: results for move, results in gains.items() if _bound(results, 0.5) > 0}
        best = max(gains, key=lambda move: _bound(gains[move], -DOUBT), default=first)
        return best if gains and _bound(gains[best], -DOUBT) > 0 else first

    def _length(self) -> int:
        """About how many moves the round has left."""
        return min(40, len(self.race.pack) + sum(map(len, self.race.hands)))

    def _outcome(self, move: Rated, hands: list[list[int]], pack: list[int]) -> float:
        race = self.race.with_cards(hands, pack)
        race.move(move[1], move[2])
        play_out(race, [self.weights])
        return self._prospects(race)

    def _prospects(self, race: Race) -> float:
        """The chance of winning the game after this round. The margin counts a little even when that is settled."""
        totals = [total + race.points(number) for number, total in enumerate(self.totals)]
        rounds = 0.0 if self.last_round else max(0.0, (GAME_POINTS - max(totals)) / ROUND_POINTS)
        margin = totals.pop(self.number) - max(totals)
        spread = ROUND_SPREAD * math.sqrt(rounds + 0.5) if rounds else 10.0
        return (1 + math.tanh(margin / spread / 2)) / 2 + margin / 100_000

    def _deals(self, most: int) -> Iterator[tuple[list[list[int]], list[int]]]:
        """Ways in which the hidden cards might lie."""
        race, rng = self.race, self.rng
        own = race.hands[race.turn]
        unseen = [card for card, out in enumerate(race.out) for _ in range(out - own.count(card))]
        hidden = len(race.pack) + sum(map(len, race.hands)) - len(own)
        if not race.pack and len(race.hands) == 2 and len(unseen) == hidden:
            most = 1  # counting has shown the other hand
        unseen += rng.choices(range(ROLL), k=max(0, hidden - len(unseen)))  # a stacked pack can outrun the box
        for _ in range(most):
            rest, hands = unseen[:], []
            for seat, hand in enumerate(race.hands):
                if seat == race.turn:
                    hands.append(own)
                    continue
                car = race.cars[seat % len(race.cars)]
                wanted = CLEAR if car.moving else ROLL + max(car.hazard, 0)
                odds = [HOARDED if card >= RIGHT_OF_WAY else WANTED if card == wanted else 1.0 for card in range(19)]
                rest = [card for _, card in sorted((rng.expovariate(odds[card]), card) for card in rest)]
                hands.append(rest[: len(hand)])
                del rest[: len(hand)]
            yield hands, rng.sample(rest, len(race.pack))


def _bound(results: list[float], errors: float) -> float:
    """The mean, moved by so many standard errors."""
    return fmean(results) + (errors * stdev(results) / math.sqrt(len(results)) if len(results) > 1 else 0.0)
