"""What the game can tell a recogniser before it listens."""

from grammars.grammar import Grammar
from grammars.meaning import Context, Expecting
from grammars.names import usual_names
from voice.listening.recognizer import Hint

MOST_RARE = 4  # unusual words in a hint: the recogniser was tuned with only short lists of them


def hint_for(grammar: Grammar, context: Context) -> Hint:
    # Once a game is on, common first names would only compete with the game's own words.
    names_expected = grammar.game is None or context.expecting == Expecting.NAMES
    others = usual_names() if names_expected else frozenset()
    examples = tuple(grammar.examples(context))
    return Hint(examples, grammar.words, grammar.sentences, grammar.name_words, others, grammar.rare_words[:MOST_RARE])
