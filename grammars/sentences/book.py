"""Sentences kept in a data file, and the small grammar that fills them in."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from grammars.phrase_files import word_list

DIGIT_NAMES = (word_list("numbers", "oh")[0], *word_list("numbers", "units")[1:])


class Book:
    """Sentences by their keys. A dotted key reaches into a table."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self.templates: dict[str, str] = {}
        for key, value in table.items():
            if isinstance(value, dict):
                self.templates.update({f"{key}.{inner}": text for inner, text in value.items()})
            else:
                self.templates[key] = value

    def section(self, table: str) -> dict[str, str]:
        """The sentences of one table, for looking up by a value."""
        return {
            key.removeprefix(f"{table}."): text for key, text in self.templates.items() if key.startswith(f"{table}.")
        }

    def wordings(self, key: str) -> list[str]:
        """The keys of the sentences `key-1`, `key-2` and so on."""
        return [each for each in self.templates if each.rpartition("-")[0] == key]

    def __call__(self, key: str, /, **facts: object) -> str:
        return self.templates[key].format(**facts)


def listed(items: Iterable[str], last: str = "and") -> str:
    """As in "Alice, Ben and Priya"."""
    *rest, final = [*items] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str) -> str:
    return f"{signed(number)} {noun}{'' if abs(number) == 1 else 's'}"


def signed(number: int) -> str:
    """A voice would not read a minus sign."""
    return f"minus {-number:,}" if number < 0 else f"{number:,}"


def paced(*parts: str) -> str:
    """With a pause after each part, long enough to take it in."""
    return " … ".join(joined(part) for part in parts if part)


def spelled(digits: str) -> str:
    """Digit by digit, since "six seven" is harder to mishear than "sixty-seven"."""
    return " ".join(DIGIT_NAMES[int(digit)] for digit in digits)


def joined(*sentences: str) -> str:
    """One reply from several sentences, each starting with a capital. Empty ones are left out."""
    text = " ".join(sentence for sentence in sentences if sentence)
    return re.sub(r"(?:^|(?<=[.?!] ))[a-z]", lambda first: first[0].upper(), text)
