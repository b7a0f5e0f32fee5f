"""From the head's probabilities to one of three outcomes: act, check with a yes or no, or keep silent."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from grammars.games.phrases import Fill, Filled, Proposal, Verdict
from grammars.learned import features
from grammars.learned.examples import NOT_FOR_THE_GAME
from grammars.learned.head import Array, Head
from grammars.meaning import Context, Expecting, Intent
from grammars.phrasebook import Phrasebook, split_key
from grammars.slots import fill_slots
from grammars.tagging import Piece, Utterance

Encoder = Callable[[str], Array]  # a sentence to its vector


class Thresholds(NamedTuple):
    ask: float
    act: float


# By what a mistake would cost. Where it costs only a reply, a question would be as much of a nuisance.
THRESHOLDS = {
    "a reply": Thresholds(ask=0.6, act=0.6),
    "a setting": Thresholds(ask=0.55, act=0.75),
    "the score": Thresholds(ask=0.55, act=0.85),
}
NEGLIGIBLE = 0.01
ADDRESSED_ODDS = 20  # how much likelier speech is to be for the game when it uses Roadcall's name
ASKED_ODDS = 2  # and when Roadcall has asked a question


@dataclass(frozen=True, slots=True)
class LearnedReader:
    head: Head
    encode: Encoder
    book: Phrasebook
    fill: Fill  # the game's own way to fill its slots

    def read(self, utterance: Utterance, pieces: list[Piece], context: Context, addressed: bool) -> Verdict:
        cues = features.cues(utterance, pieces) | {f"[{fact}]" for fact in features.situation(context)}
        chances = self.head.probabilities(self.encode(features.sentence(utterance)), cues)
        talk = chances.pop(NOT_FOR_THE_GAME)
        asked = context.expecting not in (Expecting.NOTHING, Expecting.COUP)
        total = 1 - talk + talk / (ADDRESSED_ODDS if addressed else ASKED_ODDS if asked else 1)
        likely = sorted((label for label in chances if chances[label] / total >= NEGLIGIBLE), key=chances.__getitem__)
        readings = {label: self._filled(label, utterance, pieces, context) for label in reversed(likely)}

        def support(label: str, alike: Collection[str] = ()) -> float:
            """Labels that come to the same meanings pool their chances."""
            same = (other for other in readings if readings[other].meanings == readings[label].meanings)
            return min(sum(chances[other] for other in {*same, *alike} & readings.keys()) / total, 1.0)

        label = max((label for label in readings if readings[label].meanings), key=support, default=None)
        if label is None:
            return Verdict(why="not for the game" if talk > 0.5 else "names too little to act on", sureness=talk)
        filled, entry = readings[label], self.book.learned_entry(label)
        sureness = support(label, entry.alike)
        thresholds = THRESHOLDS[entry.risks]
        if sureness < thresholds.ask:
            return Verdict(why="not for the game" if talk > 0.5 else f"too unsure of {label!r}", sureness=1 - sureness)
        unsure = filled.inferred or sureness < thresholds.act
        return Verdict(filled.meanings, complete=filled.complete, unsure=unsure, sureness=sureness)

    def _filled(self, label: str, utterance: Utterance, pieces: list[Piece], context: Context) -> Filled:
        intent, keys = split_key(label)
        proposal = Proposal(Intent(intent), keys)
        filled = self.fill(proposal, utterance, pieces, context)
        return fill_slots(proposal, self.book.learned_entry(label), utterance, context) if filled is None else filled
