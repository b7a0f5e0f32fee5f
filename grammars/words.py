"""Typed or recognised text as plain lower-case words, with numerals and contractions spelled out."""

import re
import unicodedata
from typing import NamedTuple

from grammars.numbers import number_at, say_number
from grammars.phrase_files import read_table, word_list

_ENDINGS, _SPELLED_OUT = (read_table("words")["values"][key] for key in ("endings", "spelled-out"))
_UNMARKED = {word.replace("'", ""): word for word in word_list("contractions", "plain")}
CONTRACTIONS = frozenset({*_UNMARKED.values(), *word_list("contractions", "ambiguous")})

_MARKS = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc`\u00b4", "'") | {"&": " and ", "\u00d7": "x"})
_PLATE = re.compile(r"\b([A-Z]{2}) ?(\d\d) ?([A-Z]{3})\b|\b([A-Za-z]{2})(\d\d)[ -]?([A-Za-z]{3})\b")
_LETTERS_BY_DIGITS = re.compile(r"\b[a-z]{1,3}(?=\d)|(?<=\d)(?!(?:st|nd|rd|th|s|reg|mph)\b)[a-z]{1,3}(?![a-z])", re.I)
_THOUSANDS = re.compile(r"(?<![\d,])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)")
_HALF = re.compile(r"(?:(\d) ?)?(?:\u00bd|\b1/2\b)")
_WORD = re.compile(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d_]+(?:'[^\W\d_]+)*|'s\b|[$\u00a3\u20ac%]", re.I)


class Word(NamedTuple):
    text: str  # as it is matched
    written: str = ""  # with its capitals and accents; empty for the second word of a contraction or a numeral
    gap: str = " "  # the spaces and punctuation before it


def split(text: str) -> list[str]:
    """The words of `text`. An "'s" stays a word of its own, as it may be "is", "has" or a possessive."""
    return [word.text for word in words_in(text)]


def words_in(text: str) -> list[Word]:
    text = _HALF.sub(lambda found: f"{found[1]} and a half " if found[1] else " half ", text)
    text = _PLATE.sub(_spaced_plate, _without_marks(unicodedata.normalize("NFKC", text.translate(_MARKS))))
    text = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)
    text = re.sub(r"\b4 ?[xX] ?4\b", "four by four", text)
    text = _LETTERS_BY_DIGITS.sub(lambda found: f" {' '.join(found[0])} ", text)
    words, end = [], 0
    for token in _WORD.finditer(text):
        first, *rest = spell_out(_without_marks(unicodedata.normalize("NFKD", token[0].casefold())))
        words += [Word(first, token[0], text[end : token.start()]), *(Word(word, gap="") for word in rest)]
        end = token.end()
    return words


def _without_marks(text: str) -> str:
    return "".join(c for c in text if not unicodedata.combining(c))


def _spaced_plate(found: re.Match[str]) -> str:
    area, age, serial = filter(None, found.groups())
    return " ".join([*area, age, *serial])


def spell_out(token: str) -> list[str]:
    """One lower-case token as the words that are matched."""
    if token.isdecimal():
        return say_number("".join(str(int(digit)) for digit in token)).split()
    token = _UNMARKED.get(token, token)
    if whole := _SPELLED_OUT.get(token):
        return str(whole).split()
    if "'" in token:
        for ending, word in _ENDINGS.items():
            if token.endswith(ending):
                return [stem, word] if (stem := token.removesuffix(ending)) else [word]
    return [token]


def digits_in(text: str) -> str:
    """The digits of a text that is nothing but numbers. Empty for any other."""
    words, digits, at = split(text), "", 0
    while at < len(words):
        if not (number := number_at(words, at)):
            return ""
        digits, at = digits + number[0], number[1]
    return digits
