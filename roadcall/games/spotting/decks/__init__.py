"""Spotting decks, as files that a spreadsheet can edit."""
