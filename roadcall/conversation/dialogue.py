"""The response to one utterance, or to time passing: taking turns, whatever the game."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from grammars import Context, Expecting, Intent, Meaning, Reading
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from grammars.words import split
from roadcall.conversation.doubts import doubt_about
from roadcall.conversation.inbox import Source, Utterance
from roadcall.conversation.routing import Requests
from roadcall.errors import RoadcallError
from roadcall.questions import OpenQuestions, Question, Response, Step, combined
from roadcall.reply import Urgency

LULL_S = 600.0
LOBBY_LULL_S = 30.0
RETRY_S = 30.0  # between tries at a timed move that could not be saved
LONG_REPLY = 80  # characters; over one this long, "stop" is more likely meant for Roadcall than as a card
CONTROLS = (Intent.QUIET, Intent.REPEAT, Intent.PAUSE, Intent.CARRY_ON, Intent.UNDO)
RECENT_S = 30.0  # for which "no, it was red" can still refer to what was last done
LEAVE_THE_TOPIC = (Intent.YES, Intent.ALLOW, Intent.ANSWER, Intent.ASK, Intent.REPEAT, Intent.ADJUST, Intent.QUIET)
NEVER_CHECKED = (Intent.QUIET, Intent.PLAYERS)  # the one must be instant, and the other is read back anyway
YES_OR_NO = (Intent.YES, Intent.NO, Intent.ALLOW, Intent.DISALLOW)
WHILE_PAUSED = (Intent.CARRY_ON, Intent.QUIET)

log = logging.getLogger(__name__)


class Dialogue:
    def __init__(self, requests: Requests) -> None:
        self.questions = OpenQuestions(requests.questions)
        self.paused = False
        self.active_at = 0.0  # when something last meant anything
        self._requests, self._clock = requests, requests.clock
        self._last_said = ""
        self._reminded = False
        self._retry_at = 0.0
        self._acted = 0  # utterances
        self._last: Meaning | None = None
        self._doubt: Question | None = None  # the latest
        self._turned_away: tuple[str | None, Sequence[Meaning]] = None, ()  # whose it was to say, and what was said

    def context(self, question: Question | None) -> Context:
        recent = self._clock.now - self.active_at <= RECENT_S or question
        return replace(self._requests.context(question), last=self._last if recent else None, paused=self.paused)

    def as_heard(self, utterance: Utterance) -> Reading:
        """The reading, once it is known which question it could be answering."""
        reading, asked = utterance.reading, self.questions.asked
        expecting = [question.expecting if question else Expecting.NOTHING for question in (asked, self._to(utterance))]
        if expecting[0] is not expecting[1] and utterance.source is not Source.TAP and reading.meanings:
            again = self._requests.grammar.read(reading.text, self.context(self._to(utterance)))
            if again.meanings not in ((), reading.meanings):
                reading = replace(again, unsure=again.unsure or reading.unsure)
        if self.paused and reading.meanings and not any(each.intent in WHILE_PAUSED for each in reading.meanings):
            return Reading(reading.text, why='paused until "carry on"', addressed=reading.addressed)
        return self._requests.as_said_by(reading, utterance.speaker) if utterance.source is not Source.TAP else reading

    def respond(self, utterance: Utterance) -> Response:
        reading, now = utterance.reading, self._clock.now
        stopping, spoken = _says_stop(utterance), self._last_spoken(utterance)
        listening = spoken and spoken == self.questions.asked and not self.paused
        if listening and spoken and (step := spoken.hears(utterance)):
            return self.with_question(self._take([step], None))
        if not reading.meanings or self._is_a_guess_at_an_answer(reading):
            if utterance.stranger and not reading.addressed:
                return Response()
            if self.paused:
                return Response(SAY("paused") if reading.addressed else "")
            if reading.addressed and not self.questions.asked:
                return Response(SAY("not-understood"))
            if reading.addressed:
                return Response(self.questions.follow(Response(), now, interrupts=True) or SAY("not-understood"))
            return Response(hush=True) if stopping else Response(self.questions.once_more(now))
        self.active_at, self._reminded = now, False
        act = partial(self._act, utterance, self._to(utterance))
        if reading.meaning.intent not in NEVER_CHECKED and (reading.rival or reading.unsure or stopping):
            doubt = doubt_about(reading, self._requests.grammar, lambda meant: replace(act(meant), meant=meant))
            if doubt != self.questions.asked:  # the same doubt twice is taken as the likelier meaning
                self._last = None
                self._doubt = replace(doubt, still_open=self._while_it_matters(guessed=reading.sureness is not None))
                return self.with_question(Response(question=self._doubt, hush=stopping))
        response = act(reading.meanings)
        self._acted += 1
        response = self.with_question(response, interrupts=not response.hush)
        if reading.addressed and not (response.text or response.hush or response.tick):
            return Response(SAY("cannot"))
        return response

    def _is_a_guess_at_an_answer(self, reading: Reading) -> bool:
        """Checking the answer to a check would let mere chatter keep the questions coming."""
        checking = self._doubt is not None and self.questions.asked == self._doubt
        return checking and reading.unsure and reading.meaning.intent in YES_OR_NO

    def _while_it_matters(self, guessed: bool) -> Callable[[], bool]:
        """A guess at loose words may be at mere chatter, so it is dropped once anything else is acted on."""
        turn, acted = self._requests.turn, self._acted
        return lambda: self._requests.turn == turn and not (guessed and self._acted != acted)

    def with_question(self, response: Response, interrupts: bool = False) -> Response:
        if response.text or response.question:
            self._last_said = response.text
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
        now, requests = self._clock.now, self._requests
        if self.paused or now < self._retry_at:
            return Response()
        if (lapsed := self.questions.lapse(now, quiet_s)) and lapsed.unanswered:
            response = self.end_wait()
            self._retry_at = now + RETRY_S if self.questions.asked == lapsed else 0.0
            return response
        if question := self.questions.follow(Response(), now) or self.questions.after_gap(now, quiet_s):
            return Response(question)
        idle_s, referee = min(quiet_s, now - self.active_at), requests.referee
        if self._reminded or idle_s < (LOBBY_LULL_S if requests.lobby else LULL_S):
            return Response()
        self._reminded = True
        playing = referee and not (referee.over or requests.lobby or requests.trip.arrived)
        return self.with_question(
            Response(joined(SAY("lull"), referee.reminder()) if referee and playing else "", remind=True)
        )

    def end_wait(self) -> Response:
        asked = self.questions.asked
        return self.with_question(self._take([asked.unanswered], None)) if asked and asked.unanswered else Response()

    def _to(self, utterance: Utterance) -> Question | None:
        """The question last spoken when this began, if its speaker may answer."""
        question = self._last_spoken(utterance)
        return None if question and utterance.speaker and question.who not in (None, utterance.speaker) else question

    def _last_spoken(self, utterance: Utterance) -> Question | None:
        return utterance.after.question if utterance.after else self.questions.asked

    def _act(self, utterance: Utterance, question: Question | None, meanings: Sequence[Meaning]) -> Response:
        self._last = next((each for each in reversed(meanings) if each.intent not in LEAVE_THE_TOPIC), self._last)
        if utterance.source is Source.TAP:
            return self._take(self.questions.steps_for_tap(meanings[0], utterance.shown_for), utterance.speaker)
        (owner, refused), self._turned_away = self._turned_away, (None, ())
        speaker, spoken = utterance.speaker, self._last_spoken(utterance)
        if owner and meanings[0] == Meaning(Intent.SPEAKER, owner):
            meanings, speaker, question = refused, owner, spoken
        steps = self.questions.steps(meanings, question)
        if not steps and spoken and not question and spoken.takes(meanings[0]) is not None:
            self._turned_away = spoken.who, meanings
            return Response(SAY("not-yours", who=spoken.who))
        return self._take(steps, speaker)

    def _take(self, steps: Iterable[Step], speaker: str | None) -> Response:
        responses, game = [], self._requests.trip.game
        try:
            for _, group in groupby(steps, _is_move):
                run = list(group)
                moves = [step for step in run if isinstance(step, Meaning) and _is_move(step)]
                if moves and not self.paused:
                    responses.append(self._requests.respond(moves, speaker))
                responses += [self._control(step) if isinstance(step, Meaning) else step() for step in run if not moves]
        except RoadcallError as error:
            log.error("A request failed: %r", error.__cause__ or type(error))
            responses.append(Response(str(error)))
        if self._requests.trip.game is not game:
            self.questions.drop_passing()
        return combined(responses)

    def _control(self, meaning: Meaning) -> Response:
        if self.paused and meaning.intent not in WHILE_PAUSED:
            return Response()
        match meaning.intent:
            case Intent.QUIET:
                return Response(hush=True)
            case Intent.REPEAT:
                return Response(self._last_said, Urgency.ANSWER, remind=True)
            case Intent.PAUSE:
                self.paused = True
                self.questions.drop_passing()
                return Response(SAY("paused"), hush=True)
            case Intent.CARRY_ON if self.paused:
                self.paused = False
                return Response(remind=True) if self._requests.lobby else self._requests.carry_on()
            case Intent.UNDO if not meaning.count and self.questions.withdraw():
                return Response(joined(SAY("all-right"), self._requests.prompt()))
        return self._requests.respond([meaning], None)


def _is_move(step: Step) -> bool:
    return isinstance(step, Meaning) and step.intent not in CONTROLS


def _says_stop(utterance: Utterance) -> bool:
    words = set(split(utterance.reading.text)) - {"it", "now", "please", "roadcall"}
    return (
        words == {"stop"} and utterance.over_reply and len(utterance.after.said if utterance.after else "") > LONG_REPLY
    )
