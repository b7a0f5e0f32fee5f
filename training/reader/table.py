"""The simulated family's lines as examples, each with the table as it stood when the line was said."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, repeat

from grammars.learned.examples import Example
from training.family.journeys import LIVELY, journeys
from training.family.lines import HERE, LABELS, Lines, filled, fits

# These are kept back, so that the evidence is fitted on lines that are new to the reader.
FOR_THE_EVIDENCE = (HERE / "lines" / "midlands.txt", HERE / "lines" / "terse.txt")
TURNS = 6_000
MOST_WAYS = 6  # of filling one line's blanks


def table_examples(draw: random.Random) -> list[list[tuple[str, Example]]]:
    """For each line, some ways in which it could have been said on a journey, each with its game."""
    lines = Lines(sorted({*HERE.glob("lines/*.txt")} - {*FOR_THE_EVIDENCE}), draw)
    met = defaultdict(list)
    for turn in islice(journeys(lines, repeat(""), draw, (LIVELY._replace(digressions=0),)), TURNS):
        met[turn.said.moment].append((turn.said.blanks, turn.car.grammar, turn.car.context))
        turn.settle()

    def ways(moment: str, line: str) -> Iterator[tuple[str, Example]]:
        fitting = [each for each in met[moment] if fits(line, each[0])]
        for blanks, grammar, context in draw.sample(fitting, min(MOST_WAYS, len(fitting))):
            _, facts = grammar.as_seen(text := filled(line, blanks), context)
            yield str(grammar.game), Example(text, LABELS[moment], (facts,))

    return [said for moment, written in lines.all.items() for line in written if (said := [*ways(moment, line)])]
