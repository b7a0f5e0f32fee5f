"""What Roadcall adds to a ruling: a lesson, or now and then a remark, and a sound."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from grammars.sentences import joined, listed
from grammars.sentences.trip import SAY
from roadcall import games
from roadcall.conversation.clock import Clock
from roadcall.conversation.teacher import Teacher
from roadcall.errors import RoadcallError
from roadcall.rules.hosting import Remark
from roadcall.rules.questions import Response, Urgency
from roadcall.rules.referee import AnyReferee, shared
from roadcall.storage.journal.saved_game import SavedGame
from roadcall.storage.store import Store

BETWEEN_REMARKS_S = 60.0
FINISH = "finish"  # the sound of a game's end
CLOSE_BEHIND = 0.8  # of the leader's progress


class Before(NamedTuple):
    """How things stood before a line."""

    game: SavedGame | None
    history: tuple[object, ...] = ()
    scores: Mapping[str, int] = {}
    progress: Mapping[str, int] = {}


class Commentary:
    def __init__(self, store: Store, clock: Clock, teacher: Teacher) -> None:
        self._store, self._clock, self._teacher = store, clock, teacher

    def look(self) -> Before:
        if not (game := self._store.game):
            return Before(None)
        return Before(game, game.referee.history, dict(game.referee.scores), dict(game.referee.progress))

    def added_to(self, response: Response, before: Before) -> Response:
        """Only a deal or a move gets anything. Taking one back, or taking up a game, does not."""
        if not (game := self._store.game):
            return response
        referee, history = game.referee, game.referee.history
        if game is not before.game:
            return response if game.saved_steps else _with(response, self._teacher.begin(game))
        if len(history) <= len(before.history) or shared(before.history, history) < len(before.history):
            return response
        if referee.over:
            return replace(
                response, sound=FINISH if FINISH in games.named(referee.lineup.game).sounds else response.sound
            )
        events = history[len(before.history) :]
        if lesson := self._teacher.lesson(game, events):
            return replace(_with(response, lesson), urgency=Urgency.RULING, tick=False)
        return (
            _with(response, self._remark(game, events, before)) if response.text and not response.question else response
        )

    def good_moments(self, referee: AnyReferee) -> str:
        if referee.fewer_words or not any(referee.scores.values()):
            return ""
        return joined(*dict.fromkeys(referee.good_moment(name) for name in referee.players if name in referee.people))

    def _remark(self, game: SavedGame, events: Sequence[object], before: Before) -> str:
        referee, told, now = game.referee, game.told, self._clock.of(game)
        is_too_soon = told.remarked_at is not None and now - told.remarked_at < BETWEEN_REMARKS_S
        if referee.fewer_words or is_too_soon or any(referee.questions(now)):
            return ""
        remarks = (*self._record(game, before), *referee.remarks(events, now), *_places(referee, before.progress))
        for kind, facts in remarks[:1]:
            book = SAY if SAY.wordings(f"remark.{kind}") else referee.declaration.sentences
            wordings, times = book.wordings(f"remark.{kind}"), told.times.get(kind, 0)
            game.told = structs.replace(told, times={**told.times, kind: times + 1}, remarked_at=now)
            return book(wordings[(game.id + times) % len(wordings)], **facts)
        return ""

    def _record(self, game: SavedGame, before: Before) -> Iterator[Remark]:
        """The best score of any finished game of this kind has been passed, for the first time."""
        referee = game.referee
        best, name = max((score, name) for name, score in referee.scores.items())
        if best <= max(before.scores.values(), default=0) or name not in referee.people or "record" in game.told.times:
            return
        with suppress(RoadcallError):  # the ruling matters more
            earlier = (each for each in self._store.records() if each.lineup.game == referee.lineup.game)
            scores = (score for each in earlier if each.standing.over for score in each.standing.scores.values())
            if 0 < max(scores, default=0) < best:
                yield Remark("record", {"players": name})


def _places(referee: AnyReferee, was: Mapping[str, int]) -> Iterator[Remark]:
    """Only whoever has gained is named, and never the computer."""
    now, led = referee.progress, max(was.values(), default=0)
    gained = [name for name in referee.people if now.get(name, 0) > was.get(name, 0)]
    if not gained or led <= 0:
        return
    most, others = now[gained[0]], max((each for name, each in now.items() if name not in gained), default=0)
    facts = {"players": listed(name for name in gained if now[name] == most)}
    if most > others > 0 and was.get(gained[0], 0) <= max(each for name, each in was.items() if name not in gained):
        yield Remark("leader", facts)
    elif was.get(gained[0], 0) < CLOSE_BEHIND * led <= most <= others:
        yield Remark("catching-up", facts)


def _with(response: Response, more: str) -> Response:
    return replace(response, text=joined(response.text, more))
