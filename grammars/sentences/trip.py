"""What Roadcall says around the games."""

from functools import cache

from grammars.sentences.book import Book

SAY = Book("trip")


@cache
def book_of(game: str) -> Book:
    """Every game's sentences include its `title`, its `help` and its `rules`."""
    return Book(game)


def title(game: str) -> str:
    return book_of(game)("title")
