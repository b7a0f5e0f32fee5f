"""Whether doubt means something: how often a meaning is right, against the chance that Roadcall gave it."""

from collections.abc import Iterator
from itertools import pairwise

from benchmarks.hearing.listeners import Outcome
from benchmarks.hearing.trials import Trial
from benchmarks.markdown import heading, row
from benchmarks.phrases.labelled import grammar_for
from grammars.decision import BARS
from grammars.intents import Cost
from grammars.meaning import NOTHING, Context
from roadcall.listening import models, pooling
from roadcall.listening.hints import hint_for
from roadcall.storage.settings import Settings
from voice.samples import RATE

EDGES = (0, *BARS[Cost.MOVE], 0.8, 0.95, 1.01)
TRIMMED = slice(round(0.7 * RATE), -round(0.85 * RATE))  # to the margins that the speech detector would leave


def table(real: list[Trial]) -> Iterator[str]:
    """Counts each candidate that is a meaning or a string of digits, whether or not it came first."""
    recognizer, found = models.load(Settings()), []
    for trial in real:
        scene = grammar_for(trial.line.game, trial.line.players), Context()
        for proposal, chance in pooling.pools(recognizer.transcribe(trial.sound()[TRIMMED], hint_for(*scene)), *scene):
            if proposal.likeliest or (trial.group in ("digits", "plates") and not proposal.complete):
                outcome = Outcome(trial, proposal.text, (*proposal.likeliest, NOTHING)[0].as_json(), False, 0)
                found.append((chance, outcome.right))
    yield from heading("Chance given", "Candidates", "Right")
    for low, high in pairwise(EDGES):
        if rights := [right for chance, right in found if low <= chance < high]:
            yield row(f"{low:.0%} to {min(high, 1):.0%}", len(rights), f"{sum(rights) / len(rights):.0%}")
