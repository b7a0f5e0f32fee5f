"""Gathering what `decide` needs to know of the car."""

import math
from dataclasses import replace
from typing import NamedTuple

from grammars.decision import Evidence, Sense
from grammars.meaning import Context, Intent, Meaning
from grammars.phrase_files import word_list
from grammars.proposal import Proposal
from grammars.words import split
from roadcall.conversation.inbox import Utterance
from roadcall.conversation.recent import Recent
from roadcall.conversation.routing import Router
from roadcall.rules.questions import Question

FADE_S = 8.0  # in which a turn of talk comes to count for about a third
LIVELY_S = 60.0
GAP_S = 3.5  # without talk, after which Roadcall may speak unasked
JUST_SPOKE_S = 15.0
AGAIN_S = 8.0  # within which a line that got no reply may be tried again
WARY_S = 180.0
LONG_REPLY = 80  # characters
TO_ITS_REPLY = (Intent.REPEAT, Intent.NOT_YOU, Intent.SPEAKER)  # for whoever spoke last
SENSES = {True: Sense.DUE, None: Sense.POSSIBLE, False: Sense.ODD}


class _Turn(NamedTuple):
    """Of other talk."""

    ended_s: float | None  # None where no time passes: somebody is typing to Roadcall
    after: int  # so many of Roadcall's replies
    speaker: str | None
    plain: tuple[Meaning, ...]  # what the templates would have made of it


class Surroundings:
    """The talk in the car, and Roadcall's part in it."""

    def __init__(self, router: Router) -> None:
        self._router, self._clock = router, router.clock
        self._talk: Recent[_Turn] = Recent(self._clock, LIVELY_S, most=40)
        self._told_off: Recent[bool] = Recent(self._clock, WARY_S)
        self._replies = 0
        self._quiet_from_s = 0.0

    def note_talk(self, utterance: Utterance) -> None:
        plain = next((each.meanings for each in utterance.proposal.candidates[:1] if not each.learned), ())
        self._talk.keep(_Turn(utterance.ended_s or utterance.began_s, self._replies, utterance.speaker, plain))

    def note_reply(self) -> None:
        self._replies, self._quiet_from_s = self._replies + 1, self._clock.now

    def note_quiet(self, quiet_s: float) -> None:
        self._quiet_from_s = max(self._quiet_from_s, self._clock.now - quiet_s)

    def be_wary(self) -> None:
        self._told_off.keep(True)

    @property
    def in_a_gap(self) -> bool:
        return all(self._age_s(turn) >= GAP_S for turn in self._talk.all)

    def evidence(
        self, utterance: Utterance, proposal: Proposal, question: Question | None, context: Context
    ) -> Evidence:
        """`question` is the one that had last been spoken when the utterance began."""
        evidence = replace(self._router.grammar.evidence(proposal, context), own_voice=utterance.own_voice)
        if not proposal.candidates:
            return evidence
        meanings, is_typed = proposal.candidates[0].meanings, utterance.began_s is None
        turns = [turn for turn in self._talk.all if (turn.ended_s is None) == is_typed]  # typing is no part of the talk
        since_reply = [turn for turn in turns if turn.after == self._replies]
        spoke_last = not since_reply and self._clock.now - self._quiet_from_s <= JUST_SPOKE_S
        sense = SENSES[spoke_last if meanings[0].intent in TO_ITS_REPLY else self._router.expects(meanings[0])]
        again = (turn for turn in turns[-2:] if turn.speaker == utterance.speaker and self._age_s(turn) <= AGAIN_S)
        tried = [turn for turn in again if turn.plain == meanings and not proposal.candidates[0].everyday]
        return replace(
            evidence,
            paused=context.paused,
            stranger=utterance.stranger,
            sense=sense,
            stake=question.stake if question and meanings[0].intent is Intent.YES else None,
            checking=bool(question and question.checks),
            talk=sum(math.exp(-self._age_s(turn) / FADE_S) for turn in since_reply if turn not in tried),
            lively=sum(turn.ended_s is not None for turn in turns),
            repeated=bool(tried),
            wary=bool(self._told_off.latest),
            cuts_in=cuts_in(utterance),
        )

    def _age_s(self, turn: _Turn) -> float:
        return math.inf if turn.ended_s is None else max(0.0, self._clock.now - turn.ended_s)


def cuts_in(utterance: Utterance) -> bool:
    """Whether it is "stop", said over a long reply."""
    words = {*split(utterance.proposal.text)} - {*word_list("hush", "beside")}
    over_a_long_reply = utterance.over_reply and len(utterance.after.said if utterance.after else "") > LONG_REPLY
    return over_a_long_reply and bool(words) and words <= {*word_list("hush", "words")}
