"""The journal: everything that happened in every game, in one SQLite file."""

from roadcall.journal.entries import GameRecord, Standing, Unreadable
from roadcall.journal.journal import Journal, NotSaved
from roadcall.journal.saved_game import SavedGame

__all__ = ["GameRecord", "Journal", "NotSaved", "SavedGame", "Standing", "Unreadable"]
