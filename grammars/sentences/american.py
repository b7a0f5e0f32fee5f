"""American words, laid over the British sentences."""

import re
from collections.abc import Sequence
from pathlib import Path

from grammars.phrase_files import read_table
from grammars.sentences.book import Book

WORDS = Book(read_table("american", Path(__file__).parent)).templates


def in_american(text: str, names: Sequence[str] = ()) -> str:
    """People's `names` stay as they are."""

    def replaced(found: re.Match[str]) -> str:
        if found[0] in names:
            return found[0]
        word = WORDS[found[0].lower()]
        return word[0].upper() + word[1:] if found[0][0].isupper() else word

    british = "|".join(map(re.escape, sorted(WORDS, key=len, reverse=True)))
    return re.sub(
        rf"(?<![\w-])(?:{''.join(re.escape(name) + '|' for name in names)}(?i:{british}))(?![\w-])", replaced, text
    )
