"""What a first-time family needs to know of Mille Bornes, and when. No secret card counts."""

from collections.abc import Iterator, Sequence

from engines.mille import events as ev
from engines.mille.bots.player import least_useful
from engines.mille.cards import MILES, SAFETIES, Card
from engines.mille.legality import Play, coup_safety, legal_moves, needed
from engines.mille.state import GAME_POINTS, Game, Phase
from grammars.mille import sentences as words
from grammars.mille.narrator import Narrator
from roadcall.rules.hosting import Lesson


def lessons(game: Game, say: Narrator, events: Sequence[ev.Event]) -> Iterator[Lesson]:
    def lesson(name: str, sentence: str = "", **facts: object) -> Lesson:
        return Lesson(name, say(f"lesson.{sentence or name}", **facts))

    table = game.table
    if not events:
        yield lesson("race", "race-real" if game.physical else "")
    if any(isinstance(event, ev.RoundScored) for event in events):
        yield lesson("rounds", points=f"{game.length.points or GAME_POINTS:,}")
    for victim in (seat for seat in table.seats if seat not in say.computers and not game.is_coached(seat)):
        is_open = say.is_open(game, victim)
        if (safety := coup_safety(table, victim)) and (not is_open or safety in game.hands[victim]):
            yield lesson("coup", "coup-held" if is_open else "", card=words.name(safety))
    player = table.turn
    if table.phase is not Phase.PLAY or game.is_coached(player) or not any(isinstance(e, ev.TurnBegan) for e in events):
        return
    car, is_open = table.car(player), say.is_open(game, player)
    plays = [move for move in legal_moves(game.view(player)) if isinstance(move, Play)] if is_open else []
    cards = {play.card for play in plays}
    if is_open and not plays:
        yield lesson("discard", card=words.name(least_useful(game.view(player))))
    if car.hazard and (need := needed(car)):
        trouble = say(f"trouble.{car.hazard}")
        yield lesson("remedy", "remedy-junior" if car.junior else "", trouble=trouble, card=words.a(need))
    elif not car.moving and (Card.ROLL in cards or not is_open):
        yield lesson("again" if car.battle else "start")
    elif car.moving and (cards & {*MILES} or not is_open):
        yield lesson("limit" if car.limited else "drive")
        if table.trip - car.miles <= max(MILES.values()) and not car.junior:
            yield lesson("exact", trip=f"{table.trip:,}")
    yield from (lesson("safety", card=words.name(card)) for card in sorted(cards & SAFETIES))
    newest_first = sorted((play for play in plays if play.target), key=lambda play: play.card != game.hands[player][-1])
    yield from (lesson("hazard", card=words.name(play.card), target=play.target) for play in newest_first)
    if not is_open:
        yield lesson("discard", "discard-real" if game.physical else "", card=words.name(Card.MILES_25))
        if rival := next((each.crew[0] for each in table.rivals(player) if each.moving), None):
            yield lesson("hazard", card=words.name(Card.FLAT_TIRE), target=rival)
