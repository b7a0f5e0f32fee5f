"""The journal: everything that happened in every game, in one SQLite file."""
