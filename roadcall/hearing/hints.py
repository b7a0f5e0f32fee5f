"""What the game can tell a recogniser before it listens."""

from collections.abc import Iterator
from functools import lru_cache

from grammars import COLOURS, KINDS, Context, Grammar, Intent, Meaning
from grammars.phrasebook import ordinary_words
from voice.listening import Hint


def hint_for(grammar: Grammar, context: Context) -> Hint:
    words, sentences = _lasting(grammar)
    return Hint(tuple(grammar.examples(context)), words, sentences, (), frozenset(ordinary_words()))


@lru_cache(maxsize=2)
def _lasting(grammar: Grammar) -> tuple[frozenset[str], tuple[str, ...]]:
    said = (text.lower() for meaning in _usual(grammar) for text in grammar.phrasings(meaning))
    return grammar.words(), tuple(dict.fromkeys([*said, "four two eight six"]))


def _usual(grammar: Grammar) -> Iterator[Meaning]:
    from engines.mille import Card

    players = grammar._players
    yield from (Meaning(intent) for intent in Intent)
    for about in ("hand", "score", "status", "options", "hint", "pack", "bonuses", "rules"):
        yield from (Meaning(Intent.ASK, player, about=about) for player in (None, *players))
    for road in ("single", "dual", "motorway"):
        yield Meaning(Intent.ROAD, road=road)
    for player in players:
        yield Meaning(Intent.CLAIM, player)
    for kind in KINDS:
        for intent in (Intent.SIGHTING, Intent.CLAIM):
            yield Meaning(intent, kind=kind)
        yield from (Meaning(Intent.SIGHTING, kind=kind, side=side) for side in ("same", "oncoming"))
        yield from (Meaning(Intent.CLAIM, player, kind) for player in players)
    for colour in COLOURS:
        for kind in ("car", "van", "lorry", "bus"):
            yield from (
                Meaning(intent, kind=kind, colour=colour, digits=d)
                for intent in (Intent.SIGHTING, Intent.CLAIM)
                for d in (None, "67")
            )
    for card in Card:
        for intent in (Intent.PLAY, Intent.DISCARD):
            yield Meaning(intent, card=card.value)
        if card.value in ("stop", "speed-limit", "out-of-gas", "flat-tire", "accident"):
            yield from (Meaning(Intent.PLAY, card=card.value, target=player) for player in players)
        if card.value in ("right-of-way", "extra-tank", "puncture-proof", "driving-ace"):
            yield Meaning(Intent.COUP, card=card.value)
