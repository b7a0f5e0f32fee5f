"""What Roadcall says around the games."""

from pathlib import Path

from grammars.phrase_files import read_table
from grammars.sentences.book import Book

SAY = Book(read_table("trip", Path(__file__).parent))
