"""Typed or recognised text as plain lower-case words, with numerals and contractions spelled out."""

import re
import unicodedata
from typing import NamedTuple

UNITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")

_UNIT = {word: str(n) for n, word in enumerate(UNITS)} | {"nought": "0", "naught": "0", "niner": "9"}
_TEEN = {word: str(n) for n, word in enumerate(TEENS, 10)}
_TEN = {word: str(n) for n, word in enumerate(TENS, 2)} | {"fourty": "4"}
_SOUNDS_LIKE = {"won": "1", "to": "2", "too": "2", "tree": "3", "free": "3", "for": "4", "sex": "6", "ate": "8"}
_OH = ("oh", "o")
_TIMES = {"double": 2, "triple": 3, "treble": 3}
NUMBER_WORDS = frozenset({*_UNIT, *_TEEN, *_TEN, *_TIMES, "oh", "hundred"})

_ENDINGS = {"'s": "'s", "'ve": "have", "'m": "am", "'re": "are", "'ll": "will", "'d": "would", "n't": "not"}
_IRREGULAR = {"can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not", "let's": "let us"}
_SLURRED = {"gonna": "going to", "wanna": "want to", "gotta": "got a", "gimme": "give me", "dunno": "do not know"}
# Contractions that are no other word when typed without their apostrophe.
_CONTRACTIONS = """
    i've i'm that's what's who's where's there's here's how's he's she's let's you've we've they've you're they're
    don't didn't doesn't isn't wasn't hasn't haven't can't won't couldn't aren't everyone's everybody's plate's
"""
_UNMARKED = {word.replace("'", ""): word for word in _CONTRACTIONS.split()}
CONTRACTIONS = frozenset({*_UNMARKED.values(), "it's", "i'll", "we're", "we'll", "i'd", "that'll", "number's", "one's"})

_MARKS = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc`\u00b4", "'") | {"&": " and ", "\u00d7": "x"})
_PLATE = re.compile(r"\b([A-Z]{2}) ?(\d\d) ?([A-Z]{3})\b|\b([A-Za-z]{2})(\d\d)[ -]?([A-Za-z]{3})\b")
_LETTERS_BY_DIGITS = re.compile(r"\b[a-z]{1,3}(?=\d)|(?<=\d)(?!(?:st|nd|rd|th|s|reg|mph)\b)[a-z]{1,3}(?![a-z])", re.I)
_WORD = re.compile(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d_]+(?:'[^\W\d_]+)*|'s\b|[$\u00a3\u20ac%]", re.I)


class Word(NamedTuple):
    text: str  # as it is matched
    written: str = ""  # with its capitals and accents; empty for the second word of a contraction or a numeral
    gap: str = " "  # the spaces and punctuation before it


def split(text: str) -> list[str]:
    """The words of `text`. An "'s" stays a word of its own, as it may be "is", "has" or a possessive."""
    return [word.text for word in words_in(text)]


def words_in(text: str) -> list[Word]:
    text = _PLATE.sub(_spaced_plate, _without_marks(unicodedata.normalize("NFKC", text.translate(_MARKS))))
    text = re.sub(r"(?<=\d),(?=000\b)", "", text)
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
    if whole := _IRREGULAR.get(token) or _SLURRED.get(token):
        return whole.split()
    if "'" in token:
        for ending, word in _ENDINGS.items():
            if token.endswith(ending):
                return [stem, word] if (stem := token.removesuffix(ending)) else [word]
    return [token]


def say_number(digits: str) -> str:
    """Digits as people read them: "sixty seven", "zero nine", "two hundred", "two zero eight"."""
    if len(digits) == 2 and digits[0] != "0":
        tens, units = map(int, digits)
        return TEENS[units] if tens == 1 else TENS[tens - 2] + (f" {UNITS[units]}" if units else "")
    if digits[0] != "0" and (size := {"00": "hundred", "000": "thousand"}.get(digits[1:])):
        return f"{UNITS[int(digits[0])]} {size}"
    return " ".join(UNITS[int(digit)] for digit in digits)


def digits_in(text: str) -> str:
    """The digits of a text that is nothing but numbers. Empty for any other."""
    words, digits, at = split(text), "", 0
    while at < len(words):
        if not (number := number_at(words, at)):
            return ""
        digits, at = digits + number[0], number[1]
    return digits


def number_at(words: list[str], at: int) -> tuple[str, int] | None:
    """The digits of the one spoken number that starts here, and where it ends."""
    word, after = words[at], words[at + 1] if at + 1 < len(words) else ""
    if word in _TEN:
        if after in _SOUNDS_LIKE and words[at + 2 : at + 3] in ([], ["plate"], ["reg"]):
            return _TEN[word] + _SOUNDS_LIKE[after], at + 2
        return (_TEN[word] + _UNIT[after], at + 2) if _UNIT.get(after, "0") != "0" else (_TEN[word] + "0", at + 1)
    if word in _TEEN:
        return _TEEN[word], at + 1
    if word in _UNIT:
        return (_UNIT[word] + "00", at + 2) if after == "hundred" else (_UNIT[word], at + 1)
    if word in _TIMES and (after in _UNIT or after in _OH):
        return _UNIT.get(after, "0") * _TIMES[word], at + 2
    if word in _OH:  # a digit only beside another single digit; otherwise a sigh or a letter
        if after in _UNIT or after in _OH:
            return ("0", at + 1) if after in _UNIT or (at + 2 < len(words) and words[at + 2] in _UNIT) else None
        if at and words[at - 1] in _UNIT and (at < 2 or words[at - 2] not in _TEN) and after in ("", "plate", "reg"):
            return "0", at + 1
    return None
