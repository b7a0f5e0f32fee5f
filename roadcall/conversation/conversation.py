"""The one path that speech, typed lines and taps all take, and the manners around it."""

import math
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from grammars import Context, Grammar, Intent, Reading
from grammars.grammar import LONGEST_LINE
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from roadcall import games
from roadcall.conversation.host import Host
from roadcall.conversation.lobby import Lobby
from roadcall.conversation.questions import Doubt, doubt_about
from roadcall.errors import RoadcallError
from roadcall.games import AnyReferee
from roadcall.journal import Journal
from roadcall.lineup import Lineup
from roadcall.referees.referee import Answer
from roadcall.reply import Reply
from roadcall.settings import Settings, home

QUESTION_S = 20.0  # of quiet, after which a stray "yes" answers nothing
LONGEST_QUESTION_S = 60.0  # and however busy the car is
LULL_S = 600.0
LOBBY_LULL_S = 30.0
LINGER_S = 10.0  # after the closing summary, for "undo" or "say that again"
RETRY_S = 30.0  # between tries at a timed move that could not be saved


class Conversation:
    """Plays `lineup`; or with `resume`, the latest unfinished game; or else asks what to play.

    Whatever would stop the game raises `RoadcallError` here, before `open` deals a card. Any thread may call.
    Listeners are called with `lock` held, once the reply is on disk.
    """

    def __init__(
        self, settings: Settings, lineup: Lineup | None = None, *, resume: bool = False, saved_in: Path | None = None
    ) -> None:
        if lineup:
            games.check(lineup)
        self.lock = threading.RLock()
        self.finished = False
        self.intercept: Callable[[Reading], str | None] = lambda reading: None  # a string is the whole reply
        self._lineup = lineup
        self._host = Host(Journal(saved_in or home()), settings)
        self._trip = self._host.trip
        self._listeners: list[Callable[[Reply], None]] = []
        self._doubt: Doubt | None = None
        self._paused = self._reminded = False
        self._last_said = ""
        self._active_at = self._asked_at = self._retry_at = 0.0
        try:
            if resume:
                self._take_up_latest()
            elif not lineup:
                self._host.lobby = Lobby(self._trip, settings.deck)
        except RoadcallError:
            self.close()
            raise

    def subscribe(self, listener: Callable[[Reply], None]) -> None:
        with self.lock:
            self._listeners.append(listener)

    def on_seating(self, seating: Callable[[AnyReferee, int], str]) -> None:
        """Call this with each game and its id before any hand is read out. What it returns is said afterwards."""
        self._trip.seating = seating

    def open(self) -> None:
        """Deal, or say where things stand, or ask the first question."""
        with self.lock:
            if self._lineup:
                said, self._lineup = self._trip.start(self._lineup), None
            else:
                lobby = self._host.lobby
                said = joined(SAY("lobby.hello"), lobby.question()) if lobby else self._trip.welcome()
            self._reply(None, Answer(said))

    def close(self) -> None:
        with self.lock:
            self._trip.close()

    def say(self, text: str, at: float | None = None) -> None:
        """Take a typed line. With no time passing, it is the next line that ends any wait."""
        with self.lock:
            if len(text) > LONGEST_LINE:
                self._reply(Reading(text[:LONGEST_LINE]), Answer(SAY("too-long", limit=f"{LONGEST_LINE:,}")))
                return
            reading = self.grammar.read(text, self.context)
            if text.strip():
                self.hear(reading, at)
            if not reading.meanings and at is None and not self._paused:
                self._let_time_pass(math.inf)

    def hear(self, reading: Reading, at: float | None = None) -> None:
        """Take one utterance, which began `at` so many seconds into the sound."""
        with self.lock:
            self._host.clock.advance(at)
            if self._paused and reading.meanings and reading.meaning.intent not in (Intent.CARRY_ON, Intent.QUIET):
                reading = Reading(reading.text, why='paused until "carry on"')
            if not reading.meanings:
                self._reply(reading, Answer())
                return
            if (intercepted := self.intercept(reading)) is not None:
                self._reply(reading, Answer(intercepted))
                return
            self._active_at, self._reminded = self._host.clock.now, False
            question = self._host.confirmation
            try:
                answer = self._answer(reading)
            except RoadcallError as error:
                answer = Answer(str(error))
            if self._doubt or self._host.confirmation is not question:
                self._asked_at = self._host.clock.now
            self._reply(reading, answer, hush=reading.meaning.intent in (Intent.QUIET, Intent.PAUSE))

    def tick(self, now: float, quiet_s: float) -> None:
        """Let time pass. `quiet_s` is how long ago Roadcall stopped speaking."""
        with self.lock:
            host = self._host
            host.clock.advance(now)
            idle_s = min(quiet_s, now - self._active_at)
            if idle_s > QUESTION_S or now - self._asked_at > LONGEST_QUESTION_S:
                self._doubt = host.confirmation = None
            if self._paused or self._doubt:
                return
            if self._trip.arrived and not host.lobby:
                self.finished = not host.confirmation and idle_s >= LINGER_S
                return
            self._let_time_pass(quiet_s)
            if not self._reminded and (reminder := self._reminder(idle_s)):
                self._reminded = True
                self._reply(None, Answer(reminder))

    def announce(self, text: str) -> None:
        """Say something that is no part of a game, such as that the microphone has gone."""
        with self.lock:
            self._reply(None, Answer(text))

    def fragments(self) -> Iterable[str]:
        """Replies likely to be wanted soon, the likeliest first."""
        with self.lock:
            usual = [SAY(key) for key in ("finish", "carrying-on", "paused", "nothing-to-undo")]
            return [*(self.referee.fragments() if self.referee else ()), *usual]

    def trip_summary(self) -> str:
        """The results of the trip's other games."""
        with self.lock:
            return self._trip.summary()

    @property
    def settings(self) -> Settings:
        return self._host.settings

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def setting_up(self) -> bool:
        return self._host.lobby is not None

    @property
    def now(self) -> float:
        """The time on the game's own clock."""
        with self.lock:
            return self._host.clock.of(game) if (game := self._trip.game) else 0.0

    @property
    def secret(self) -> set[str]:
        """Players who see their hand on a phone."""
        return self._host.secret

    @property
    def referee(self) -> AnyReferee | None:
        return game.referee if (game := self._trip.game) else None

    @property
    def game_id(self) -> int | None:
        return game.id if (game := self._trip.game) else None

    @property
    def grammar(self) -> Grammar:
        with self.lock:
            lobby, referee, wake_word = self._host.lobby, self.referee, self.settings.wake_word
            if lobby:
                return _grammar(lobby.game, lobby.names, (), wake_word)
            if referee:
                return _grammar(referee.game, referee.names, tuple(referee.things.items()), wake_word)
            assert self._lineup
            return _grammar(self._lineup.game, self._lineup.players, (), wake_word)

    @property
    def context(self) -> Context:
        with self.lock:
            context = self.referee.context if self.referee else Context()
            question = self._doubt or self._host.confirmation or self._host.lobby
            return replace(context, expecting=question.expecting) if question else context

    def _take_up_latest(self) -> None:
        record = self._trip.latest(unfinished=True)
        if record is None:
            nothing = 'There is no unfinished game to resume. Start one with "roadcall" or "roadcall play".'
            raise RoadcallError(joined(*self._trip.journal.notices, nothing))
        self._trip.take_up(record)

    def _answer(self, reading: Reading) -> Answer:
        match reading.meaning.intent:
            case Intent.QUIET:
                return Answer()
            case Intent.REPEAT:
                return Answer(self._last_said)
            case Intent.PAUSE:
                self._paused, self._doubt, self._host.confirmation = True, None, None
                return Answer(SAY("paused"))
            case Intent.CARRY_ON if self._paused:
                self._paused = False
                if self._host.lobby:
                    return Answer(self._host.lobby.question())
        doubt, self._doubt = self._doubt, None
        if doubt is None and (new := doubt_about(reading, self.grammar)):
            self._doubt = new
            return Answer(new.text)
        if doubt and reading.meaning.intent is Intent.UNDO:
            return Answer(SAY("undone"))
        meant = doubt.resolve(reading.meaning) if doubt else None
        return self._host.hear(reading.meanings if meant is None else meant)

    def _let_time_pass(self, quiet_s: float) -> None:
        now = self._host.clock.now
        if now < self._retry_at:
            return
        try:
            said = self._host.tick(quiet_s)
        except RoadcallError as error:
            said, self._retry_at = str(error), now and now + RETRY_S
        if said:
            self._reply(None, Answer(said))

    def _reminder(self, idle_s: float) -> str:
        if lobby := self._host.lobby:
            return lobby.question() if idle_s >= LOBBY_LULL_S else ""
        if idle_s >= LULL_S and self.referee and not self.referee.over:
            return joined(SAY("lull"), self.referee.reminder())
        return ""

    def _reply(self, reading: Reading | None, answer: Answer, hush: bool = False) -> None:
        notices, referee = self._trip.journal.notices, self.referee
        scores, over = (dict(referee.scores), referee.over) if referee else ({}, False)
        replies = [Reply(None, notice, scores, over) for notice in notices]
        notices.clear()
        self._last_said = answer.text or self._last_said
        for reply in (*replies, Reply(reading, answer.text, scores, over, answer.urgency, hush)):
            for listener in self._listeners:
                listener(reply)


@lru_cache(maxsize=8)
def _grammar(
    game: str | None, names: tuple[str, ...], things: tuple[tuple[str, tuple[str, ...]], ...], wake_word: str | None
) -> Grammar:
    return Grammar(game, names, dict(things), wake_word)
