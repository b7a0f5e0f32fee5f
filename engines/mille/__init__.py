"""Mille Bornes. `make` turns a move into events, and `apply` turns an event into the next `Game`."""

from engines.mille.cards import Card
from engines.mille.events import EVENTS, Event, apply
from engines.mille.legality import Coup, Discard, Extend, Move, Pass, Play, Reason, legal_moves
from engines.mille.rules import deal, make, replay, start
from engines.mille.state import Car, Game, Phase, Rule, Sheet, Table, View

__all__ = [
    "EVENTS",
    "Car",
    "Card",
    "Coup",
    "Discard",
    "Event",
    "Extend",
    "Game",
    "Move",
    "Pass",
    "Phase",
    "Play",
    "Reason",
    "Rule",
    "Sheet",
    "Table",
    "View",
    "apply",
    "deal",
    "legal_moves",
    "make",
    "replay",
    "start",
]
