"""What Roadcall says around the games."""

from grammars.sentences.book import Book

SAY = Book("trip")
