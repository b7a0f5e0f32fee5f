"""A game of Mille Bornes, told aloud."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, assert_never

from engines.length import Length
from engines.mille import events as ev
from engines.mille import scoring
from engines.mille.cards import CURES, HAZARDS, MILES, SAFETIES, SAFETY, Card, box
from engines.mille.events import apply
from engines.mille.legality import Play, Reason, coup_safety, legal_moves, needed
from engines.mille.rules import AT_A_DEAL
from engines.mille.state import FULL_TRIP, GAME_POINTS, Car, Game, Phase, Rule, Sheet, Table
from engines.refusal import Refusal
from grammars.mille.sentences import BOOK, a, name, position, read_out, result, summary, totals
from grammars.sentences.book import counted, joined, listed, paced, signed

READ_BACKS = ("drove", "drove-dealt", "remedied-stopped", "protected")
REMINDED_EVERY = 5  # turns


@dataclass(frozen=True, slots=True)
class Narrator:
    """Tells a game aloud, keeping back the cards of computer players and of those with a `secret` hand."""

    computers: frozenset[str] = frozenset()
    secret: frozenset[str] = frozenset()
    brief: bool = False
    read_backs: bool = True
    prompts: bool = True  # a player with nothing to play is told to discard

    def __call__(self, key: str, /, **facts: object) -> str:
        brief = self.brief or (key in READ_BACKS and not self.read_backs)
        return BOOK(f"brief.{key}" if brief and f"brief.{key}" in BOOK.templates else key, **facts)

    def is_open(self, game: Game, player: str) -> bool:
        return not game.physical and player in game.hands and player not in self.computers | self.secret

    def may_deal_again(self, game: Game) -> bool:
        """For a change of rule. With secret hands that is once, or it would be a way to be rid of them."""
        return not (game.table.under_way or (self.secret and game.redealt))

    def hand(self, game: Game, player: str) -> str:
        if not self.is_open(game, player):
            return ""
        cards = game.hands[player]
        return self("hand", player=player, cards=read_out(cards)) if cards else self("no-cards", player=player)

    def hands(self, game: Game) -> str:
        return paced(*(self.hand(game, player) for player in game.table.seats))

    def prompt(self, game: Game) -> str:
        """What the game is waiting for."""
        table = game.table
        if table.phase is Phase.COUP and table.last_hazard:
            hazard = self("attacked", card=name(table.last_hazard), target=table.last_victim)
            return joined(hazard, self("coup-open", player=game.next_player(table.turn)))
        return BOOK("turn", player=table.turn) if table.phase is Phase.PLAY else ""

    def tell(self, game: Game, events: Iterable[ev.Event]) -> str:
        said, again = [], False
        for event in events:
            before, game = game, apply(game, event)
            told = self._event(before, event, game)
            # "Go again" has already said whose turn it is.
            said.append("" if again and told == self("turn", player=game.table.turn) else told)
            again = isinstance(event, ev.Protected) and not event.coup and bool(game.pack or game.hands[event.player])
        return joined(*said)

    def moved(self, before: Game, after: Game, player: str) -> str:
        """What a reversal has done to this player's open hand and car."""
        if after.over or player not in after.hands:
            return ""
        car = after.table.car(player)
        if player not in before.hands or before.dealt != after.dealt:
            return joined(self.hand(after, player), position(car) if player == car.crew[0] else "")
        was, now = Counter(before.hands[player]), Counter(after.hands[player])
        cards = {"takes-back": now - was, "puts-back": was - now} if self.is_open(after, player) else {}
        moves = [self(key, cards=read_out(each.elements())) for key, each in cards.items() if each]
        said = self("hand-moved", player=player, moves=", and ".join(moves)) if moves else ""
        driven = player == car.crew[0] and position(car) != position(before.table.car(player))
        return joined(said, position(car) if driven else "")

    def refusal(self, refusal: Refusal, player: str = "") -> str:
        """The reason and the way out. Both come from the table alone, so they say nothing about a hand."""
        reason = refusal.reason
        facts: dict[str, Any] = {"player": player, **refusal.facts}
        said = {**facts, **self._wording(facts)}
        if reason is Reason.NO_TARGET:
            each = [self(f"refused.{why}", **said, target=target) for target, why in facts["reasons"].items()]
            return joined(self("refused.no-target", **said), *each, self("refused.or-discard"))
        text = self(f"refused.{reason}", **said)
        if reason in (Reason.IMMUNE, Reason.ALREADY_LIMITED, Reason.NOT_MOVING, Reason.GENTLE):
            return joined(text, self("refused.try-target" if facts["targets"] else "refused.or-discard", **said))
        return joined(text)

    def no_coup(self, table: Table) -> str:
        return self("refused.not-held-coup", card=name(SAFETY[table.last_hazard])) if table.last_hazard else ""

    def rule(self, rule: Rule, on: bool) -> str:
        return self("rule-on" if on else "rule-off", rule=BOOK(f"rule.{rule}"))

    def likely(self, game: Game) -> Iterator[str]:
        """Sentences that will probably be needed: those of this turn, then the commonest cards first."""
        table, cards = game.table, [card for card, _ in Counter(box()).most_common()]
        if game.over:
            return
        people = [player for player in table.seats if player not in self.computers]
        drawers = [player for player in people if self.is_open(game, player)]
        if game.pack and (player := game.next_player(table.turn)) in drawers:
            yield self("draws", player=player, cards=read_out(game.pack[:1]))
        yield from (self("turn", player=player) for player in people if player not in drawers)
        driven = table.car(table.turn).miles
        yield from (self._drove(game, table.turn, card, driven + miles) for card, miles in MILES.items())
        for card in cards:
            yield from (self("draws", player=player, cards=name(card)) for player in drawers)
            for move in self._ways_to_play(card, table):
                yield move
                yield from (self("by-computer", player=player, move=move) for player in sorted(self.computers))
            yield self("discarded", card=name(card))
            yield from (self("discarded-by-computer", player=p, card=name(card)) for p in sorted(self.computers))
        yield from (
            self(key) for key in ("stuck", "stuck-moving", "discarded-unnamed", "refused.needs-roll", "last-card")
        )
        yield from (self("stuck-why", card=name(card)) for card in CURES)
        yield from (self._drove(game, table.turn, Card.MILES_25, total) for total in range(50, table.trip + 1, 25))
        yield from (self("coup", player=player, card=name(card)) for player in people for card in sorted(SAFETIES))
        yield from (self("turn", player=player) for player in drawers)

    def _ways_to_play(self, card: Card, table: Table) -> list[str]:
        if card in HAZARDS:
            return [self("attacked", card=name(card), target=player) for player in table.seats]
        keys = ("drove-first", "drove") if card in MILES else ("remedied", "remedied-stopped")
        return [self(key, card=name(card), miles=200) for key in (("protected",) if card in SAFETIES else keys)]

    @staticmethod
    def _wording(facts: dict[str, Any]) -> dict[str, str]:
        words = {"targets": listed(facts.get("targets", ()), "or"), "trip": f"{facts.get('trip', 0):,}"}
        if card := facts.get("card"):
            words.update(card=name(card), a_card=a(card), safety=name(SAFETY.get(card, card)))
        if need := facts.get("needed"):
            words.update(needed=a(need))
        if hazard := facts.get("hazard"):
            words.update(a_hazard=a(hazard), safety=name(SAFETY[hazard]))
            words.update(trouble=BOOK.templates.get(f"trouble.{hazard}", ""))
            words.update(no_trouble=BOOK.templates.get(f"no-trouble.{hazard}", ""))
        return words

    def _event(self, before: Game, event: ev.Event, game: Game) -> str:
        match event:
            case ev.TurnBegan():
                first = event.player not in before.begun
                after_a_coup = coup_safety(before.table, event.player) in before.table.car(event.player).coups
                return joined(self.hand(before, event.player) if first else "", self._turn(event, game, after_a_coup))
            case ev.Protected(player, card, coup=True):
                also = [hazard for hazard in event.lifted if hazard is not before.table.last_hazard]
                return joined(self("coup", player=player, card=name(card)), self._lifted(also))
            case ev.Discarded(player, card):
                key = "discarded-by-computer" if player in self.computers else "discarded"
                return self(key, player=player, card=name(card)) if card else self("discarded-unnamed")
            case ev.Drove() | ev.Remedied() | ev.Attacked() | ev.Protected():
                return self._play(event, game)
            case ev.Started():
                return self("opening")
            case ev.Dealt():
                return self._deal(before, game)
            case ev.ExtensionOffered() | Length() | ev.Shuffled():
                return ""  # the first is put as a question, and the conversation tells of the others
            case ev.Cleared(player, hazard):
                return self("cleared", player=player, hazard=name(hazard))
            case ev.CoachingChanged(player, on):
                return self("coach.on" if on else "coach.off", player=player)
            case ev.NewHand(player, aloud):
                return joined(self("new-hand", player=player), self("stays-open") if aloud else "")
            case ev.PlayedOut(player):
                return self("played-out", player=player)
            case ev.Extended(player):
                return self("extended", player=player)
            case ev.RoundScored(sheets):
                return self._scored(game, sheets)
            case ev.Ended():
                return result(game) if before.table.phase is Phase.DEAL else summary(game)
            case ev.Joined(player):
                key = "back" if player in before.players else "joined" if game.table.under_way else "joined-now"
                return self(key, player=player)
            case ev.SatOut(player):
                return self("skipped" if game.physical else "minded", player=player)
            case ev.RuleChanged(rule, on):
                later = rule in AT_A_DEAL and not self.may_deal_again(game)
                return joined(self.rule(rule, on), self("next-round") if later else "")
            case ev.WillMiss(player) | ev.MissedTurn(player):
                return self("will-miss" if isinstance(event, ev.WillMiss) else "missed-turn", player=player)
            case ev.MilesSet(player):
                return position(game.table.car(player))
            case ev.PointsGiven(players, points):
                facts = {"points": counted(abs(points), "point"), "total": signed(game.totals[players[0]])}
                return self("points-given" if points > 0 else "points-taken", players=listed(players), **facts)
            case ev.LevelChanged(player, level):
                return self("level", player=player, level=level)
            case _:
                assert_never(event)

    def _play(self, event: ev.Drove | ev.Remedied | ev.Attacked | ev.Protected, game: Game) -> str:
        car, card, sequel = game.table.car(event.player), name(event.card), ""
        by_computer = event.player in self.computers
        if isinstance(event, ev.Drove):
            move = self._drove(game, event.player, event.card, car.miles)
        elif isinstance(event, ev.Attacked):
            move = self("attacked", card=card, target=event.target)
        elif isinstance(event, ev.Remedied):
            is_told_later = self.is_open(game, event.player)  # at their next turn, if they have no green light
            waiting = not (car.moving or by_computer or is_told_later or event.card is Card.END_OF_LIMIT)
            move = self("remedied-stopped" if waiting else "remedied", card=card)
        else:
            again = not by_computer and (game.pack or game.hands[event.player])
            move = self("protected" if again else "protected-last", card=card)
            sequel = joined(self._lifted(event.lifted), self("stalled") if event.stalled and event.lifted else "")
        return joined(self("by-computer", player=event.player, move=move) if by_computer else move, sequel)

    def _drove(self, game: Game, player: str, card: Card, miles: int) -> str:
        """A card from an open hand was checked against that hand, so it need not be read back."""
        key = "drove-first" if miles == MILES[card] else "drove-dealt" if self.is_open(game, player) else "drove"
        return self(key, card=name(card), miles=f"{miles:,}")

    def _lifted(self, hazards: Iterable[Card]) -> str:
        return joined(*(self("lifted", hazard=name(hazard)) for hazard in hazards))

    def _turn(self, event: ev.TurnBegan, game: Game, after_a_coup: bool) -> str:
        player, drawn = event.player, event.drawn
        last = self("last-card") if drawn and not game.pack else ""
        if player in self.computers:
            return last
        if game.physical and drawn and (after_a_coup or len(drawn) > 1):
            key = "draw-after-coup" if after_a_coup else "draw-up"  # they may have drawn for their turn already
            return joined(self(key, player=player, cards=counted(len(drawn), "card")), last)
        if not self.is_open(game, player):
            return joined(self("turn", player=player), last)
        can_play = any(isinstance(move, Play) for move in legal_moves(game.view(player)))
        is_stuck = self.prompts and not (can_play or game.is_coached(player))
        turn = self("draws" if drawn else "turn", player=player, cards=read_out(drawn))
        return joined(turn, self._stuck(game.table.car(player)) if is_stuck else "", last)

    def _stuck(self, car: Car) -> str:
        """The reason is given when a wait begins, and now and then while it lasts."""
        if not (need := needed(car)):
            return self("stuck-moving")
        return self("stuck-why", card=name(need)) if car.stopped_for % REMINDED_EVERY == 1 else self("stuck")

    def _deal(self, before: Game, game: Game) -> str:
        table = game.table
        said = [self("round", number=len(game.sheets) + 1) if game.sheets else ""]
        if before.table.phase is not Phase.DEAL:
            said = [self("new-deal")]
        if [car.crew for car in table.cars] != [car.crew for car in before.table.cars]:
            said += [self("pair", players=listed(car.crew)) for car in table.cars if len(car.crew) > 1]
        if table.junior:
            said.append(self("junior", miles=f"{table.trip:,}"))
        elif not game.length.miles and (table.trip != FULL_TRIP or not before.starter or before.table.short_pack):
            said.append(self("trip", miles=f"{table.trip:,}"))
        if game.physical:
            said.append(self("deal-short") if table.short_pack and not before.table.short_pack else "")
            said.append(self("deal-back") if before.table.short_pack and not table.short_pack else "")
            said.append(self("deal-real"))
            said.append(self("deal-not", players=listed(sorted(table.skipped))) if table.skipped else "")
        return joined(*said)

    def _scored(self, game: Game, sheets: Sequence[Sheet]) -> str:
        home = next((each for each in sheets if each.trip), None)
        said = [self("arrived", players=listed(home.crew)) if home else self("cards-gone")]
        if game.table.junior:
            return said[0]
        tied = max(game.totals.values()) >= (game.length.points or GAME_POINTS) and not scoring.winners(game)
        return joined(*said, self("totals"), totals(game), self("tie-break") if tied else "")
