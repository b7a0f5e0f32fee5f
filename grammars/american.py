"""American words, laid over the British sentences."""

import re
from collections.abc import Sequence

from grammars.games import book_of


def in_english(english: str | None, text: str, names: Sequence[str] = ()) -> str:
    return in_american(text, names) if english == "american" else text


def in_american(text: str, names: Sequence[str] = ()) -> str:
    """People's `names` stay as they are. Every game's words apply, as one reply may speak of two games."""
    words = book_of(None).american

    def replaced(found: re.Match[str]) -> str:
        if found[0] in names:
            return found[0]
        word = words[found[0].lower()]
        return word[0].upper() + word[1:] if found[0][0].isupper() else word

    british = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.sub(
        rf"(?<![\w-])(?:{''.join(re.escape(name) + '|' for name in names)}(?i:{british}))(?![\w-])", replaced, text
    )
