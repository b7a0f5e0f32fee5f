"""How long a game is to last. It is both an event and part of a game's state, so its fields must never change."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Length:
    """With nothing set, a game lasts as long as its rules say. Whichever limit comes first ends it."""

    points: int | None = None
    minutes: int | None = None
    from_s: float = 0.0  # the seconds of play at which the minutes began
    miles: int | None = None  # of each round
    last_round: bool = False  # in a game without rounds, `minutes` stands in for it

    def left_s(self, played_s: float) -> float:
        return self.from_s + 60 * self.minutes - played_s if self.minutes else float("inf")

    def is_reached_by(self, score: int) -> bool:
        return self.points is not None and score >= self.points
