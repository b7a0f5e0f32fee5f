"""Two opponents to measure the computer player against. They share no code with it, and see only their own view.

Both call every Coup Fourré that they can, and never call Extension.
"""

from collections import Counter

from engines.mille.cards import CURES, HAZARDS, MILES, REMEDY, SAFETIES, SAFETY, Card
from engines.mille.legality import Discard, Move, Pass, Play, legal_moves, needed, plays
from engines.mille.state import Phase, View


def greedy(view: View) -> Move:
    """Finish, else Roll, End of Limit, remedy, safety, longest distance, hazard on the leader, least useful discard."""
    if view.table.phase is not Phase.PLAY:
        return _call(view)
    to_go = _to_go(view)

    def order(play: Play) -> tuple[int, int]:
        card = play.card
        if card in MILES:
            return (0 if MILES[card] == to_go else 5, -MILES[card])
        if play.target:
            return (6, -view.table.car(play.target).miles + (card is Card.SPEED_LIMIT))
        return (1 if card is Card.ROLL else 2 if card is Card.END_OF_LIMIT else 3 if card in CURES else 4, 0)

    if playable := _playable(view):
        return min(playable, key=order)
    return Discard(view.player, min(view.hand, key=lambda card: _usefulness(view, card)))


def counting(view: View) -> Move:
    """In the manner of BSD mille: keeps its safeties, counts cards, and looks after its finish."""
    if view.table.phase is not Phase.PLAY:
        return _call(view)
    unseen, to_go, playable = view.unseen, _to_go(view), _playable(view)
    finish = next((play for play in playable if MILES.get(play.card) == to_go), None)
    for play in playable:
        if play.card in SAFETIES and (finish or _safety_is_due(view, play.card, unseen)):
            return play
    if finish:
        return finish

    def value(play: Play) -> float:
        card = play.card
        if play.target:
            victim = view.table.car(play.target)
            used_up = 1 - unseen[REMEDY[card]] / (14 if card is Card.STOP else 6)
            return (45 if card is Card.SPEED_LIMIT else 70) + 30 * used_up + victim.miles / 50
        if card in MILES:
            left = to_go - MILES[card]
            rest = list(view.hand)
            rest.remove(card)
            if _adds_up(view, rest, left, card):
                return 60 + MILES[card] / 10
            strands = left <= 50 or _adds_up(view, view.hand, to_go)
            return 0 if strands and MILES[card] < 100 and view.pack_size else 30 + MILES[card] / 10
        return 0 if card in SAFETIES else 55 if card is Card.END_OF_LIMIT else 65

    best = max(playable, key=value, default=None)
    if best and value(best) > 0:
        return best
    spare = [card for card in view.hand if card not in SAFETIES]
    if not spare:
        return playable[0]
    return Discard(view.player, min(spare, key=lambda card: _counted_usefulness(view, card, unseen)))


def _call(view: View) -> Move:
    return legal_moves(view)[0] if view.table.phase is Phase.COUP else Pass()


def _playable(view: View) -> list[Play]:
    return [play for card in sorted(set(view.hand)) for play in plays(view.table, view.player, card)]


def _to_go(view: View) -> int:
    return view.table.trip - view.table.car(view.player).miles


def _usefulness(view: View, card: Card) -> float:
    """What a card is worth keeping: nothing if it can never be played, and less if it is a duplicate."""
    car, copies = view.table.car(view.player), view.hand.count(card)
    if card in MILES:
        dead = MILES[card] > _to_go(view) or (card is Card.MILES_200 and car.two_hundreds == 2)
        return 0 if dead else 9 if MILES[card] == _to_go(view) else 1 + min(MILES[card], 150) / 40
    if card in HAZARDS:
        immune = all(SAFETY[card] in rival.safeties for rival in view.table.rivals(view.player))
        return 0 if immune else 4 if card is Card.SPEED_LIMIT else 6
    if SAFETY[CURES[card]] in car.safeties:
        return 0
    if card is Card.ROLL:
        return (9 if needed(car) else 7) / copies
    return (3.5 if card is Card.END_OF_LIMIT else 5) / copies**2


def _counted_usefulness(view: View, card: Card, unseen: Counter[Card]) -> float:
    usefulness = _usefulness(view, card)
    if usefulness and card in CURES:
        if SAFETY[CURES[card]] in view.hand:
            return 0.5
        if card is not Card.ROLL and view.hand.count(card) > unseen[CURES[card]]:
            return 0.1
    if usefulness and card in MILES:
        rest = list(view.hand)
        rest.remove(card)
        if _adds_up(view, view.hand, _to_go(view)) and not _adds_up(view, rest, _to_go(view)):
            return 9
    return usefulness


def _safety_is_due(view: View, safety: Card, unseen: Counter[Card]) -> bool:
    """Whether to play a safety now: it answers a hazard, the round is about to end, or no coup can come."""
    table, car = view.table, view.table.car(view.player)
    hazards = [hazard for hazard in SAFETY if SAFETY[hazard] is safety]
    answers = car.hazard in hazards
    if safety is Card.RIGHT_OF_WAY:
        answers = answers or car.limited or (needed(car) is Card.ROLL and Card.ROLL not in view.hand)
    ending = not view.pack_size or any(table.trip - rival.miles <= 200 for rival in table.rivals(view.player))
    return answers or ending or not any(unseen[hazard] for hazard in hazards)


def _adds_up(view: View, hand: list[Card], miles: int, played: Card | None = None) -> bool:
    """Whether some of these cards make exactly so many miles."""
    allowed = 2 - view.table.car(view.player).two_hundreds - (played is Card.MILES_200)
    cards = [MILES[card] for card in hand if card in MILES and card is not Card.MILES_200]
    sums = {0}
    for card in cards + [200] * min(allowed, hand.count(Card.MILES_200)):
        sums |= {total + card for total in sums}
    return miles in sums
