"""Whether to act on a line, ask about it, or keep silent.

`decide` weighs what the readers proposed against `Evidence`, which the conversation gathers. What a mistake would cost
is declared in the phrase files. Whether the speaker may do it, and whether the rules allow it, are settled afterwards.
"""

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from grammars.evidence import Evidence, Sense, worths
from grammars.intents import Cost, Who
from grammars.proposal import Candidate, Proposal
from grammars.reading import Reading


class Outcome(IntEnum):
    IGNORE = 0
    ASK = 1
    ACT = 2


class Decision(NamedTuple):
    outcome: Outcome
    reason: str
    sureness: float = 0.0
    rival: Candidate | None = None


FOR_THE_GAME = 0.5
LIKELY_MEANT = 0.58  # below this, the words are not worth a question however clearly they were heard
WARY = 10.0  # "not you" divides the odds by this for a while, as the family has asked
EXPECTED = 4.0  # words that are due are this much likelier to have been heard rightly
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
TALK = "not for the game"  # which is followed by the sign that counted most against it
UNCLEAR, ECHO, LOOSE = "too unclear to act on", "its own voice", "loose words do not change the game unasked"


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
    is_told = evidence.named or (evidence.typed and not best.everyday)
    if declared.else_a_remark and evidence.sense is Sense.ODD and not is_told:
        return Decision(Outcome.IGNORE, "only a remark, at this moment")

    signs = worths(best, evidence)
    against = math.exp(-sum(signs.values())) * (WARY if evidence.wary and not evidence.named else 1)
    for_the_game = 1 / (1 + against)
    heard = best.heard / (best.heard + (1 - best.heard) / (EXPECTED if evidence.sense is Sense.DUE else 1))
    # A misheard word makes a wrong move. Doubt about the meaning is less often fatal, so it counts for half as much.
    meant = math.sqrt(for_the_game * best.share)
    sureness, (worth_asking, sure) = meant * heard * (1 - evidence.own_voice), BARS[cost]
    if for_the_game < FOR_THE_GAME:
        return Decision(Outcome.IGNORE, f"{TALK}: {min(signs, key=signs.__getitem__)}", sureness)
    if meant < LIKELY_MEANT or sureness < worth_asking:
        return Decision(Outcome.IGNORE, UNCLEAR if heard < meant else "too unsure of what was meant", sureness)

    stranger = evidence.stranger and declared.who is not Who.ANYONE and not evidence.named
    rival = next((other for other in others if other.heard >= RIVAL and other.meanings[0] != best.meanings[0]), None)
    doubts = {
        "it may have been something else": rival and cost is not Cost.NOTHING,
        LOOSE: best.learned and declared.asks_if_loose and not (evidence.answers or evidence.setting_up),
        "part of it is a guess": best.guessed and worth_asking < sure,
        "not sure enough to act": sureness < sure,
        "it is not for a stranger to agree to": stranger and evidence.stake,
        "a stranger has no cards to name": stranger and declared.own and best.bare,
        "it may only mean stop talking": evidence.cuts_in and cost is not Cost.NOTHING,
    }
    if doubt := next((reason for reason, holds in doubts.items() if holds), None):
        # Asking the satnav, or checking the answer to a check, would let mere talk keep the questions coming.
        unfit = stranger or (evidence.checking and evidence.answers)
        return Decision(Outcome.IGNORE, doubt, sureness) if unfit else Decision(Outcome.ASK, doubt, sureness, rival)
    if declared.cost is Cost.FOR_GOOD:
        return Decision(Outcome.ASK, "it cannot be undone", sureness)
    return Decision(Outcome.ACT, "sure enough", sureness)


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
