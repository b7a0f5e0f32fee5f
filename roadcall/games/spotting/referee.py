"""The referee of the spotting game: who meant which card, or a question back."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from engines import Refusal, spotting
from engines.spotting import Border, Card, Reason, Road, Rule, State
from engines.spotting import events as ev
from engines.spotting.state import FOR_THE_CALLER
from grammars import Context, Expecting, Intent, Meaning
from grammars.sentences import counted, joined
from grammars.sentences import spotting as words
from grammars.sentences.trip import SAY
from roadcall.decks import load_deck
from roadcall.errors import RoadcallError
from roadcall.games.spotting import speakers
from roadcall.games.spotting.naming import (
    colour_as_border,
    could_claim,
    declared,
    description,
    sighting,
    without_border,
)
from roadcall.games.spotting.questions import open_questions, who_claimed
from roadcall.lineup import Cards, Lineup
from roadcall.questions import Question, Response, combined, to_complete
from roadcall.referee import Referee
from roadcall.reply import Urgency


def without_computers(lineup: Lineup) -> Lineup:
    return replace(lineup, players=tuple(name for name in lineup.players if name not in dict(lineup.bots)), bots=())


class SpottingReferee(Referee[State, ev.Event]):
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
        return self._make(events)

    def rule_on(self, meanings: Sequence[Meaning], now: float, speaker: str | None = None) -> Response:
        if meanings and (cards := declared(self.state, meanings, now)):
            return Response(self._declare(cards), remind=True)
        first = len(self.unsaved)
        response = combined(list(dict.fromkeys(self._rule_on(meaning, now, speaker) for meaning in meanings)))
        events = self.unsaved[first:]
        read_back = bool(events) and all(isinstance(event, ev.Called) and not event.refused for event in events)
        # If the question about another claim came straight after a win, "disallowed" could be meant for either.
        won = any(isinstance(event, ev.Won) for event in events)
        contestable = won and any(claim.reason in FOR_THE_CALLER for claim in self.state.waiting(now))
        return replace(response, urgency=Urgency.READ_BACK if read_back else Urgency.RULING, contestable=contestable)

    def as_said_by(self, meaning: Meaning, speaker: str) -> Meaning:
        return speakers.as_said_by(self.state, meaning, speaker)

    def questions(self, now: float) -> Iterable[Question]:
        return open_questions(self.state, now)

    def context_for(self, question: Question | None) -> Context:
        state = self.state
        held = frozenset(card.kind for seat in state.playing for card in seat.cards)
        # Saying again what was taken for a call makes it a card.
        called = [(call.sighting.kind, call.sighting.colour, call.sighting.digits) for call in state.calls[-1:]]
        cards = (*state.pack, *state.box, *(card for seat in state.seats for card in seat.cards))
        likely = frozenset([*called, *(card.face for card in cards)])
        away = tuple(seat.name for seat in state.seats if seat.sitting_out)
        return replace(super().context_for(question), held=held, likely_cards=likely, away=away)

    def who_could_mean(self, meaning: Meaning, now: float) -> set[str]:
        return could_claim(self.state, meaning, now) if meaning.intent is Intent.CLAIM else set()

    def is_minor(self, events: Sequence[ev.Event]) -> bool:
        return all(isinstance(event, ev.Queried) and event.claim.reason not in FOR_THE_CALLER for event in events)

    def fragments(self) -> Iterable[str]:
        return words.likely(self.state)

    def finish(self) -> str:
        return self._make(spotting.arrive(self.state))

    def rewound(self, undone: Sequence[ev.Event]) -> str:
        return words.undone(self.state, undone)

    def standing(self) -> str:
        if self.over:
            return words.summary(self.state)
        road = "" if self.state.road is Road.SINGLE else words.road(self.state)
        return joined(words.scores(self.state), road, self.reminder())

    def reminder(self) -> str:
        return words.hands(self.state)

    def hands(self) -> Mapping[str, Sequence[str]]:
        return {
            seat.name: [f"{words.card_name(card)} ({self.state.worth(card)})" for card in seat.cards]
            for seat in self.state.seats
        }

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
    def table(self) -> Mapping[str, object]:
        state = self.state
        return {
            "caller": state.caller,
            "road": state.road,
            "pack": None if state.physical else len(state.pack),
            "hands": {seat.name: [words.card_name(card) for card in seat.cards] for seat in state.seats},
        }

    @property
    def current_lineup(self) -> Lineup:
        state = self.state
        players = tuple(seat.name for seat in state.playing)
        return replace(self.lineup, players=players, caller=state.caller, rules=tuple(sorted(state.rules)))

    def _make(self, events: Sequence[ev.Event]) -> str:
        said = words.announce(self.state, events, self.fewer_words)
        self.record(events)
        return said

    def _rule_on(self, meaning: Meaning, now: float, speaker: str | None) -> Response:
        if meaning.intent is Intent.ASK:
            return Response(self._answer(meaning), remind=meaning.about in ("hands", "options", "hint"))
        if meaning.intent is Intent.RULE and meaning.rule not in tuple(Rule):
            return Response(words.SAY("refusal.other-game"))
        if meaning.intent in speakers.RULINGS and speakers.is_not_the_caller(self.state, speaker):
            return Response(SAY("not-yours", who=self.state.caller))
        try:
            if meaning.intent is Intent.SIGHTING and speaker and speakers.only_spots(self.state, speaker):
                return self._spot(meaning, speaker, now)
            return Response(self._make(self._move(meaning, now)))
        except Refusal as refusal:
            why = words.refusal(refusal)
            if refusal.reason is Reason.WHO:
                return Response(question=who_claimed(meaning, why))
            if refusal.reason is Reason.WHICH_CARD:
                gaps = {key: key for key in ("player", "kind", "colour", "digits")}
                return Response(question=to_complete(meaning, why, Expecting.CARD, **gaps))
            if refusal.reason is Reason.NO_CLAIM and any(c.reason in FOR_THE_CALLER for c in self.state.waiting(now)):
                return Response(remind=True)
            return Response("" if refusal.reason is Reason.GAME_OVER and meaning.intent is Intent.SIGHTING else why)

    def _spot(self, meaning: Meaning, player: str, now: float) -> Response:
        events = spotting.spot(self.state, player, sighting(meaning), now)
        said = self._make(events)
        match events:
            case [ev.Called(refused=Reason.MISSED)]:
                return Response(question=speakers.about_spot(lambda: self.state, self.state.calls[-1], meaning, player))
        return Response(said)

    def _move(self, meaning: Meaning, now: float) -> Sequence[ev.Event]:
        state, player, card = self.state, meaning.player, description(meaning)
        if meaning.intent in (Intent.ALLOW, Intent.DISALLOW) and not (player or card):
            # A claim that is for the caller is ruled on only by name, or by answering the question about it.
            state = replace(state, claims=tuple(claim for claim in state.claims if claim.reason not in FOR_THE_CALLER))
        match meaning.intent:
            case Intent.SIGHTING if meaning.kind:
                return spotting.call(state, sighting(meaning), now)
            case Intent.CLAIM | Intent.HOLDS:
                return spotting.claim(state, player, without_border(meaning, state), now)
            case Intent.ALLOW if player and not state.waiting(now) and could_claim(state, meaning, now) >= {player}:
                return spotting.claim(state, player, card, now)  # "let Ben have that one"
            case Intent.ALLOW:
                return spotting.allow(state, player, card, now)
            case Intent.DISALLOW:
                return spotting.disallow(state, player, card, now)
            case Intent.TAKE_BACK:
                return spotting.take_back(state, player, card, now)
            case Intent.ANSWER if meaning.colour or meaning.digits:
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
        return joined(*read_back, trouble)
