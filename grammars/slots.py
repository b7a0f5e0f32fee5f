"""Fill the slots of a meaning that the learned reader proposes, from the terms that were said."""

from itertools import pairwise
from typing import Any

from grammars.commands import meaning_of
from grammars.games.phrases import Filled, Proposal
from grammars.meaning import Context, Intent, Meaning
from grammars.names import is_grown_up
from grammars.phrasebook import LearnedEntry
from grammars.roster import caller_among_talk, names_among_talk, newcomers
from grammars.tagging import Utterance

FIRST_PERSON = frozenset({"i", "me", "my", "mine"})
MOST_POINTS = 5000
_AMOUNTS = {"couple": 2, "hundred": 100, "thousand": 1000}
_BEFORE_A_CARD = {
    "a",
    "an",
    "the",
    "any",
    "got",
    "have",
    "has",
    "of",
    "play",
    "played",
    "really",
    "actually",
    "down",
    "put",
}
_DISOWNING = {"not", "instead", "than", "never", "heard", "as"}
_MISREPORTING = [["you", verb] for verb in ("said", "wrote", "counted", "thought")]
_BEFORE_A_PRONOUN = {"that", "this", "last", "the", "good", "little", "no", "next", "nice", "wrong", "which"}


def fill_slots(proposal: Proposal, entry: LearnedEntry, utterance: Utterance, context: Context) -> Filled:
    if proposal.intent is Intent.PLAYERS:
        names, caller = names_among_talk(utterance), caller_among_talk(utterance)
        calling = (Meaning(Intent.CALLER, caller),) if caller else ()
        return Filled((*calling, Meaning(Intent.PLAYERS, names=names)) if names else (), complete=False)
    if proposal.intent is Intent.POINTS:
        return _points(proposal, utterance)
    keys: dict[str, Any] = dict(proposal.keys)
    inferred = False
    for slot in (*entry.needs, *entry.takes):
        key = "player" if slot == "newcomer" else slot
        said = _values(slot, utterance, optional=slot in entry.takes)
        if key in keys and said in ([], [keys[key]]):
            continue
        if key in keys and len(said) > 1:  # "we did Mille Bornes last time, so spotting"
            said, inferred = said[-1:], True
        if not said and slot == "newcomer" and len(context.away) == 1:  # "he's woken up"
            said, inferred = [*context.away], True
        if said:
            keys[key], inferred = said[0], inferred or (len(said) > 1 and slot in entry.needs)
        elif slot in entry.needs:
            return Filled()
    return Filled((meaning_of(proposal.intent, keys),), inferred)


def _values(slot: str, utterance: Utterance, optional: bool) -> list[str]:
    if slot == "player":
        return players_meant(utterance, optional)
    if slot == "count":
        return [*map(str, amounts(utterance))]
    if slot == "newcomer":
        return newcomers(utterance) or players_meant(utterance, optional)
    return list(dict.fromkeys(term.value for term in utterance.meant(slot)))


def amounts(utterance: Utterance) -> list[int]:
    """The numbers said as amounts: "four fifty", "a hundred and twenty five", "a couple"."""
    words, found, ended = utterance.words, list[int](), -1
    numbers = [(term.start, term.end, int(term.value)) for term in utterance.meant("number")]
    unread = (
        at for at in range(len(words)) if not any(term.start <= at < term.end for term in utterance.terms("number"))
    )
    numbers += [(at, at + 1, _AMOUNTS[words[at]]) for at in unread if words[at] in _AMOUNTS]
    for start, end, value in sorted(numbers):
        between = words[ended:start] if found and not utterance.pause_at(start) else None
        if value == 1 and {*words[:start][-1:]} & _BEFORE_A_PRONOUN:
            continue
        if between == [] and words[start] in ("hundred", "thousand"):
            found[-1] *= value
        elif between in ([], ["and"]) and found[-1] % 100 == 0:
            found[-1] += value
        elif between == []:
            found[-1] = int(f"{found[-1]}{value}")
        else:
            found.append(value)
        ended = end
    return list(dict.fromkeys(found))


def is_the_wrong_one(utterance: Utterance, at: int) -> bool:
    """Whether the card named here is the mistake: "not a tanker", "instead of the fifty", "you said seventy five"."""
    before = [word for word in utterance.words[:at] if word not in _BEFORE_A_CARD]
    return bool({*before[-1:]} & _DISOWNING) or before[-2:] in _MISREPORTING


def _points(proposal: Proposal, utterance: Utterance) -> Filled:
    players, said, about = players_meant(utterance), amounts(utterance), proposal.keys.get("about")
    if ("a", "point") in pairwise(utterance.words):  # any other number is part of the reason
        said = []
    single = int(proposal.keys.get("count", 0))  # 1 or -1, where "a point" needs no number
    count = said[0] * (single or 1) if said else single or None
    if count == 0 or abs(count or 0) > MOST_POINTS:
        return Filled()
    about = "miles" if {"mile", "miles"} & {*utterance.words} else about
    meaning = Meaning(Intent.POINTS, players[0] if players else None, about=about, count=count)
    vague = not said and "points" in utterance.words and not about
    return Filled((meaning,), inferred=len(players) > 1 or len(said) > 1 or vague)


def players_meant(utterance: Utterance, optional: bool = False) -> list[str]:
    """The players named, without a grown-up who is only being spoken to: "Mum, Theo's asleep".

    When a player is `optional`, the speaker can be the one meant: "Dad, what have I got?"
    """
    named = utterance.meant("player", "owner")
    meant = [
        term
        for term in named
        if term.tag == "owner" or not is_grown_up(utterance.words[term.start]) or not utterance.stands_apart(term)
    ]
    speaker_meant = optional and (FIRST_PERSON & {*utterance.words} or any(map(utterance.set_off, named)))
    return list(dict.fromkeys(term.value for term in meant or (() if speaker_meant else named)))
