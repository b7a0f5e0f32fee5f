"""The games of one journey: which is in play, moving between them, and arriving."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from engines.length import Length
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from roadcall.conversation.length import for_a_rematch, what_is_left
from roadcall.conversation.stops import is_same_trip
from roadcall.errors import RoadcallError
from roadcall.games import GAMES, title, with_a_readable_deck
from roadcall.rules.lineup import Lineup, as_spoken
from roadcall.storage import history
from roadcall.storage.journal.entries import GameRecord, Unreadable
from roadcall.storage.journal.saved_game import SavedGame
from roadcall.storage.store import Store


class Trip:
    """`seat` is called as a game is dealt or taken up, before any hand is read out. It gives something to say."""

    has_one_deck = False  # as the host says

    def __init__(self, store: Store, seat: Callable[[SavedGame], str]) -> None:
        self.store, self._seat = store, seat

    @property
    def game(self) -> SavedGame | None:
        return self.store.game

    @property
    def arrived(self) -> bool:
        return bool(self.store.get("arrived"))

    def unfinished(self) -> list[GameRecord]:
        """Every game that could be taken up, the most recent first."""
        records = reversed(self.store.records())
        playable = (record for record in records if record.lineup.game in GAMES and not record.standing.over)
        return [record for record in playable if record.id != self.store.get("game")]

    def waiting(self) -> list[GameRecord]:
        """The unfinished games that no later game of their kind has followed."""
        latest = {record.lineup.game: record.id for record in self.store.records()}
        return [record for record in self.unfinished() if record.id in latest.values()]

    @property
    def has_just_begun(self) -> bool:
        """Whether the trip's first game has been dealt, and nothing else has happened."""
        return bool(self.game and self.game.entry_count <= 1 and sum(map(self.belongs, self.store.records())) == 1)

    def belongs(self, record: GameRecord) -> bool:
        return bool(record.standing.trip == self.store.get("trip"))

    def start(self, lineup: Lineup) -> str:
        """Deal a new game. One of the same kind in play is ended, and one of another kind waits."""
        store, old = self.store, self.game
        if self.has_one_deck and GAMES[lineup.game].takes_a_deck:
            lineup, _ = with_a_readable_deck(replace(lineup, deck=store.settings.deck))
        earlier = (*old.referee.people, *old.referee.resting) if old else ()
        resting = tuple(name for name in earlier if as_spoken(name) not in map(as_spoken, lineup.players))
        new = store.new_game(replace(lineup, english=store.settings.english, resting=resting))
        seated, opening = self._seat(new), new.referee.begin()
        if new.referee.length == Length() != lineup.length:
            new.referee.record([lineup.length])
        self._leave(resuming=False)
        replaced = old and old.referee.lineup.game == lineup.game and not old.referee.over
        summary = store.finish(old) if old and replaced else ""
        store.set("game", new.id, undoable=old is not None)
        store.end_step()
        return joined(summary, what_is_left(new.referee), opening, seated)

    def take_up(self, record: GameRecord) -> None:
        self.store.open(record.id)
        self._leave(resuming=True)
        self.store.set("game", record.id, undoable=self.game is not None)
        self.store.end_step()

    def take_up_latest(self) -> None:
        """The latest unfinished game that can be opened. The family is told of any that is passed over."""
        journal = self.store.journal
        for record in reversed(journal.games()):
            if record.standing.over:
                continue
            if record.lineup.game not in GAMES:
                name = record.lineup.game
                journal.notices.append(f'There is no game called "{name}" here. Install it to carry on with it.')
                continue
            try:
                return self.store.resume(record, self._number(resuming=True))
            except Unreadable as error:
                journal.notices.append(str(error))
        unread = [str(Unreadable())] if journal.unreadable else []
        nothing = 'There is no unfinished game to resume. Start one with "roadcall" or "roadcall play".'
        raise RoadcallError(joined(*dict.fromkeys((*journal.notices, *unread)), nothing))

    def welcome(self) -> str:
        assert self.game
        referee, seated = self.game.referee, self._seat(self.game)
        return joined(
            SAY("welcome-back", game=title(referee.lineup.game)), what_is_left(referee), referee.standing(), seated
        )

    def rematch(self) -> Lineup:
        assert self.game
        referee = self.game.referee
        lineup, length = referee.current_lineup, for_a_rematch(referee)
        tries = self.game.entry_count if referee.secret_hands else 0  # or an undone deal would be dealt again
        seed = random.Random(lineup.seed + tries).getrandbits(32)
        return replace(lineup, length=length, stack=None, seed=seed, carried=referee.carried_over())

    def arrive(self) -> str:
        """End the game in play, and any waiting game that lasts only for a trip. Gives the closing summary."""
        assert self.game
        referee = self.game.referee
        summary = referee.standing() if referee.over else referee.finish()
        for record in self.waiting():
            if not GAMES[record.lineup.game].lasts_beyond_a_trip:
                with suppress(RoadcallError):  # another Roadcall may have it
                    self.store.finish(self.store.open(record.id))
        self.store.set("arrived", True)
        return joined(summary, self.summary())

    def keep(self) -> str:
        """Take back the ending of a game that is wanted for the way home. The trip stays ended."""
        assert self.game
        self.store.drop(next(step for step in reversed(self.game.steps) if step.is_a_move))
        return SAY("kept")

    def summary(self) -> str:
        """The results of the trip's other games."""
        records, waiting = {record.id: record for record in self.store.records()}, self.waiting()
        if not (last := records.pop(self.store.get("game"), None)):
            return ""
        played = (r for _, r in sorted(records.items()) if self.belongs(r) and (r.standing.over or r in waiting))
        return history.spoken_trip([*played], last)

    def _leave(self, resuming: bool) -> None:
        """The game in play is about to change. After arriving, or with none in play, a trip may begin."""
        self.store.end_step()
        if self.arrived or not self.game:
            self.store.set("trip", self._number(resuming), undoable=self.game is not None)
            self.store.set("arrived", False)

    def _number(self, resuming: bool) -> int:
        records = self.store.journal.games()
        if records and is_same_trip(records[-1].standing, resuming):
            return records[-1].standing.trip
        return max((record.standing.trip for record in records), default=0) + 1
