"""The learned reader: from the network's chance for each label to the likeliest meaning."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Protocol

from grammars.filling import Filled
from grammars.intents import split_key
from grammars.line import Line
from grammars.meaning import COMPUTER, Meaning
from grammars.names import is_grown_up, may_be_name
from grammars.phrasebook import Phrasebook
from grammars.plain import BY_LENGTH, costliest
from grammars.proposal import Candidate

Words = tuple[tuple[str, str], ...]  # each with the term that it is part of, if any
Fill = Callable[[str, Mapping[str, str]], Filled]  # for an intent, and the keys that its label settles

TUNED = Path(__file__).with_name("reader.safetensors")
# The network never sees a family's own names, so every family is read alike.
ANY_PLAYER = "sam"
NEGLIGIBLE = 0.01  # a label with less than this share of the game's chance is not filled
HOPELESS = 5e-4  # filling a label costs time, and no evidence could make this one count
TALK_OVERWEIGHT = 6  # training has this much more talk, for each line of the game, than a quiet car
FEW_WORDS = 2  # a line this short counts as everyday words; so does one twice as long, if it only follows on


class Encoder(Protocol):
    @property
    def chances(self) -> Callable[[Words, frozenset[str]], Mapping[str, float]]:
        """Gives the chance of each label, for some words and the facts of the situation."""


def words_of(line: Line, book: Phrasebook) -> Words:
    """What the network sees. Training and play both go through here."""
    return tuple(_words(line, book))


def _words(line: Line, book: Phrasebook) -> Iterator[tuple[str, str]]:
    at = 0
    while at < len(line.words):
        word, term = line.words[at], line.term_at(at)
        end = term.end if term else at + 1
        said, tag = " ".join(line.words[at:end]), term.tag if term else "name" if may_be_name(word) else ""
        if term and term.value == COMPUTER:  # whether or not the computer is playing
            tag = "machine"
        elif tag in ("player", "owner"):
            said, tag = (word if is_grown_up(word) else ANY_PLAYER) + ("'s" if tag == "owner" else ""), "player"
        elif term:
            said = book.quirks.stand_in(term) or said
        yield said, tag
        at = end


def read_loosely(line: Line, book: Phrasebook, chances: Mapping[str, float], fill: Fill) -> Candidate | None:
    known = {label: chance for label, chance in chances.items() if label.partition(" ")[0] in book.intents}
    meant = min(1.0, sum(known.values()))  # another game's moves are only talk in this one
    whole = meant + (1 - meant) / TALK_OVERWEIGHT
    talk, chances = 1 - meant / whole, {label: chance / whole for label, chance in known.items()}
    likely = [label for label, chance in chances.items() if chance > max(NEGLIGIBLE * (1 - talk), HOPELESS)]
    readings = {label: fill(*split_key(label)) for label in sorted(likely, key=lambda label: -chances[label])}

    def support(label: str, alike: bool = False) -> float:
        """Labels that come to the same meanings pool their chances."""
        same = (other for other in readings if readings[other].meanings == readings[label].meanings)
        return sum(chances[other] for other in {*same, *(o for o in readings if alike and book.are_alike(label, o))})

    label = max((label for label in readings if readings[label].meanings), key=support, default=None)
    if label is None:
        return None
    (meanings, guessed, complete), chance = readings[label], support(label, alike=True)
    least_talk = 1 - BY_LENGTH[min(len(line.words), len(BY_LENGTH)) - 1]
    if talk < least_talk:  # it is never surer than a template that a line is for the game
        chance, talk = chance * (1 - least_talk) / (1 - talk), least_talk
    declared, lone = costliest(book, meanings), len(line.words) == 1
    follows_on = declared.follows_on and meanings == (Meaning(meanings[0].intent),)
    brief = len(line.words) <= FEW_WORDS * (1 + follows_on)
    return Candidate(meanings, declared, chance, talk, 1.0, guessed, True, brief, complete, lone)
