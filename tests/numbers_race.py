"""A whole game in one file. Players take turns to add one, two or three, and whoever reaches 21 wins."""

from dataclasses import dataclass, replace

import roadcall
from grammars.sentences import joined
from roadcall import Response

GOAL = 21
STEPS = ("1", "2", "3")


@dataclass(frozen=True)
class Race:
    players: tuple[str, ...] = ()
    steps: tuple[int, ...] = ()
    stopped: bool = False


@dataclass(frozen=True)
class Started:
    players: tuple[str, ...]


@dataclass(frozen=True)
class Added:
    step: int


@dataclass(frozen=True)
class Stopped:
    pass


def apply(race, event):
    match event:
        case Started(players):
            return Race(players)
        case Added(step):
            return replace(race, steps=(*race.steps, step))
    return replace(race, stopped=True)


PHRASES = {
    "intents": {"add": {"slots": ["step"], "amid-talk": "stands"}},
    "commands": {"add": "(add|plus) {number:step}"},
    "anywhere": {"terms": {"game": {"race": "[the] (number|numbers) race"}}},
}
SAY = roadcall.Book(
    {
        "title": "the numbers race",
        "rules": "Take turns to add one, two or three. Whoever reaches twenty-one wins.",
        "help": "On your turn, say: add two.",
        "turn": "That's {total}. {player}'s turn.",
        "won": "Twenty-one! {player} wins.",
        "stopped": "Nobody reached twenty-one.",
        "refused": "Add one, two or three, without passing twenty-one.",
    }
)


class RaceReferee(roadcall.Referee):
    def begin(self):
        self.record([Started(self.lineup.players)])
        return joined(SAY("rules"), self.standing())

    def rule_on(self, meanings, now, speaker=None):
        for meaning in meanings:
            if meaning.intent == "add" and not self.over:
                if meaning.get("step") not in STEPS or sum(self.state.steps) + int(meaning.get("step")) > GOAL:
                    return Response(SAY("refused"))
                self.record([Added(int(meaning.get("step")))])
        return Response(self.standing())

    def finish(self):
        self.record([Stopped()])
        return self.standing()

    def standing(self):
        if self.state.stopped:
            return SAY("stopped")
        return SAY("won" if self.over else "turn", total=sum(self.state.steps), player=self.turn)

    @property
    def turn(self):
        race = self.state
        return race.players[(len(race.steps) - self.over) % len(race.players)]

    @property
    def scores(self):
        return {player: int(sum(self.state.steps) == GOAL and player == self.turn) for player in self.state.players}

    @property
    def over(self):
        return self.state.stopped or sum(self.state.steps) == GOAL


GAME = roadcall.Game(
    "race", roadcall.Engine(Race(), (Started, Added, Stopped), apply), roadcall.Phrases([PHRASES]), SAY, RaceReferee
)
