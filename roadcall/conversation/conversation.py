"""The one way in for speech, typed lines and taps, and the one way out for replies."""

import math
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from grammars.american import in_english
from grammars.decision import ECHO
from grammars.grammar import LONGEST_LINE, Grammar
from grammars.meaning import Context, Meaning
from grammars.proposal import Proposal
from grammars.reading import Reading
from grammars.sentences.trip import SAY
from roadcall import games
from roadcall.conversation.dialogue import Dialogue
from roadcall.conversation.duplicates import Duplicates
from roadcall.conversation.host import Host
from roadcall.conversation.inbox import Inbox, Utterance
from roadcall.conversation.listeners import Listeners
from roadcall.conversation.reply import Reply
from roadcall.conversation.routing import Router
from roadcall.conversation.secrecy import Secrecy
from roadcall.errors import RoadcallError
from roadcall.rules.lineup import Lineup, as_spoken
from roadcall.rules.questions import Question, Response
from roadcall.rules.referee import AnyReferee
from roadcall.storage.journal.entries import GameRecord
from roadcall.storage.settings import Settings, home

LINGER_S = 10.0  # after the closing summary, for "undo" or "say that again"


class Conversation:
    """Plays `lineup`; or with `resume`, the latest unfinished game; or else asks what to play.

    Whatever would stop the game raises `RoadcallError` here, before `open` deals a card. Any thread may call.
    """

    step_s = 0.25  # of the time that `wait` lets pass

    def __init__(
        self, settings: Settings, lineup: Lineup | None = None, *, resume: bool = False, saved_in: Path | None = None
    ) -> None:
        games.find_installed()
        if lineup:
            games.check(lineup)
        self.lock = threading.RLock()
        self.finished = False
        self._closed = False
        self._microphone_s: Callable[[], float] = lambda: 0.0
        self._router = Router(saved_in or home(), settings, lineup)
        self._store, self._trip, self._clock = self._router.store, self._router.trip, self._router.clock
        self._dialogue = Dialogue(self._router)
        self._inbox, self._listeners = Inbox(), Listeners()
        self._duplicates = Duplicates(lambda: self.grammar.book, self._who_could_mean)
        self._made: list[Reply] = []
        self._latest: Reply | None = None
        self._depth = 0
        self._spoke_at = 0.0
        try:
            if resume:
                self._trip.take_up_latest()
            elif not lineup:
                with self._store.changing():
                    self._router.open_lobby()
        except RoadcallError:
            self.close()
            raise

    def subscribe(self, listener: Callable[[Reply], None]) -> None:
        """Call this with each reply, once it is on disk. It has a thread of its own, and may fail or block."""
        self._check_open()
        self._listeners.add(listener)

    def hide_hands(self, players: Iterable[str]) -> None:
        """Keep these players' cards secret, in this game and after any restart."""
        with self._acting():
            self._router.secrecy.hide([*players])

    @contextmanager
    def holding(self) -> Iterator[list[Reply]]:
        """Hold the lock, and collect the replies made meanwhile. They are published once it is released."""
        made: list[Reply] = []
        outermost = False
        try:
            with self.lock:
                first, outermost, self._depth = len(self._made), not self._depth, self._depth + 1
                try:
                    yield made
                finally:
                    made += self._made[first:]
                    self._depth -= 1
                    if outermost:
                        self._listeners.queue(self._made)
                        self._made.clear()
        finally:
            if outermost and made:
                self._listeners.publish()

    def open(self, host: Host | None = None) -> Reply:
        """Deal, or say where things stand, or ask the first question."""
        host = host or Host()
        with self._acting():
            self._router.secrecy.phones, self._trip.has_one_deck = host.phones, host.has_one_deck
            if host.microphone_s:
                self._microphone_s = host.microphone_s
                self._router.offers_voices = self._router.enrolment.has_sound = True
            with self._store.changing():
                greeting = self._router.greeting()
            return self._reply(self._dialogue.with_question(Response(greeting)))

    def flush(self) -> None:
        """Wait, however long it takes, until every listener has had every reply."""
        self._listeners.flush()

    def close(self) -> None:
        with self.lock:
            if self._closed:
                return
            self._closed = True
            self._router.speakers.learn(math.inf)
            self.save_the_time()
            self._store.close()
        self._listeners.close()

    def save_the_time(self) -> bool:
        """That played since the last move, if the game has a time limit. False if there was no need."""
        with self.lock:
            referee = self.referee
            if is_timed := bool(referee and not referee.over and referee.length and referee.length.minutes):
                self._store.mark()
            return is_timed

    def change_settings(self, changes: Mapping[str, object]) -> None:
        """From a page of settings, which is no move of the game."""
        with self._acting(), self._store.changing():
            self._store.change_settings(changes, undoable=False)

    def say(self, text: str, at: float | None = None, *, speaker: str | None = None) -> Reply:
        """Take a typed line. Where no time passes, an empty one ends a wait, as an answer would."""
        return self._say(text, at, speaker, addressed=False)

    def tell(self, text: str) -> Reply:
        """Take a line that can only be for Roadcall, as if it had been called by name."""
        return self._say(text, None, None, addressed=True)

    def _say(self, text: str, at: float | None, speaker: str | None, addressed: bool) -> Reply:
        with self._acting() as made:
            if len(text) > LONGEST_LINE:
                self._reply(Response(SAY("too-long", limit=f"{LONGEST_LINE:,}")), Reading(text[:LONGEST_LINE]), speaker)
            elif text.strip():
                speaker = next((n for n in self.grammar.players if as_spoken(n) == as_spoken(speaker or "")), speaker)
                proposal = self.grammar.propose(text, self.context)
                self.receive(Utterance(replace(proposal, addressed=addressed or proposal.addressed), speaker, at))
            elif at is None and not self.paused and (response := self._dialogue.end_wait()).text:
                self._reply(response)
        return made[-1] if made else Reply(None, "", self.scores, self.over)

    def tap(
        self,
        label: str,
        meaning: Meaning,
        by: str | None,
        shown_for: Question | None = None,
        is_stale: Callable[[], bool] = lambda: False,
    ) -> bool:
        """Take a button's meaning. False if it does nothing, because it is a second tap or repeats what was said."""
        with self._acting():
            began_s = max(self._microphone_s(), self._clock.now) or None
            if self._inbox.has_tap_by(by):
                return False
            tap = Utterance(
                Proposal(label), by, began_s, self._latest, tapped=meaning, shown_for=shown_for, is_stale=is_stale
            )
            replies = self.receive(tap)
            return not replies or bool(replies[-1].said or replies[-1].tick)

    def receive(self, utterance: Utterance) -> list[Reply]:
        """Queue an utterance, and handle all that can no longer be overtaken."""
        with self._acting() as made:
            self._inbox.put(utterance)
            self._catch_up(None if utterance.tapped else utterance.began_s)
        return made

    def tick(self, now: float, quiet_s: float) -> list[Reply]:
        """All sound before `now` has been judged. `quiet_s` is how long before that Roadcall stopped speaking."""
        with self._acting() as made:
            self._catch_up(now)
            self._router.speakers.learn(now)
            if not made and (response := self._dialogue.after_quiet(quiet_s)).text:
                self._reply(response)
            if self._trip.arrived and not (self.paused or self.question or self._router.secrecy.phones.served):
                self.finished = min(quiet_s, now - self._dialogue.active_at) >= LINGER_S
        return made

    def wait(self, seconds: float) -> list[Reply]:
        """Let this much quiet pass, where there is no sound to keep time. Returns what is said unasked."""
        self._check_open()
        until, replies = self._clock.now + seconds, []
        while self._clock.now < until and not self.finished:
            now = min(until, self._clock.now + self.step_s)
            replies += self.tick(now, now - self._spoke_at)
        return replies

    def announce(self, text: str) -> None:
        """Say something that is no part of a game, such as that the microphone has gone."""
        with self._acting():
            self._reply(Response(text))

    def interject(self, act: Callable[[Secrecy], Response]) -> None:
        """Do something for the phones that is no move, such as asking whose seat it is, and say what comes of it."""
        with self._acting():
            self._reply(self._dialogue.with_question(self._dialogue.as_one_change(lambda: act(self._router.secrecy))))

    def knows_voice(self, name: str) -> bool:
        return self._router.speakers.knows(name)

    def fragments(self) -> Iterable[str]:
        """Replies likely to be wanted soon, the likeliest first."""
        with self.lock:
            common = [SAY(key) for key in ("finish", "carrying-on", "paused", "nothing-to-undo")]
            return [*map(self.worded, [*(self.referee.fragments() if self.referee else ()), *common])]

    def worded(self, text: str) -> str:
        """Roadcall's own words, in the family's English."""
        return in_english(self.settings.english, text, self.grammar.players)

    def records(self) -> list[GameRecord]:
        """Every saved game, the oldest first."""
        with self.lock:
            return sorted(self._store.records(), key=lambda record: record.id)

    def trip_summary(self) -> str:
        """The results of the trip's other games."""
        with self.lock, suppress(RoadcallError):
            return self._trip.summary()
        return ""

    @property
    def settings(self) -> Settings:
        return self._router.settings

    @property
    def paused(self) -> bool:
        return self._dialogue.paused

    @property
    def question(self) -> Question | None:
        """The one that is open now."""
        return self._dialogue.questions.asked

    @property
    def next_undone(self) -> str:
        """What going back one move would take away. Empty at the deal."""
        with self.lock:
            return self._router.taking_back.next_undone()

    @property
    def setting_up(self) -> bool:
        return self._router.lobby is not None

    @property
    def elapsed_s(self) -> float:
        """Seconds of sound, or of waiting, since the start."""
        return self._clock.now

    @property
    def now(self) -> float:
        """The time on the game's own clock."""
        with self.lock:
            return self._clock.of(game) if (game := self._trip.game) else 0.0

    @property
    def secret(self) -> frozenset[str]:
        """Players whose cards may not be told."""
        return self._store.secret

    @property
    def referee(self) -> AnyReferee | None:
        return self._router.referee

    @property
    def scores(self) -> Mapping[str, int]:
        return dict(self.referee.scores) if self.referee else {}

    @property
    def over(self) -> bool:
        return bool(self.referee and self.referee.over)

    @property
    def game_id(self) -> int | None:
        return game.id if (game := self._trip.game) else None

    @property
    def moves(self) -> int:
        """Goes up whenever the game changes, undo included."""
        return game.entry_count if (game := self._trip.game) else 0

    @property
    def grammar(self) -> Grammar:
        with self.lock:
            return self._router.grammar

    @property
    def context(self) -> Context:
        with self.lock:
            return self._dialogue.context(self._dialogue.questions.asked)

    def _check_open(self) -> None:
        if self._closed:
            raise RoadcallError("This game has been closed. Take it up again with roadcall.resume().")

    @contextmanager
    def _acting(self) -> Iterator[list[Reply]]:
        """`holding`, for whatever may save something: only while the game is ours."""
        with self.holding() as made:
            self._check_open()
            yield made

    def _catch_up(self, judged_s: float | None) -> None:
        for utterance in self._inbox.due(max(judged_s or 0.0, self._clock.now), self._microphone_s()):
            self._advance(utterance.began_s)
            if utterance.is_stale():
                continue
            self._router.enrolment.has_sound |= utterance.voice is not None
            utterance = self._router.speakers.identified(utterance, self._clock.now)
            tapped = utterance.tapped
            reading = Reading(utterance.proposal.text, (tapped,)) if tapped else self._dialogue.weigh(utterance)
            if reading.why != ECHO:
                repeated = self._duplicates.is_duplicate(utterance, reading, self._latest)
                self._reply(
                    Response() if repeated else self._dialogue.respond(utterance, reading), reading, utterance.speaker
                )
        self._advance(judged_s)

    def _advance(self, now: float | None) -> None:
        before = self._clock.now
        self._clock.advance(now)
        if (response := self._dialogue.after_play(self._clock.now - before)).text:
            self._reply(self._dialogue.with_question(response))

    def _who_could_mean(self, meaning: Meaning) -> set[str]:
        return self.referee.who_could_mean(meaning, self.now) if self.referee else set()

    def _reply(self, response: Response, reading: Reading | None = None, speaker: str | None = None) -> Reply:
        table = self.referee.table if self.referee else {}
        blank = Reply(None, "", self.scores, self.over, table=table, question=self._dialogue.questions.asked)
        for notices in (self._store.journal.notices, self._router.speakers.voices.notices):
            self._made += [replace(blank, said=notice) for notice in notices]
            notices.clear()
        reply = replace(
            blank, said=self.worded(response.text), urgency=response.urgency, hush=response.hush, tick=response.tick
        )
        sounds = games.named(self.referee.lineup.game).sounds if self.referee and self.settings.sounds else {}
        if response.sound and response.sound in sounds and reply.said:
            reply = replace(reply, sound=response.sound, tune=sounds[response.sound])
        if reading:
            reply = replace(
                reply, reading=replace(reading, meanings=(*reading.meanings, *response.meant)), speaker=speaker
            )
        if reply.said:
            self._latest, self._spoke_at = reply, self._clock.now
        self._made.append(reply)
        return reply
