"""Gathering what `decide` needs to know of the car."""

import math
from dataclasses import replace
from typing import NamedTuple

from grammars.evidence import Evidence, Sense
from grammars.intents import Who
from grammars.meaning import Context, Intent, Meaning
from grammars.phrase_files import word_list
from grammars.proposal import Proposal
from grammars.words import split
from roadcall.conversation.inbox import Utterance
from roadcall.conversation.recent import Recent
from roadcall.conversation.routing import Router
from roadcall.rules.questions import Question

FADE_S = 8.0  # in which a turn comes to count for about a third
LIVELY_S = 60.0
GAP_S = 3.5  # without talk, after which Roadcall may speak unasked
JUST_SPOKE_S = 15.0
AGAIN_S = 8.0  # within which a line that got no reply may be tried again
WARY_S = 180.0
LONG_REPLY = 80  # characters
SENSES = {True: Sense.DUE, None: Sense.POSSIBLE, False: Sense.ODD}


class _Turn(NamedTuple):
    ended_s: float | None  # None where no time passes: somebody is typing to Roadcall
    after: int  # so many of Roadcall's replies
    speaker: str | None
    text: str
    meanings: tuple[Meaning, ...]  # of a move; or of talk, what the templates would have made of it


class Surroundings:
    """The last few turns in the car, Roadcall's own among them. It knows only what has been said aloud."""

    def __init__(self, router: Router) -> None:
        self._router, self._clock = router, router.clock
        self._talk: Recent[_Turn] = Recent(self._clock, LIVELY_S, most=40)
        self._move: Recent[_Turn] = Recent(self._clock, LIVELY_S)
        self._told_off: Recent[bool] = Recent(self._clock, WARY_S)
        self._replies, self._reply = 0, ""
        self._quiet_from_s = self._last_line_s = 0.0

    def note_talk(self, utterance: Utterance) -> None:
        plain = next((each.meanings for each in utterance.proposal.candidates[:1] if not each.learned), ())
        self._talk.keep(self._turn(utterance, plain))

    def note_move(self, utterance: Utterance, meanings: tuple[Meaning, ...]) -> None:
        turn = self._turn(utterance, meanings)
        if not self._router.grammar.book.declared(meanings[0]).in_passing:
            self._move.keep(turn)

    def note_reply(self, text: str = "") -> None:
        self._replies, self._reply, self._quiet_from_s = self._replies + 1, text, self._clock.now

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
        meanings, untimed = proposal.candidates[0].meanings, utterance.began_s is None
        turns = [turn for turn in self._talk.all if (turn.ended_s is None) == untimed]  # typing is no part of the talk
        since_reply = [turn for turn in turns if turn.after == self._replies]
        spoke_last = not since_reply and self._clock.now - self._quiet_from_s <= JUST_SPOKE_S
        sense = SENSES[spoke_last if proposal.candidates[0].declared.follows_on else self._router.expects(meanings[0])]
        again = (turn for turn in turns[-2:] if turn.speaker == utterance.speaker and self._age_s(turn) <= AGAIN_S)
        tried = [turn for turn in again if turn.meanings == meanings and not proposal.candidates[0].everyday]
        evidence = replace(
            evidence,
            paused=context.paused,
            typed=self.is_typed(utterance),
            stranger=utterance.stranger,
            entitled=self._is_entitled(utterance.speaker, meanings[0]),
            sense=sense,
            stake=question.stake if question and meanings[0].intent is Intent.YES else None,
            checking=bool(question and question.checks),
            talk=sum(_faded(self._age_s(turn)) for turn in since_reply if turn not in tried),
            lively=sum(turn.ended_s is not None for turn in turns),
            repeated=bool(tried),
            wary=bool(self._told_off.latest),
            cuts_in=cuts_in(utterance),
        )
        others = [turn for turn in since_reply[-1:] if turn not in tried]
        is_news = not {*split(proposal.text)}.isdisjoint(word_list("news", "words"))
        return (
            evidence
            if evidence.typed or is_news
            else self._with_echoes(evidence, utterance.speaker, meanings[0], others)
        )

    def is_typed(self, utterance: Utterance) -> bool:
        return utterance.ended_s is None and utterance.began_s in (None, self._last_line_s)

    def _with_echoes(self, evidence: Evidence, speaker: str | None, meaning: Meaning, talk: list[_Turn]) -> Evidence:
        things, reply_s, move = self._things(meaning), self._clock.now - self._quiet_from_s, self._move.latest
        alike = [each for each in (move.meanings if move else ()) if self._things(each) == things]
        details = [slot for slot in self._router.grammar.book.face if meaning.get(slot)]
        same = [each for each in alike if all(each.get(slot) == meaning.get(slot) for slot in details)]
        if alike and not same:  # a red car after a blue one is news
            things = set()
        evidence = replace(
            evidence,
            echoes_reply=_faded(reply_s) * self._names_any(self._reply, things),
            echoes_talk=sum(_faded(self._age_s(turn)) for turn in talk if self._names_any(turn.text, things)),
        )
        if not move:
            return evidence
        # People react once they have heard the ruling, however long it took to say.
        fresh = _faded(reply_s if move.after + 1 == self._replies else self._age_s(move))
        is_same = any(each.intent == meaning.intent for each in same)
        is_own = speaker is not None and speaker == move.speaker
        return replace(evidence, after_a_move=fresh, own_move=fresh * is_own, same_move=fresh * is_same)

    def _things(self, meaning: Meaning) -> set[str]:
        """What it names, apart from people."""
        face = self._router.grammar.book.face
        return {str(meaning.get(slot)) for slot in face[:1] or meaning.slots.keys() - {"player"} if meaning.get(slot)}

    def _names_any(self, text: str, things: set[str]) -> bool:
        grammar = self._router.grammar
        tags = grammar.book.parts.get("things") or (*grammar.book.names, "amount")
        return bool(things) and any(term.value in things for term in grammar.terms_in(text).terms(*tags))

    def _is_entitled(self, speaker: str | None, meaning: Meaning) -> bool | None:
        if not (speaker and (referee := self._router.referee)) or self._router.lobby:
            return None
        match referee.declared(meaning).who:
            case Who.CALLER | Who.SPOTTER if caller := referee.current_lineup.caller:
                return speaker == caller
            case Who.HOLDER | Who.TURN if referee.turn and not meaning.amends:  # the turn has moved on since then
                return speaker in (*referee.awaited, referee.table.get("turn"))
        return None

    def _turn(self, utterance: Utterance, meanings: tuple[Meaning, ...]) -> _Turn:
        self._last_line_s, ended_s = self._clock.now, utterance.ended_s or utterance.began_s
        return _Turn(ended_s, self._replies, utterance.speaker, utterance.proposal.text, meanings)

    def _age_s(self, turn: _Turn) -> float:
        return math.inf if turn.ended_s is None else max(0.0, self._clock.now - turn.ended_s)


def _faded(age_s: float) -> float:
    return math.exp(-age_s / FADE_S)


def cuts_in(utterance: Utterance) -> bool:
    """Whether it is "stop", said over a long reply."""
    words = {*split(utterance.proposal.text)} - {*word_list("hush", "beside")}
    over_a_long_reply = utterance.over_reply and len(utterance.after.said if utterance.after else "") > LONG_REPLY
    return over_a_long_reply and bool(words) and words <= {*word_list("hush", "words")}
