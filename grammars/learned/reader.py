"""The learned reader: from the network's chance for each label to the likeliest meaning."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from grammars.filling import Filled
from grammars.intents import split_key
from grammars.learned.examples import NOT_FOR_THE_GAME
from grammars.line import Line
from grammars.meaning import COMPUTER, Context
from grammars.names import is_grown_up, may_be_name
from grammars.phrasebook import Phrasebook
from grammars.plain import proposed
from grammars.proposal import Candidate

Words = tuple[tuple[str, str], ...]  # each with the term that it is part of, if any
Fill = Callable[[str, Mapping[str, str]], Filled]  # for an intent, and the keys that its label settles

TUNED = Path(__file__).with_name("reader.safetensors")
# The network never sees a family's own names, so every family is read alike.
ANY_PLAYER = "sam"
NEGLIGIBLE = 0.01  # a label with less than this share of the game's chance is not filled
HOPELESS = 1e-4  # filling a label costs time, and no evidence could make this one count
FEW_WORDS = 2  # a line this short counts as everyday words
SAME_THING = "same-thing"  # the fact that a line names the thing of the last move
OTHER_THINGS = "other"  # the kind of talk that is not about the game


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
        if at and line.pause_at(at):
            yield "." if line.sentence_starts_at(at) else ",", ""
        yield said, tag
        at = end


def facts_of(line: Line, book: Phrasebook, context: Context) -> frozenset[str]:
    """What the network is told of the table."""
    thing = context.last and book.face and context.last.get(book.face[0])
    is_named = thing and any(term.value == thing for term in line.terms(*book.parts["things"]))
    return context.situation | ({SAME_THING} if is_named else set())


def talk_in(chances: Mapping[str, float], book: Phrasebook) -> dict[str, float]:
    """The chance of each kind of talk. Another game's moves are only talk in this one."""
    talk: dict[str, float] = {}
    for label, chance in chances.items():
        if (intent := label.partition(" ")[0]) not in book.intents:
            kind = split_key(label)[1].get("about", OTHER_THINGS) if intent == NOT_FOR_THE_GAME else OTHER_THINGS
            talk[kind] = talk.get(kind, 0.0) + chance
    return talk


def read_loosely(line: Line, book: Phrasebook, chances: Mapping[str, float], fill: Fill) -> Candidate | None:
    known = {label: chance for label, chance in chances.items() if label.partition(" ")[0] in book.intents}
    meant = sum(known.values())
    likely = [label for label, chance in known.items() if chance > max(NEGLIGIBLE * meant, HOPELESS)]
    readings = {label: fill(*split_key(label)) for label in sorted(likely, key=lambda label: -known[label])}

    def support(label: str, alike: bool = False) -> float:
        """Labels that come to the same meanings pool their chances."""
        same = (other for other in readings if readings[other].meanings == readings[label].meanings)
        return sum(known[other] for other in {*same, *(o for o in readings if alike and book.are_alike(label, o))})

    label = max((label for label in readings if readings[label].meanings), key=support, default=None)
    if label is None:
        return None
    share, everyday = min(1.0, support(label, alike=True) / meant), len(line.words) <= FEW_WORDS
    found = proposed(book, line, readings[label])
    return replace(found, share=share, talk=talk_in(chances, book), learned=True, everyday=everyday)
