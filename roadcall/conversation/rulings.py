"""Passing moves to the referee, and ruling on one again when it turns out that somebody else said it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grammars import Meaning
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from roadcall.conversation.clock import Clock
from roadcall.conversation.permission import Permission
from roadcall.conversation.recent import Recent
from roadcall.journal import SavedGame
from roadcall.questions import Response, Urgency
from roadcall.referee import AnyReferee

REMEMBERED = 8
LONGEST_AGO_S = 60.0


@dataclass(frozen=True, slots=True)
class _Ruling:
    meanings: Sequence[Meaning]
    speaker: str | None
    at: float
    after: int  # so many events of the game
    response: Response


class Rulings:
    def __init__(self, clock: Clock, permission: Permission) -> None:
        self._recent: Recent[_Ruling] = Recent(clock, LONGEST_AGO_S, REMEMBERED)
        self._permission = permission
        self._history: Sequence[object] = ()  # as the latest ruling left it

    def make(self, game: SavedGame, meanings: Sequence[Meaning], speaker: str | None, now: float) -> Response:
        self._forget_if_overtaken(game.referee)
        with game.step(now):
            return self._make(game.referee, meanings, speaker, now)

    def remake(self, game: SavedGame, name: str, corrector: str | None, now: float) -> tuple[Meaning | None, Response]:
        """Rule again on the last thing for which it mattered who spoke, and on all that has been said since."""
        referee = game.referee
        self._forget_if_overtaken(referee)
        recent = self._recent.all
        mistaken = [at for at, ruling in enumerate(recent) if _may_be_from(referee, ruling, name)]
        if not mistaken:
            return None, Response(SAY("voices.nothing-to-correct"))
        wrong, *later = recent[mistaken[-1] :]
        meanings = [_as_said_by(referee, meaning, name) for meaning in wrong.meanings]
        # Taking a ruling away, and making another, each need the right to have said it.
        for changed in (meanings, wrong.meanings):
            if objection := self._permission.to_saying(referee, changed, corrector, correcting=True):
                return None, objection
        self._recent.forget(1 + len(later))
        with game.step(now):
            referee.rewind(wrong.after)
            response = self._make(referee, meanings, name, wrong.at)
            again = [(old, self._make(referee, old.meanings, old.speaker, old.at)) for old in later]
        changes = (new.text for old, new in again if new.text != old.response.text)
        said = joined(SAY("voices.corrected", player=name), response.text, *changes)
        return wrong.meanings[0], replace(response, text=said, urgency=Urgency.RULING)

    def _make(self, referee: AnyReferee, meanings: Sequence[Meaning], speaker: str | None, at: float) -> Response:
        if objection := self._permission.to_saying(referee, meanings, speaker):
            self._history = referee.history
            return objection
        before = referee.history
        response = referee.rule_on(meanings, at, speaker)
        if referee.history[: len(before)] != before:  # an earlier slip was mended
            self._recent.forget()
        else:
            self._recent.keep(_Ruling(meanings, speaker, at, len(before), response))
        self._history = referee.history
        return response

    def _forget_if_overtaken(self, referee: AnyReferee) -> None:
        """By an undo, a failure to save, or another game."""
        if referee.history is not self._history:
            self._recent.forget()


def _as_said_by(referee: AnyReferee, meaning: Meaning, name: str) -> Meaning:
    own = referee.as_said_by(replace(meaning, player=None), name)
    return own if own.player else meaning


def _may_be_from(referee: AnyReferee, ruling: _Ruling, name: str) -> bool:
    personal = any(_as_said_by(referee, meaning, name).player == name for meaning in ruling.meanings)
    return personal or (ruling.speaker not in (None, name) and ruling.response.urgency is Urgency.RULING)
