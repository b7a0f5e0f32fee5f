"""The learned reader: from a chance for each label to the likeliest meaning."""

from collections.abc import Callable, Mapping

from grammars.filling import Filled
from grammars.intents import split_key
from grammars.learned import features
from grammars.learned.examples import NOT_FOR_THE_GAME
from grammars.learned.head import Array, Head
from grammars.meaning import Context
from grammars.phrasebook import Phrasebook
from grammars.plain import costliest, pieces_of
from grammars.reading import Candidate
from grammars.tagging import Line

Encoder = Callable[[str], Array]  # a sentence to its vector
Fill = Callable[[str, Mapping[str, str]], Filled]  # for an intent, and the keys that its label settles

NEGLIGIBLE = 0.01  # of the chance that the line is for the game


def read_loosely(
    line: Line, book: Phrasebook, context: Context, head: Head, encode: Encoder, fill: Fill
) -> Candidate | None:
    cues = features.cues(line, pieces_of(line, context)) | {f"[{fact}]" for fact in context.situation}
    chances = head.probabilities(encode(features.sentence(line)), cues)
    talk = chances.pop(NOT_FOR_THE_GAME)
    likely = sorted((label for label in chances if chances[label] > NEGLIGIBLE * (1 - talk)), key=chances.__getitem__)
    readings = {label: fill(*split_key(label)) for label in reversed(likely)}

    def support(label: str, alike: bool = False) -> float:
        """Labels that come to the same meanings pool their chances."""
        same = (other for other in readings if readings[other].meanings == readings[label].meanings)
        return sum(chances[other] for other in {*same, *(o for o in readings if alike and book.are_alike(label, o))})

    label = max((label for label in readings if readings[label].meanings), key=support, default=None)
    if label is None:
        return None
    meanings, guessed, complete = readings[label]
    chance = support(label, alike=True)
    return Candidate(meanings, costliest(book, meanings), chance, talk, 1.0, guessed, True, complete=complete)
