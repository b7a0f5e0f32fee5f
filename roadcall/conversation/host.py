"""Deciding what each meaning is for: a question, the lobby, the trip, or the game's referee."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from grammars import Intent, Meaning
from grammars.sentences import joined, listed
from grammars.sentences.trip import SAY, book_of, title
from roadcall import games, history
from roadcall.conversation.clock import Clock
from roadcall.conversation.lobby import Lobby, Stage
from roadcall.conversation.manner import adjust
from roadcall.conversation.questions import Confirmation
from roadcall.conversation.trip import Trip
from roadcall.games import AnyReferee
from roadcall.journal import Journal, SavedGame
from roadcall.lineup import Lineup, check_names
from roadcall.referees.referee import Answer
from roadcall.reply import Urgency
from roadcall.settings import Settings

FOR_THE_TRIP = frozenset(
    {Intent.UNDO, Intent.ARRIVE, Intent.GAME, Intent.PLAY_AGAIN, Intent.PLAYERS, Intent.SAME_PLAYERS, Intent.CARRY_ON}
)


class Host:
    def __init__(self, journal: Journal, settings: Settings) -> None:
        self.settings = settings
        self.secret: set[str] = set()
        self.trip = Trip(journal, self._prepare)
        self.clock = Clock()
        self.lobby: Lobby | None = None
        self.confirmation: Confirmation | None = None

    def hear(self, meanings: Sequence[Meaning]) -> Answer:
        answers: list[Answer] = []
        for own, group in groupby(meanings, self._is_own):
            if own:
                answers += [Answer(self._hear_own(meaning)) for meaning in group]
            else:
                answers += self._hear_in_game(list(group))
        said = [answer for answer in answers if answer.text]
        return Answer(joined(*(a.text for a in said)), max((a.urgency for a in said), default=Urgency.RULING))

    def tick(self, quiet_s: float) -> str:
        game = self.trip.game
        if not game or self.lobby or self.confirmation or self.trip.arrived:
            return ""
        now, was_over = self.clock.of(game), game.referee.over
        with game.step(now, minor=True):
            said = game.referee.tick(now, quiet_s)
        return self._with_ending(said, game, was_over)

    def _prepare(self, referee: AnyReferee) -> None:
        referee.secret = self.secret
        referee.fewer_words = self.settings.fewer_words

    def _is_own(self, meaning: Meaning) -> bool:
        if self.confirmation and meaning.intent in (Intent.YES, Intent.NO):
            return True
        return meaning.intent in (*FOR_THE_TRIP, Intent.ADJUST) or meaning.about == "record"

    def _hear_own(self, meaning: Meaning) -> str:
        if meaning.intent is Intent.ADJUST:
            self.settings, said = adjust(self.settings, str(meaning.adjust))
            if self.trip.game:
                self._prepare(self.trip.game.referee)
            return said
        if meaning.about == "record":
            return history.spoken_record(self.trip.journal.games(), meaning.player)
        confirmation, self.confirmation = self.confirmation, None
        if confirmation and (answered := confirmation.answer(meaning)) is not None:
            return answered
        if confirmation and meaning.intent is Intent.UNDO and not self.trip.arrived:
            return confirmation.no()
        if self.lobby or not self.trip.game:
            return self._hear_in_lobby(meaning) or ""
        return self._hear_for_trip(meaning, self.trip.game)

    def _hear_in_lobby(self, meaning: Meaning) -> str | None:
        said = self.lobby.hear(meaning) if self.lobby else None
        if self.lobby and self.lobby.stage is Stage.DONE:
            self.lobby = None
        return said

    def _hear_for_trip(self, meaning: Meaning, game: SavedGame) -> str:
        referee = game.referee
        match meaning.intent:
            case Intent.UNDO if referee.drop_question():
                return joined(SAY("undone"), referee.prompt())
            case Intent.UNDO:
                return self.trip.undo()
            case Intent.CARRY_ON:
                return self._carry_on()
            case Intent.ARRIVE if referee.over:
                return self.trip.arrive()
            case Intent.ARRIVE:
                self.confirmation = Confirmation(self._arrive, self._carry_on)
                return SAY("finish")
            case Intent.GAME if meaning.game != referee.game:
                order = list(games.REFEREES)
                return self._switch(meaning.game or order[(order.index(referee.game) + 1) % len(order)], referee)
            case Intent.GAME | Intent.SAME_PLAYERS if not referee.over:
                return SAY("already-playing", game=title(referee.game))
            case Intent.PLAYERS if meaning.names:
                lineup = self.trip.rematch()
                bots = tuple(bot for bot in lineup.bots if bot[0] in meaning.names)
                lineup = referee.for_family(replace(lineup, players=meaning.names, bots=bots))
                games.check(lineup)
                return self._start_again(lineup, SAY("start-again-with", players=listed(lineup.players)), referee)
        return self._start_again(self.trip.rematch(), SAY("start-again"), referee)

    def _hear_in_game(self, meanings: Sequence[Meaning]) -> list[Answer]:
        answers = []
        while self.lobby and meanings:
            if (said := self._hear_in_lobby(meanings[0])) is not None:
                meanings = meanings[1:]
            elif self.lobby.awaits_yes:
                said = self._hear_in_lobby(Meaning(Intent.YES))
            else:
                said, meanings = self.lobby.question(), ()
            answers.append(Answer(said or ""))
        if meanings and self.trip.game:
            answers.append(self._rule_on(meanings, self.trip.game))
        return answers

    def _rule_on(self, meanings: Sequence[Meaning], game: SavedGame) -> Answer:
        referee, first = game.referee, meanings[0]
        if first.about == "rules" and first.game and first.game != referee.game:
            return Answer(book_of(first.game)("rules"))
        for meaning in meanings:
            if meaning.player and meaning.player not in referee.names:
                check_names([meaning.player])
        now, was_over, entries = self.clock.of(game), referee.over, game.entry_count
        with game.step(now):
            answer = referee.hear(meanings, now)
        if game.entry_count != entries and not referee.over:
            self.trip.arrived = False
        # Play has gone on, so a later "yes" must not end the game.
        if answer.text and not self.trip.arrived:
            self.confirmation = None
        return replace(answer, text=self._with_ending(answer.text, game, was_over))

    def _with_ending(self, said: str, game: SavedGame, was_over: bool) -> str:
        return joined(said, SAY("another")) if game.referee.over and not was_over else said

    def _carry_on(self) -> str:
        assert self.trip.game
        referee = self.trip.game.referee
        self.trip.arrived = self.trip.arrived and referee.over
        return SAY("another") if referee.over else joined(SAY("carrying-on"), referee.prompt())

    def _arrive(self) -> str:
        assert self.trip.game
        summary = self.trip.arrive()
        if not self.trip.game.referee.lasts_beyond_a_trip:
            return summary
        self.confirmation = Confirmation(self.trip.keep, partial(SAY, "goodbye"))
        return joined(summary, SAY("keep"))

    def _start_again(self, lineup: Lineup, question: str, referee: AnyReferee) -> str:
        if referee.over:
            return self.trip.start(lineup)
        self.confirmation = Confirmation(partial(self.trip.start, lineup), self._carry_on)
        return question

    def _switch(self, game: str, leaving: AnyReferee) -> str:
        people = set(leaving.players) - dict(leaving.lineup.bots).keys()
        for record in self.trip.waiting():
            theirs = record.standing.scores.keys() - dict(record.lineup.bots).keys()
            if record.lineup.game == game and (self.trip.belongs(record) or theirs <= people):
                self.trip.take_up(record)
                return self.trip.welcome()
        lobby = Lobby(self.trip, self.settings.deck)
        said = lobby.switch_to(game)
        self.lobby = None if lobby.stage is Stage.DONE else lobby
        return said
