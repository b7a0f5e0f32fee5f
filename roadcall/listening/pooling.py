"""From what an utterance may have been to what it may have meant.

Transcripts that mean the same pool their probability. The cards that people hold play no part, so a player who names
a card that they lack is heard as they spoke.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import exp

from grammars.grammar import Grammar
from grammars.meaning import Context
from grammars.proposal import Proposal
from grammars.words import digits_in
from voice.listening.recognizer import Transcript

MOST_READ = 4  # transcripts; reading one that the templates do not know takes as long as decoding four words
DUE_ODDS = 12.0  # how much likelier words are, when they are due, than the recogniser knows
LEAST_ODDS = 0.03  # a transcript with less than this share of the best one's probability is not read
# The transcripts' probabilities never add up to 1, and the longer the sentence the more is missing. A loss of up to
# this much a word, as a natural log, is put down to other wordings of the same meaning. Any more counts as doubt.
WORD_ALLOWANCE = 0.2
LEARNED_WORD_ALLOWANCE = 0.1  # the learned reader finds a meaning even in garbled words


def pooled(transcripts: Sequence[Transcript], grammar: Grammar, context: Context) -> Proposal:
    """The likeliest words' proposal, with the other transcripts' candidates added as rivals. If those words are only
    talk, it gets no candidates, however much they sound like a move."""
    ranked = pools(transcripts, grammar, context) or [(Proposal("", why="no words"), 0.0)]
    first = ranked[0][0]
    meant = ((proposal, chance) for proposal, chance in ranked if proposal.likeliest or proposal is first)
    candidates = (replace(each, heard=chance) for proposal, chance in meant for each in proposal.candidates)
    return replace(first, candidates=tuple(candidates)) if first.candidates else first


def pools(transcripts: Sequence[Transcript], grammar: Grammar, context: Context) -> list[tuple[Proposal, float]]:
    """What may have been meant, each by its likeliest transcript and with its chance, the likeliest first."""
    weighed = [(exp(transcript.score - transcript.oddness), transcript.text) for transcript in transcripts]
    weighed = sorted(weighed, key=lambda pair: -pair[0])[:MOST_READ]
    found: dict[Hashable, tuple[Proposal, float]] = {}
    for probability, text in weighed:
        if probability >= LEAST_ODDS * weighed[0][0]:
            key, proposal = _read(text, grammar, context)
            likeliest, so_far = found.get(key, (proposal, 0.0))
            found[key] = likeliest, so_far + probability * (DUE_ODDS if _is_due(proposal, context) else 1)
    if not found:
        return []
    ranked = sorted(found.values(), key=lambda pool: -pool[1])
    allowance = LEARNED_WORD_ALLOWANCE if any(c.learned for c in ranked[0][0].candidates) else WORD_ALLOWANCE
    whole = max(sum(chance for _, chance in ranked), exp(-allowance * len(weighed[0][1].split())))
    return [(proposal, chance / whole) for proposal, chance in ranked]


def _read(text: str, grammar: Grammar, context: Context) -> tuple[Hashable, Proposal]:
    proposal = grammar.propose(text, context)
    if proposal.likeliest:
        return proposal.likeliest, proposal
    # Bare digits mean nothing yet, but may be a number that is still being read out.
    if digits := digits_in(text):
        return digits, replace(proposal, complete=False)
    return None, proposal


def _is_due(proposal: Proposal, context: Context) -> bool:
    """Just after a call, "mine" is due, and "nine" is not."""
    best = proposal.candidates[0] if proposal.likeliest else None
    return bool(best and context.last and best.everyday and best.declared.due_after == context.last.intent)
