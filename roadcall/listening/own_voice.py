"""Comparing what was heard with what Roadcall was saying at the time."""

import re
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz

from grammars.numbers import UNITS
from roadcall.listening.ear import Heard
from roadcall.speaking.reply_queue import Spoken

OVERLAP = 0.5  # the share of an utterance that must lie within Roadcall's own speech, for it to be an echo
ALIKE = 80  # out of 100: how closely the words of an echo match those that were said


def said_during(spoken: Iterable[Spoken], heard: Heard, tail_s: float) -> list[str]:
    """The clauses whose echo, lasting `tail_s`, could make up this utterance: none, if it goes on well past them."""
    during = [each for each in spoken if each.start_s < heard.end_s and each.end_s + tail_s > heard.start_s]
    if not during:
        return []
    shared_s = min(heard.end_s, during[-1].end_s + tail_s) - max(heard.start_s, during[0].start_s)
    return [each.text for each in during] if shared_s >= OVERLAP * (heard.end_s - heard.start_s) else []


def repeats(heard: Heard, clauses: Sequence[str]) -> bool:
    words, said = _plain(heard.proposal.text), _plain(" ".join(clauses))
    likeness = fuzz.partial_ratio if len(words) <= len(said) else fuzz.ratio
    return bool(words and said) and likeness(words, said) >= ALIKE


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("[0-9]", lambda digit: f" {UNITS[int(digit[0])]} ", text.casefold())))
