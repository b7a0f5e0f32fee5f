"""A round in small integers, changed in place, for looking ahead.

It plays by the same rules as the engine, many times faster, and trusts its caller. A test holds the two in step.
"""

from dataclasses import dataclass, replace
from typing import Final

from engines.mille import scoring

# Cards are numbered in the order of `Card`: distance, remedies, hazards, safeties. Remedies and hazards share the order
# stop, limit, gas, tire, accident, and a hazard's place in that order is its kind.
TWO_HUNDRED: Final = 4
ROLL: Final = 5
END_OF_LIMIT: Final = 6
STOP: Final = 10
RIGHT_OF_WAY: Final = 15
STEP: Final = 25  # distances are counted in steps of this many miles
STEPS: Final = [1, 2, 3, 4, 8]
GUARD: Final = [15, 15, 16, 17, 18]  # the safety for each kind
CLEAR: Final = -1  # no hazard, or no car

# Where a card goes. A hazard goes to a car's number.
OWN: Final = -1
AWAY: Final = -2


@dataclass(slots=True)
class Runner:
    """A car."""

    steps: int
    twos: int
    hazard: int  # its kind
    moving: bool
    limited: bool
    safeties: int  # a bit for each card's number
    coups: int

    def immune(self, kind: int) -> bool:
        return self.safeties >> GUARD[kind] & 1 == 1


@dataclass(slots=True)
class Race:
    cars: list[Runner]
    hands: list[list[int]]
    pack: list[int]  # drawn from the end
    out: list[int]  # how many of each card are not face up
    trip: int
    turn: int = 0
    gentle: bool = False
    roll_after_safety: bool = False
    last_victim: int = CLEAR
    extender: int = CLEAR
    over: bool = False

    def with_cards(self, hands: list[list[int]], pack: list[int]) -> "Race":
        """A copy, in which the hidden cards lie as given."""
        cars = [replace(car) for car in self.cars]
        return replace(self, cars=cars, hands=[hand[:] for hand in hands], pack=pack[:], out=self.out[:])

    def can_hit(self, number: int, kind: int) -> bool:
        car = self.cars[number]
        if car.immune(kind) or (self.gentle and self.last_victim == number):
            return False
        return not car.limited if kind == 1 else car.moving

    def move(self, card: int, to: int) -> None:
        """Make a legal move, and draw for the next. Every coup is called, and no Extension."""
        seat = self.turn
        car = self.cars[seat % len(self.cars)]
        self.hands[seat].remove(card)
        self.out[card] -= 1
        if to == AWAY:
            pass
        elif card < ROLL:
            car.steps += STEPS[card]
            if card == TWO_HUNDRED:
                car.twos += 1
            if car.steps == self.trip:
                self.over = True
                return
        elif card == END_OF_LIMIT:
            car.limited = False
        elif card < STOP:
            car.hazard = CLEAR
            car.moving = card == ROLL or car.immune(0)
        elif card >= RIGHT_OF_WAY:
            self._protect(car, card)
            self.begin_turn(seat)
            return
        elif self._attack(to, card - STOP):
            return
        self.begin_turn(seat + 1)

    def begin_turn(self, seat: int) -> None:
        """Give the turn to this seat, or to the next that has a card."""
        for later in range(len(self.hands)):
            self.turn = (seat + later) % len(self.hands)
            hand = self.hands[self.turn]
            while self.pack and len(hand) < 7:
                hand.append(self.pack.pop())
            if hand:
                return
        self.over = True

    def points(self, number: int) -> int:
        car = self.cars[number]
        safeties = car.safeties.bit_count()
        points = car.steps * STEP + safeties * scoring.EACH_SAFETY + car.coups * scoring.EACH_COUP
        if safeties == 4:
            points += scoring.ALL_SAFETIES
        if car.steps == self.trip:
            points += scoring.TRIP + scoring.SHUT_OUT * sum(other.steps == 0 for other in self.cars)
            points += (0 if car.twos else scoring.SAFE_TRIP) + (0 if self.pack else scoring.DELAYED_ACTION)
        if self.extender != CLEAR and (self.cars[self.extender].steps == self.trip) == (self.extender == number):
            points += scoring.EXTENSION
        return points

    def _attack(self, number: int, kind: int) -> bool:
        """True if it is met with a coup."""
        car, safety = self.cars[number], GUARD[kind]
        self.last_victim = number
        for seat in range(number, len(self.hands), len(self.cars)):
            if safety in self.hands[seat]:
                self.hands[seat].remove(safety)
                self.out[safety] -= 1
                car.coups += 1
                self._protect(car, safety)
                self.begin_turn(seat)
                return True
        if kind == 1:
            car.limited = True
        else:
            car.hazard, car.moving = kind, False
        return False

    def _protect(self, car: Runner, safety: int) -> None:
        car.safeties |= 1 << safety
        if car.hazard != CLEAR and GUARD[car.hazard] == safety:
            car.hazard = CLEAR
            car.moving = car.immune(0) or not self.roll_after_safety
        if safety == RIGHT_OF_WAY:
            car.limited = False
            car.moving = car.hazard == CLEAR
