"""Passing each meaning to whatever it is for: the lobby, the trip, or the game's referee."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path

from msgspec import structs

from grammars.games import PHRASES
from grammars.grammar import Grammar
from grammars.intents import AmidTalk, Cost
from grammars.meaning import COMPUTER, ME, Context, Expecting, Intent, Meaning
from grammars.phrasebook import Phrases
from grammars.proposal import Candidate, Proposal
from grammars.sentences import joined, listed
from grammars.sentences.trip import SAY
from roadcall import games
from roadcall.conversation import gifts, length
from roadcall.conversation.adjustments import STEPS, adjustment
from roadcall.conversation.clock import Clock
from roadcall.conversation.commentary import Commentary
from roadcall.conversation.doubts import plainly
from roadcall.conversation.enrolment import Enrolment
from roadcall.conversation.lobby import Lobby, with_own_name
from roadcall.conversation.permission import Permission
from roadcall.conversation.reader import sentence_model
from roadcall.conversation.rulings import Rulings
from roadcall.conversation.secrecy import Secrecy
from roadcall.conversation.speakers import Speakers
from roadcall.conversation.taking_back import TakingBack
from roadcall.conversation.teacher import Teacher
from roadcall.conversation.trip import Trip
from roadcall.errors import RoadcallError
from roadcall.rules.lineup import Lineup, check_names
from roadcall.rules.questions import Question, Response, Urgency, combined, to_complete, yes_or_no
from roadcall.rules.referee import AnyReferee
from roadcall.storage import history, personal_best
from roadcall.storage.journal.saved_game import SavedGame
from roadcall.storage.settings import Settings
from roadcall.storage.store import Store
from roadcall.storage.voice_prints import Voices

GIVE_UP_S = 60.0  # of quiet while setting up, after which the game that was being played goes on
ONLY_A_REPLY: dict[str, str] = {
    Intent.THANKS: "welcome",
    Intent.NEVER_MIND: "all-right",
    Intent.LATER: "later",
    Intent.MISSED: "missed",
}
FOR_THE_TRIP = frozenset(
    {Intent.UNDO, Intent.ARRIVE, Intent.GAME, Intent.PLAY_AGAIN, Intent.PLAYERS, Intent.SAME_PLAYERS, Intent.CARRY_ON}
    | {Intent.ADJUST, Intent.HELP, Intent.TEACH, Intent.VOICES, Intent.SPEAKER, *ONLY_A_REPLY}
)


class Router:
    def __init__(self, folder: Path, settings: Settings, lineup: Lineup | None) -> None:
        self.clock = Clock()
        self.store = Store(folder, settings, self.clock.of)
        self.secrecy = Secrecy(self.store)
        self.trip = Trip(self.store, self.secrecy.seat)
        self.speakers = Speakers(Voices(folder), lambda: self.referee.people if self.referee and not self.lobby else ())
        self.enrolment = Enrolment(self.speakers, lambda: self._game.referee, self._stop_offering_voices)
        self.offers_voices = False
        self.permission = Permission(self.secrecy, self.clock, lambda: self.grammar)
        self._rulings = Rulings(self.store, self.clock, self.permission, self.secrecy, lambda: self.grammar)
        self.taking_back = TakingBack(self.trip, self.clock, self.permission, self._rulings, self.secrecy)
        self.teacher = Teacher(self.store)
        self.commentary = Commentary(self.store, self.clock, self.teacher)
        self._first_lineup = lineup

    @property
    def settings(self) -> Settings:
        return self.store.settings

    @property
    def lobby(self) -> Lobby | None:
        lobby: Lobby | None = self.store.get("lobby")
        return lobby if lobby and not lobby.done else None

    @property
    def referee(self) -> AnyReferee | None:
        return self.trip.game.referee if self.trip.game else None

    @property
    def turn(self) -> str | None:
        return self.referee.turn if self.referee else None

    @property
    def grammar(self) -> Grammar:
        lobby, referee, lineup = self.lobby, self.referee, self._first_lineup
        rest = self.settings.wake_word, tuple(PHRASES.values())
        if referee and not (lobby and lobby.game):
            names = dict.fromkeys((*referee.names, *referee.resting, *([COMPUTER] if self._bot else [])))
            return _grammar(referee.lineup.game, tuple(names), tuple(referee.things.items()), *rest)
        if lobby:
            return _grammar(lobby.game, lobby.names, (), *rest)
        assert lineup
        return _grammar(lineup.game, lineup.players, (), *rest)

    def context(self, question: Question | None) -> Context:
        if self.referee:
            context = self.referee.context_for(question)
            return replace(context, away=(*context.away, *self.referee.resting))
        return Context(question.expecting if question else Expecting.NOTHING)

    def questions(self) -> Iterable[Question]:
        game = self.trip.game
        if self.lobby:
            question = self.lobby.question()
            return [replace(question, lives_s=GIVE_UP_S, unanswered=self._give_up_lobby) if game else question]
        if not game or self.trip.arrived:
            return ()
        if self.offers_voices:
            self.offers_voices = False
            with suppress(RoadcallError):
                if self.settings.offer_voices and self.trip.has_just_begun:
                    self.enrolment.offer()
        return [
            *self.enrolment.questions(),
            *self.teacher.questions(game),
            *game.referee.questions(self.clock.of(game)),
        ]

    def as_said_by(self, proposal: Proposal, speaker: str | None, typed: bool) -> Proposal:
        """As it is meant at this table, with the speaker in the place of "me" and "mine"."""
        game = None if self.lobby else self.trip.game

        def own(meaning: Meaning) -> Meaning:
            if game and (speaker or not typed):
                meaning = game.referee.at_the_table(meaning, speaker, self.clock.of(game))
            if not speaker:
                return meaning
            if meaning.player == ME:
                return meaning.but(player=speaker)
            if meaning.names:
                return meaning.but(names=with_own_name(meaning.names, speaker))
            return game.referee.as_said_by(meaning, speaker) if game else meaning

        if self.lobby and speaker:
            self.lobby.recognise(speaker)
        candidates = (replace(each, meanings=tuple(map(own, each.meanings))) for each in proposal.candidates)
        if game and game.referee.over:
            candidates = (_after_the_end(each) for each in candidates)
        return replace(proposal, candidates=tuple(candidates))

    def expects(self, meaning: Meaning) -> bool | None:
        game = self.trip.game
        return game.referee.expects(meaning, self.clock.of(game)) if game and not self.lobby else None

    def open_lobby(self) -> Lobby:
        return self._in_lobby(Lobby(self.trip, self.settings.deck))

    def greeting(self) -> str:
        """Deal, or say where things stand."""
        if self._first_lineup and not self.trip.game:
            return joined(self.trip.start(self._first_lineup), self.teacher.begin(self._game))
        return SAY("lobby.hello") if self.lobby else self.trip.welcome()

    def prompt(self) -> str:
        return self.referee.prompt() if self.referee and not self.lobby else ""

    def carry_on(self) -> Response:
        referee = self._game.referee
        self.store.set("arrived", self.trip.arrived and referee.over, undoable=False)
        return Response(SAY("another") if referee.over else joined(SAY("carrying-on"), referee.prompt()), remind=True)

    def nudge(self, quiet_s: float) -> Response:
        return self.teacher.nudge(self._game, self.clock.of(self._game), quiet_s) if self._is_playing else Response()

    def count_play(self, seconds: float) -> str:
        """So much more of the game has been played. Gives a warning about the time, if one has fallen due."""
        if not self._is_playing:
            return ""
        referee = self._game.referee
        referee.played_s += seconds
        return length.warning(referee, referee.played_s - seconds, self.clock.of(self._game))

    @property
    def should_end(self) -> bool:
        return self._is_playing and length.should_end(self._game.referee, self.clock.of(self._game))

    def end_at_the_limit(self) -> Response:
        return self._at_the_end(Response(self._game.referee.finish())) if self.should_end else Response()

    def respond(self, meanings: Sequence[Meaning], speaker: str | None) -> Response:
        responses = []
        meanings = list(meanings)
        while self.lobby and meanings:
            response = self._about_roadcall(meanings[0], speaker) or self._in_lobby(copy(self.lobby)).hear(meanings[0])
            responses.append(response or self.lobby.give_way())
            if response or self.lobby:
                del meanings[0]
        for for_trip, group in groupby(meanings, _is_for_trip):
            run = list(group)
            responses += [self._for_trip(each, speaker) for each in run] if for_trip else [self._rule_on(run, speaker)]
        return combined(responses)

    @property
    def _game(self) -> SavedGame:
        assert self.trip.game
        return self.trip.game

    @property
    def _bot(self) -> str | None:
        """Who "the computer" is, if it has one seat."""
        bots = self.referee.lineup.bots if self.referee else ()
        return bots[0][0] if len(bots) == 1 else None

    @property
    def _is_playing(self) -> bool:
        return bool(self.referee and not (self.lobby or self.trip.arrived or self.referee.over))

    def _in_lobby(self, lobby: Lobby) -> Lobby:
        """Each line works on a copy of the lobby, so that the line can be taken back."""
        self.store.set("lobby", lobby, undoable=False)
        return lobby

    def _give_up_lobby(self) -> Response:
        return Response(self._in_lobby(copy(self.lobby)).go_back() if self.lobby else "")

    def _about_roadcall(self, meaning: Meaning, speaker: str | None) -> Response | None:
        """What needs no game."""
        if meaning.intent is Intent.ADJUST:
            change, said = adjustment(self.settings, meaning)
            self.store.change_settings(change, undoable=meaning.adjust not in STEPS)
            return Response(said)
        if meaning.intent in ONLY_A_REPLY:
            words = meaning.get("words")
            sentence = "no-later" if meaning.intent is Intent.LATER and not words else ONLY_A_REPLY[meaning.intent]
            return Response(SAY(sentence, words=words))
        if meaning == Meaning(Intent.UNDO) and self.lobby and self.taking_back.changed_a_setting:
            return self.taking_back.withdraw(speaker)
        if meaning.intent is Intent.VOICES and meaning.on is False:
            return self.enrolment.forget(meaning, speaker)
        if meaning.intent is Intent.VOICES:
            return Response(SAY("voices.later")) if self.lobby else self._learn_voices(meaning, speaker)
        if meaning.intent is Intent.TEACH:
            return self._teach(meaning.on is not False, speaker)
        if meaning.about == "screens":
            return Response(self.secrecy.phones.directions())
        if meaning.about in history.QUESTIONS:
            game = meaning.game or (self.referee.lineup.game if self.referee else None)
            player = speaker if meaning.about == "best" and not meaning.player else meaning.player
            return Response(history.answer(self.store.records(), meaning.about, player, game), Urgency.ANSWER)
        return None

    def _teach(self, on: bool, speaker: str | None) -> Response:
        """Somebody who asks on their own turn is told what to do with it, too."""
        response = self.teacher.switch(None if self.lobby else self.trip.game, on)
        if on and self._is_playing and self.turn and speaker in (None, self.turn):
            return combined([response, self._rule_on([Meaning(Intent.ASK, about="next")], speaker)])
        return response

    def _learn_voices(self, meaning: Meaning, speaker: str | None) -> Response:
        """A known voice is proof, so it takes proof to teach one for a secret hand."""
        referee = self._game.referee
        names = {*(referee.people if meaning.about == "all" else filter(None, [meaning.player]))}
        for record in self.trip.waiting():
            if names & {*(record.standing.secret or ())}:
                return Response(SAY("secret.voices-later", game=games.title(record.lineup.game)))
        learn = partial(self.enrolment.learn, meaning, speaker)
        return self.secrecy.with_consent(referee, names, SAY("secret.learn-voice"), learn)

    def _for_trip(self, meaning: Meaning, speaker: str | None) -> Response:
        if response := self._about_roadcall(meaning, speaker):
            return response
        referee = self._game.referee
        game = games.named(referee.lineup.game)
        match meaning.intent:
            case Intent.HELP if meaning.player:
                offers = (Meaning(Intent.RULE, meaning.player, rule=rule, on=True) for rule in game.helps)
                offer = next(offers, Meaning(Intent.POINTS, meaning.player, about="head-start"))
                return Response(question=yes_or_no(SAY("shall-i", phrase=plainly(offer, self.grammar)), offer))
            case Intent.HELP:
                return Response(game.sentences("help"), Urgency.ANSWER)
            case Intent.ASK if meaning.about == "length":
                said = "" if referee.over else length.what_is_left(referee)
                return Response(said, Urgency.ANSWER) if said else self._rule_on([meaning.but(about="ending")], None)
            case Intent.ASK if meaning.about == "recap":
                self.store.set("paused", False, undoable=False)
                return Response(
                    joined(referee.recap(), "" if referee.over else length.what_is_left(referee)), remind=True
                )
            case Intent.ASK if meaning.about == "meaning":
                return Response(SAY(f"word.{meaning.get('word')}"), Urgency.ANSWER)
            case Intent.ASK if meaning.about == "given":
                return gifts.answer(referee, self._with_seats(meaning).player)
            case Intent.POINTS:
                return gifts.take_away(referee, self._with_seats(meaning), lambda moves: self._rule_on(moves, speaker))
            case Intent.ASK:
                return Response(games.named(meaning.game or game.name).sentences("rules"), Urgency.ANSWER)
            case Intent.SPEAKER:
                return self._correct(meaning.player or speaker, speaker)
            case Intent.UNDO if meaning.others:
                return self.taking_back.undo_named(meaning.others, speaker)
            case Intent.UNDO:
                self.speakers.doubt()
                return self.taking_back.undo(meaning.count or 1, speaker)
            case Intent.CARRY_ON:
                return self.carry_on()
            case Intent.ARRIVE if referee.over:
                return Response(self.trip.arrive())
            case Intent.ARRIVE:
                finish = yes_or_no(SAY("finish"), self._arrive, self.carry_on, Intent.ARRIVE)
                finish = replace(finish, buttons=("Finish the game", "Play on"), stake=Cost.GAME)
                return Response(question=replace(finish, still_open=lambda: not referee.over))
            case Intent.GAME if meaning.about == "earlier":
                return self.open_lobby().hear(meaning) or Response()
            case Intent.GAME if meaning.game != game.name:
                order = list(games.GAMES)
                return self._switch(meaning.game or order[(order.index(game.name) + 1) % len(order)], referee)
            case Intent.GAME | Intent.SAME_PLAYERS if not referee.over:
                return Response(SAY("already-playing", game=games.title(game.name)))
            case Intent.PLAYERS if meaning.names and ME in meaning.names:
                return self.open_lobby().switch_to(game.name, meaning.names)
            case Intent.PLAYERS if meaning.names:
                lineup = self.trip.rematch()
                bots = tuple(bot for bot in lineup.bots if bot[0] in meaning.names)
                helps = tuple(each for each in lineup.helps if each[0] in meaning.names)
                lineup = game.for_family(replace(lineup, players=meaning.names, bots=bots, helps=helps))
                games.check(lineup)
                return self._start_again(lineup, SAY("start-again-with", players=listed(lineup.players)))
        return self._start_again(self.trip.rematch(), SAY("start-again"))

    def _rule_on(self, meanings: Sequence[Meaning], speaker: str | None) -> Response:
        game, referee = self._game, self._game.referee
        meanings = [self._with_seats(meaning) for meaning in meanings]
        for meaning in meanings:
            if meaning.player and meaning.player not in referee.names:
                check_names([meaning.player])
        now, before, was_over = self.clock.of(game), referee.history, referee.over
        response = self._rulings.make(game, meanings, speaker, now)
        if any(meaning.about in ("score", "winner") for meaning in meanings):
            response = replace(response, text=joined(response.text, self._personal_best()))
        if referee.history == before and all(meaning.intent is Intent.ASK for meaning in meanings):
            return replace(response, urgency=Urgency.ANSWER)
        return self._after_ruling(response, before, was_over)

    def _after_ruling(self, response: Response, before: tuple[object, ...], was_over: bool) -> Response:
        referee = self._game.referee
        if referee.history != before and not referee.over:
            self.store.set("arrived", False)
        ended = referee.over and (not was_over or referee.history[: len(before)] != before)
        return self._at_the_end(response) if ended else response

    def _with_seats(self, meaning: Meaning) -> Meaning:
        """With the computer's own name for "the computer", unless it is joining, and nobody's for an unknown "me"."""
        seats = {ME: None, COMPUTER: COMPUTER if meaning.intent is Intent.JOIN else self._bot or COMPUTER}
        return meaning.but(**{slot: seats[name] for slot, name in meaning.slots.items() if name in seats})

    def _at_the_end(self, response: Response) -> Response:
        question = self._game.referee.parting_question()
        moments = self.commentary.good_moments(self._game.referee)
        said = joined(response.text, moments, self._personal_best(), "" if question else SAY("another"))
        return replace(response, text=said, question=question)

    def _personal_best(self) -> str:
        with suppress(RoadcallError):  # the score has been given, and matters more
            if len(self._game.referee.players) == 1:
                return personal_best.spoken(self.store.journal, self.store.records()[-1], self.clock.of(self._game))
        return ""

    def _correct(self, name: str | None, speaker: str | None) -> Response:
        if name is None:
            ask = to_complete(Meaning(Intent.SPEAKER), SAY("voices.who"), Expecting.PLAYER, player="player")
            return Response(question=ask)
        before, was_over = self._game.referee.history, self._game.referee.over
        meaning, response = self._rulings.remake(self._game, name, speaker)
        # Or a child could have their own voice learned as another's.
        if meaning and (speaker == name or not (speaker or name in self.store.secret)):
            self.speakers.correct(meaning, name, self.clock.now)
        return self._after_ruling(response, before, was_over)

    def _stop_offering_voices(self) -> None:
        self.store.change_settings({"offer_voices": False}, undoable=False)

    def _arrive(self) -> Response:
        referee = self._game.referee
        summary = joined(self.trip.arrive(), self.commentary.good_moments(referee), self._personal_best())
        if not games.named(referee.lineup.game).lasts_beyond_a_trip:
            return Response(summary, question=referee.parting_question())
        keep = yes_or_no(SAY("keep"), lambda: Response(self.trip.keep()), lambda: Response(SAY("goodbye")))
        undoing = replace(keep, takes=lambda m: [m] if m.intent is Intent.UNDO else keep.takes(m))
        return Response(summary, question=replace(undoing, still_open=lambda: self.trip.arrived))

    def _start_again(self, lineup: Lineup, wording: str) -> Response:
        def start() -> Response:
            playable, trouble = games.with_a_readable_deck(lineup)
            return Response(joined(trouble, self.trip.start(playable)), remind=True)

        if self._game.referee.over:
            return start()
        return Response(question=replace(yes_or_no(wording, start, self.carry_on), stake=Cost.GAME))

    def _switch(self, game: str, leaving: AnyReferee) -> Response:
        people = set(leaving.players) - dict(leaving.lineup.bots).keys()
        for record in self.trip.waiting():
            theirs = record.standing.scores.keys() - dict(record.lineup.bots).keys()
            if record.lineup.game == game and (self.trip.belongs(record) or theirs <= people):
                self.trip.take_up(record)
                return Response(self.trip.welcome(), remind=True)
        return self.open_lobby().switch_to(game)


def _is_for_trip(meaning: Meaning) -> bool:
    if meaning.intent is Intent.ASK:
        is_a_shared_word = f"word.{meaning.get('word')}" in SAY.templates
        return is_a_shared_word or meaning.about in (*history.QUESTIONS, "rules", "length", "screens", "given", "recap")
    if meaning.intent is Intent.POINTS:
        return meaning.about == "none"
    return meaning.intent in FOR_THE_TRIP and meaning.about != "game"


@lru_cache(maxsize=8)
def _grammar(
    game: str | None,
    names: tuple[str, ...],
    things: tuple[tuple[str, tuple[str, ...]], ...],
    wake_word: str | None,
    registered: tuple[Phrases, ...],  # every game has words in every grammar
) -> Grammar:
    return Grammar(game, names, dict(things), wake_word, sentence_model.encoder())


def _after_the_end(candidate: Candidate) -> Candidate:
    """A player's move can only be refused now, so it is not worth a question, and in loose words it is a remark."""
    declared = candidate.declared
    if declared.amid_talk is not AmidTalk.STANDS or not declared.own or candidate.meanings[0].amends:
        return candidate
    return replace(candidate, declared=structs.replace(declared, cost=Cost.REPLY, else_a_remark=candidate.learned))
