"""Sightings, claims and the caller's rulings."""

from grammars.games.phrases import Phrases
from grammars.games.spotting.filling import fill
from grammars.games.spotting.meanings import read, read_card
from grammars.learned.examples import FOLDER
from grammars.phrasebook import read_table

PHRASES = Phrases((read_table("spotting"), read_table("things")), read, read_card, FOLDER / "spotting", fill)
