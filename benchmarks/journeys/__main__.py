"""How the spotting game feels over a journey: `python -m benchmarks.journeys [--journeys N] [--deck FILE]`"""

import argparse
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import fmean, median, quantiles

from benchmarks.journeys.traffic import OTHER_ROADS, ROADS, Road, calls
from benchmarks.markdown import heading, row
from engines.spotting.claims import claimable
from engines.spotting.events import Extra, Refreshed, RoadChanged
from engines.spotting.state import CLAIM_WINDOW_S, Holding
from grammars.meaning import Meaning
from roadcall.games import referee_for
from roadcall.rules.lineup import Lineup

JOURNEY_S = 3600.0
LONG_WAIT_S = 300.0
ATTENTIVE, FORGETFUL = 0.95, 0.5  # the share of their matches that a player claims
SLOW = 0.5  # the share of missed matches that a player notices once the usual time is up
EVERY_ROAD = ROADS | OTHER_ROADS
NAMES = ("Alice", "Ben", "Priya")


@dataclass
class Journey:
    wins: dict[str, list[float]]
    words: int = 0
    replaced: int = 0
    winners: list[tuple[str, ...]] = field(default_factory=list)  # of each game

    @property
    def waits(self) -> list[float]:
        """Between one player's wins, and from the start and to the end."""
        return [later - sooner for times in self.wins.values() for sooner, later in pairwise([0, *times, JOURNEY_S])]


def drive(road: Road, lineup: Lineup, attention: Mapping[str, float]) -> Journey:
    """A family that plays again whenever a game ends, and never answers an offer."""
    chance, journey = random.Random(lineup.seed), Journey({name: [] for name in lineup.players})
    referee, began = None, 0.0
    missed: list[tuple[float, str]] = []

    def say(meaning: Meaning) -> None:
        assert referee
        banked = {seat.name: len(seat.bank) for seat in referee.state.seats}
        before = len(referee.history)
        response = referee.rule_on([meaning], now - began)
        journey.words += len(f"{response.text} {response.question.wording if response.question else ''}".split())
        for seat in referee.state.seats:
            journey.wins[seat.name] += [now] * (len(seat.bank) - banked[seat.name])
        journey.replaced += sum(isinstance(event, Refreshed | Extra) for event in referee.history[before:])

    for now, call in calls(road, lineup.english, JOURNEY_S, random.Random(f"traffic {lineup.seed}")):
        if referee is None:
            referee, began = (
                referee_for(replace(lineup, seed=chance.getrandbits(32), carried=(RoadChanged(road.kind),))),
                now,
            )
            journey.words += len(referee.begin().split())
        while missed and now - missed[0][0] > CLAIM_WINDOW_S:
            _, name = missed.pop(0)
            cards = referee.state.seat(name).cards if referee.state.window_s(name) > CLAIM_WINDOW_S else ()
            if any(claimable(referee.state, Holding(name, card), now - began) for card in cards):
                say(Meaning("claim", name))
        say(call)
        for name in lineup.players:
            state = referee.state
            latest = replace(state, calls=state.calls[-1:])
            matches = any(claimable(latest, Holding(name, card), now - began) for card in state.seat(name).cards)
            if matches and chance.random() < attention[name]:
                say(Meaning("claim", name))
            elif matches and chance.random() < SLOW:
                missed.append((now, name))
        if referee.over:
            journey.winners.append(referee.winners)
            referee = None
    if referee and not journey.winners:
        referee.finish()
        journey.winners.append(referee.winners)
    return journey


def pace(options: argparse.Namespace) -> Iterator[str]:
    waits = "Usual wait", "Longest dry spell: median, 9 in 10", "No wait over 5 min"
    yield from heading("Road", "Players", *waits, "Words a minute", "Cards replaced or added an hour")
    cases = [(road, "british", 2) for road in EVERY_ROAD] + [("motorway", "british", 3), ("motorway", "american", 2)]
    for road, english, count in cases:
        lineup = Lineup("spotting", NAMES[:count], "Mum", tuple(options.rule), deck=options.deck, english=english)
        attention = dict.fromkeys(NAMES, ATTENTIVE)
        journeys = [drive(EVERY_ROAD[road], replace(lineup, seed=seed), attention) for seed in options.seeds]
        longest = [max(journey.waits) for journey in journeys]
        cells = (
            road.capitalize() + (", American" if english == "american" else ""),
            count,
            f"{median(wait for journey in journeys for wait in journey.waits):.0f} s",
            f"{median(longest) / 60:.1f}, {quantiles(longest, n=10)[-1] / 60:.1f} min",
            f"{fmean(wait <= LONG_WAIT_S for wait in longest):.0%}",
            f"{fmean(journey.words for journey in journeys) / JOURNEY_S * 60:.0f}",
            f"{fmean(journey.replaced for journey in journeys):.0f}",
        )
        yield row(*cells)


def fairness(options: argparse.Namespace) -> Iterator[str]:
    helps = {"No help": (), "Claiming done": ("auto-claim",), "No plates": ("no-plates",)}
    helps["More time"] = ("more-time",)
    yield from heading("Games won by a player who misses half", *helps)
    for name, road in ROADS.items():
        cells = []
        for rules in helps.values():
            lineup = Lineup(
                "spotting", NAMES[:2], "Mum", deck=options.deck, helps=tuple(("Ben", rule) for rule in rules)
            )
            attention = {"Alice": ATTENTIVE, "Ben": FORGETFUL}
            journeys = (drive(road, replace(lineup, seed=seed), attention) for seed in options.seeds)
            cells.append(fmean(("Ben" in won) / len(won) for journey in journeys for won in journey.winners))
        yield row(name.capitalize(), *(f"{cell:.0%}" for cell in cells))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--journeys", type=int, default=200, help="for each figure")
    parser.add_argument("--first-seed", type=int, default=1000, help="the deck was tuned on those below 1,000")
    parser.add_argument("--deck", help="instead of Roadcall's own")
    parser.add_argument("--rule", action="append", default=[], help="a house rule, for the table of waits")
    parser.add_argument("--only", choices=("waits", "help"), help="one of the two tables")
    options = parser.parse_args()
    options.seeds = range(options.first_seed, options.first_seed + options.journeys)
    for name, table in (("waits", pace), ("help", fairness)):
        if options.only in (None, name):
            for line in table(options):
                print(line, flush=True)
            print()


if __name__ == "__main__":
    main()
