"""Fill the slots of a meaning that the learned reader proposes, from the terms that were said."""

from typing import Any

from grammars.commands import meaning_of
from grammars.games.phrases import Filled, Proposal
from grammars.meaning import Context, Intent, Meaning
from grammars.names import is_grown_up
from grammars.phrasebook import LearnedEntry
from grammars.roster import names_among_talk, newcomers
from grammars.tagging import Utterance

FIRST_PERSON = frozenset({"i", "me", "my", "mine"})


def fill_slots(proposal: Proposal, entry: LearnedEntry, utterance: Utterance, context: Context) -> Filled:
    if proposal.intent is Intent.PLAYERS:
        names = names_among_talk(utterance)
        return Filled((Meaning(Intent.PLAYERS, names=names),) if names else (), complete=False)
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
    if slot == "newcomer":
        return newcomers(utterance) or players_meant(utterance, optional)
    return list(dict.fromkeys(term.value for term in utterance.meant(slot)))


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
