"""Builds the site as `scripts/phone` does, but records only those pieces of the script that the tests hear.

The whole script takes minutes, even in the small voice. Run it as `python -m tests.phone.building DIR`.
"""

import os
import sys
import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import patch

from benchmarks.phone.replies import replies
from grammars.american import in_american
from grammars.sentences.trip import SAY
from phone.release import build
from phone.script import script
from roadcall.storage.settings import Settings
from tests.car import Car
from voice.clauses import clauses
from voice.speaking.models import SMALL
from voice.speaking.pieces import UNCUT, plain_words

LINES = (
    "help",
    "spotting",
    "Isla, Theo and Grandma",
    "yes",
    "Mum",
    "no",
    "help",
    "first to twenty",
    "how long is left",
)
LINES += ("play for an hour and a half", "give Theo 1,234 points", "take 2,000 off Theo", "we're here", "yes")
DRAWS = [f"{name} draws {card}." for name in ("Isla", "Mum", "Ben") for card in ("75", "green light", "repairs")]
SOURCES = 3  # the shortest pieces from which each word could be cut


@cache
def whole_games():
    """Every reply, in both Englishes."""
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, ROADCALL_HOME=home):
        car = Car()
        said = [*replies(1200, seed=3), car.switch_on(), *map(car.say, LINES)]
        car.stop()
    return [*said, *map(in_american, said)]


def shorter_script(troubles):
    texts = [*whole_games(), *troubles, *DRAWS, SAY("check.voice")]
    heard = {" ".join(plain_words(each)) for text in texts for each in clauses(text, Settings().respellings, UNCUT)}
    everything, whole = f" {' | '.join(heard)} ", script(troubles)
    kept = {piece for piece in whole if f" {piece.words} " in everything}
    shortest_first = sorted(whole, key=lambda piece: len(piece.words))
    for word in {*everything.split()} - {piece.words for piece in kept}:
        kept.update([piece for piece in shortest_first if word in piece.words.split()][:SOURCES])
    return {piece: follows for piece, follows in whole.items() if piece in kept}


if __name__ == "__main__":
    with patch("phone.contents.script", shorter_script):
        build(Path(sys.argv[1]), SMALL)
