"""The games of one journey: which is in play, moving between them, and arriving."""

import random
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from engines.length import Length
from grammars.sentences import counted, joined
from grammars.sentences.trip import SAY
from roadcall.conversation.length import what_is_left
from roadcall.conversation.stops import is_same_trip
from roadcall.errors import RoadcallError
from roadcall.games import GAMES, title
from roadcall.rules.lineup import Lineup, as_spoken
from roadcall.rules.referee import AnyReferee
from roadcall.storage import history
from roadcall.storage.journal.entries import GameRecord, Unreadable
from roadcall.storage.journal.journal import Journal
from roadcall.storage.journal.saved_game import SavedGame

MOST_UNDONE = 20  # in one breath


@dataclass(frozen=True, slots=True)
class Switch:
    """How the game in play was reached, so that "undo" can go back while nothing has happened in it."""

    left: int
    entry_count: int
    dealt: bool
    ended_the_last: bool


class Trip:
    def __init__(self, journal: Journal, prepare: Callable[[AnyReferee], None], english: Callable[[], str]) -> None:
        self.journal = journal
        self.game: SavedGame | None = None
        self.arrived = False
        self.seating: Callable[[AnyReferee, int], str] = lambda referee, game: ""
        self._prepare, self._english = prepare, english
        self._switch: Switch | None = None
        self._ended_on_arrival: list[int] = []
        self._number = self._trip_under_way(resuming=False)

    def close(self) -> None:
        if game := self.game:
            if game.referee.length and game.referee.length.minutes and not game.referee.over:
                with suppress(RoadcallError):  # the time since the last move is all that would be lost
                    game.mark(arrived=self.arrived)
            game.close()
        self.journal.close()

    def latest(self) -> GameRecord | None:
        """The game most recently played."""
        return next(reversed(self.journal.games()), None)

    def waiting(self) -> list[GameRecord]:
        """Unfinished games that no later game of their kind has replaced, the most recent first."""
        latest: dict[str, GameRecord] = {}
        for record in reversed(self.journal.games()):
            latest.setdefault(record.lineup.game, record)
        return [record for game, record in latest.items() if game in GAMES and not record.standing.over]

    @property
    def has_just_begun(self) -> bool:
        """Whether the trip's first game has been dealt, and nothing else has happened."""
        return bool(self.game and self.game.entry_count == 1 and sum(map(self.belongs, self.journal.games())) == 1)

    def belongs(self, record: GameRecord) -> bool:
        return record.standing.trip == self._number

    def start(self, lineup: Lineup) -> str:
        """Deal a new game. One of the same kind in play is ended, and one of another kind waits."""

        def deal(saved: SavedGame) -> str:
            self._prepare(saved.referee)
            seated = self.seating(saved.referee, saved.id)
            opening = saved.referee.begin()
            if saved.referee.length == Length() != lineup.length:
                saved.referee.record([lineup.length])
            return joined(what_is_left(saved.referee), opening, seated)

        self._set_off(resuming=False)
        earlier = (*self.game.referee.people, *self.game.referee.resting) if self.game else ()
        resting = tuple(name for name in earlier if as_spoken(name) not in map(as_spoken, lineup.players))
        lineup = replace(lineup, english=self._english(), resting=resting)
        new, opening = SavedGame.start(self.journal, lineup, self._number, deal)
        old, summary = self.game, ""
        if old and old.referee.lineup.game == lineup.game and not old.referee.over:
            try:
                summary = _finish(old)
                new.mark()  # so that it stays the latest of its kind
            except RoadcallError:
                new.close()
                raise
        self._switch_to(new, dealt=True, ended_the_last=bool(summary))
        return joined(summary, opening)

    def take_up(self, record: GameRecord) -> None:
        """Open a saved game, and keep any other Roadcall out of it."""
        self._set_off(resuming=True)
        saved = self._open(record)
        with suppress(RoadcallError):  # on a full disk the family can still hear where they stand
            saved.mark()
        self._switch_to(saved, dealt=False, ended_the_last=False)

    def take_up_latest(self) -> None:
        """The latest unfinished game that can be opened. The family is told of any that is passed over."""
        notices = self.journal.notices
        for record in reversed(self.journal.games()):
            if record.standing.over:
                continue
            if record.lineup.game not in GAMES:
                notices.append(f'There is no game called "{record.lineup.game}" here. Install it to carry on with it.')
                continue
            try:
                return self.take_up(record)
            except Unreadable as error:
                notices.append(str(error))
        unread = [str(Unreadable())] if self.journal.unreadable else []
        nothing = 'There is no unfinished game to resume. Start one with "roadcall" or "roadcall play".'
        raise RoadcallError(joined(*dict.fromkeys((*notices, *unread)), nothing))

    def welcome(self) -> str:
        assert self.game
        referee = self.game.referee
        seated = self.seating(referee, self.game.id)
        self.store_secrets()
        return joined(
            SAY("welcome-back", game=title(referee.lineup.game)), what_is_left(referee), referee.standing(), seated
        )

    def rematch(self) -> Lineup:
        assert self.game
        referee = self.game.referee
        lineup, length = referee.current_lineup, referee.length or Length()
        length = replace(length, from_s=0.0, last_round=bool(length.miles))
        return replace(lineup, length=length, stack=None, seed=random.Random(lineup.seed).getrandbits(32))

    def store_secrets(self) -> None:
        """Taking a seat or opening a hand is no move, so "undo" passes over it."""
        if (game := self.game) and not game.secrets_are_stored:
            switch = self._switch if self._switch and self._switch.entry_count == game.entry_count else None
            with suppress(RoadcallError):  # the next move stores them too
                game.mark(arrived=self.arrived)
            self._switch = replace(switch, entry_count=game.entry_count) if switch else self._switch

    def next_undone(self) -> str:
        game, switch = self.game, self._switch
        events = game.last_move() if game else None
        if game is None or (switch and (switch.entry_count == game.entry_count or (events is None and switch.dealt))):
            return SAY("change-of-game") if game else ""
        if events and isinstance(events[0], Length):
            return SAY("length.name")
        return game.referee.describe(events) if events else "" if events is None else SAY("correction")

    def undo(self, count: int = 1) -> str:
        """Take back so many moves, or as many as there are. Only the earliest is described."""
        undone: list[str] = []
        while len(undone) < min(count, MOST_UNDONE) and (said := self._undo_one()):
            undone.append(said)
        if not undone:
            return SAY("nothing-to-undo")
        return joined(SAY("went-back", moves=counted(len(undone), "move")) if count > 1 else "", undone[-1])

    def _undo_one(self) -> str:
        assert self.game
        game, switch = self.game, self._switch
        if switch and switch.entry_count == game.entry_count:
            return self._switch_back(game, switch)
        undone = game.undo()
        if undone is None:
            return self._switch_back(game, switch) if switch and switch.dealt else ""
        if self.arrived:
            self.arrived = False
            for other in self._ended_on_arrival:
                with suppress(RoadcallError), closing(self._open(self._record(other))) as saved:
                    saved.undo()
            game.mark()
        if undone and isinstance(undone[0], Length):
            return joined(SAY("undone"), what_is_left(game.referee) or SAY("length.none"))
        return game.referee.rewound(undone) if undone else joined(SAY("correction-undone"), game.referee.standing())

    def arrive(self) -> str:
        """End the game in play, and any waiting game that lasts only for a trip. Gives the closing summary."""
        assert self.game
        game = self.game
        summary = game.referee.standing() if game.referee.over else _finish(game)
        self._ended_on_arrival = []
        for record in self.waiting():
            if not GAMES[record.lineup.game].lasts_beyond_a_trip:
                with suppress(RoadcallError), closing(self._open(record)) as saved:
                    _finish(saved)
                    self._ended_on_arrival.append(record.id)
        game.mark(arrived=True)
        self.arrived = True
        return joined(summary, self.summary())

    def keep(self) -> str:
        """Take back the ending of a game that is wanted for the way home."""
        assert self.game
        self.game.undo()
        self.game.mark(arrived=True)
        return SAY("kept")

    def summary(self) -> str:
        """The results of the trip's other games."""
        if not self.game:
            return ""
        waiting = self.waiting()
        played = [r for r in self.journal.games() if self.belongs(r) and (r.standing.over or r in waiting)]
        earlier = sorted((record for record in played if record.id != self.game.id), key=lambda record: record.id)
        return history.spoken_trip(earlier, self._record(self.game.id))

    def _trip_under_way(self, resuming: bool) -> int:
        records = self.journal.games()
        if not records:
            return 1
        last = records[-1].standing
        if not is_same_trip(last, resuming):
            return max(record.standing.trip for record in records) + 1
        return last.trip

    def _set_off(self, resuming: bool) -> None:
        if self.arrived or not self.game:
            self._number, self.arrived = self._trip_under_way(resuming), False

    def _record(self, game: int) -> GameRecord:
        for record in self.journal.games():
            if record.id == game:
                return record
        raise RoadcallError("That game has been deleted from the history.")

    def _open(self, record: GameRecord) -> SavedGame:
        saved = SavedGame.open(self.journal, record, self._number)
        self._prepare(saved.referee)
        return saved

    def _switch_to(self, saved: SavedGame, *, dealt: bool, ended_the_last: bool) -> None:
        old, self.game = self.game, saved
        self._switch = Switch(old.id, saved.entry_count, dealt, ended_the_last) if old else None
        if old:
            old.close()

    def _switch_back(self, game: SavedGame, switch: Switch) -> str:
        self._switch = None
        old = self._open(self._record(switch.left))
        self.game = old
        game.close()
        if switch.dealt:
            self.journal.delete([game.id])
        if switch.ended_the_last:
            old.undo()
        else:
            old.mark()
        return joined(SAY("undone"), self.welcome())


def _finish(game: SavedGame) -> str:
    with game.step(game.last_at):
        return game.referee.finish()
