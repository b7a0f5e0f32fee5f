"""Choosing a move in the junior race, for reasons that a small child can follow."""

from engines.mille.cards import CURES, HAZARDS, MILES, SAFETIES
from engines.mille.legality import Discard, Play, legal_moves
from engines.mille.state import View

# What each sort of move is worth, beside driving so many miles.
FINISHING, MENDING, PROTECTING, CATCHING_THE_LEADER, ANY_OTHER_HAZARD = 1000, 500, 300, 80, 1


def ranked(view: View) -> list[Play | Discard]:
    """The moves open to this hand on its turn, the best first."""
    moves = [move for move in legal_moves(view) if isinstance(move, Play | Discard)]
    return sorted(moves, key=lambda move: -_worth(view, move))


def _worth(view: View, move: Play | Discard) -> float:
    table, card = view.table, move.card
    miles, distance = table.car(view.player).miles, MILES.get(card, 0) if card else 0
    if isinstance(move, Discard):
        return view.hand.count(card) - (
            10 if card in CURES else 20 if card in HAZARDS else 20 + (distance or PROTECTING)
        )
    if move.target:  # a car that is behind is left alone, while there is anything else to play
        lead = table.car(move.target).miles - miles
        return (CATCHING_THE_LEADER if lead > 0 else ANY_OTHER_HAZARD) + lead / 10_000
    if distance:
        return FINISHING if miles + distance >= table.trip else distance
    return PROTECTING if card in SAFETIES else MENDING
