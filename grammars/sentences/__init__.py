"""Events to sentences. The wording of each game is in the data file beside its module."""

from grammars.sentences.book import Book, counted, joined, listed, paced, signed

__all__ = ["Book", "counted", "joined", "listed", "paced", "signed"]
