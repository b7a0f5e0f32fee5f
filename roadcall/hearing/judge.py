"""From what an utterance may have been to what it meant, and how sure that is.

Transcripts that mean the same pool their probability. The cards that people hold play no part, so a player who names
a card that they lack is heard as they spoke.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from math import exp

from grammars import Context, Grammar, Reading
from grammars.words import digits_in
from voice.listening import Transcript

MOST_READ = 4  # transcripts; reading one that the templates do not know takes as long as decoding four words
LEAST_ODDS = 0.05  # against the likeliest, for a transcript to be read at all
# Some probability always goes to sentences that the search did not finish, and more the longer they are. Up to this
# much for each word, as a natural log, that is taken for other wordings. Past it, it is taken for other meanings.
WORD_ALLOWANCE = 0.2
LEARNED_WORD_ALLOWANCE = 0.1  # the learned reader finds a meaning even in garbled words
# The chances at which a meaning is acted on, or else checked with a yes or no. Below both, it gets silence.
SURE, WORTH_ASKING = 0.7, 0.3
LIKELIER_THAN_NOT = 0.5
RIVAL = 0.2  # a second meaning this likely is put to the car as a choice

UNCLEAR = "too unclear to act on"
TALK = None  # the key of every transcript that means nothing


@dataclass(frozen=True, slots=True)
class Candidate:
    reading: Reading  # of its likeliest transcript
    chance: float


def judge(transcripts: Sequence[Transcript], grammar: Grammar, context: Context, amid_talk: bool = False) -> Reading:
    if not (ranked := candidates(transcripts, grammar, context)):
        return Reading("", why="no words")
    first, *others = ranked
    reading = first.reading
    if not reading.meanings:
        return reading
    if reading.everyday and amid_talk:
        return Reading(reading.text, why="an everyday word, amid other talk")
    if not reading.addressed and _is_far_fetched(first):
        return Reading(reading.text, why=UNCLEAR)
    rival = next((other for other in others if other.reading.meanings), None)
    if rival and rival.chance >= RIVAL and rival.reading.meaning != reading.meaning:
        return replace(reading, rival=rival.reading.meaning)
    if first.chance < WORTH_ASKING:
        return Reading(reading.text, why=UNCLEAR, addressed=reading.addressed)
    return replace(reading, unsure=True) if first.chance < SURE else reading


def _is_far_fetched(candidate: Candidate) -> bool:
    """Whether the words were in doubt, and need not have been for the game even if they were said."""
    reading = candidate.reading
    if reading.sureness is not None:
        return candidate.chance * reading.sureness < LIKELIER_THAN_NOT
    return reading.everyday and candidate.chance < SURE


def candidates(transcripts: Sequence[Transcript], grammar: Grammar, context: Context) -> list[Candidate]:
    """What may have been meant, the likeliest first."""
    weighed = [(exp(transcript.score - transcript.oddness), transcript.text) for transcript in transcripts]
    weighed = sorted(weighed, key=lambda pair: -pair[0])[:MOST_READ]
    pools: dict[Hashable, tuple[Reading, float]] = {}
    for probability, text in weighed:
        if probability >= LEAST_ODDS * weighed[0][0]:
            key, reading = _read(text, grammar, context)
            likeliest, pooled = pools.get(key, (reading, 0.0))
            pools[key] = likeliest, pooled + probability
    if not pools:
        return []
    ranked = sorted(pools.values(), key=lambda pool: -pool[1])
    allowance = WORD_ALLOWANCE if ranked[0][0].sureness is None else LEARNED_WORD_ALLOWANCE
    whole = max(sum(pooled for _, pooled in ranked), exp(-allowance * len(weighed[0][1].split())))
    return [Candidate(reading, pooled / whole) for reading, pooled in ranked]


def _read(text: str, grammar: Grammar, context: Context) -> tuple[Hashable, Reading]:
    reading = grammar.read(text, context)
    if reading.meanings:
        return reading.meanings, reading
    # Bare digits mean nothing yet, but may be a plate that is still being read out.
    if digits := digits_in(text):
        return digits, replace(reading, complete=False)
    return TALK, reading
