"""What is known of a line at the table, and what each part of that is worth.

The worths are in learned/evidence.toml, which `python -m training.evidence` fits on the simulated family's journeys.
"""

import math
import tomllib
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grammars.intents import AmidTalk, Cost
from grammars.proposal import Candidate

FITTED = Path(__file__).parent / "learned" / "evidence.toml"
COMMON = FITTED.with_name("common-words.txt")
SUREST = 1e-4  # the network is believed no further than this, either way


class Sense(IntEnum):
    """Whether a move makes sense at the public table."""

    ODD = 0
    POSSIBLE = 1
    DUE = 2  # "mine" just after a call, or "go" on your own turn


@dataclass(frozen=True, slots=True)
class Evidence:
    """All that is known of a line besides its words and their sound. The defaults are a line typed in a quiet car.

    What has just happened is given as a number that starts at 1 and fades within seconds.
    """

    named: bool = False
    needs_name: bool = False  # the family has set a wake word
    paused: bool = False
    setting_up: bool = False  # there is no game yet for a mistake to spoil
    typed: bool = True  # no time has passed since the last line, so it cannot have been spoken
    asks: bool = False  # it is written as a question
    stranger: bool = False  # the voice is surely nobody's, such as the satnav's
    entitled: bool | None = None  # whether the voice is that of the caller or the player on turn, if that matters
    sense: Sense = Sense.POSSIBLE
    answers: bool = False  # it is a reply to the open question
    stake: Cost | None = None  # what acting on that reply wrongly would cost
    checking: bool = False  # that question is itself a check on a guess
    after_a_move: float = 0.0
    own_move: float = 0.0  # that move was the speaker's
    same_move: float = 0.0  # the line would be that move over again
    echoes_reply: float = 0.0  # it names a thing that Roadcall has just named
    echoes_talk: float = 0.0  # or that somebody else has
    talk: float = 0.0  # turns of other talk since Roadcall last spoke
    lively: int = 0  # turns of other talk in the last minute
    repeated: bool = False  # its speaker has just said the same, and got no reply
    wary: bool = False  # Roadcall has lately been told "not you"
    own_voice: float = 0.0  # the chance that it is only Roadcall's echo
    cuts_in: bool = False  # it may only be meant to stop the reply that it was said over


class Signs(NamedTuple):
    """How far each sign holds of a line."""

    sorts: dict[str, float]  # what sort of line it is, which may count either way
    towards: dict[str, float]  # these can only count for it
    against: dict[str, float]


@cache
def fitted() -> Mapping[str, float]:
    return tomllib.loads(FITTED.read_text("utf-8"))


@cache
def common_words() -> Mapping[str, float]:
    """How often each turns up in other talk, as the log of its rate over that of a rare word."""
    return {word: float(rate) for word, rate in map(str.split, COMMON.read_text("utf-8").splitlines())}


def is_to_roadcall(best: Candidate, evidence: Evidence) -> bool:
    """It is called by name, or the game's own words are typed with nothing round them."""
    return evidence.named or (evidence.typed and not (best.everyday or best.learned or best.asides))


def signs(best: Candidate, evidence: Evidence) -> Signs:
    talk = min(max(sum(best.talk.values()), SUREST), 1 - SUREST)
    tone = math.log((1 - talk) / talk) / 4 if best.talk else 0.0
    rarest = min((common_words().get(word, 0.0) for word in best.words), default=0)
    is_a_move = best.declared.amid_talk is AmidTalk.STANDS
    # "I play a green light", and nothing more, is no echo or wish, even if the rules will refuse it.
    is_announced = best.declared.own and not (best.bare or best.learned or best.asides or best.everyday)
    is_due = evidence.sense >= (Sense.POSSIBLE if is_announced else Sense.DUE) or evidence.answers
    sorts = {
        "any line": 1.0,
        "a move": is_a_move,
        "one's own move": is_a_move and best.declared.own,
        "an answer": evidence.answers and not is_a_move,
        "about the last reply": best.declared.follows_on,
        "a common request": best.declared.amid_talk is AmidTalk.NEEDS_NAME,
        "plain words": not best.learned,
        "no asides": 0.0 if best.talk else 0.5 if best.asides else 1.0,  # the network cannot judge a plug-in's
        "only a name": best.bare,
        "one word": len(best.words) == 1,
        "sounds meant": max(tone, 0.0),
        **{f"sounds like {kind}": chance for kind, chance in best.talk.items()},
    }
    of_the_words = {"sounds like talk": max(-tone, 0.0)}
    of_the_table = {
        "everyday words": best.everyday,
        "everyday words that are not due": best.everyday and not is_due,
        "common words": rarest / 4,
        "common words that are not due": rarest / 4 * (not is_due),
        "a question": evidence.asks,
        "spoken": not evidence.typed,
        "a strange voice": evidence.stranger,
        "somebody else's to say": evidence.entitled is False,
        "not surely theirs to say": not evidence.entitled,
        "not due": not is_due,
        "an odd moment": evidence.sense is Sense.ODD,
        "just after a move": evidence.after_a_move,
        "no move lately": (1 - evidence.after_a_move) * (not evidence.answers),  # it has just been asked for
        "has just moved": evidence.own_move,
        "the last move again": evidence.same_move * (not (is_announced or evidence.answers)),
        "an echo of the reply": evidence.echoes_reply * (not is_announced),
        "an echo of talk": evidence.echoes_talk,
        "talk just before": math.log1p(evidence.talk),
        "a lively car": math.log1p(evidence.lively) / 2,
    }
    towards = {
        "said to Roadcall": float(is_told := is_to_roadcall(best, evidence)),
        "said twice": float(evidence.repeated),
    }
    return Signs(sorts, towards, of_the_words | ({} if is_told else of_the_table))


def worths(best: Candidate, evidence: Evidence) -> dict[str, float]:
    """What each sign, or pair of signs, adds to the log of the odds that the line is for the game."""
    held = ChainMap(*signs(best, evidence))
    return {
        name: worth * math.prod(held.get(sign, 0.0) for sign in name.split(" + ")) for name, worth in fitted().items()
    }
