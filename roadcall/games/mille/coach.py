"""Telling one player what they can do and why, and suggesting one move."""

from dataclasses import dataclass

from engines.mille.bots.player import suggested
from engines.mille.cards import MILES, SAFETIES
from engines.mille.legality import Discard, Play, coup_safety, legal_moves, needed
from engines.mille.state import Game, Phase
from grammars.mille import sentences as words
from grammars.mille.narrator import Narrator
from grammars.sentences import joined


@dataclass(frozen=True, slots=True)
class Coach:
    game: Game
    say: Narrator
    seed: int

    def aloud(self, player: str) -> str:
        """The next step, as far as everybody may hear it."""
        game, say, table = self.game, self.say, self.game.table
        if (safety := coup_safety(table, player)) and table.phase is Phase.COUP:
            if not say.is_open(game, player):
                return say("coach.may-coup", player=player, card=words.name(safety))
            return say("coach.coup", player=player) if safety in game.hands[player] else ""
        if table.phase is not Phase.PLAY:
            return ""
        if player != table.turn:
            return say("coach.wait", turn=table.turn)
        if say.is_open(game, player):
            return joined(self.advice(player), say("coach.okay"))
        car = table.car(player)
        look = "look-for" if needed(car) else "look-for-few-miles" if car.limited else "look-for-miles"
        how = say(f"coach.{look if game.physical else 'on-phone'}")
        return joined(say("coach.why", why=self._why(player)), how)

    def advice(self, player: str) -> str:
        """On their turn, from their own cards."""
        game, say, move = self.game, self.say, self.move(player)
        need = needed(game.table.car(player))
        plays = {each.card for each in legal_moves(game.view(player)) if isinstance(each, Play)}
        lack = ("why" if need in plays else "lacking") if need else "why" if plays & {*MILES} else "no-miles"
        assert move.card
        if isinstance(move, Discard):
            offer = say("coach.discard", card=words.name(move.card))
        elif move.target:
            offer = say("coach.attack", card=words.a(move.card), target=move.target)
        else:
            kind = "drive" if move.card in MILES else "protect" if move.card in SAFETIES else "play"
            offer = say(f"coach.{kind}", card=words.name(move.card))
        return joined(say(f"coach.{lack}", why=self._why(player)), offer)

    def move(self, player: str) -> Play | Discard:
        move = suggested(self.game.view(player), self.seed)
        assert isinstance(move, Play | Discard)
        return move

    def _why(self, player: str) -> str:
        car, say = self.game.table.car(player), self.say
        if not (need := needed(car)):
            return say("coach.limited" if car.limited else "coach.moving")
        trouble = say(f"trouble.{car.hazard}") if car.hazard else ""
        return say("coach.trouble" if trouble else "coach.need", trouble=trouble, card=words.a(need))
