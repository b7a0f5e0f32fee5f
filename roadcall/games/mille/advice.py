"""Answers to questions. `answer` is for the loudspeaker; `held_cards` and `hint` are for one player's eyes."""

from dataclasses import dataclass

from engines.mille import legality
from engines.mille.bots.player import ranked, suggested
from engines.mille.cards import HAZARDS, MILES, SAFETIES, Card
from engines.mille.legality import Coup, Discard, Extend, Play, Reason, coup_safety, legal_moves, needed, own_objection
from engines.mille.rules import judge_table
from engines.mille.state import GAME_POINTS, SHORT_TRIP, Game, Phase, Rule
from engines.refusal import Refusal
from grammars.meaning import Meaning
from grammars.mille import sentences as words
from grammars.mille.narrator import Narrator
from grammars.sentences import counted, joined, listed

MOST_CHOICES = 3


def card_in(meaning: Meaning) -> Card | None:
    return Card(meaning.get("card")) if meaning.get("card") in tuple(Card) else None


@dataclass(frozen=True, slots=True)
class HeldCard:
    """A card in a hand, and what can be done with it now."""

    card: Card
    name: str
    playable: bool = False
    discardable: bool = False
    coup: bool = False  # playing it is a Coup Fourré
    targets: tuple[str, ...] = ()  # for a playable hazard
    reason: str = ""  # why it is not playable


@dataclass(frozen=True, slots=True)
class Adviser:
    game: Game
    say: Narrator
    seed: int

    def answer(self, question: Meaning, asker: str) -> str:
        """`asker` is who "I" most likely is."""
        game, say, player, card = self.game, self.say, question.player, card_in(question)
        match question.about:
            case "meaning" if not card and question.get("word"):
                return say(f"word.{question.get('word')}")
            case "card" | "meaning":
                return self._about_card(card) if card else say("ask.which-card")
            case "bonuses":
                return self._bonuses(player, question.count)
            case "trip" | "ending" | "coup" | "turns" | "points":
                return self._about_a_rule(question.about)
            case "winner" if game.sheets and not game.over:
                return joined(words.round_winners(game.sheets[-1]), say("totals"), words.totals(game))
            case _ if game.over:
                return words.summary(game)
            case "score" | "winner":
                return self.score()
            case "pack":
                return say("ask.pack", cards=counted(len(game.pack), "card")) if game.pack else say("ask.pack-empty")
            case _ if player and player not in game.table.seats:
                return say("refused.not-playing", player=player)
            case "hand":
                return self.hand(player or asker)
            case "hands":
                return joined(say.hands(game), say.prompt(game))
            case "why" if card:
                held = self._held(player or asker, card)
                return held.reason or say("can-play", card=held.name)
            case "options" | "hint" | "next" | "why":
                return self._spoken_advice(player or asker, question.about == "hint")
            case "status" if question.part == "turn":
                return say.prompt(game)
            case "status" if question.part == "miles":
                car = game.table.car(player or asker)
                miles = say("ask.miles", players=listed(car.crew), miles=f"{car.miles:,}")
                return joined(miles, say("ask.to-go", miles=f"{game.table.trip - car.miles:,}"))
            case "status":
                return joined(say.prompt(game), self._car(player) if player else words.road(game))
        return ""

    def score(self) -> str:
        game, say = self.game, self.say
        if game.table.junior:
            return words.miles(game)
        totals = words.totals(game) if game.sheets or any(game.totals.values()) else say("ask.no-score")
        under_way = any(car.miles for car in game.table.cars) and not game.table.scored
        return joined(totals, say("ask.this-round"), words.miles(game)) if under_way else totals

    def hand(self, player: str) -> str:
        if self.game.physical:
            return self.say("ask.hand-real")
        key = "ask.hand-hidden" if player in self.say.computers else "ask.hand-on-phone"
        return self.say.hand(self.game, player) or self.say(key, player=player)

    def choices(self, player: str) -> str:
        """The best few plays of an open hand."""
        moves = ranked(self.game.view(player))
        best = [words.aimed(move) for move in moves if isinstance(move, Play)][:MOST_CHOICES]
        whose = "" if player == self.game.table.turn else "-waiting"
        if best:
            return self.say(f"ask.choices{whose}", player=player, cards=words.clauses(best, "or"))
        spare = moves[0].card if moves else None
        if spare and not whose and isinstance(move := suggested(self.game.view(player), self.seed), Discard):
            spare = move.card  # the one that "okay" would throw away
        return self.say(f"ask.no-choices{whose}", player=player, card=words.name(spare)) if spare else ""

    def hint(self, player: str) -> str:
        """It uses no card that the player cannot see."""
        game, say = self.game, self.say
        if player not in game.hands or game.physical or not legal_moves(game.view(player)):
            return say.prompt(game)
        match suggested(game.view(player), self.seed):
            case Play() as play:
                return say("ask.try", move=words.aimed(play))
            case Discard(card=Card() as card):
                return say("ask.try-discard", card=words.name(card))
            case Coup():
                return say("ask.can-coup", player=player)
            case Extend():
                return say("ask.try-extension")
        return say("ask.try-stopping") if game.table.phase is Phase.EXTENSION else say.prompt(game)

    def held_cards(self, player: str) -> tuple[HeldCard, ...]:
        hand = self.game.hands.get(player, ())
        return tuple(self._held(player, card) for card in Card for _ in range(hand.count(card)))

    def _about_card(self, card: Card) -> str:
        rules = self.game.table.rules
        stalls = card in SAFETIES - {Card.RIGHT_OF_WAY} and Rule.ROLL_AFTER_SAFETY in rules
        gentle = card in HAZARDS and Rule.GENTLE in rules
        house_rule = self.say("about.stalls") if stalls else self.say("about.gentle") if gentle else ""
        return joined(words.does(card, self.game.table.junior), house_rule)

    def _about_a_rule(self, topic: str) -> str:
        table = self.game.table
        if table.junior and topic in ("trip", "ending", "points"):
            topic = "junior"
        elif topic == "trip" and table.trip == SHORT_TRIP:
            topic = "short-trip"
        elif topic == "ending" and (Rule.ONE_ROUND in table.rules or self.game.length.last_round):
            topic = "one-round"
        return self.say(f"about.{topic}", trip=f"{table.trip:,}", points=f"{self.game.length.points or GAME_POINTS:,}")

    def _bonuses(self, player: str | None, points: int | None) -> str:
        """Those of the last round. With `points`, only the bonuses that came to that, and what they were for."""
        sheets = self.game.sheets[-1] if self.game.sheets else ()
        asked = [sheet for sheet in sheets if player in sheet.crew] or sheets
        why = (words.why(sheet, bonus) for sheet in asked for bonus, worth in sheet.bonuses.items() if worth == points)
        asked = [sheet for sheet in asked if sheet.total == points] or asked
        return joined(*why) or joined(*map(words.sheet, asked)) or self.say("ask.no-score")

    def _held(self, player: str, card: Card) -> HeldCard:
        table, say, name = self.game.table, self.say, words.name(card)
        if card is coup_safety(table, player):
            return HeldCard(card, name, playable=True, coup=True)
        if table.phase is not Phase.PLAY:
            return HeldCard(card, name, reason=say("refused.held" if table.phase is Phase.COUP else "refused.not-now"))
        if player != table.turn:
            return HeldCard(card, name, reason=say("refused.not-your-turn", turn=table.turn))
        try:
            judge_table(table, Play(player, card))
        except Refusal as refusal:
            if refusal.reason is not Reason.WHICH_TARGET:
                return HeldCard(card, name, discardable=True, reason=say.refusal(refusal, player))
        targets = legality.targets(table, player, card) if card in HAZARDS else ()
        return HeldCard(card, name, playable=True, discardable=True, targets=targets)

    def _car(self, player: str) -> str:
        table, say = self.game.table, self.say
        car = table.car(player)
        return joined(
            words.position(car),
            say("ask.safeties", cards=words.read_out(car.safeties)) if car.safeties else "",
            say("ask.to-go", miles=table.trip - car.miles) if car.miles else "",
            say("ask.away", player=player) if player in self.game.away else "",
        )

    def _spoken_advice(self, player: str, hint: bool) -> str:
        game, say, table = self.game, self.say, self.game.table
        if player in say.computers:
            return say("ask.hand-hidden", player=player)
        if not say.is_open(game, player):
            return joined(self._by_the_table(player), "" if game.physical else say("ask.advice-on-phone"))
        if table.phase is Phase.PLAY and not hint and game.hands[player]:
            return joined("" if player == table.turn else say.prompt(game), self.choices(player))
        if table.phase is Phase.COUP and coup_safety(table, player) not in game.hands[player]:
            return say("ask.no-coup")
        return self.hint(player)

    def _by_the_table(self, player: str) -> str:
        """What any hand could do here."""
        table, say = self.game.table, self.say
        if table.phase is Phase.EXTENSION:
            return ""
        car, safety = table.car(player), coup_safety(table, player)
        coup = say("ask.may-coup", card=words.name(safety)) if safety else ""
        if need := needed(car):
            return joined(coup, say("ask.need", card=words.a(need)))
        longest = max(miles for card, miles in MILES.items() if not own_objection(car, card, table.trip))
        return joined(coup, say("ask.drive", miles=longest))
