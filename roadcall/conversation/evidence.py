"""Gathering what `decide` needs to know of the car."""

from dataclasses import replace

from grammars import Context, Grammar, Intent, Reading
from grammars.decision import Evidence, Sense
from grammars.phrase_files import word_list
from grammars.plain import costliest
from grammars.reading import Candidate
from grammars.words import split
from roadcall.conversation.inbox import Utterance
from roadcall.conversation.recent import Recent
from roadcall.conversation.routing import Router
from roadcall.questions import Question

TALK_S = 1.5  # speech that starts this soon after other talk may be more of it
LONG_REPLY = 80  # characters
SENSES = {True: Sense.DUE, None: Sense.POSSIBLE, False: Sense.ODD}


class Surroundings:
    def __init__(self, router: Router) -> None:
        self._router = router
        self._talk: Recent[float] = Recent(router.clock)  # when it ended

    def note(self, utterance: Utterance) -> None:
        if utterance.ended_s and not utterance.reading.meanings and len(utterance.reading.text.split()) > 1:
            self._talk.keep(utterance.ended_s)

    def evidence(self, utterance: Utterance, reading: Reading, question: Question | None, context: Context) -> Evidence:
        """`question` is the one that had last been spoken when the utterance began."""
        evidence = self._router.grammar.evidence(reading, context)
        if not reading.candidates:
            return evidence
        meaning, talk = reading.candidates[0].meanings[0], self._talk.latest
        return replace(
            evidence,
            paused=context.paused,
            stranger=utterance.stranger,
            sense=SENSES[self._router.expects(meaning)],
            stake=question.stake if question and meaning.intent is Intent.YES else None,
            checking=bool(question and question.checks),
            amid_talk=talk is not None and self._router.clock.now - talk < TALK_S,
            cuts_in=cuts_in(utterance),
        )


def cuts_in(utterance: Utterance) -> bool:
    """Whether it is "stop", said over a long reply."""
    words = {*split(utterance.reading.text)} - {*word_list("hush", "beside")}
    over_a_long_reply = utterance.over_reply and len(utterance.after.said if utterance.after else "") > LONG_REPLY
    return over_a_long_reply and bool(words) and words <= {*word_list("hush", "words")}


def with_candidates(reading: Reading, grammar: Grammar) -> Reading:
    """A program may hand over a reading that it has made itself, which is taken at its word."""
    if not reading.meanings or any(each.meanings == reading.meanings for each in reading.candidates):
        return reading
    learned, declared = reading.sureness is not None, costliest(grammar.book, reading.meanings)
    first = Candidate(reading.meanings, declared, 1.0, 0.0, guessed=reading.unsure, learned=learned)
    return replace(
        reading, candidates=(first, replace(first, meanings=(reading.rival,))) if reading.rival else (first,)
    )
