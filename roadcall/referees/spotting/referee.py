"""The referee of the spotting game: who meant which card, or a question back."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from engines import Refusal, spotting
from engines.spotting import Border, Card, Description, Reason, Road, Rule, Sighting, State
from engines.spotting import events as ev
from engines.spotting.state import CLAIM_WINDOW_S, FOR_THE_CALLER, NEEDS_DETAIL
from grammars import Context, Expecting, Intent, Meaning
from grammars.sentences import counted, joined
from grammars.sentences import spotting as words
from roadcall.decks import load_deck
from roadcall.errors import RoadcallError
from roadcall.lineup import Cards, Lineup
from roadcall.referees.referee import Answer, Referee
from roadcall.referees.spotting.naming import (
    Question,
    colour_as_border,
    could_claim,
    declared,
    description,
    without_border,
)
from roadcall.reply import Urgency


class SpottingReferee(Referee[State, ev.Event]):
    game = "spotting"
    rules = tuple(rule.value for rule in Rule)
    events = ev.EVENTS
    takes_a_deck = True
    apply = staticmethod(spotting.apply)

    def __init__(self, lineup: Lineup) -> None:
        super().__init__(lineup, State())
        self._question: Question | None = None
        self._now = 0.0

    @classmethod
    def for_family(cls, lineup: Lineup) -> Lineup:
        people = tuple(name for name in lineup.players if name not in dict(lineup.bots))
        return replace(lineup, players=people, bots=())

    def begin(self) -> str:
        lineup = self.lineup
        if lineup.bots:
            raise RoadcallError("The computer cannot look out of the window. It plays only Mille Bornes.")
        deck = load_deck(Path(lineup.deck) if lineup.deck else None)
        if lineup.stack is None:
            pack = list(deck.cards)
            random.Random(lineup.seed).shuffle(pack)
        else:
            pack = deck.stacked(lineup.stack)
        try:
            events = spotting.start(
                lineup.players,
                pack,
                rules=map(Rule, lineup.rules),
                caller=lineup.caller,
                physical=lineup.cards is Cards.PHYSICAL,
                things=deck.things,
            )
        except Refusal as refusal:
            if refusal.reason is Reason.CAR_FULL:
                raise RoadcallError("Spotting is for 1 to 6 players. Name fewer, or play in pairs.") from None
            raise RoadcallError("The pack has too few cards to give everyone one. Add more cards.") from None
        return joined(self._make(events), self._ask_about_real_cards())

    def hear(self, meanings: Sequence[Meaning], now: float) -> Answer:
        self._now = now
        self._lapse(now)
        question, self._question = self._question, None
        if not (question and question.completes) and (cards := declared(self.state, meanings, question, now)):
            return Answer(self._declare(cards))
        first = len(self.unsaved)
        said = joined(*dict.fromkeys(self._rule_on(meaning, question) for meaning in meanings))
        events = self.unsaved[first:]
        if not events and not self._question:
            self._question = question
        if any(isinstance(event, ev.Won | ev.Swapped | ev.Joined | ev.BorderTold | ev.Disallowed) for event in events):
            said = joined(said, self._ask_again(events))
        read_back = bool(events) and all(isinstance(event, ev.Called) and not event.refused for event in events)
        return Answer(said, Urgency.READ_BACK if read_back else Urgency.RULING)

    def tick(self, now: float, quiet_s: float) -> str:
        self._now = now
        self._lapse(now)
        return ""

    def is_minor(self, events: Sequence[ev.Event]) -> bool:
        return all(isinstance(event, ev.Queried) and event.claim.reason not in FOR_THE_CALLER for event in events)

    def drop_question(self) -> bool:
        if waiting := bool(self._question and self._question.completes):
            self._question = None
        return waiting

    def fragments(self) -> Iterable[str]:
        return words.likely(self.state)

    def finish(self) -> str:
        self._question = None
        return self._make(spotting.arrive(self.state))

    def rewound(self, undone: Sequence[ev.Event]) -> str:
        self._question = None
        return joined(words.undone(self.state, undone), self._ask_about_real_cards())

    def standing(self) -> str:
        if self.over:
            return words.summary(self.state)
        road = "" if self.state.road is Road.SINGLE else words.road(self.state)
        return joined(words.scores(self.state), road, self.reminder())

    def prompt(self) -> str:
        return self._ask_about_real_cards()

    def reminder(self) -> str:
        return joined(words.hands(self.state), self._ask_about_real_cards())

    def hands(self) -> Mapping[str, Sequence[str]]:
        return {
            seat.name: [f"{words.card_name(card)} ({self.state.worth(card)})" for card in seat.cards]
            for seat in self.state.seats
        }

    @property
    def players(self) -> tuple[str, ...]:
        return self.state.players

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (*self.players, self.state.caller))))

    @property
    def things(self) -> Mapping[str, tuple[str, ...]]:
        return {thing.kind: thing.names for thing in self.state.things}

    @property
    def scores(self) -> Mapping[str, int]:
        return self.state.scores

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def winners(self) -> tuple[str, ...]:
        return self.state.leaders if self.over else ()

    @property
    def context(self) -> Context:
        held = frozenset(card.kind for seat in self.state.playing for card in seat.cards)
        return Context(self._question.expecting if self._question else Expecting.NOTHING, held)

    @property
    def current_lineup(self) -> Lineup:
        state = self.state
        players = tuple(seat.name for seat in state.playing)
        return replace(self.lineup, players=players, caller=state.caller, rules=tuple(sorted(state.rules)))

    def _lapse(self, now: float) -> None:
        if self._question and now - self._question.at > CLAIM_WINDOW_S:
            self._question = None

    def _make(self, events: Sequence[ev.Event]) -> str:
        said = words.announce(self.state, events, self.fewer_words)
        self.record(events)
        if events and isinstance(last := events[-1], ev.Queried) and last.claim.reason in FOR_THE_CALLER:
            self._ask(Expecting.DETAIL if last.claim.reason in NEEDS_DETAIL else Expecting.YES_NO)
        return said

    def _ask(self, expecting: Expecting, player: str | None = None, completes: Meaning | None = None) -> None:
        self._question = Question(expecting, self._now, player, completes)

    def _rule_on(self, meaning: Meaning, question: Question | None) -> str:
        if question and question.completes:
            if meaning.intent in (Intent.ANSWER, Intent.HOLDS):
                filled = {key: getattr(meaning, key) for key in ("player", "kind", "colour", "digits")}
                meaning = replace(question.completes, **{key: value for key, value in filled.items() if value})
            elif meaning == question.completes and question.expecting is Expecting.PLAYER:
                return ""  # "Alice or Ben?" is asked only once
        if meaning.intent is Intent.ASK:
            return self._answer(meaning)
        if meaning.intent is Intent.HELP:
            return words.SAY("help")
        if meaning.intent is Intent.RULE and meaning.rule not in self.rules:
            return words.SAY("refusal.other-game")
        try:
            return self._make(self._move(meaning, question))
        except Refusal as refusal:
            if refusal.reason is Reason.WHO:
                self._ask(Expecting.PLAYER, completes=meaning)
            elif refusal.reason is Reason.WHICH_CARD:
                self._ask(Expecting.CARD, completes=meaning)
            elif refusal.reason is Reason.GAME_OVER and meaning.intent is Intent.SIGHTING:
                return ""
            return words.refusal(refusal)

    def _move(self, meaning: Meaning, question: Question | None) -> Sequence[ev.Event]:
        state, now, player = self.state, self._now, meaning.player
        card = description(meaning)
        expecting = question.expecting if question else Expecting.NOTHING
        match meaning.intent:
            case Intent.SIGHTING if meaning.kind:
                seen = Sighting(meaning.kind, meaning.colour, meaning.digits, meaning.side == "oncoming", meaning.cones)
                return spotting.call(state, seen, now)
            case Intent.CLAIM | Intent.HOLDS:
                return spotting.claim(state, player, without_border(meaning, state), now)
            case Intent.ALLOW if player and not state.waiting(now) and could_claim(state, meaning, now) >= {player}:
                return spotting.claim(state, player, card, now)  # "let Ben have that one"
            case Intent.ALLOW:
                return spotting.allow(state, player, card, now)
            case Intent.DISALLOW:
                return spotting.disallow(state, player, card, now)
            case Intent.YES if expecting is Expecting.YES_NO:
                return spotting.allow(state, None, Description(), now)
            case Intent.NO if expecting in (Expecting.YES_NO, Expecting.DETAIL):
                return spotting.disallow(state, None, Description(), now)
            case Intent.TAKE_BACK:
                return spotting.take_back(state, player, card, now)
            case Intent.ANSWER if expecting is Expecting.DETAIL and (meaning.colour or meaning.digits):
                return spotting.detail(state, meaning.colour, meaning.digits, now)
            case Intent.ANSWER if meaning.border and (holding := state.without_border()):
                return spotting.tell_border(state, holding, Border(meaning.border))
            case Intent.ROAD if meaning.road:
                return spotting.change_road(state, Road(meaning.road))
            case Intent.SWAP:
                return spotting.swap(state, player, card)
            case Intent.PACK_EMPTY:
                return spotting.empty_real_pack(state)
            case Intent.CALLER if player:
                return spotting.change_caller(state, player)
            case Intent.JOIN if player:
                return spotting.join(state, player)
            case Intent.SIT_OUT if player:
                return spotting.sit_out(state, player)
            case Intent.RULE if meaning.rule:
                return spotting.change_rule(state, Rule(meaning.rule), meaning.on is not False)
        return ()

    def _answer(self, meaning: Meaning) -> str:
        state = self.state
        if meaning.about == "rules":
            return words.SAY("rules")
        if state.over:
            return words.summary(state)
        match meaning.about:
            case "hand" | "options" if meaning.player in state.players:
                return words.hand(state, str(meaning.player))
            case "hand" | "hands" | "options" | "hint":
                return self.reminder()
            case "score":
                return words.scores(state)
            case "status":
                return joined(words.scores(state), words.road(state))
            case "pack" if not state.physical:
                return words.SAY("cards-left", cards=counted(len(state.pack), "card"))
        return ""

    def _declare(self, meanings: Sequence[Meaning]) -> str:
        trouble, players = "", []
        for meaning in map(colour_as_border, meanings):
            if meaning.digits and len(meaning.digits) > 1:
                trouble = words.SAY("refusal.one-digit")
                continue
            border = Border(meaning.border) if meaning.border else None
            card = Card(str(meaning.kind), meaning.colour, meaning.digits, border)
            try:
                self.record(spotting.declare(self.state, str(meaning.player), card))
                players.append(str(meaning.player))
            except Refusal as refusal:
                trouble = words.refusal(refusal)
        read_back = (words.hand(self.state, player) for player in dict.fromkeys(players))
        return joined(*read_back, trouble, self._ask_about_real_cards())

    def _ask_again(self, events: Sequence[ev.Event]) -> str:
        """After a ruling: ask for a real card's replacement, or go on to the next claim that awaits the caller."""
        if self._question or self.over:
            return ""
        short = [h.player for event in events if isinstance(event, ev.Won) for h in event.holdings]
        if asked := self._ask_about_real_cards(short + [e.player for e in events if isinstance(e, ev.Swapped)]):
            return asked
        if any(isinstance(event, ev.Allowed | ev.Disallowed) for event in events):
            for claim in self.state.waiting(self._now):
                if claim.reason in FOR_THE_CALLER:
                    self._ask(Expecting.DETAIL if claim.reason in NEEDS_DETAIL else Expecting.YES_NO)
                    return words.query(self.state, claim)
        return ""

    def _ask_about_real_cards(self, first: Sequence[str] = ()) -> str:
        state = self.state
        if holding := state.without_border():
            self._ask(Expecting.BORDER)
            return words.ask_for_border(holding)
        for player in (*first, *(seat.name for seat in state.playing)):
            if state.owed(player):
                # Only a replacement may be named bare. During the deal, a bare "caravan" is still a call.
                replacement = player in first or (state.owed(player) == 1 and bool(state.seat(player).bank))
                self._ask(Expecting.CARD if replacement else Expecting.NOTHING, player)
                return words.ask_for_cards(state, player, replacement)
        return ""
