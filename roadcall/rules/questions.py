"""Questions as values, and the one place that keeps those that are open."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TypeAlias

from grammars.intents import Cost
from grammars.meaning import Expecting, Intent, Meaning
from grammars.reading import Reading
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from voice.prints.voice_print import VoicePrint

BUSY_EXTRA_S = 40.0  # how long past its life a question lasts in a car that is never quiet
MOST_REPEATS = 3  # after this many interruptions, the family is not going to answer
MOST_FOR_TALK = 2  # once a question has been repeated this often, other talk does not bring it again
MOST_PASSING = 3
OBJECTION_S = 2.5  # the gap left after a ruling that somebody may want to overturn
BARE_ANSWERS = (Intent.YES, Intent.NO, Intent.ANSWER)  # they mean nothing without a question


class Urgency(IntEnum):
    """How a reply fares when others queue up."""

    READ_BACK = 0  # repeats a call, and may be dropped once stale
    RULING = 1  # never dropped, and kept in order
    ANSWER = 2  # only informs, so the next ruling or answer cuts it short


@dataclass(frozen=True, slots=True)
class Question:
    wording: str  # empty for a wait that needs no words
    expecting: str
    # What a meaning amounts to as an answer, or None if it is no answer.
    takes: "Callable[[Meaning], Sequence[Step] | None]" = field(compare=False, repr=False)
    short: str = ""  # the wording when it is put again
    who: str | None = None  # any other known voice cannot answer
    lives_s: float = 20.0  # of quiet
    unanswered: "Step | None" = field(default=None, compare=False, repr=False)  # what follows when that time is up
    about: Hashable = None  # tells apart questions that have the same wording
    still_open: Callable[[], bool] = field(default=lambda: True, compare=False, repr=False)
    buttons: tuple[str, ...] = ("Yes", "No")  # for a page; none if the game's own page has them
    choices: tuple[tuple[str, Meaning], ...] = ()  # for a page: each label and its answer, if not yes, no or a name
    for_caller: bool = False  # no other page shows it
    # Takes the very next speech, whatever it means, unless it returns None.
    hears: "Callable[[Reading, Voice | None], Step | None]" = field(default=lambda *_: None, compare=False, repr=False)
    stake: Cost | None = None  # of a wrong yes
    checks: bool = False  # it comes from a guess at what was said, so it is asked only once
    # A guess that can still be answered after a move, as the road does not wait.
    outlasts_a_move: bool = field(default=False, compare=False)
    again_once: bool = False  # it is put again only once, though it can still be answered


@dataclass(frozen=True, slots=True)
class Response:
    """What to say, which is silence if there is no text. The open question is added to it."""

    text: str = ""
    urgency: Urgency = Urgency.RULING
    question: Question | None = None  # about what was just said, so it goes ahead of any other
    remind: bool = False  # put the open question in full, even if it had lapsed
    contestable: bool = False  # leave a gap for an objection before putting a question again
    hush: bool = False  # stop speaking now
    meant: tuple[Meaning, ...] = ()  # what a doubtful utterance turned out to mean
    tick: bool = False  # a soft sound stands in for a read-back
    settings: Mapping[str, object] = field(default_factory=dict, compare=False)  # to change, for good
    files: Mapping[str, bytes] = field(default_factory=dict, compare=False)  # to write in Roadcall's folder, by name
    sound: str | None = None  # the name of one of the game's sounds, to play first
    for_owner: tuple[str, Meaning] | None = None  # a move that waits for the owner of a secret hand to agree


Voice: TypeAlias = Callable[[], VoicePrint]  # of some speech, computed only if it is wanted
Step: TypeAlias = Meaning | Callable[[], Response]  # a move to rule on, or something to do


def combined(responses: Sequence[Response]) -> Response:
    urgencies = {each.urgency for each in responses if each.text}
    return Response(
        joined(*(each.text for each in responses)),
        urgencies.pop() if len(urgencies) == 1 else Urgency.RULING,
        next((each.question for each in reversed(responses) if each.question), None),
        any(each.remind for each in responses),
        any(each.contestable for each in responses),
        any(each.hush for each in responses),
        tuple(meaning for each in responses for meaning in each.meant),
        any(each.tick for each in responses),
        {key: value for each in responses for key, value in each.settings.items()},
        {name: data for each in responses for name, data in each.files.items()},
        next((each.sound for each in responses if each.sound), None),
    )


def never_mind() -> Response:
    return Response(SAY("all-right"))


def yes_or_no(wording: str, yes: Step | Sequence[Step], no: Step = never_mind, again: str = Intent.YES) -> Question:
    """`again` is the request that brought the question, since making it twice is as good as a yes."""
    agreed: list[Step] = [*yes] if isinstance(yes, Sequence) else [yes]
    answers: dict[str, list[Step]] = {Intent.YES: agreed, again: agreed, Intent.NO: [no], Intent.CARRY_ON: [no]}
    return Question(wording, Expecting.YES_NO, lambda meaning: answers.get(meaning.intent))


def to_complete(move: Meaning, wording: str, expecting: str, *also: str, **gaps: str) -> Question:
    """Ask for what a move left out. `gaps` gives, for each key of the move, the key of the answer that fills it."""

    def takes(answer: Meaning) -> Sequence[Step] | None:
        if answer.intent is Intent.NO:
            return [never_mind]
        given = {gap: value for gap, key in gaps.items() if (value := answer.get(key))}
        if given and answer.intent in (Intent.ANSWER, *also):
            return [move.but(**given)]
        return [answer] if answer.intent == move.intent and answer != move else None

    return Question(wording, expecting, takes)


class OpenQuestions:
    """Asks one at a time. Passing questions, which come with a response, go ahead of the `standing` ones."""

    def __init__(self, standing: Callable[[], Iterable[Question]]) -> None:
        self.asked: Question | None = None
        self._standing = standing
        self._passing: list[Question] = []  # the newest first
        self._lapsed: set[Question] = set()
        self._asked_at = self._put_at = 0.0
        self._repeats = self._count = 0
        self._interrupted = False  # by a ruling, and not yet put again
        self._talked_over = False  # by talk that was no answer, and not yet put again
        self._waited_on = False  # there has been talk over a silent wait, which therefore starts again
        self._latest: Question | None = None  # the one that came with the last response, if that had one

    def waiting(self) -> list[Question]:
        standing = list(self._standing())
        self._lapsed.intersection_update(standing)
        self._passing = [question for question in self._passing if question.still_open()]
        return [*self._passing, *(question for question in standing if question not in self._lapsed)]

    def steps(self, meanings: Sequence[Meaning], question: Question | None) -> list[Step]:
        """What these meanings amount to, said in reply to this question."""
        steps: list[Step] = []
        if question not in self.waiting():
            question = None
        for meaning in meanings:
            bare = meaning.intent in BARE_ANSWERS
            taken = question.takes(meaning) if question and (bare or not self._interrupted) else None
            if (taken is not None or meaning.intent is Intent.NEVER_MIND) and question in self._passing:
                self._passing.remove(question)
                self.asked = question = None
            steps += taken if taken is not None else () if bare else [meaning]
        return steps

    def steps_for_tap(self, meaning: Meaning, shown_for: Question | None) -> list[Step]:
        """A button shown for no question is drawn from the state of play, so it answers only one that is too."""
        if shown_for:
            self._interrupted = False
            return self.steps([meaning], shown_for) if shown_for == self.asked else []
        bare = meaning.intent in BARE_ANSWERS
        answers = (question.takes(meaning) for question in self._standing() if bare)
        return list(next(filter(None, answers), () if bare else [meaning]))

    def follow(self, response: Response, now: float, interrupts: bool = False) -> str:
        """The question to put after this response, if any. `interrupts` counts even a silent one as interrupting."""
        if response.text or response.question:
            self._latest = response.question
        if response.question:
            others = (question for question in self._passing if question != response.question and not question.checks)
            self._passing = [response.question, *others][:MOST_PASSING]
        if response.remind:
            self._lapsed.clear()
        interrupts = interrupts or bool(response.text)
        if interrupts and self.asked and self._may_be_dropped(self.asked):
            is_in_the_way = self._is_spent(self.asked) and not response.remind and len(self.waiting()) > 1
            if self._repeats >= MOST_REPEATS or is_in_the_way:
                self._drop(self.asked)
        waiting, before = self.waiting(), self._count
        first, self._count = next(iter(waiting), None), len(waiting)
        if first != self.asked or response.remind:
            self.asked, self._asked_at, self._repeats = first, now, 0
            return self._put(first.wording if first else "", now)
        if response.contestable:
            self._interrupted = True
        elif interrupts and first:
            return joined(SAY("one-at-a-time") if len(waiting) > before else "", self._put_again(first, now))
        return ""

    def passed_over(self, question: Question | None) -> None:
        """Something has been said since this question. If it is a guess and still open, it is dropped."""
        if question and question.checks and question == self.asked:
            self._drop(question)

    def talked_over(self) -> None:
        """Something was said that was no answer. A guess is dropped, and any other question waits for a gap."""
        self.passed_over(self.asked)
        self._waited_on = bool(self.asked and not self.asked.wording and self.asked.unanswered)
        self._talked_over = bool(self.asked and self.asked.wording) and self._repeats < MOST_FOR_TALK

    def after_gap(self, now: float, quiet_s: float) -> str:
        due = self._talked_over or (self._interrupted and quiet_s >= OBJECTION_S)
        return self._put_again(self.asked, now) if self.asked and due and not self._is_spent(self.asked) else ""

    def lapse(self, now: float, quiet_s: float) -> Question | None:
        """Close the question whose time is up. One with an `unanswered` step stays until that has been taken."""
        asked = self.asked
        if self._waited_on:
            self._put_at, self._waited_on = now, False
        if not asked or max(min(quiet_s, now - self._put_at), now - self._asked_at - BUSY_EXTRA_S) < asked.lives_s:
            return None
        if not asked.unanswered:
            self._drop(asked)
        return asked

    def withdraw(self) -> bool:
        """Take back a passing question, if nothing has happened since it was asked."""
        if withdrawn := self.asked in self._passing and self.asked == self._latest:
            self._passing.pop(0)
        return withdrawn

    def drop_passing(self) -> None:
        self._passing.clear()

    def _may_be_dropped(self, question: Question) -> bool:
        return not question.unanswered and question.lives_s < math.inf

    def _drop(self, question: Question) -> None:
        self._passing = [other for other in self._passing if other != question]
        self._lapsed.add(question)
        self.asked = None

    def _put_again(self, question: Question, now: float) -> str:
        is_spent = self._is_spent(question)
        self._repeats += 1
        return "" if is_spent else self._put(question.short or question.wording, now)

    def _is_spent(self, question: Question) -> bool:
        return question.checks or (question.again_once and self._repeats > 0)

    def _put(self, wording: str, now: float) -> str:
        self._put_at, self._interrupted, self._talked_over = now, False, False
        return wording
