"""Text as a speech engine should get it: in clauses, respelt where needed, and never as markup."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from anyascii import anyascii

LONGEST_WORDS = 12  # a longer clause is cut, which bounds the wait for its sound and the memory to make it
LONGEST_WORD = 40
PAUSE_S = {",": 0.09, ";": 0.16, ":": 0.16, ".": 0.24, "?": 0.24, "!": 0.24}
RESPELT: dict[str, str] = tomllib.loads(Path(__file__).with_name("respellings.toml").read_text("utf-8"))
# A full stop that belongs to a name, as in "Dr. Patel", "Tom B. wins" and "Ben Jr.'s turn".
INNER_STOP = re.compile(r"\b(Dr|Mrs?|Miz|St)\.|\b([A-Z]|Junior|Senior)\.(?= [a-z]|'s\b|[,?!])")
LAST_LATIN = "\u017f"  # the engines know the accents up to here, and spell out or skip other scripts


def clauses(text: str, pronounce: Iterable[tuple[str, str]] = (), longest: int = LONGEST_WORDS) -> list[str]:
    """Each clause keeps its closing mark, for the intonation. Only letters, digits and plain punctuation survive.

    That leaves nothing of Piper's and macOS's [[phonemes]], SAPI's and SSML's <tags>, or eSpeak's control codes.
    `pronounce` pairs words with their respellings, which override the built-in ones.
    """
    text = _respelt(_plain(text), tuple(pronounce))
    text = re.sub(r"\b([A-Z])\.(?=[A-Z]\b)", r"\1-", text)  # "J.J."
    text = INNER_STOP.sub(r"\1\2", text)
    text = re.sub(r"(?<=[a-z] )A\b(?!-)", "Ay", text)  # within a sentence it is an initial, and not the word "a"
    text = re.sub(r"(?<![\d.:,])\b([1-9])(\d{3})\b", r"\1,\2", text)  # or 1975 points is read as a year
    found = []
    for clause, mark in re.findall(r"((?:[^,;:.?!]|(?<=\d)[.:](?=\d)|(?<=\d),(?=\d{3}\b))+)([,;:.?!]?)", text):
        words = [word[:LONGEST_WORD] for word in clause.split() if any(map(str.isalnum, word))]
        while len(words) > longest:
            cut = min(longest, len(words) // 2)
            found.append(" ".join(words[:cut]) + ",")
            words = words[cut:]
        if words:
            found.append(" ".join(words) + (mark or "."))
    # A capital at the start changes nothing in the sound, so both spellings share one fragment.
    return [clause[0].upper() + clause[1:] for clause in found]


def pause_after(clause: str) -> float:
    return PAUSE_S[clause[-1]]


def _pronounceable(letter: str) -> str:
    if letter == "\u2019":
        return "'"
    if letter <= LAST_LATIN:
        return letter
    return anyascii(letter).lower() if unicodedata.category(letter)[0] in "LMN" else " "


def _plain(text: str) -> str:
    text = "".join(map(_pronounceable, unicodedata.normalize("NFC", text).replace("&", " and ")))
    return " ".join(re.sub(r"[^\w'\-,;:.?!]|_", " ", text).split())


def _folded(text: str) -> str:
    """Without capitals or accents, and of the same length."""
    return "".join(anyascii(letter).lower()[:1] or letter for letter in text)


def _respelt(text: str, pronounce: tuple[tuple[str, str], ...]) -> str:
    pattern, respellings = _respellings(pronounce)
    for found in reversed(list(pattern.finditer(_folded(text)))):
        text = text[: found.start()] + respellings[found[0]] + text[found.end() :]
    return text


@lru_cache(maxsize=2)
def _respellings(pronounce: tuple[tuple[str, str], ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    own = {_folded(_plain(word)).rstrip("."): _plain(respelling) for word, respelling in pronounce}
    respellings = RESPELT | {word: respelling for word, respelling in own.items() if word}
    longest_first = sorted(respellings, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"), respellings
