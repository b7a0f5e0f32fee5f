"""The referee of the spotting game: who meant which card, or a question back."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from engines.length import Length
from engines.refusal import Refusal
from engines.spotting import claims, pace, table
from engines.spotting import events as ev
from engines.spotting.cards import Border, Description, Thing
from engines.spotting.move import Move
from engines.spotting.state import FOR_THE_CALLER, Reason, Road, Rule, State
from grammars.meaning import COMPUTER, Context, Expecting, Intent, Meaning
from grammars.names import is_grown_up
from grammars.sentences import joined
from grammars.spotting import sentences as words
from grammars.spotting.phrases import A_CARD, NONE_LIKELY, RULINGS, Says
from roadcall.errors import RoadcallError
from roadcall.games.spotting import disputes, highlights, lessons, own_pack, speakers
from roadcall.games.spotting.answers import answer
from roadcall.games.spotting.decks.reader import load_deck
from roadcall.games.spotting.explaining import explain
from roadcall.games.spotting.moment import as_a_claim, is_a_claim_due, is_open_to_a_ruling
from roadcall.games.spotting.naming import colour_as_border, could_claim, declared, description, real_card, sighting
from roadcall.games.spotting.questions import call_or_card, making, open_questions, who_claimed
from roadcall.rules.hosting import Lesson, Nudge, Remark
from roadcall.rules.lineup import Cards, Lineup
from roadcall.rules.questions import Question, Response, Urgency, combined, to_complete, yes_or_no
from roadcall.rules.referee import Gift, Referee

HEAD_START = 5  # points, unless a number is said


def without_computers(lineup: Lineup) -> Lineup:
    return replace(lineup, players=tuple(name for name in lineup.players if name not in dict(lineup.bots)), bots=())


class SpottingReferee(Referee[State, ev.Event]):
    def begin(self) -> str:
        lineup = self.lineup
        deck = load_deck(Path(lineup.deck) if lineup.deck else None, lineup.english)
        if lineup.stack is None:
            pack = list(deck.cards)
            random.Random(lineup.seed).shuffle(pack)
        else:
            pack = deck.stacked(lineup.stack)
        rules, physical = tuple(map(Rule, lineup.rules)), lineup.cards is Cards.PHYSICAL
        even_hands = lineup.stack is None and not physical
        started = ev.Started(lineup.players, tuple(pack), rules, lineup.caller, physical, deck.things, even_hands)
        helps = [(player, Rule(rule)) for player, rule in lineup.helps if player in lineup.players]
        try:
            return self._make(table.start(started, helps, lineup.carried))
        except Refusal:
            raise RoadcallError("The pack has too few cards to give everyone one. Add more cards.") from None

    def rule_on(self, meanings: Sequence[Meaning], now: float, speaker: str | None = None) -> Response:
        if meanings and (cards := declared(self.state, meanings, now)):
            return self._declare(cards)
        if meanings and self.over and self.is_at_limit and meanings[0].intent in (*RULINGS, Says.MEND):
            return self._last_word(meanings, now, speaker)
        first = len(self.history)
        response = combined(list(dict.fromkeys(self._rule_on(meaning, now, speaker) for meaning in meanings)))
        events = self.history[first:]
        read_back = bool(events) and all(isinstance(event, ev.Called) and not event.refused for event in events)
        # If the question about another claim came straight after a win, "disallowed" could be meant for either.
        won = any(isinstance(event, ev.Won) for event in events)
        contestable = won and bool(self.state.for_the_caller(now))
        if not read_back:
            return replace(response, contestable=contestable, sound=highlights.sound(events))
        response = replace(response, urgency=Urgency.READ_BACK) if self.read_backs else Response(tick=True)
        if refreshed := pace.refresh(self.state):
            kind = type(refreshed[0])
            why = "" if any(type(event) is kind for event in self.history) else words.SAY(f"why-{kind.__name__}")
            return replace(combined([response, Response(joined(self._make(refreshed), why))]), urgency=Urgency.RULING)
        if not speaker and not meanings[1:] and (question := call_or_card(meanings[0], lambda: self.state)):
            return replace(response, question=question)
        if offered := pace.due(self.state, [name for name in self.players if not is_grown_up(name)]):
            self.record([offered])
            return replace(combined([response, making(offered, lambda: self.state)]), urgency=Urgency.RULING)
        return response

    def as_said_by(self, meaning: Meaning, speaker: str) -> Meaning:
        return speakers.as_said_by(self.state, meaning, speaker)

    def at_the_table(self, meaning: Meaning, speaker: str | None, now: float) -> Meaning:
        return as_a_claim(self.state, meaning, speaker, now) if meaning.intent == Says.SIGHTING else meaning

    def expects(self, meaning: Meaning, now: float) -> bool | None:
        state = self.state
        if meaning.intent == Says.CLAIM:
            return is_a_claim_due(state, meaning, now)
        if meaning == Meaning(Says.DISALLOW) and not is_open_to_a_ruling(state, now):
            return False
        if meaning.intent in (Says.ALLOW, Says.DISALLOW):
            return True if state.waiting(now) else None
        return None

    def questions(self, now: float) -> Iterable[Question]:
        return open_questions(self.state, now, self.is_at_limit)

    def is_settled(self, now: float) -> bool:
        return not claims.are_due(self.state, now)

    def parting_question(self) -> Question | None:
        unkept = own_pack.unkept(self.history)
        return yes_or_no(words.SAY("keep-pack"), Meaning(Says.KEEP_PACK), again=Says.KEEP_PACK) if unkept else None

    def context_for(self, question: Question | None) -> Context:
        state = self.state
        held = frozenset(card.kind for seat in state.playing for card in seat.cards)
        cards = (*state.pack, *state.box, *(card for seat in state.seats for card in seat.cards))
        away = tuple(seat.name for seat in state.seats if seat.sitting_out)
        owed = bool(state.owing)
        # Once calling has begun, a thing's name alone may always be a call.
        likely = NONE_LIKELY if owed and state.calls else frozenset(card.face for card in cards)
        return replace(super().context_for(question), held=held, own=likely, away=away, new_things=owed)

    def who_could_mean(self, meaning: Meaning, now: float) -> set[str]:
        return could_claim(self.state, meaning, now) if meaning.intent == Says.CLAIM else set()

    def is_minor(self, events: Sequence[ev.Event]) -> bool:
        return all(isinstance(event, ev.Queried) and event.claim.reason not in FOR_THE_CALLER for event in events)

    def fragments(self) -> Iterable[str]:
        return words.likely(self.state)

    def finish(self) -> str:
        return self._make(table.arrive(self.state))

    def rewound(self, undone: Sequence[ev.Event]) -> str:
        return words.undone(self.state, undone)

    def moved(self, before: State, after: State, player: str) -> str:
        if after.over or player not in after.players:
            return ""
        was = before.seat(player).cards if player in before.players else ()
        return "" if Counter(was) == Counter(after.seat(player).cards) else words.hand(after, player)

    def corrected(self, before: State, rewound: State, player: str) -> str:
        if self.over or not all(player in state.players for state in (before, rewound)):
            return self.moved(before, self.state, player)
        seats = [state.seat(player) for state in (before, rewound, self.state)]
        was, then, now = (Counter(seat.cards) for seat in seats)
        lost = Counter(win.held.card for win in seats[0].bank) - Counter(win.held.card for win in seats[2].bank)
        gone, back = was - (then | now), (then & now) - was
        if not lost or back - lost:
            return joined(words.taken_back(player, lost, ()), self.moved(before, self.state, player))
        return words.taken_back(player, lost, gone)

    def without_old_news(self, said: str, undone: Sequence[ev.Event]) -> str:
        for event in undone:
            if isinstance(event, ev.Refreshed | ev.Extra) and event in self.history:
                for news in (words.refreshed(event, undone), words.SAY(f"why-{type(event).__name__}")):
                    said = said.replace(f" {news}", "")
        return said

    def describe(self, undone: Sequence[ev.Event]) -> str:
        return words.deed(undone)

    def standing(self) -> str:
        if self.over:
            return words.summary(self.state)
        road = "" if self.state.road is Road.SINGLE else words.road(self.state)
        return joined(words.scores(self.state), road, self.reminder())

    def reminder(self) -> str:
        return words.hands(self.state)

    def recap(self) -> str:
        return joined(self.standing(), "" if self.over else words.SAY("next.call"))

    def lessons(self, events: Sequence[ev.Event]) -> Iterable[Lesson]:
        return lessons.lessons(self.state, events)

    def nudges(self, now: float) -> Iterable[Nudge]:
        return lessons.nudges(self.state, now)

    def remarks(self, events: Sequence[ev.Event], now: float) -> Iterable[Remark]:
        return highlights.remarks(self.state, events)

    def good_moment(self, player: str) -> str:
        return highlights.good_moment(self.state, player)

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
    def length(self) -> Length:
        return self.state.length

    @property
    def gifts(self) -> list[Gift]:
        return [Gift((each.player,), each.points) for each in self.history if isinstance(each, ev.PointsGiven)]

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
            "helps": {seat.name: sorted(seat.helps) for seat in state.seats if seat.helps},
        }

    @property
    def current_lineup(self) -> Lineup:
        state = self.state
        players = tuple(seat.name for seat in state.playing)
        helps = tuple((seat.name, str(rule)) for seat in state.playing for rule in sorted(seat.helps))
        rules, deck = tuple(sorted(state.rules)), state.kept_in or self.lineup.deck
        return replace(self.lineup, players=players, caller=state.caller, rules=rules, helps=helps, deck=deck)

    def carried_over(self) -> tuple[ev.Event, ...]:
        road = [] if self.state.road is Road.SINGLE else [ev.RoadChanged(self.state.road)]
        return (*road, *own_pack.unkept(self.history))

    def _last_word(self, meanings: Sequence[Meaning], now: float, speaker: str | None) -> Response:
        """The caller can still rule once a limit has ended the game. If the limit holds, it then ends again."""
        played, ending = len(self.history) - 1, self.history[-1:]
        self.rewind(played)
        response = self.rule_on(meanings, now, speaker)
        if len(self.history) == played:
            self.record(ending)
        return response

    def _in_time(self, call: Meaning, events: Sequence[ev.Event]) -> Sequence[ev.Event]:
        """At the limit, what has been called can still be claimed and put right, but nothing new is called."""
        if self.is_at_limit and not call.amends and any(isinstance(event, ev.Called) for event in events):
            raise Refusal(Reason.NO_MORE_CALLS)
        return events

    def _make(self, events: Sequence[ev.Event]) -> str:
        before = self.state
        self.record(events)
        if self.is_at_limit and any(isinstance(event, ev.Won) for event in events):  # nothing more will be called
            return words.announce(
                before, [each for each in events if not isinstance(each, ev.Drew | ev.NumberWaived)], self.fewer_words
            )
        return words.announce(before, events, self.fewer_words)

    def _rule_on(self, meaning: Meaning, now: float, speaker: str | None) -> Response:
        if meaning.intent is Intent.ASK and meaning.about in ("why", "missing"):
            player = next((name for name in (meaning.player, *meaning.others) if name in self.players), None)
            return Response(explain(self.state, self.history, player, description(meaning), now))
        if meaning.intent is Intent.ASK and meaning.about == "next" and not self.over:
            player = meaning.player or speaker
            return Response("" if self.state.owing else lessons.next_step(self.state, player, now), remind=True)
        if meaning.intent is Intent.ASK:
            return Response(answer(self.state, meaning), remind=meaning.about in ("hands", "options", "hint"))
        if meaning.intent is Intent.RULE and meaning.rule not in tuple(Rule):
            return Response(words.SAY("refusal.other-game"))
        if meaning.intent is Intent.JOIN and meaning.player == COMPUTER:
            return Response(words.SAY("no-computer"))
        if meaning.intent is Intent.OPEN_HAND:
            return Response(answer(self.state, meaning.but(about="hand")))
        if meaning.intent == Says.KEEP_PACK:
            return self._keep_pack()
        if meaning.intent is Intent.POINTS and not meaning.player:
            return Response(question=to_complete(meaning, words.SAY("for-whom"), Expecting.PLAYER, player="player"))
        try:
            if meaning.intent == Says.MEND:
                return self._mend(meaning, speaker, now)
            if meaning.intent == Says.ADD_CARD and meaning.get("kind"):
                return self._add_card(meaning)
            if meaning.intent == Says.SIGHTING and speaker and speakers.only_spots(self.state, speaker):
                return self._spot(meaning, speaker, now)
            return Response(self._make(self._move(meaning, now)))
        except disputes.Unclear as unclear:
            return Response(question=replace(unclear.question, who=unclear.question.who or speaker))
        except Refusal as refusal:
            why = words.refusal(refusal)
            if refusal.reason is Reason.WHO:
                return Response(question=who_claimed(meaning, why))
            if refusal.reason is Reason.WHICH_CARD:
                gaps = {key: key for key in ("player", "kind", "colour", "digits")}
                return Response(question=to_complete(meaning, why, A_CARD, Says.HOLDS, **gaps))
            if refusal.reason is Reason.NO_CLAIM and self.state.for_the_caller(now):
                return Response(remind=True)
            return Response("" if refusal.reason is Reason.GAME_OVER and meaning.intent == Says.SIGHTING else why)

    def _spot(self, meaning: Meaning, player: str, now: float) -> Response:
        events = self._in_time(meaning, claims.spot(self.state, player, sighting(meaning), now))
        said = self._make(events)
        match events:
            case [ev.Called(refused=Reason.MISSED)]:
                return Response(question=speakers.about_spot(lambda: self.state, self.state.calls[-1], meaning, player))
        return Response(said)

    def _move(self, meaning: Meaning, now: float) -> Sequence[ev.Event]:
        state, player, card = self.state, meaning.player, description(meaning)
        match meaning.intent:
            case Says.SIGHTING if meaning.get("kind"):
                return self._in_time(meaning, claims.call(state, sighting(meaning), now))
            case Says.CLAIM | Says.HOLDS:
                card = description(colour_as_border(meaning)) if state.physical else card
                return claims.claim(state, player, card, now)
            case Says.ALLOW if player and not state.waiting(now) and could_claim(state, meaning, now) >= {player}:
                return claims.claim(state, player, card, now)  # "let Ben have that one"
            case Says.ALLOW:
                return disputes.allow(state, meaning, now)
            case Says.DISALLOW | Says.TAKE_BACK:
                return disputes.take_back(state, meaning, now)
            case Intent.ANSWER if meaning.get("colour") or meaning.get("digits"):
                return claims.detail(state, meaning.get("colour"), meaning.get("digits"), now)
            case Intent.ANSWER if meaning.get("border") and (holding := state.without_border()):
                return Move(state).done(ev.BorderTold(holding.player, holding.card, Border(meaning.get("border"))))
            case Says.ROAD if meaning.get("road"):
                return Move(state).done(ev.RoadChanged(Road(meaning.get("road"))))
            case Says.SWAP:
                return table.swap(state, player, card)
            case Says.TAKE_OUT if meaning.get("kind"):
                return table.take_out(state, card)
            case Says.PACK_EMPTY:
                return table.empty_real_pack(state)
            case Intent.CALLER if player:
                return Move(state).done(ev.CallerChanged(player))
            case Intent.JOIN if player:
                return table.join(state, player)
            case Intent.SIT_OUT if player:
                return table.sit_out(state, player)
            case Intent.POINTS if player:
                return table.give_points(state, player, meaning.count or HEAD_START)
            case Intent.ARRIVE:
                return table.arrive(state)
            case Intent.RULE if meaning.rule and player:
                return table.change_help(state, player, Rule(meaning.rule), meaning.on is not False)
            case Intent.RULE if meaning.rule:
                return table.change_rule(state, Rule(meaning.rule), meaning.on is not False)
        return ()

    def _declare(self, meanings: Sequence[Meaning]) -> Response:
        trouble, players = "", []
        unchecked = [meaning for meaning in meanings if own_pack.is_unchecked(self.state, meaning)]
        for meaning in meanings:
            try:
                own_pack.check_name(self.state, meaning)
                if meaning in unchecked:
                    continue
                self._learn(meaning)
                self.record(table.declare(self.state, str(meaning.player), real_card(meaning)))
                players.append(str(meaning.player))
            except Refusal as refusal:
                trouble = words.refusal(refusal)
        if unchecked and not trouble:
            return Response(question=own_pack.check_hearing(unchecked))
        hands = (words.hand(self.state, player) for player in dict.fromkeys(players))
        return Response(joined(*hands, trouble), remind=True)

    def _learn(self, meaning: Meaning) -> None:
        """Nothing says whether a new thing is a vehicle or scenery, so it counts on either side of the road."""
        if own_pack.is_new(self.state, meaning):
            self.record(Move(self.state).done(ev.ThingAdded(Thing(meaning.get("kind"), either_side=True))))

    def _add_card(self, meaning: Meaning) -> Response:
        """The card is read back, and undo takes it out, so a new word needs no question."""
        own_pack.check_name(self.state, meaning)
        events = table.add_card(self.state, real_card(meaning))
        self._learn(meaning)
        return Response(self._make(events))

    def _mend(self, meaning: Meaning, speaker: str | None, now: float) -> Response:
        if of_a_call := disputes.mend_call(self.state, meaning, speaker, now):
            said = "" if isinstance(of_a_call[0], ev.Withdrawn) else words.SAY("corrected")
            return Response(joined(said, self._make(of_a_call)))
        own_pack.check_name(self.state, meaning)
        was = Description(*meaning.get("was") or ())
        card = real_card(meaning) if meaning.get("kind") else None
        events = table.correct(self.state, meaning.player, was, card)
        if own_pack.is_unchecked(self.state, meaning):
            return Response(question=own_pack.check_hearing([meaning]))
        self._learn(meaning)
        return Response(self._make(events), remind=True)

    def _keep_pack(self) -> Response:
        if not (self.state.physical or self.state.kept_in or own_pack.unkept(self.history)):
            return Response(words.SAY("nothing-to-keep"))
        source = self.current_lineup.deck or self.usual_deck
        kept, data = own_pack.keep(self.state, self.history, source, self.lineup.english, self.folder)
        return Response(self._make([kept]), settings={"deck": kept.path}, files={Path(kept.path).name: data})
