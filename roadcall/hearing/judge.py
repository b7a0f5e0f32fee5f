"""From what an utterance may have been to what it meant.

Transcripts that mean the same pool their probability. The cards that people hold play no part, so a player who names
a card that they lack is heard as they spoke.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import exp, inf, log

from grammars import Context, Grammar, Reading
from grammars.words import digits_in
from roadcall.hearing.hints import hint_for
from voice.listening import Recognizer, Transcript
from voice.samples import Samples

# Costs and scores are natural logs.
MOST_ODDNESS = 7.0  # past this, talk is just talk
NO_MEANING = 1.5  # what it costs a transcript to mean nothing
# A meaning's evidence is the score of its transcripts together, with an allowance for each word.
WORD_ALLOWANCE = 0.75
UNSECONDED = 1.5  # taken off if the first recogniser never thought of it
GUESSWORK = -0.9  # with less than this, the recogniser is making it up
SHAKY = 0.3  # and with less than this, it is worth checking

SURE = 0.93  # the chance above which no second opinion is needed
WORTH_CHECKING = 0.03  # and above which apparent talk may have been a call
RIVAL = 0.2  # a second meaning this likely is put to the car as a question
EARLIER_OPINION = 0.25  # what the weaker recogniser's chances count for, beside the stronger one's

UNCLEAR = "too unclear to act on"
TALK = None  # the key of every transcript that means nothing


class Judgement:
    """One utterance, as the recognisers have heard it so far. The first is consulted at once."""

    def __init__(self, samples: Samples, recognizers: Sequence[Recognizer], grammar: Grammar, context: Context) -> None:
        self.samples = samples
        self._unconsulted = list(recognizers)
        self._grammar, self._context = grammar, context
        self._chances: dict[Hashable, float] = {}
        self._evidence: dict[Hashable, float] = {}
        self._best: dict[Hashable, Reading] = {}
        self.consult()

    @property
    def in_doubt(self) -> bool:
        """Whether a stronger recogniser is left, and could change the outcome."""
        if not self._unconsulted or not self._chances:
            return False
        first = self._ranked()[0]
        if first is TALK:
            return self._chances[TALK] < 1 - WORTH_CHECKING
        return self._chances[first] < SURE or self._evidence.get(first, -inf) < SHAKY

    @property
    def reading(self) -> Reading:
        if not self._chances:
            return Reading("", why="no words")
        first, *others = self._ranked()
        reading = self._best[first]
        if reading.meanings and self._evidence.get(first, -inf) < GUESSWORK:
            return Reading(reading.text, why=UNCLEAR)
        if reading.meanings and others and self._chances[others[0]] >= RIVAL:
            rival = self._best[others[0]]
            if rival.meanings and rival.meaning != reading.meaning:
                return replace(reading, rival=rival.meaning)
        return reading

    def consult(self) -> None:
        transcripts = self._unconsulted.pop(0).transcribe(self.samples, hint_for(self._grammar, self._context))
        weighed = sorted(map(self._weigh, transcripts), key=lambda entry: entry[0])
        odds: dict[Hashable, float] = defaultdict(float)
        support: dict[Hashable, float] = defaultdict(float)
        for weight, key, reading, transcript in weighed:
            odds[key] += exp(weight - weighed[-1][0])
            support[key] += exp(transcript.score)
            self._best[key] = reading
        self._evidence = {
            key: log(chance) + WORD_ALLOWANCE * len(self._best[key].text.split())
            for key, chance in support.items()
            if chance
        }
        for key in self._evidence.keys() - self._chances.keys() if self._chances else ():
            self._evidence[key] -= UNSECONDED
        share = 1 - EARLIER_OPINION if self._chances else 1
        self._chances = {
            key: share * odds.get(key, 0) / (sum(odds.values()) or 1) + (1 - share) * self._chances.get(key, 0)
            for key in self._best
        }

    def _weigh(self, transcript: Transcript) -> tuple[float, Hashable, Reading, Transcript]:
        reading = self._grammar.read(transcript.text, self._context)
        weight = transcript.score - min(transcript.oddness, MOST_ODDNESS)
        if reading.meanings:
            return weight, reading.meanings, reading, transcript
        # Bare digits mean nothing yet, but may be a plate that is still being read out.
        if digits := digits_in(transcript.text):
            return weight, digits, replace(reading, complete=False), transcript
        return weight - NO_MEANING, TALK, reading, transcript

    def _ranked(self) -> list[Hashable]:
        return sorted(self._chances, key=lambda key: -self._chances[key])
