"""The response to one utterance, or to time passing: taking turns, whatever the game."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from grammars.decision import LOOSE, decided
from grammars.evidence import Sense
from grammars.intents import AmidTalk, Cost
from grammars.meaning import Context, Intent, Meaning
from grammars.reading import Reading
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from roadcall.conversation.doubts import doubt_about
from roadcall.conversation.evidence import Surroundings, cuts_in
from roadcall.conversation.inbox import Utterance
from roadcall.conversation.recent import Recent
from roadcall.conversation.routing import Router
from roadcall.errors import RoadcallError
from roadcall.rules.questions import BARE_ANSWERS, OpenQuestions, Question, Response, Step, Urgency, combined

MOST_WORDS = 40  # that nobody asked for
LULL_S = 600.0
LOBBY_LULL_S = 30.0
RETRY_S = 30.0  # between tries at a timed move that could not be saved
TOPIC_S = 30.0  # for which "no, it was red" can still refer to what was last done
CONTROLS = (Intent.QUIET, Intent.REPEAT, Intent.PAUSE, Intent.CARRY_ON, Intent.UNDO)
RECAP = Meaning(Intent.ASK, about="recap")  # which ends a pause

log = logging.getLogger(__name__)


class Dialogue:
    def __init__(self, router: Router) -> None:
        self.questions = OpenQuestions(router.questions)
        self.active_at = 0.0  # when something last meant anything
        self._router, self._clock = router, router.clock
        self._surroundings = Surroundings(router)
        self._last_said = ""
        self._reminded = False
        self._retry_at = 0.0
        self._topic: Recent[Meaning] = Recent(self._clock, TOPIC_S, most=6)

    @property
    def paused(self) -> bool:
        return bool(self._router.store.get("paused"))

    def context(self, question: Question | None) -> Context:
        last, earlier = self._topic.latest, tuple(self._topic.all[-2::-1])
        context, setting_up = self._router.context(question), self._router.lobby is not None
        return replace(context, last=last, earlier=earlier, paused=self.paused, setting_up=setting_up)

    def weigh(self, utterance: Utterance) -> Reading:
        """What to make of speech, now that it is known who spoke, when, and in reply to what."""
        grammar, question = self._router.grammar, self._to(utterance)
        proposal, context = utterance.proposal, self.context(question)
        # It was read for the question that is open now, and may have begun as the answer to an earlier one.
        overtaken = context.expecting != self.context(self.questions.asked).expecting
        if overtaken and (first := proposal.candidates[:1]) and not first[0].meanings[0].amends:
            again = grammar.propose(proposal.text, context)
            if again.likeliest and (first[0].learned or not again.candidates[0].learned):  # plain words stay plain
                proposal = replace(proposal, candidates=(replace(again.candidates[0], heard=first[0].heard),))
        proposal = self._router.as_said_by(proposal, utterance.speaker, self._surroundings.is_typed(utterance))
        spoken = self._last_spoken(utterance)
        evidence = self._surroundings.evidence(utterance, proposal, spoken, self.context(spoken))
        if evidence.sense is Sense.ODD and (best := proposal.candidates[0]).declared.a_remark_if_loose:
            if best.learned and not (evidence.named or evidence.answers):
                proposal = replace(proposal, candidates=(), why="only a remark, at this moment")
            evidence = replace(evidence, sense=Sense.POSSIBLE)
        return decided(proposal, evidence)

    def respond(self, utterance: Utterance, reading: Reading) -> Response:
        spoken = self._last_spoken(utterance)
        listening = spoken and spoken == self.questions.asked and not self.paused
        if spoken and listening and (step := spoken.hears(reading, utterance.voice)):
            return self.with_question(self.as_one_change(partial(self._take, [step], None), utterance.speaker))
        if not reading.meanings:
            return self._to_other_talk(utterance)
        self.active_at, self._reminded = self._clock.now, False
        self._surroundings.note_move(utterance, reading.meanings)
        question = self._to(utterance)
        if (reading.rival or reading.unsure) and (doubt := self._doubt(reading, utterance, question)):
            return self.with_question(Response(question=doubt, hush=cuts_in(utterance)))
        response = self.as_one_change(partial(self._act, utterance, question, reading.meanings), utterance.speaker)
        kept = spoken and spoken.outlasts_a_move and self._is_in_play(reading)
        out_of_turn = not question and reading.meaning.intent in BARE_ANSWERS  # a child answers for the caller
        if not (kept or out_of_turn or reading.meaning.intent is Intent.REPEAT):
            self.questions.passed_over(spoken)
        if (asked := response.question) and reading.learned and not (reading.addressed or asked.who):
            response = replace(response, question=replace(asked, checks=True))
        response = self.with_question(response, interrupts=not response.hush)
        unanswered = reading.addressed and not (response.text or response.hush or response.tick)
        return Response(SAY("cannot")) if unanswered else response

    def _to_other_talk(self, utterance: Utterance) -> Response:
        now = self._clock.now
        if utterance.proposal.addressed:
            self._surroundings.note_reply()
            again = "" if self.paused else self.questions.follow(Response(), now, interrupts=True)
            return Response(again or SAY("paused" if self.paused else "not-understood"))
        if cuts_in(utterance):
            return Response(hush=True)
        self._surroundings.note_talk(utterance)
        self.questions.talked_over()
        return Response()

    def _doubt(self, reading: Reading, utterance: Utterance, question: Question | None) -> Question | None:
        """None if it has just been asked, since the same doubt twice is taken as the likelier meaning."""
        referee = self._router.referee
        caller = referee.current_lineup.caller if referee and reading.why == LOOSE else None
        for_caller = caller if caller != utterance.speaker else None
        agreed = replace(utterance, speaker=for_caller) if for_caller and utterance.speaker else utterance

        def act(meant: tuple[Meaning, ...]) -> Response:
            return replace(self._act(agreed, question, meant), meant=meant)

        doubt = doubt_about(reading, self._router.grammar, act, for_caller)
        if doubt == self.questions.asked and doubt.stake is not Cost.FOR_GOOD and reading.why != LOOSE:
            return None
        self._topic.forget()
        self._router.taking_back.forget()
        turn = self._router.turn
        outlasts = not (turn or reading.learned) and self._is_in_play(reading)
        return replace(doubt, still_open=lambda: self._router.turn == turn, outlasts_a_move=outlasts)

    def _is_in_play(self, reading: Reading) -> bool:
        """Whether it is a move, and no request or ruling."""
        return self._router.grammar.book.declared(reading.meaning).amid_talk is AmidTalk.STANDS

    def with_question(self, response: Response, interrupts: bool = False) -> Response:
        if response.text or response.question:
            self._last_said = response.text
        if response.text or response.question or response.tick:
            self._surroundings.note_reply(response.text)
        if self.paused:
            return response
        before = self.questions.asked
        question = self.questions.follow(response, self._clock.now, interrupts)
        # A read-back may be dropped, and must not take with it a question that nobody has heard.
        new = self.questions.asked != before and response.urgency is Urgency.READ_BACK
        return replace(
            response, text=joined(response.text, question), urgency=Urgency.RULING if new else response.urgency
        )

    def after_quiet(self, quiet_s: float) -> Response:
        """`quiet_s` is how long ago Roadcall stopped speaking."""
        now, router = self._clock.now, self._router
        self._surroundings.note_quiet(quiet_s)
        if self.paused or now < self._retry_at:
            return Response()
        if (lapsed := self.questions.lapse(now, quiet_s)) and lapsed.unanswered:
            response = self.end_wait()
            self._retry_at = now + RETRY_S if self.questions.asked == lapsed else 0.0
            return response
        if not self._surroundings.in_a_gap:
            return Response()
        if question := self.questions.follow(Response(), now) or self.questions.after_gap(now, quiet_s):
            self._surroundings.note_reply()
            return Response(question)
        idle_s, referee = min(quiet_s, now - self.active_at), router.referee
        is_asking = self.questions.asked and self.questions.asked.wording
        if not is_asking and (nudge := router.nudge(idle_s)).text:
            return self.with_question(nudge)
        if self._reminded or idle_s < (LOBBY_LULL_S if router.lobby else LULL_S):
            return Response()
        self._reminded = True
        playing = referee and not (referee.over or router.lobby or router.trip.arrived)
        said = joined(SAY("lull"), referee.reminder()) if referee and playing else ""
        return self.with_question(Response(said if len(said.split()) <= MOST_WORDS else SAY("long-lull"), remind=True))

    def after_play(self, seconds: float) -> Response:
        """So much more time has passed. Gives the warning, or the end of the game, if either has fallen due."""
        router, now = self._router, self._clock.now
        responses = [] if self.paused else [Response(router.count_play(seconds))]
        if responses and now >= self._retry_at and router.should_end:
            responses.append(self.as_one_change(Response, asked=False))
            self._retry_at = now + RETRY_S if router.should_end else 0.0
        return combined(responses)

    def end_wait(self) -> Response:
        if not ((question := self.questions.asked) and question.unanswered):
            return Response()
        return self.with_question(self.as_one_change(partial(self._take, [question.unanswered], None), asked=False))

    def _to(self, utterance: Utterance) -> Question | None:
        """The question last spoken when this began, if its speaker may answer."""
        question = self._last_spoken(utterance)
        return None if question and utterance.speaker and question.who not in (None, utterance.speaker) else question

    def _last_spoken(self, utterance: Utterance) -> Question | None:
        return utterance.after.question if utterance.after else self.questions.asked

    def _act(self, utterance: Utterance, question: Question | None, meanings: Sequence[Meaning]) -> Response:
        book, speaker, permission = self._router.grammar.book, utterance.speaker, self._router.permission
        for meaning in meanings:
            if not book.declared(meaning).in_passing:
                self._topic.keep(meaning)
        if utterance.tapped:
            steps = self.questions.steps_for_tap(meanings[0], utterance.shown_for)
        else:
            meanings, spoken = permission.said_again(meanings), self._last_spoken(utterance)
            if not question and (refusal := permission.to_answering(spoken, meanings)):
                return refusal
            steps = self.questions.steps(meanings, question)
        if meanings[0].intent is Intent.NOT_YOU:
            return self._withdraw(speaker)
        return self._take(steps, speaker)

    def _withdraw(self, speaker: str | None) -> Response:
        """Take back what was just done or asked, and be warier for a while."""
        self._topic.forget()
        self._surroundings.be_wary()
        self.questions.withdraw()
        return replace(self._router.taking_back.withdraw(speaker), hush=True)

    def as_one_change(self, act: Callable[[], Response], speaker: str | None = None, asked: bool = True) -> Response:
        """Save all that `act` changes. If that fails, nothing has changed, and only the failure is said."""
        router, before = self._router, self._router.commentary.look()
        try:
            with router.store.changing(speaker) as change:
                response = router.commentary.added_to(combined([act(), router.end_at_the_limit()]), before)
        except RoadcallError as error:
            log.error("A request failed: %r", error.__cause__ or type(error))
            return Response(str(error))
        router.taking_back.note(change, asked)
        if router.trip.game is not before.game:
            self.questions.drop_passing()
        return response

    def _take(self, steps: Iterable[Step], speaker: str | None) -> Response:
        responses = []
        for are_moves, group in groupby(steps, _is_move):
            run = list(group)
            if not are_moves:
                responses += [self._control(step, speaker) if isinstance(step, Meaning) else step() for step in run]
            elif not self.paused or run[0] == RECAP:
                responses.append(self._router.respond([step for step in run if isinstance(step, Meaning)], speaker))
        return combined(responses)

    def _control(self, meaning: Meaning, speaker: str | None) -> Response:
        if self.paused and "pause" not in self._router.grammar.book.declared(meaning).despite:
            return Response()
        match meaning.intent:
            case Intent.QUIET:
                return Response(hush=True)
            case Intent.REPEAT:
                return Response(self._last_said, Urgency.ANSWER, remind=True)
            case Intent.PAUSE:
                self._router.store.set("paused", True, undoable=False)
                self.questions.drop_passing()
                return Response(SAY("paused"), hush=True)
            case Intent.CARRY_ON if self.paused:
                self._router.store.set("paused", False, undoable=False)
                return Response(remind=True) if self._router.lobby else self._router.carry_on()
            case Intent.UNDO if not meaning.count and self.questions.withdraw():
                return Response(joined(SAY("all-right"), self._router.prompt()))
        return self._router.respond([meaning], speaker)


def _is_move(step: Step) -> bool:
    return isinstance(step, Meaning) and step.intent not in CONTROLS
