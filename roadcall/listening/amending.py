"""Joining the rest of a call or a sentence to the part of it that has already been handed over."""

from collections.abc import Sequence
from dataclasses import replace

from grammars.grammar import Grammar
from grammars.meaning import Context
from grammars.proposal import Proposal
from grammars.words import split
from roadcall.listening.pooling import pooled
from voice.listening.recognizer import Transcript


def made_whole(
    first: Proposal, rest: Sequence[Transcript], alone: Proposal, grammar: Grammar, context: Context
) -> Proposal | None:
    """The `first` move, if the `rest` plainly finishes it. `alone` is what the rest means by itself.

    The two are joined as text and not as sound, because Roadcall's reply has come between them.
    """
    before, opening = first.likeliest, first.text.rstrip(".!")
    whole = pooled([replace(each, text=joined(opening, each.text)) for each in rest], grammar, context)
    same_moves = [each.intent for each in whole.likeliest] == [each.intent for each in before]
    if not same_moves or whole.likeliest == before or whole.learned:
        return None
    if alone.likeliest and not before[-1].slots.items() <= whole.likeliest[-1].slots.items():
        return None  # words that are a move by themselves may add to the last one, but never change it
    marked = (
        replace(each, meanings=tuple(meaning.but(amends=True, extends=before[-1]) for meaning in each.meanings))
        for each in whole.candidates
    )
    return replace(whole, candidates=tuple(marked))


def carried_on(
    first: Proposal, rest: Sequence[Transcript], alone: Proposal, grammar: Grammar, context: Context
) -> Proposal | None:
    """What the two halves mean together, if the first was taken for talk and the `rest` is nothing plain."""
    if first.likeliest or not first.text or (alone.likeliest and not alone.learned):
        return None
    whole = pooled([replace(each, text=f"{first.text}, {each.text}") for each in rest], grammar, context)
    return whole if whole.likeliest else None


def joined(opening: str, rest: str) -> str:
    """A word that was cut in two is heard in both halves: "white lorry, seven" and "seven four"."""
    first, _, others = rest.partition(" ")
    return f"{opening} {others if others and split(first) == split(opening)[-1:] else rest}"
