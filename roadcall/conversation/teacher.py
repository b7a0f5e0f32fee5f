"""Teaching a game as it is played: one sentence when it is needed, and never twice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from grammars.intents import Cost
from grammars.meaning import Intent, Meaning
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from roadcall import games
from roadcall.rules.hosting import Nudge
from roadcall.rules.questions import Question, Response, yes_or_no
from roadcall.storage.journal.entries import Told
from roadcall.storage.journal.saved_game import SavedGame
from roadcall.storage.store import Store

LESSON = "lesson "  # what a lesson's name starts with, among all that has been told


class Teacher:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._wanted: bool | None = None  # what the family has said of the next game
        self._offered_at: object = None  # the state in which the easy rule is on offer
        self._nudged_at: object = None

    def begin(self, game: SavedGame) -> str:
        """It has just been dealt. An earlier game of its kind in which nobody scored was only a false start."""
        referee, kind = game.referee, game.referee.lineup.game
        earlier = [each.standing for each in self._store.records() if each.lineup.game == kind and each.id != game.id]
        if self._wanted is not None:
            game.told, self._wanted = Told(teaching=self._wanted), None
        elif self._store.settings.teach and not any(any(each.scores.values()) for each in earlier):
            game.told = (earlier[-1].told if earlier else None) or Told(teaching=True)
        is_fresh = game.told.teaching and not game.told.times
        if not (lesson := self.lesson(game, ())) or not is_fresh:
            return lesson
        if games.named(kind).easy_rule not in (None, *referee.lineup.rules):
            self._offered_at = referee.state
        return joined(lesson, SAY("teach.to-decline"))

    def lesson(self, game: SavedGame, events: Sequence[object]) -> str:
        due = game.referee.lessons(events) if game.told.teaching and not game.referee.over else ()
        return next((joined(lesson.sentence) for lesson in due if _is_news(game, lesson.name)), "")

    def switch(self, game: SavedGame | None, on: bool) -> Response:
        """With no game in play, it is about the next one."""
        self._offered_at = None
        if game is None or game.referee.over:
            self._wanted = on
            return Response(SAY("teach.next-game" if on else "teach.off"), remind=True)
        times = {name: count for name, count in game.told.times.items() if not (on and name.startswith(LESSON))}
        game.told = structs.replace(game.told, teaching=on, times=times)
        self._store.change.once_saved.append(self._store.mark)
        if not on:
            return Response(joined(SAY("teach.off"), game.referee.prompt()))
        first = self.lesson(game, ())
        return Response(joined(SAY("teach.on"), first) if first else game.referee.declaration.sentences("rules"))

    def questions(self, game: SavedGame) -> Iterator[Question]:
        if game.referee.state is self._offered_at:
            declared = games.named(game.referee.lineup.game)
            easy = Meaning(Intent.RULE, rule=declared.easy_rule, on=True)
            offer = yes_or_no(declared.sentences("offer-easy"), easy, lambda: self._declined(game))
            yield replace(offer, checks=True, stake=Cost.MOVE)

    def nudge(self, game: SavedGame, now: float, quiet_s: float) -> Response:
        if game.referee.state is self._nudged_at:
            return Response()
        for nudge in game.referee.nudges(now):
            if quiet_s >= nudge.after_s and self._may_give(game, nudge):
                self._nudged_at = game.referee.state
                return nudge.respond()
        return Response()

    def _may_give(self, game: SavedGame, nudge: Nudge) -> bool:
        if not nudge.lesson:
            return True
        if is_due := game.told.teaching and _is_news(game, nudge.lesson):
            self._store.mark()
        return is_due

    def _declined(self, game: SavedGame) -> Response:
        self._offered_at = None
        return Response(joined(SAY("all-right"), game.referee.prompt()))


def _is_news(game: SavedGame, name: str) -> bool:
    """It is so only once, since asking counts as telling."""
    if is_news := LESSON + name not in game.told.times:
        game.told = structs.replace(game.told, times={**game.told.times, LESSON + name: 1})
    return is_news
