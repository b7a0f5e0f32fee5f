"""The referee of Mille Bornes: what was meant, what to ask back, and when to go on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engines import Refusal, mille
from engines.mille import Card, Event, Game, Pass, Phase, Reason, Rule, rules
from engines.mille import events as ev
from grammars import Context, Expecting, Intent, Meaning
from grammars.sentences import counted, joined, listed
from grammars.sentences import mille as words
from roadcall.lineup import Lineup
from roadcall.referees.mille.advice import HeldCard
from roadcall.referees.mille.opening import fitted, levels, opening
from roadcall.referees.mille.step import Declined, Step
from roadcall.referees.referee import Answer, Referee

# Seconds of quiet after which Roadcall stops waiting.
WINDOW_S = {Phase.COUP: 4.0, Phase.EXTENSION: 15.0}
QUESTION_S = 20.0  # then a bare name or card is no longer an answer

# A player who has just been hit may need these to find out that they can call a coup.
ABOUT_CARDS = ("hand", "hands", "options", "hint", "card")
MOVES = (Intent.PLAY, Intent.DISCARD, Intent.COUP, Intent.EXTENSION)


@dataclass(frozen=True, slots=True)
class Question:
    """What to try again, once the answer has filled in its `gap`."""

    meaning: Meaning
    gap: str  # card, target or player

    @property
    def expecting(self) -> Expecting:
        return Expecting.DETAIL if self.gap == "card" else Expecting.PLAYER


class MilleReferee(Referee[Game, Event]):
    game = "mille"
    rules = tuple(rule.value for rule in Rule)
    events = mille.EVENTS
    lasts_beyond_a_trip = True

    def __init__(self, lineup: Lineup) -> None:
        super().__init__(lineup, Game())
        self._question: Question | None = None

    @classmethod
    def for_family(cls, lineup: Lineup) -> Lineup:
        return fitted(lineup)

    @staticmethod
    def apply(state: Game, event: Event) -> Game:
        return mille.apply(state, event)

    def begin(self) -> str:
        step = self._step()
        step.happen(opening(self.lineup))
        return self._keep(step)

    def hear(self, meanings: Sequence[Meaning], now: float) -> Answer:
        step = self._step()
        for meaning in meanings:
            meaning = self._completed(meaning)
            try:
                self._rule_on(step, meaning)
            except Refusal as refusal:
                if gap := {Reason.WHICH_TARGET: "target", Reason.WHICH_CARD: "card"}.get(Reason(refusal.reason)):
                    self._question = Question(meaning, gap)
                step.said.append(step.say.refusal(refusal, step.game.table.turn))
                break
            except Declined as declined:
                step.said.append(str(declined))
                break
        return Answer(self._keep(step))

    def tick(self, now: float, quiet_s: float) -> str:
        # Endless quiet stands for a typed line that meant nothing. No time has passed, so a question stays open.
        if QUESTION_S <= quiet_s < float("inf"):
            self._question = None
        window_s = WINDOW_S.get(self.state.table.phase)
        if window_s is None or quiet_s < window_s:
            return ""
        step = self._step()
        step.release()
        return self._keep(step)

    def finish(self) -> str:
        self._question = None
        if self.over:
            return words.summary(self.state)
        offered = self.state.table.phase is Phase.EXTENSION  # the trip was completed, so it counts
        scored = mille.make(self.state, Pass()) if offered else ()
        self.record(scored + rules.end_early(mille.replay(scored, self.state)))
        return words.summary(self.state)

    def is_minor(self, events: Sequence[Event]) -> bool:
        """A question can end the wait for a coup. The draw, and what the computer did next, were nobody's move."""
        computers = self._step().computers
        moves = (event for event in events if isinstance(event, ev.CardPlayed | ev.Extended))
        return isinstance(events[0], ev.TurnBegan) and all(move.player in computers for move in moves)

    def rewound(self, undone: Sequence[Event]) -> str:
        self._question = None
        say = self._step().say
        return joined(words.undone(undone, say.computers), say.prompt(self.state))

    def standing(self) -> str:
        if self.over:
            return words.summary(self.state)
        return joined(words.totals(self.state) if self.state.sheets else "", words.road(self.state), self.reminder())

    def reminder(self) -> str:
        say = self._step().say
        return "" if self.over else joined(say.hands(self.state), say.prompt(self.state))

    def prompt(self) -> str:
        return self._step().say.prompt(self.state)

    def drop_question(self) -> bool:
        question, self._question = self._question, None
        return question is not None

    def fragments(self) -> Iterable[str]:
        return self._step().say.likely(self.state)

    def held_cards(self, player: str) -> tuple[HeldCard, ...]:
        """For this player's own screen."""
        return self._step().adviser.held_cards(player)

    def hint(self, player: str) -> str:
        """For this player's own screen."""
        return self._step().adviser.hint(player)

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
    def players(self) -> tuple[str, ...]:
        return self.state.players

    @property
    def scores(self) -> Mapping[str, int]:
        return self.state.totals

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
        bots = tuple((player, level.value) for player, level in levels(self.lineup, players).items())
        return replace(self.lineup, players=players, bots=bots, rules=tuple(sorted(map(str, game.table.rules))))

    @property
    def context(self) -> Context:
        game, say = self.state, self._step().say
        held = {card.value for player, hand in game.hands.items() if say.is_open(game, player) for card in hand if card}
        waiting = {Phase.COUP: Expecting.COUP, Phase.EXTENSION: Expecting.YES_NO}.get(game.table.phase)
        return Context(self._question.expecting if self._question else waiting or Expecting.NOTHING, frozenset(held))

    def _step(self) -> Step:
        return Step(self.state, self.lineup, self.secret, self.fewer_words)

    def _keep(self, step: Step) -> str:
        self.record(step.events)
        return joined(*step.said)

    def _completed(self, meaning: Meaning) -> Meaning:
        """The meaning that an answer completes. Any other move drops the question."""
        question = self._question
        if question is None or meaning.intent is Intent.NO:
            return meaning
        if meaning.intent is not Intent.ASK or meaning.about in ("options", "hint"):
            self._question = None
        answer = meaning.card if question.gap == "card" else meaning.player
        if meaning.intent is Intent.ANSWER and answer:
            filled: dict[str, Any] = {question.gap: answer}
            return replace(question.meaning, **filled)
        return meaning

    def _rule_on(self, step: Step, meaning: Meaning) -> None:
        player, offered = meaning.player, step.game.table.phase is Phase.EXTENSION
        card = Card(meaning.card) if meaning.card in tuple(Card) else None
        match meaning.intent:
            case Intent.HELP:
                step.said.append(step.say("help"))
            case Intent.ASK:
                self._answer(step, meaning)
            case intent if step.game.over:
                raise Declined(step.say("refused.over") if intent in MOVES else "")
            case Intent.PLAY | Intent.ANSWER if card:
                step.play(card, player, meaning.target)
            case Intent.DISCARD:
                step.discard(card, player)
            case Intent.COUP:
                step.coup(card, player)
            case Intent.NO if self._question:
                self._question = None
                step.said += [step.say("dropped"), step.say.prompt(step.game)]
            case Intent.NO if offered:
                step.release()
            case intent if intent is Intent.EXTENSION or (intent is Intent.YES and offered):
                step.extend(player)
            case Intent.OPEN_HAND:
                self._open_hand(step, meaning)
            case Intent.JOIN if player:
                step.join(player)
            case Intent.SIT_OUT if player:
                step.sit_out(player)
            case Intent.RULE if meaning.rule in self.rules:
                step.change_rule(Rule(str(meaning.rule)), meaning.on is not False)
            case Intent.RULE:
                raise Declined(step.say("refused.own-cards" if meaning.rule == "own-cards" else "refused.no-such-rule"))

    def _answer(self, step: Step, question: Meaning) -> None:
        if step.game.table.phase is Phase.COUP and not (question.about in ABOUT_CARDS and step.coup_is_possible()):
            step.release()
        asker = next(iter(step.callers), step.game.table.turn)
        answer = step.adviser.answer(question, asker)
        offered = self.state.table.phase is Phase.EXTENSION and step.say.prompt(step.game) not in answer
        step.said += [answer, step.say.prompt(step.game) if offered else ""]

    def _open_hand(self, step: Step, meaning: Meaning) -> None:
        game, say = step.game, step.say
        secret = [player for player in game.players if player in self.secret]
        if not meaning.player and len(secret) > 1:  # a hand cannot be unheard, so do not guess
            self._question = Question(meaning, "player")
            raise Declined(say("refused.whose-hand", players=listed(secret, "or")))
        player = meaning.player or next(iter(secret), game.table.turn)
        self.secret.discard(player)
        opened = say("opened", player=player) if step.say.is_open(game, player) else ""
        step.said += [opened, step.adviser.hand(player)]
