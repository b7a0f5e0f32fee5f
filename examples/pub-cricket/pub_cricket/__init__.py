"""Pub cricket. The batter scores a run for each leg on a pub's sign, and is out at a sign with none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import roadcall
from roadcall import Intent, Length, Meaning, Onlooker, Response, counted, joined, listed

LEGS_ON_BUTTONS = (1, 2, 3, 4, 6, 8, 10, 12, 0)  # any other number can be said


@dataclass(frozen=True)
class Match:
    players: tuple[str, ...] = ()
    runs: tuple[int, ...] = ()
    batting: int = 0
    over: bool = False
    length: Length = Length()


@dataclass(frozen=True)
class Started:
    players: tuple[str, ...]


@dataclass(frozen=True)
class PassedPub:
    legs: int


@dataclass(frozen=True)
class Ended:
    pass


Event = Started | PassedPub | Length | Ended


def apply(match: Match, event: Event) -> Match:
    match event:
        case Started(players):
            return Match(players, runs=(0,) * len(players))
        case PassedPub(0):
            return replace(match, batting=(match.batting + 1) % len(match.players))
        case PassedPub(legs):
            return replace(match, runs=tuple(runs + legs * (at == match.batting) for at, runs in enumerate(match.runs)))
        case Length():
            return replace(match, length=event)
    return replace(match, over=True)


PHRASES = {
    "intents": {"pub": {"slots": ["legs"], "cost": "score", "amid-talk": "stands"}},
    "slots": {"legs": {"most": 100}},
    "commands": {
        "pub": "[that is|it has [got]|there are] {amount:legs} (leg|legs)",
        "pub legs=0": "[that is|it has [got]|there are] no legs",
    },
    "phrasings": {"pub": ["{legs} legs"], "pub legs=0": ["no legs"]},
    "examples": {"nothing": ["Four legs.", "No legs."]},
    "anywhere": {"terms": {"game": {"pub-cricket": "[pub] cricket"}}},
}
SAY = roadcall.Book(
    {
        "title": "pub cricket",
        "rules": "The batter scores a run for each leg on a pub's sign, and is out if it has none.",
        "help": "At each pub, say: four legs. Or: no legs.",
        "scored": "{runs}. {player} has {total}.",
        "out": "{player} is out.",
        "batting": "{player} is batting.",
        "won": "{players} won.",
    }
)


class Umpire(roadcall.Referee[Match, Event]):
    def begin(self) -> str:
        self.record([Started(self.lineup.players)])
        return joined(SAY("rules"), self.prompt())

    def rule_on(self, meanings: Sequence[Meaning], now: float, speaker: str | None = None) -> Response:
        return Response(joined(*map(self._rule_on, meanings)))

    def _rule_on(self, meaning: Meaning) -> str:
        if meaning.intent is Intent.ASK:
            return self.standing()
        if str(meaning.intent) != "pub" or self.over:
            return ""
        batter, legs = self.turn, meaning.get("legs")
        self.record([PassedPub(legs)])
        if not legs:
            return joined(SAY("out", player=batter), self.prompt())
        total = self.scores[batter]
        scored = SAY("scored", runs=counted(legs, "run"), player=batter, total=total)
        return joined(scored, self.finish()) if self.length.is_reached_by(total) else scored

    def finish(self) -> str:
        self.record([Ended()])
        return self.standing()

    def standing(self) -> str:
        scores = (f"{player}, {runs}." for player, runs in self.scores.items())
        return joined(*scores, SAY("won", players=listed(self.winners)) if self.over else self.prompt())

    def prompt(self) -> str:
        return SAY("batting", player=self.turn)

    @property
    def turn(self) -> str:
        return self.state.players[self.state.batting]

    @property
    def scores(self) -> Mapping[str, int]:
        return dict(zip(self.state.players, self.state.runs, strict=True))

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def length(self) -> Length:
        return self.state.length


def page(umpire: Umpire, onlooker: Onlooker) -> dict[str, object]:
    """Everybody sees the scores and who is batting. Any player may tap in the legs, as any may say them."""
    board = roadcall.scoreboard(umpire, onlooker)
    if umpire.over:
        return board
    batting, buttons = f"{umpire.turn} is batting", []
    for legs in LEGS_ON_BUTTONS:
        label, style = (counted(legs, "leg"), "plain") if legs else ("No legs", "stop")
        buttons += onlooker.offer(label, Meaning("pub", legs=legs), onlooker.moves, style)
    hand = {"prompt": batting, "urgent": onlooker.player == umpire.turn, "cards": [], "taps": []}
    return board | {"facts": [batting], "hand": hand if onlooker.player else None, "legs": buttons}


GAME = roadcall.Game(
    "pub-cricket",
    roadcall.Engine(Match(), (Started, PassedPub, Length, Ended), apply),
    roadcall.Phrases([PHRASES]),
    SAY,
    Umpire,
    page=page,
    script=Path(__file__).with_name("page.js"),
    style=Path(__file__).with_name("page.css"),
)
