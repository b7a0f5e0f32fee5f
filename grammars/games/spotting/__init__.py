"""Sightings, claims and the caller's rulings."""

from grammars.games.reader import Reader
from grammars.games.spotting.meanings import read, read_card

READER = Reader(("spotting", "things"), read, read_card)
