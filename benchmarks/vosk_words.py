"""Check Vosk's grammar against a model's word list: `python -m benchmarks.vosk_words WORDS`.

WORDS has a word at the start of each line. Every usual sentence is spelled as the model would write it, changed back,
and read. No sound is involved, so this shows what can be heard, and not how well.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from grammars.grammar import Grammar
from grammars.meaning import Context, Expecting
from roadcall.listening.hints import hint_for
from voice.listening.vosk_grammar import VoskGrammar

FAMILIES = (
    ("Mum", "Isla", "Theo"),
    ("Niamh", "Siobhan", "Oluwaseun", "Zoë"),
    ("Auntie Sue", "D'Arcy", "Ben Jr.", "Mary-Jane", "Grandad"),
    ("Aoibhinn", "Myfanwy", "Wojciech", "Ieuan", "Cerys", "Orlaith"),
)
THINGS = {"horsebox": (), "tractor": ("digger",)}


def faults(grammar: Grammar, knows: Callable[[str], bool]) -> Iterator[str]:
    """Each usual sentence that a model with these words would lose, or give another meaning."""
    vosk = VoskGrammar(hint_for(grammar, Context()), knows)
    for sentence in grammar.sentences:
        if (spelled := vosk.spelled(sentence)) is None or not all(map(knows, spelled.split())):
            yield f"lost: {sentence}"
        elif (heard := vosk.restored(spelled)) != sentence and any(
            grammar.read(heard, context).meanings != grammar.read(sentence, context).meanings
            for context in map(Context, grammar.book.examples)  # with each question open
        ):
            yield f"changed: {sentence} -> {heard}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path)
    words = {line.split()[0] for line in parser.parse_args().words.read_text("utf-8").splitlines() if line.strip()}
    grammars = [Grammar(game, family, THINGS) for game in (None, "spotting", "mille") for family in FAMILIES]
    found = [fault for grammar in grammars for fault in faults(grammar, words.__contains__)]
    print(*found, sep="\n")
    print(f"{len(found)} of {sum(len(grammar.sentences) for grammar in grammars):,} usual sentences lost or changed")
    names = hint_for(Grammar(None, []), Context(expecting=Expecting.NAMES)).others
    print(f"{len(names & words)} of the {len(names)} first names that it listens for are in the model")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
