"""The referee of Mille Bornes: what was meant, what to ask back, and when to go on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import inf

from engines.length import Length
from engines.mille import events as ev
from engines.mille import rules
from engines.mille.cards import Card
from engines.mille.events import Event
from engines.mille.legality import Pass, Play, Reason, coup_safety, legal_moves, plays, targets
from engines.mille.state import Game, Phase, Rule, Table
from engines.refusal import Refusal
from grammars.intents import Cost
from grammars.meaning import ME, Context, Expecting, Intent, Meaning
from grammars.mille import sentences as words
from grammars.mille.phrases import A_COUP, Says
from grammars.sentences import counted, joined, listed
from grammars.sentences.trip import SAY
from roadcall.games.mille import highlights, mending
from roadcall.games.mille.advice import HeldCard, card_in
from roadcall.games.mille.lessons import lessons
from roadcall.games.mille.opening import levels, objection_to, opening
from roadcall.games.mille.step import Declined, NeedsOwner, Step
from roadcall.rules.dealer import Dealer
from roadcall.rules.hosting import Lesson, Nudge, Remark
from roadcall.rules.lineup import Cards, Lineup
from roadcall.rules.questions import Question, Response, to_complete, yes_or_no
from roadcall.rules.referee import Gift

# Seconds of quiet after which Roadcall stops waiting.
COUP_S = 4.0
COACHED_COUP_S = 10.0
EXTENSION_S = 15.0
NUDGE_S, COACHED_NUDGE_S = 45.0, 15.0  # after which the player on turn is told the next step
HEAD_START = 500  # points, unless a number is said

MOVES = (Says.PLAY, Says.DISCARD, Says.COUP, Says.EXTENSION)
PASS = Meaning(Intent.NO)


class MilleReferee(Dealer[Game, Event]):
    has_rounds = True
    _passes: tuple[Game | None, frozenset[str]] = (None, frozenset())  # too brief to be worth saving

    def begin(self) -> str:
        step = self._step()
        step.happen(opening(self.lineup))
        return self._keep(step)

    def rule_on(self, meanings: Sequence[Meaning], now: float, speaker: str | None = None) -> Response:
        step, question = self._step(), None
        for meaning in meanings:
            try:
                if unknown := {meaning.get("card"), *(meaning.get("was") or ())} - {None, *Card}:
                    raise Declined(step.say("no-such-card", card=unknown.pop()))
                if meaning.intent == Says.MEND and meaning.about == "slip" and not step.events:
                    step, question = self._correct(meaning)
                elif partners := self._pass_for_one(step, meaning, speaker):
                    step.said.append(SAY("secret.partner", players=listed(partners)))
                else:
                    question = self._rule_on(step, meaning)
            except Refusal as refusal:
                why = step.say.refusal(refusal, step.game.table.turn)
                if refusal.reason is Reason.WHICH_TARGET:
                    question = self._which_target(meaning, why, step.game.table)
                elif refusal.reason is Reason.WHICH_CARD:
                    question = to_complete(meaning, why, Expecting.DETAIL, card="card")
                elif refusal.reason is Reason.OWN_CAR and step.game.physical and not meaning.player:
                    step.said.append(step.say("refused.out-of-step", turn=step.game.table.turn))
                else:
                    step.said.append(why)
                break
            except NeedsOwner as needed:
                return Response(self._keep(step), for_owner=(needed.owner, meaning))
            except Declined as declined:
                step.said.append(str(declined))
                break
        sound = highlights.sound(self.state, step.events)
        said, table = self._keep(step), self.state.table
        question = question and replace(question, still_open=lambda: self.state.table == table)
        return Response(said, question=question, sound=sound)

    def as_said_by(self, meaning: Meaning, speaker: str) -> Meaning:
        """A passenger asks and mends on behalf of whoever's turn it is."""
        meaning = meaning.but(target=speaker) if meaning.get("target") == ME else meaning
        return super().as_said_by(meaning, speaker) if speaker in self.players or meaning.intent in MOVES else meaning

    def expects(self, meaning: Meaning, now: float) -> bool | None:
        step, table, card = self._step(), self.state.table, card_in(meaning)
        hit = [player for player in step.callers if meaning.player in (None, player)]
        if meaning.intent == Says.COUP or any(card and card is coup_safety(table, player) for player in hit):
            return bool(hit)
        turn = self.table["turn"]
        if meaning.intent == Says.MEND and meaning.count is not None and meaning.player in table.seats:
            return False if table.car(meaning.player).miles == meaning.count else None  # it only says how things stand
        if meaning.intent is Intent.HELP or meaning.about in ("options", "hint", "next", "why", "rules"):
            return (bool(turn) and meaning.player in (None, turn)) or None
        if meaning.intent not in (Says.PLAY, Says.DISCARD) or meaning.amends or table.phase is Phase.EXTENSION:
            return None
        if not isinstance(turn, str) or meaning.player not in (None, turn):
            return False
        if (
            card
            and table.phase is Phase.PLAY
            and step.say.is_open(self.state, turn)
            and card not in self.state.hands[turn]
        ):
            return None
        return meaning.intent == Says.DISCARD or bool(card and plays(table, turn, card)) or None

    def questions(self, now: float) -> Iterator[Question]:
        table = self.state.table
        if table.phase is Phase.COUP:
            victim = str(table.last_victim)
            is_coached = self.state.is_coached(victim) and bool(self._step().coach.aloud(victim))
            takes = partial(_okay_or_declining, victim) if is_coached else _declining
            yield Question("", A_COUP, takes, lives_s=COACHED_COUP_S if is_coached else COUP_S, unanswered=PASS)
        elif self._is_coached_now(table.turn):
            yield _okay(table.turn)
        elif table.phase is Phase.EXTENSION:
            answers: dict[str, list[Meaning]] = {Intent.YES: [Meaning(Says.EXTENSION)], Intent.NO: [PASS]}
            wording = words.BOOK("extension-offer", player=table.turn)
            question = Question(wording, Expecting.YES_NO, lambda answer: answers.get(answer.intent))
            yield replace(question, who=table.turn, lives_s=EXTENSION_S, unanswered=PASS, buttons=())

    def context_for(self, question: Question | None) -> Context:
        game, say = self.state, self._step().say
        held = {card.value for player, hand in game.hands.items() if say.is_open(game, player) for card in hand if card}
        context = Context(A_COUP) if game.table.may_coup and not question else super().context_for(question)
        return replace(context, held=frozenset(held), away=tuple(sorted(game.away)))

    def finish(self) -> str:
        offered = self.state.table.phase is Phase.EXTENSION  # the trip was completed, so it counts
        scored = rules.make(self.state, Pass()) if offered else ()
        self.record(scored + rules.end_early(rules.replay(scored, self.state)))
        return words.summary(self.state)

    def deal_new_hand(self, player: str, aloud: bool) -> str:
        (step := self._step()).new_hand(player, aloud)
        return self._keep(step)

    def new_hands(self, player: str) -> int:
        return self.state.new_hands.count(player)

    def may_hide(self, player: str) -> bool:
        return player not in self.state.staying_open

    def shuffle(self, left: Game, number: int) -> bool:
        if was_seen := not self.over and left.pack != self.state.pack:
            self.record(rules.shuffle(self.state, self.lineup.seed, number))
        return was_seen

    def movers(self, events: Sequence[Event]) -> set[str]:
        return {each.player for each in events if isinstance(each, ev.CardPlayed | ev.Joined | ev.SatOut)}

    def given_new_hands(self, events: Sequence[Event]) -> set[str]:
        is_redealt = any(
            isinstance(last, ev.Arranged) and isinstance(each, ev.Dealt) for last, each in pairwise(events)
        )
        own = {each.player for each in events if isinstance(each, ev.NewHand | ev.PlayedOut)}
        return own | (self.secret_hands if is_redealt else set())

    def objection_to(self, length: Length) -> str:
        return objection_to(length, self.state)

    def is_settled(self, now: float) -> bool:
        return self.length.left_s(self.played_s) > 0 or rules.is_even(self.state)

    def last_chance(self) -> str:
        return words.BOOK("last-turns")

    def is_minor(self, events: Sequence[Event]) -> bool:
        """The end of a wait, and what the computer did next, were nobody's move."""
        if not (events := [event for event in events if not isinstance(event, ev.Shuffled | ev.Cleared)]):
            return True
        moves = (event for event in events if isinstance(event, ev.CardPlayed | ev.Extended))
        waited = isinstance(events[0], ev.TurnBegan | ev.RoundScored)
        return waited and all(move.player in self.computers for move in moves)

    def is_about(self, events: Sequence[Event], named: Sequence[str]) -> bool:
        return any(isinstance(event, ev.CardPlayed) and ev.is_named(event, named) for event in events)

    def rewound(self, undone: Sequence[Event]) -> str:
        return words.undone(undone, self.computers)

    def moved(self, before: Game, after: Game, player: str) -> str:
        return self._step().say.moved(before, after, player)

    def describe(self, undone: Sequence[Event]) -> str:
        return words.first_deed(undone, self.computers)

    def standing(self) -> str:
        if self.over:
            return words.summary(self.state)
        totals = words.totals(self.state) if any(self.scores.values()) else ""
        return joined(totals, words.road(self.state), self.reminder())

    def reminder(self) -> str:
        return "" if self.over else joined(self._step().say.hands(self.state), self.prompt())

    def prompt(self) -> str:
        return joined(self._step().say.prompt(self.state), self._coaching())

    def recap(self) -> str:
        if self.over:
            return words.summary(self.state)
        game, step = self.state, self._step()
        totals = (
            joined(words.BOOK("totals"), words.totals(game), words.BOOK("ask.this-round"))
            if any(game.totals.values())
            else ""
        )
        return joined(totals, words.road(game), step.say.hand(game, game.table.turn), self.prompt())

    def lessons(self, events: Sequence[Event]) -> Iterable[Lesson]:
        return lessons(self.state, self._step().say, events)

    def nudges(self, now: float) -> Iterator[Nudge]:
        table, player = self.state.table, self.state.table.turn

        def respond() -> Response:
            step = self.rule_on([Meaning(Intent.ASK, player, about="next")], now)
            return replace(step, text=joined(words.BOOK("coach.nudge", player=player), step.text))

        if table.phase is Phase.PLAY:
            yield Nudge(COACHED_NUDGE_S if self.state.is_coached(player) else NUDGE_S, respond)

    def remarks(self, events: Sequence[Event], now: float) -> Iterable[Remark]:
        return highlights.remarks(self.state, self.history, events, self.people)

    def good_moment(self, player: str) -> str:
        return highlights.good_moment(self.state, self.history, player)

    @property
    def progress(self) -> Mapping[str, int]:
        return {player: self.state.table.car(player).miles for player in self.state.table.seats}

    def coaching_on_page(self, player: str) -> str:
        return self._step().coach.advice(player) if self._is_coached_now(player) else ""

    def fragments(self) -> Iterable[str]:
        return self._step().say.likely(self.state)

    def held_cards(self, player: str) -> tuple[HeldCard, ...]:
        """For this player's own screen."""
        return self._step().adviser.held_cards(player)

    def hint(self, player: str) -> str:
        return self._step().adviser.hint(player) if player in self.state.hands.keys() - self.computers else ""

    def hands(self) -> Mapping[str, Sequence[str]]:
        shown, say = {}, self._step().say
        for player, hand in self.state.hands.items():
            car = self.state.table.car(player)
            road = ", ".join([f"{car.miles:,} miles", words.condition(car), *map(words.name, car.safeties)])
            cards = [words.name(card) for card in Card for _ in range(hand.count(card))]
            is_open = say.is_open(self.state, player)
            shown[player] = [f"({road})", *(cards if is_open else [counted(len(hand), "card")])]
        return shown

    @property
    def scores(self) -> Mapping[str, int]:
        return self.state.totals

    @property
    def length(self) -> Length:
        return self.state.length

    @property
    def gifts(self) -> list[Gift]:
        return [Gift(each.players, each.points) for each in self.history if isinstance(each, ev.PointsGiven)]

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def winners(self) -> tuple[str, ...]:
        return self.state.winners

    @property
    def computers(self) -> frozenset[str]:
        """The seats that the computer is playing now, for itself or for someone who is sitting out."""
        return frozenset(self._step().computers)

    @property
    def current_lineup(self) -> Lineup:
        game = self.state
        awake = tuple(player for player in game.players if player not in game.away)
        players = awake if len(awake) in rules.player_counts(game.table.rules) else game.players
        bots = tuple((name, level.value) for name, level in levels(self.lineup, game).items() if name in players)
        helps = tuple((name, Rule.COACHING.value) for name in players if name in game.coached)
        return replace(
            self.lineup, players=players, bots=bots, rules=tuple(sorted(map(str, game.table.rules))), helps=helps
        )

    @property
    def turn(self) -> str | None:
        return None if self.over else self.state.table.turn

    @property
    def awaited(self) -> tuple[str, ...]:
        return (tuple(self._step().callers) if self.state.table.phase is Phase.COUP else ()) or super().awaited

    @property
    def table(self) -> Mapping[str, object]:
        game, table = self.state, self.state.table
        cars = {player: table.car(player) for player in table.seats}
        # While the draw is held for a coup, the hazard has been played and the turn is the next player's.
        turn = game.next_player(table.turn) if table.phase is Phase.COUP else self.turn
        return {
            "turn": turn,
            "phase": table.phase,
            "trip": table.trip,
            "pack": len(game.pack),
            "miles": {player: car.miles for player, car in cars.items()},
            "moving": {player: car.moving for player, car in cars.items()},
            "hazard": {player: car.hazard for player, car in cars.items()},
            "limited": {player: car.limited for player, car in cars.items()},
            "safeties": {player: car.safeties for player, car in cars.items()},
        }

    @property
    def has_secret_hands(self) -> bool:
        return self.lineup.cards is Cards.DEALT

    @property
    def passed(self) -> frozenset[str]:
        """Those who have let this hazard go, while their partner may still call Coup Fourré."""
        state, players = self._passes
        return players if state is self.state else frozenset()

    def _pass_for_one(self, step: Step, meaning: Meaning, speaker: str | None) -> list[str]:
        """The partners still to be waited for, if this is one player's pass. What they hold must not count."""
        player = meaning.player or speaker
        passing = meaning.intent is Intent.NO or meaning == Meaning(Says.SKIP)
        if not passing or step.events or step.game.table.phase is not Phase.COUP or player not in step.callers:
            return []
        self._passes = self.state, self.passed | {player}
        return [caller for caller in step.callers if caller not in self.passed]

    def _step(self) -> Step:
        return Step(self)

    def _which_target(self, play: Meaning, wording: str, table: Table) -> Question:
        question = to_complete(play, wording, Expecting.PLAYER, target="player")
        choices = tuple(
            (name, Meaning(Intent.ANSWER, name)) for name in targets(table, table.turn, Card(play.get("card")))
        )
        return replace(question, choices=choices, who=table.turn if table.turn in self.secret_hands else None)

    def _keep(self, step: Step) -> str:
        self.record(step.events)
        is_news = any(isinstance(each, ev.TurnBegan | ev.Attacked | ev.NewHand) for each in step.events)
        is_news |= ev.CoachingChanged(self.state.table.turn, True) in step.events
        return joined(*step.said, self._coaching() if is_news else "")

    def _is_coached_now(self, player: str) -> bool:
        """Whether a move from a dealt hand is being suggested to this player."""
        game, table = self.state, self.state.table
        return game.is_coached(player) and not game.physical and (table.turn, table.phase) == (player, Phase.PLAY)

    def _coaching(self) -> str:
        """For whoever the game is waiting for, if they are being helped."""
        player = next(iter(self.awaited), "")
        return self._step().coach.aloud(player) if self.state.is_coached(player) and not self.over else ""

    def _correct(self, meaning: Meaning) -> tuple[Step, Question | None]:
        before, mend = self.state, mending.correction(self._step(), self.history, meaning)
        if question := mending.check_first(mend, meaning):
            return self._step(), question
        self.rewind(mend.kept)
        mending.remake(step := self._step(), before, mend)
        return step, None

    def _rule_on(self, step: Step, meaning: Meaning) -> Question | None:
        player, card, table = meaning.player, card_in(meaning), step.game.table
        match meaning.intent:
            case Intent.ASK if meaning.about == "last":
                named = meaning.others or ([player] if player else [])
                step.said.append(words.last_play((*self.history, *step.events), named))
            case Intent.ASK:
                asker = next(iter(self.awaited), table.turn)
                return self._answer(step, meaning, asker)
            case Says.SUGGESTED if player and not step.game.over:
                step.take_suggestion(player)
            case intent if step.game.over:
                raise Declined(step.say("refused.over") if intent in MOVES else "")
            case Says.PLAY if card:
                step.play(card, player, None if meaning.get("target") == ME else meaning.get("target"))
            case Says.DISCARD if meaning.about == "any":
                step.discard_any(player)
            case Says.DISCARD:
                step.discard(card, player)
            case Says.COUP:
                step.coup(card, player)
            case Intent.NO if table.phase in (Phase.COUP, Phase.EXTENSION):
                step.carry_on()
            case Says.EXTENSION:
                step.extend(player)
            case Intent.POINTS | Says.MEND if not player and (meaning.count or meaning.about == "head-start"):
                return to_complete(meaning, step.say("for-whom"), Expecting.PLAYER, player="player")
            case Intent.POINTS if player and meaning.about == "miles":
                mending.head_start(step, player, meaning.count)
            case Intent.POINTS if player:
                step.give_points(player, meaning.count or HEAD_START)
            case Says.MEND if player and meaning.count is not None:
                mending.miles(step, player, meaning.count)
            case Says.MEND if meaning.about != "slip":
                mending.missed_play(step, meaning)
            case Says.SKIP if player and meaning.about == "to":
                step.skip_to(player)
            case Says.SKIP:
                step.skip(player)
            case Says.LEVEL:
                step.change_level(str(meaning.adjust))
            case Intent.OPEN_HAND if meaning.on is False:
                step.said.append(step.say("closed", player=player or table.turn))
            case Intent.OPEN_HAND:
                player = player or table.turn
                opened = step.say("opened", player=player) if step.say.is_open(step.game, player) else ""
                step.said += [opened, step.adviser.hand(player)]
            case Intent.JOIN if player:
                step.join(player)
            case Intent.SIT_OUT if player:
                step.sit_out(player)
            case Intent.RULE if meaning.rule == Rule.COACHING and player:
                step.change_coaching(player, meaning.on is not False)
            case Intent.RULE if meaning.rule == Rule.COACHING and (
                meaning.on is not False or Rule.COACHING not in table.rules
            ):
                return to_complete(meaning, step.say("for-whom"), Expecting.PLAYER, player="player")
            case Intent.RULE if player:
                raise Declined(step.say("refused.no-such-help", player=player))
            case Intent.RULE if meaning.rule in tuple(Rule):
                step.change_rule(Rule(str(meaning.rule)), meaning.on is not False)
            case Intent.RULE:
                raise Declined(step.say("refused.own-cards" if meaning.rule == "own-cards" else "refused.no-such-rule"))
        return None

    def _answer(self, step: Step, question: Meaning, asker: str) -> Question | None:
        """If the answer suggests a move, "okay" then makes it."""
        player, about = question.player or asker, question.about
        if about in ("options", "hint", "next", "why"):
            step.end_idle_wait(player)
        game = step.game
        is_coached = about == "next" and player in game.table.seats and player not in step.computers and not game.over
        step.said.append(
            (step.coach.aloud(player) or step.say.prompt(game)) if is_coached else step.adviser.answer(question, asker)
        )
        if not step.say.is_open(game, player) or (game.table.turn, game.table.phase) != (player, Phase.PLAY):
            return None
        if game.is_coached(player):  # "okay" stands for the whole turn
            return None
        is_stuck = not any(isinstance(move, Play) for move in legal_moves(game.view(player)))
        return _okay(player) if about in ("hint", "next") or (about == "options" and is_stuck) else None


def _okay(player: str) -> Question:
    """It needs no words, since the suggestion has just been spoken."""
    question = yes_or_no("", Meaning(Says.SUGGESTED, player), lambda: Response(words.BOOK("coach.your-choice")))
    return replace(question, who=player, stake=Cost.MOVE, lives_s=inf)


def _declining(answer: Meaning) -> list[Meaning] | None:
    return [PASS.but(player=answer.player)] if answer.intent in (Intent.NO, Intent.CARRY_ON) else None


def _okay_or_declining(coached: str, answer: Meaning) -> list[Meaning] | None:
    """A coup has been suggested, and is hard to say."""
    return [Meaning(Says.COUP, coached)] if answer.intent is Intent.YES else _declining(answer)
