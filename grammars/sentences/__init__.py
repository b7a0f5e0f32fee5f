"""What is said around the games, and the small grammar that every game's sentences use."""

from grammars.sentences.book import Book, counted, joined, listed

__all__ = ["Book", "counted", "joined", "listed"]
