"""Rates each move at a glance, from the player's own hand and a count of the cards that have been seen."""

from operator import attrgetter, itemgetter
from typing import Final

from engines.mille.bots.race import (
    AWAY,
    CLEAR,
    END_OF_LIMIT,
    GUARD,
    OWN,
    RIGHT_OF_WAY,
    ROLL,
    STEPS,
    STOP,
    TWO_HUNDRED,
    Race,
    Runner,
)
from engines.mille.bots.weights import Weights

FREE: Final = 1000.0  # a safety costs no turn, so one that is worth laying goes first
FINISH: Final = 500.0
DEAD: Final = -5.0  # the worth of a card that can never be played
PLAN_STEPS: Final = 20  # the exact finish is planned from 500 miles out

Rated = tuple[float, int, int]  # the rating, the card, and where it goes


class Judgement:
    """The thoughts of the player on turn."""

    def __init__(self, race: Race, weights: Weights) -> None:
        self.race = race
        self.w = weights
        self.hand = race.hands[race.turn]
        self.number = race.turn % len(race.cars)
        self.car = race.cars[self.number]
        self.to_go = race.trip - self.car.steps
        rivals = (race.cars[self.number - 1], *(car for car in race.cars if car is not self.car))
        self.rival = max(rivals, key=attrgetter("steps"))  # the one in front
        self.held = [0] * len(race.out)
        for card in self.hand:
            self.held[card] += 1
        self.hidden = len(race.pack) + sum(map(len, race.hands)) - len(self.hand)
        self.finish = self._finish(self.to_go, CLEAR, self.car.twos)

    def rated(self) -> list[Rated]:
        """Every legal move but the discard of a safety, which is never better than laying it."""
        moves: list[Rated] = []
        for card, held in enumerate(self.held):
            if not held:
                continue
            if card >= RIGHT_OF_WAY:
                moves.append((self._lay(card), card, OWN))
            elif card >= STOP:
                moves.append((-self._keep_hazard(card - STOP), card, AWAY))
                for number, car in enumerate(self.race.cars):
                    if number != self.number and self.race.can_hit(number, card - STOP):
                        moves.append((self._attack(car, card - STOP), card, number))
            elif card >= ROLL:
                moves.append((-self._keep_remedy(card - ROLL), card, AWAY))
                if self._needs(card):
                    moves.append((self._cure(card), card, OWN))
            else:
                moves.append((-self._keep_distance(card), card, AWAY))
                if self._can_drive(card):
                    moves.append((self._drive(card), card, OWN))
        return moves

    def can_finish(self) -> bool:
        return any(self.held[card] and STEPS[card] == self.to_go and self._can_drive(card) for card in range(ROLL))

    def _unseen(self, card: int) -> int:
        return max(0, self.race.out[card] - self.held[card])

    def _rival_holds(self, card: int) -> float:
        return min(1.0, 6.0 * self._unseen(card) / (self.hidden + 1))

    def _threats(self) -> int:
        """The unseen hazards that could stop this car."""
        open_to = (kind for kind in range(5) if kind != 1 and not self.car.immune(kind) and not self.held[GUARD[kind]])
        return sum(self._unseen(STOP + kind) for kind in open_to)

    def _fits(self, card: int) -> bool:
        return STEPS[card] <= self.to_go and (card != TWO_HUNDRED or self.car.twos < 2)

    def _can_drive(self, card: int) -> bool:
        return self.car.moving and self._fits(card) and (card < 2 or not self.car.limited)

    def _needs(self, remedy: int) -> bool:
        if remedy == END_OF_LIMIT:
            return self.car.limited
        return self.car.hazard == remedy - ROLL or (remedy == ROLL and self.car.hazard == CLEAR and not self.car.moving)

    def _finish(self, to_go: int, without: int, twos: int) -> float:
        """How near the hand is to an exact finish: about 1 if it holds one, else by the draws that would make one."""
        if self.to_go > PLAN_STEPS:
            return 0.0
        sums = 1  # a bit for each distance that the hand can add up to
        for card in range(ROLL):
            count = self.held[card] - (1 if card == without else 0)
            for _ in range(min(count, 2 - twos) if card == TWO_HUNDRED else count):
                sums |= sums << STEPS[card]
        if sums >> to_go & 1:
            return max(0.0, 1.0 + self.w.finish_cards * to_go) + 0.5
        draws = (card for card in range(ROLL if twos < 2 else TWO_HUNDRED) if STEPS[card] <= to_go)
        outs = sum(self._unseen(card) for card in draws if sums >> (to_go - STEPS[card]) & 1)
        return self.w.finish_outs * outs / (self.hidden + 1) if self.race.pack else 0.0

    def _keep_distance(self, card: int) -> float:
        if not self._fits(card):
            return DEAD
        w, held = self.w, self.held
        worth = w.keep_distance + w.keep_step * STEPS[card]
        worth += w.keep_glut * (sum(held[:ROLL]) - 1)
        if card == TWO_HUNDRED and not self.car.twos:
            worth += w.keep_first_200
        if card < 2 and self.car.limited:
            worth += w.keep_slow
        return worth + w.keep_finish * (self.finish - self._finish(self.to_go, card, self.car.twos))

    def _keep_remedy(self, kind: int) -> float:
        w, card = self.w, ROLL + kind
        if self.car.immune(kind):
            return DEAD
        needed = self._needs(card) or (card == ROLL and not self.car.moving)
        spares = self.held[card] - (2 if needed else 1)
        covered = self.held[GUARD[kind]]
        if spares < 0 and not covered:
            return w.keep_needed
        threats = self._threats() if card == ROLL else self._unseen(STOP + kind)
        if spares >= threats:
            return DEAD
        if card == ROLL:
            worth = w.keep_roll + w.keep_roll_threat * threats
            return worth + w.keep_roll_spare * spares + w.keep_roll_covered * covered
        worth = w.keep_remedy + w.keep_remedy_threat * threats + w.keep_remedy_common * self._unseen(card)
        worth += w.keep_remedy_spare * spares + w.keep_remedy_covered * covered
        return worth + (w.keep_end_of_limit if card == END_OF_LIMIT else 0.0)

    def _keep_hazard(self, kind: int) -> float:
        w, held = self.w, self.held
        if not any(car is not self.car and not car.immune(kind) for car in self.race.cars):
            return DEAD
        worth = w.keep_hazard + w.keep_hazard_cure * self._rival_holds(ROLL + kind)
        worth += w.keep_hazard_glut * (sum(held[STOP:RIGHT_OF_WAY]) - 1)
        return worth + (w.keep_stop if kind == 0 else w.keep_limit if kind == 1 else 0.0)

    def _drive(self, card: int) -> float:
        w, car, steps = self.w, self.car, STEPS[card]
        if steps == self.to_go:
            return -FINISH if self._waits() else FINISH
        twos = car.twos + (1 if card == TWO_HUNDRED else 0)
        gain = w.drive + w.drive_step * steps + (0.0 if car.steps else w.drive_first)
        gain += w.drive_finish * (self._finish(self.to_go - steps, card, twos) - self.finish)
        if twos and not car.twos:
            gain += w.drive_first_200 + w.drive_first_200_pair * (self.held[card] - 1)
            progress = w.drive_first_200_progress * car.steps + w.drive_first_200_rival * self.rival.steps
            gain += progress / self.race.trip
        return gain

    def _waits(self) -> bool:
        w, race, rival = self.w, self.race, self.rival
        if not race.pack:
            return False
        patience = w.wait + w.wait_pack * len(race.pack) + w.wait_hazards * self._threats()
        patience += w.wait_rival_far * min(1.0, (race.trip - rival.steps) / 16)
        patience += (0.0 if rival.moving else w.wait_rival_stopped) + (0.0 if rival.steps else w.wait_shut_out)
        return patience > 0

    def _cure(self, card: int) -> float:
        w, held = self.w, self.held
        if card == ROLL:
            return w.roll
        if card == END_OF_LIMIT:
            long = held[2] + held[3] + held[4] if self.to_go > 2 else 0
            return w.end_of_limit + w.end_of_limit_long * long + (w.end_of_limit_moving if self.car.moving else 0.0)
        return w.remedy + (w.remedy_then_go if held[ROLL] or self.car.immune(0) else 0.0)

    def _attack(self, victim: Runner, kind: int) -> float:
        w, trip = self.w, self.race.trip
        gain = w.attack + w.attack_progress * victim.steps / trip + (0.0 if victim.steps else w.attack_shut_out)
        gain += w.attack_cure * self._rival_holds(ROLL + kind) + w.attack_coup * self._rival_holds(GUARD[kind])
        if victim is not self.rival:
            gain -= 1.0
        if kind == 1:
            gain += w.attack_limit + (w.attack_limit_moving if victim.moving else 0.0)
            return gain + (w.attack_limit_late if trip - victim.steps <= 2 else 0.0)
        return gain + (w.attack_stop if kind == 0 else 0.0)

    def _lay(self, safety: int) -> float:
        w, car, rival = self.w, self.car, self.rival
        hazards = sum(self._unseen(STOP + kind) for kind in range(5) if GUARD[kind] == safety)
        if not hazards or (self.can_finish() and not self._waits()):
            return FREE
        gain = w.lay + w.lay_coup * min(hazards, 4)
        if car.hazard != CLEAR and GUARD[car.hazard] == safety:
            gain += w.lay_cures + (0.0 if self.held[ROLL + car.hazard] else w.lay_no_remedy)
        elif safety == RIGHT_OF_WAY and self._needs(ROLL):
            gain += w.lay_starts + (0.0 if self.held[ROLL] else w.lay_no_remedy)
        if safety == RIGHT_OF_WAY:
            gain += w.lay_right_of_way + (w.lay_lifts if car.limited else 0.0)
        left = self.race.trip - rival.steps
        if rival.moving and left <= 8:
            one_card = left <= 2 or (not rival.limited and (left <= 4 or (left == 8 and rival.twos < 2)))
            gain += w.lay_threat if one_card else w.lay_near
        return FREE + gain if gain > 0 else gain


def play_out(race: Race, styles: list[Weights]) -> None:
    """Finish the round, with each car driven by its own weights."""
    while not race.over:
        _, card, to = max(Judgement(race, styles[race.turn % len(styles)]).rated(), key=itemgetter(0))
        race.move(card, to)
