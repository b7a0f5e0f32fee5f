"""How likely it is that some speech is only the echo of Roadcall's own voice."""

import math
import re
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz

from grammars.numbers import UNITS
from roadcall.conversation.inbox import Utterance
from roadcall.listening.ear import Heard
from roadcall.speaking.reply_queue import Spoken
from voice.leftovers import RINGING_S, USUAL_DELAY_S, Trace

OVERLAP = 0.5  # the share of an utterance that must lie within Roadcall's own speech
BETWEEN_CLAUSES_S = 0.5
ONSET_S = 0.2  # within which the detector notices a sound
ALIKE = 80  # out of 100
# A canceller that works takes most of an echo away, and leaves a passenger whole.
KEPT_DB, KEPT_SPREAD_DB = -6.0, 0.3
# One that fails leaves sound that is like the reply, and no louder than what it usually leaves.
LIKENESS, PROMINENT_DB, PROMINENT_SPREAD_DB = 0.18, 8.0, 0.5


def as_utterance(heard: Heard, spoken: Sequence[Spoken], own_voice: float) -> Utterance:
    """With the reply that it follows, or cuts into."""
    last = next((each for each in reversed(spoken) if each.start_s <= heard.start_s), None)
    after, over = last.reply if last else None, bool(last and heard.start_s < last.end_s + BETWEEN_CLAUSES_S)
    heard_as = heard.proposal, None, heard.start_s, after, over, heard.voice
    return Utterance(*heard_as, ended_s=heard.end_s, own_voice=own_voice)


def said_during(spoken: Iterable[Spoken], start_s: float, end_s: float, tail_s: float) -> list[str]:
    """The clauses whose echo could make up this stretch of sound: none, if it goes on well past them."""
    during = [each for each in spoken if each.start_s < end_s and each.end_s + tail_s > start_s]
    if not during:
        return []
    shared_s = min(end_s, during[-1].end_s + tail_s) - max(start_s, during[0].start_s)
    return [each.text for each in during] if shared_s >= OVERLAP * (end_s - start_s) else []


def chance_of_own_voice(text: str, clauses: Sequence[str], trace: Trace) -> float:
    cancelled = _step((KEPT_DB - trace.kept_db) / KEPT_SPREAD_DB)
    alike = trace.likeness > LIKENESS or _repeats(text, clauses)
    return max(cancelled, alike * _step((PROMINENT_DB - trace.prominence_db) / PROMINENT_SPREAD_DB))


def is_the_end_of_a_reply(heard: Heard, spoken: Sequence[Spoken]) -> bool:
    """With the microphone muted for replies, a late echo is already sounding when it opens, or repeats the words."""
    clauses = said_during(spoken, heard.start_s, heard.end_s, USUAL_DELAY_S + RINGING_S)
    was_sounding = any(each.start_s < heard.end_s and heard.start_s < each.end_s + ONSET_S for each in spoken)
    return bool(clauses) and (was_sounding or _repeats(heard.proposal.text, clauses))


def _step(margin: float) -> float:
    return 0.5 + 0.5 * math.tanh(margin / 2)


def _repeats(text: str, clauses: Sequence[str]) -> bool:
    heard, said = _plain(text), _plain(" ".join(clauses))
    return (
        bool(heard and said) and (fuzz.partial_ratio if len(heard) <= len(said) else fuzz.ratio)(heard, said) >= ALIKE
    )


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("[0-9]", lambda digit: f" {UNITS[int(digit[0])]} ", text.casefold())))
