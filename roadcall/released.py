"""For programs written against an earlier release: driving a referee with no conversation."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from grammars import Context, Intent, Meaning
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from roadcall.questions import OpenQuestions, Response, combined


class Standalone:
    """A base of `Referee`, whose members these methods use."""

    _now = 0.0

    @classmethod
    def declared_by(cls: Any, game: Any) -> None:
        cls.declaration, cls.game, cls.rules, cls.events = game, game.name, tuple(game.rules), game.engine.events
        cls.lasts_beyond_a_trip, cls.takes_a_deck = game.lasts_beyond_a_trip, game.takes_a_deck
        cls.apply, cls.for_family = staticmethod(game.engine.apply), staticmethod(game.for_family)

    def hear(self: Any, meanings: Sequence[Meaning], now: float) -> Response:
        self._now, questions = now, self._open
        questions.follow(Response(), now)
        steps = questions.steps(meanings, questions.asked)
        responses = [step() for step in steps if callable(step)]
        moves = [step for step in steps if isinstance(step, Meaning)]
        if any(move.intent is Intent.HELP or move.about == "rules" for move in moves):
            responses.append(Response(self.declaration.sentences("help" if moves[0].about is None else "rules")))
        response = combined([*responses, self.rule_on(moves, now)])
        return replace(response, text=joined(response.text, questions.follow(response, now)))

    def refusal_outside_a_conversation(self: Any, meanings: Sequence[Meaning], speaker: str | None) -> Response | None:
        """A conversation has asked "may they?" already, so this stops only a program that calls `rule_on` itself."""
        caller = self.current_lineup.caller
        barred = speaker and caller not in (None, speaker) and any(self.declared(m).who == "caller" for m in meanings)
        return Response(SAY("not-yours", who=caller)) if barred else None

    def tick(self: Any, now: float, quiet_s: float) -> str:
        self._now = now
        question = self._open.lapse(now + quiet_s, quiet_s)
        said = self.rule_on([question.unanswered], now).text if question and question.unanswered else ""
        return joined(said, self._open.follow(Response(), now))

    def drop_question(self) -> bool:
        return self._open.withdraw()

    @property
    def context(self: Any) -> Context:
        context: Context = self.context_for(next(iter(self._open.waiting()), None))
        return context

    @cached_property
    def _open(self: Any) -> OpenQuestions:
        return OpenQuestions(lambda: self.questions(self._now))
