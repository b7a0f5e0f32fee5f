"""Spotting decks, as files that a spreadsheet can edit."""

from roadcall.decks.deck import Deck
from roadcall.decks.reader import load_deck, read_deck

__all__ = ["Deck", "load_deck", "read_deck"]
