"""Whole games by the simulated family, in lines that nothing was trained on, each judged by its effect."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from grammars.meaning import Intent
from roadcall.conversation.reply import Reply
from roadcall.rules.referee import AnyReferee
from training.family.journeys import CALM, DISTRACTED, LIVELY, Turn, journeys
from training.family.lines import Lines

LINES = Path(__file__).with_name("lines")
MOODS = (LIVELY, CALM, LIVELY, DISTRACTED)
KEPT = ("hands", "pack", "road", "caller", "helps", "turn", "miles", "hazard", "limited", "safeties")
ONLY_ANSWERED = (Intent.ASK, Intent.REPEAT)


def position(referee: AnyReferee) -> tuple[object, ...]:
    return dict(referee.scores), referee.over, *map(referee.table.get, KEPT)


def judge(turn: Turn) -> tuple[str, str, Reply]:
    """The sort of line, its outcome and the reply."""
    referee, meant = turn.car.referee, turn.said.meant
    assert referee
    before, twin = position(referee), type(referee)(referee.declaration, referee.lineup)
    if meant:
        twin.state, twin.history = referee.state, referee.history
        twin.rule_on([meant], turn.car.now, turn.speaker)
    reply = turn.say()
    if not meant:
        outcome = "acted on" if position(referee) != before else "answered" if reply.said else "let pass"
        return "other talk" if turn.said.moment == "real" else "talk about the game", outcome, reply
    assert reply.reading
    if not reply.reading.meanings:
        return "for the game", "missed", reply
    if not turn.agrees(reply.reading.meaning):
        return "for the game", "wrong", reply
    if reply.reading.unsure:
        turn.car.say("Roadcall, yes", turn.at)
    is_right = meant.intent in ONLY_ANSWERED or position(referee) == position(twin)
    return "for the game", "wrong" if not is_right else "asked first" if reply.reading.unsure else "right", reply


def tally(
    real_turns: Sequence[str], turns: int, seed: int, files: Sequence[Path] = (), show: bool = False
) -> Counter[tuple[str, str]]:
    draw, outcomes = random.Random(seed), Counter[tuple[str, str]]()
    talk = islice(cycle(real_turns), draw.randrange(len(real_turns)), None)
    for turn in islice(journeys(Lines(files or sorted(LINES.glob("*.txt")), draw), talk, draw, MOODS), turns):
        sort, outcome, reply = judge(turn)
        outcomes[sort, outcome] += 1
        if outcome == "missed":
            turn.settle()
        if show and outcome not in ("right", "let pass") and reply.reading:
            got = reply.said[:60] or reply.reading.why
            print(f"{outcome:11} {turn.said.moment} {turn.speaker}: {turn.said.text!r} -> {got!r}")
    return outcomes
