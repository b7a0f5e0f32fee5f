"""Whether to act on a line, ask about it, or keep silent.

`decide` weighs what the readers proposed against `Evidence`, which the conversation gathers. What a mistake would cost
is declared in the phrase files. Whether the speaker may do it, and whether the rules allow it, are settled afterwards.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from grammars.intents import AmidTalk, Cost, Who
from grammars.proposal import Candidate, Proposal
from grammars.reading import Reading


class Outcome(IntEnum):
    IGNORE = 0
    ASK = 1
    ACT = 2


class Sense(IntEnum):
    """Whether a move makes sense at the public table."""

    ODD = 0
    POSSIBLE = 1
    DUE = 2  # "mine" just after a call, or "go" on your own turn


@dataclass(frozen=True, slots=True)
class Evidence:
    """All that is known of a line besides its words and their sound. The defaults are a quiet car."""

    named: bool = False
    needs_name: bool = False  # the family has set a wake word
    paused: bool = False
    stranger: bool = False  # the voice is surely nobody's, such as the satnav's
    sense: Sense = Sense.POSSIBLE
    answers: bool = False  # it is a reply to the open question
    stake: Cost | None = None  # what acting on that reply wrongly would cost
    checking: bool = False  # that question is itself a check on a guess
    talk: float = 0.0  # turns of other talk since Roadcall last spoke, each fading within seconds
    lively: int = 0  # turns of other talk in the last minute
    repeated: bool = False  # its speaker has just said the same, and got no reply
    wary: bool = False  # Roadcall has lately been told "not you"
    own_voice: float = 0.0  # the chance that it is only Roadcall's echo
    cuts_in: bool = False  # it may only be meant to stop the reply that it was said over


class Decision(NamedTuple):
    outcome: Outcome
    reason: str
    sureness: float = 0.0
    rival: Candidate | None = None


# What each piece of evidence does to the odds that a line is for the game.
NAMED = 100.0  # when Roadcall is called by name, other talk, wariness and a strange voice do not count
ANSWERING = 2.0
REPEATED = 10.0
STRANGER = 1 / 30
WARY = 1 / 10
SENSE = {Sense.ODD: 1 / 5, Sense.POSSIBLE: 1.0, Sense.DUE: 4.0}
# Other talk divides the odds by (1 + talk) ** A, for what was said just before, and by (1 + lively / CALM) ** B, for
# how lively the car has been. These are A and B for each sort of intent.
TALK = {AmidTalk.STANDS: (0.5, 1.5), AmidTalk.WEAKENS: (0.7, 2.8), AmidTalk.NEEDS_NAME: (8.0, 2.8)}
TALK_FOR_A_WORD = 6.0  # the least A for a single word, everyday words or an odd move
TALK_WHEN_DUE = 2.2  # in its place, when the move is awaited; and A for the answer to a question
LIVELY_FOR_LOOSE_WORDS = 2.8  # the least B for whatever the learned reader proposes
CALM = 8  # turns a minute

LIKELY_MEANT = 0.55  # below this, the words are not worth a question however clearly they were heard
OWN_VOICE = 0.5  # above this chance of being an echo, a line is ignored
RIVAL = 0.2  # a second meaning that was heard this well is put to the car as a choice
# For each cost, how sure it must be to ask, and to act. Where a mistake costs only a reply, a question is as bad.
BARS = {
    Cost.NOTHING: (0.3, 0.3),
    Cost.REPLY: (0.55, 0.55),
    Cost.MOVE: (0.35, 0.68),
    Cost.SETTING: (0.45, 0.75),
    Cost.SCORE: (0.4, 0.82),
    Cost.GAME: (0.85, 0.85),
    Cost.FOR_GOOD: (0.45, 0.82),
}
UNCLEAR, ECHO = "too unclear to act on", "its own voice"


def decide(candidates: Sequence[Candidate], evidence: Evidence) -> Decision:
    """The evidence is about the first candidate, which is the likeliest."""
    if evidence.own_voice > OWN_VOICE:
        return Decision(Outcome.IGNORE, ECHO)
    if not candidates:
        return Decision(Outcome.IGNORE, "")
    best, *others = candidates
    declared, cost = best.declared, evidence.stake or best.declared.cost
    if evidence.paused and "pause" not in declared.despite:
        return Decision(Outcome.IGNORE, 'paused until "carry on"')
    if evidence.needs_name and not (evidence.named or evidence.answers or "wake-word" in declared.despite):
        return Decision(Outcome.IGNORE, "no wake word")

    if best.everyday and evidence.sense is Sense.ODD and not evidence.named:
        return Decision(Outcome.IGNORE, "everyday words, at an odd moment")

    stranger = evidence.stranger and declared.who is not Who.ANYONE and not evidence.named
    odds = SENSE[evidence.sense] * (ANSWERING if evidence.answers else 1) * (REPEATED if evidence.repeated else 1)
    odds *= NAMED if evidence.named else _against(best, evidence) * (STRANGER if stranger else 1)
    meant = min(1.0, best.chance / (1 - best.talk + best.talk / odds))
    # Words that are expected at this moment are likelier to have been heard rightly.
    heard = best.heard / (best.heard + (1 - best.heard) / max(1, SENSE[evidence.sense]))
    sureness, (worth_asking, sure) = meant * heard * (1 - evidence.own_voice), BARS[cost]
    if meant < LIKELY_MEANT:
        return Decision(Outcome.IGNORE, "not for the game", sureness)
    if sureness < worth_asking:
        return Decision(Outcome.IGNORE, UNCLEAR if heard < meant else "too unsure of what was meant", sureness)

    rival = next((other for other in others if other.heard >= RIVAL and other.meanings[0] != best.meanings[0]), None)
    doubts = {
        "it may have been something else": rival and cost is not Cost.NOTHING,
        "part of it is a guess": best.guessed and worth_asking < sure,
        "not sure enough to act": sureness < sure,
        "it is not for a stranger to agree to": stranger and evidence.stake,
        "it may only mean stop talking": evidence.cuts_in and cost is not Cost.NOTHING,
    }
    if doubt := next((reason for reason, holds in doubts.items() if holds), None):
        # Asking the satnav, or checking the answer to a check, would let mere talk keep the questions coming.
        unfit = stranger or (evidence.checking and evidence.answers)
        return Decision(Outcome.IGNORE, doubt, sureness) if unfit else Decision(Outcome.ASK, doubt, sureness, rival)
    if declared.cost is Cost.FOR_GOOD:
        return Decision(Outcome.ASK, "it cannot be undone", sureness)
    return Decision(Outcome.ACT, "sure enough", sureness)


def _against(best: Candidate, evidence: Evidence) -> float:
    """The factor by which other talk lowers the odds that a line is for the game."""
    if evidence.answers:
        return float((1 + evidence.talk) ** -TALK_WHEN_DUE)
    just_before, all_along = TALK[best.declared.amid_talk]
    if best.lone or best.everyday or evidence.sense is Sense.ODD:
        just_before = max(just_before, TALK_WHEN_DUE if evidence.sense is Sense.DUE else TALK_FOR_A_WORD)
    all_along = max(all_along, LIVELY_FOR_LOOSE_WORDS if best.learned else 0)
    fading = (1 + evidence.talk) ** -just_before * (1 + evidence.lively / CALM) ** -all_along
    return float(fading) * (WARY if evidence.wary else 1)


def decided(proposal: Proposal, evidence: Evidence) -> Reading:
    outcome, reason, sureness, rival = decide(proposal.candidates, evidence)
    ignored = outcome is Outcome.IGNORE
    return Reading(
        proposal.text,
        () if ignored else proposal.candidates[0].meanings,
        reason or proposal.why,
        rival.meanings[0] if rival else None,
        unsure=outcome is Outcome.ASK and not rival,
        addressed=proposal.addressed,
        learned=proposal.learned,
        sureness=1 - sureness if ignored else sureness,
    )
