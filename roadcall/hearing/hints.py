"""What the game can tell a recogniser before it listens."""

from functools import cache

from grammars import Context, Grammar
from grammars.phrasebook import ordinary_words
from voice.listening import Hint

EVERYDAY_LETTERS = 4  # words this short make up most of what is said, and give Vosk something to hear talk as


def hint_for(grammar: Grammar, context: Context) -> Hint:
    examples = tuple(grammar.examples(context))
    return Hint(examples, grammar.words, grammar.sentences, grammar.name_words, _everyday_words())


@cache
def _everyday_words() -> frozenset[str]:
    return frozenset(word for word in ordinary_words() if len(word) <= EVERYDAY_LETTERS)
