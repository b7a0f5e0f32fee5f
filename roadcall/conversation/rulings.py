"""Passing moves to the referee, and ruling on one again when it is put right, or somebody else said it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from grammars.meaning import Intent, Meaning
from grammars.sentences.book import joined, signed
from grammars.sentences.trip import SAY
from roadcall.conversation import length
from roadcall.conversation.clock import Clock
from roadcall.conversation.permission import Permission
from roadcall.conversation.recent import Recent
from roadcall.rules.questions import Response, Urgency, combined
from roadcall.rules.referee import AnyReferee
from roadcall.storage.journal.saved_game import SavedGame

REMEMBERED = 8
LONGEST_AGO_S = 60.0


@dataclass(frozen=True, slots=True)
class _Ruling:
    meanings: Sequence[Meaning]
    speaker: str | None
    at: float
    after: int  # so many events of the game
    response: Response
    was_due: bool


class Rulings:
    def __init__(self, clock: Clock, permission: Permission) -> None:
        self._recent: Recent[_Ruling] = Recent(clock, LONGEST_AGO_S, REMEMBERED)
        self._permission = permission
        self._history: Sequence[object] = ()  # as the latest ruling left it

    def make(self, game: SavedGame, meanings: Sequence[Meaning], speaker: str | None, now: float) -> Response:
        referee = game.referee
        self._forget_if_overtaken(referee)
        if meanings[0].amends and (wrong := self._latest(lambda ruling: _is_amended(ruling, meanings[0]))):
            if objection := self._permission.to_saying(referee, meanings, speaker, correcting=speaker != wrong.speaker):
                return objection
            before = dict(referee.scores)
            response = self._again(game, wrong, [*wrong.meanings[: -len(meanings)], *meanings], speaker, now)
            changed = (
                SAY("now-has", player=name, score=signed(n)) for name, n in referee.scores.items() if n < before[name]
            )
            return replace(response, text=joined(response.text, *changed))
        with game.step(now):
            return self._make(referee, meanings, speaker, now)

    def remake(self, game: SavedGame, name: str, corrector: str | None, now: float) -> tuple[Meaning | None, Response]:
        """Rule again on the last thing for which it mattered who spoke."""
        referee = game.referee
        self._forget_if_overtaken(referee)
        if not (wrong := self._latest(lambda ruling: _may_be_from(referee, ruling, name))):
            return None, Response(SAY("voices.nothing-to-correct"))
        meanings = [_as_said_by(referee, meaning, name) for meaning in wrong.meanings]
        # Taking a ruling away, and making another, each need the right to have said it.
        for changed in (meanings, wrong.meanings):
            if objection := self._permission.to_saying(referee, changed, corrector, correcting=True):
                return None, objection
        response = self._again(game, wrong, meanings, name, now)
        return wrong.meanings[0], replace(response, text=joined(SAY("voices.corrected", player=name), response.text))

    def _latest(self, fits: Callable[[_Ruling], bool]) -> _Ruling | None:
        return next(filter(fits, reversed(self._recent.all)), None)

    def _again(
        self, game: SavedGame, wrong: _Ruling, meanings: Sequence[Meaning], speaker: str | None, now: float
    ) -> Response:
        """Put these meanings in the place of a ruling, and rule again on all that has been said since, as one step."""
        referee, later = game.referee, self._recent.all[self._recent.all.index(wrong) + 1 :]
        self._recent.forget(1 + len(later))
        with game.step(now, minor=any(meaning.extends for meaning in meanings)):  # so that one undo takes it all
            referee.rewind(wrong.after)
            responses = [self._make(referee, meanings, speaker, wrong.at)]
            for old in later:  # a move that was due then, and is not now, rested on the mistake
                if not old.was_due or referee.expects(old.meanings[0], old.at):
                    new = self._make(referee, old.meanings, old.speaker, old.at)
                    responses += [new] if new.text != old.response.text else []
        return replace(combined(responses), urgency=Urgency.RULING)

    def _make(self, referee: AnyReferee, meanings: Sequence[Meaning], speaker: str | None, at: float) -> Response:
        if objection := self._permission.to_saying(referee, meanings, speaker):
            self._history = referee.history
            return objection
        before, due = referee.history, bool(referee.expects(meanings[0], at))
        responses = []
        for of_length, group in groupby(meanings, lambda meaning: meaning.intent is Intent.LENGTH):
            run = list(group)
            responses += [length.change(referee, m) for m in run] if of_length else [referee.rule_on(run, at, speaker)]
        if not referee.over and referee.length and referee.length.is_reached_by(max(referee.scores.values())):
            responses.append(Response(referee.finish()))
        response = combined(responses) if responses[1:] else responses[0]
        if referee.history[: len(before)] != before:  # an earlier slip was mended
            self._recent.forget()
        else:
            self._recent.keep(_Ruling(meanings, speaker, at, len(before), response, due))
        self._history = referee.history
        return response

    def _forget_if_overtaken(self, referee: AnyReferee) -> None:
        """By an undo, a failure to save, or another game."""
        if referee.history is not self._history:
            self._recent.forget()


def _is_amended(ruling: _Ruling, by: Meaning) -> bool:
    last = ruling.meanings[-1]
    return last.but(player=by.extends.player) == by.extends if by.extends else last.intent == by.intent


def _as_said_by(referee: AnyReferee, meaning: Meaning, name: str) -> Meaning:
    own = referee.as_said_by(meaning.but(player=None), name)
    return own if own.player else meaning


def _may_be_from(referee: AnyReferee, ruling: _Ruling, name: str) -> bool:
    personal = any(_as_said_by(referee, meaning, name).player == name for meaning in ruling.meanings)
    return personal or (ruling.speaker not in (None, name) and ruling.response.urgency is Urgency.RULING)
