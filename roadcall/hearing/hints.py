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
    return grammar.words(), tuple(text.lower() for meaning in _usual() for text in grammar.phrasings(meaning))


def _usual() -> Iterator[Meaning]:
    yield from (Meaning(intent) for intent in Intent)
    for kind in KINDS:
        yield from (Meaning(intent, kind=kind) for intent in (Intent.SIGHTING, Intent.CLAIM))
    for colour in COLOURS:
        yield Meaning(Intent.SIGHTING, kind="car", colour=colour)
