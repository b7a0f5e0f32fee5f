"""Account for every word of an utterance with the fewest known phrases."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from grammars.names import first_names, may_be_name
from grammars.phrasebook import Phrasebook, ordinary_words
from grammars.templates import Edge, Label, Slots, Templates
from grammars.words import number_at

# A known phrase costs 1, so the cheapest cover prefers long phrases, then wildcards, and leaves the fewest words over.
WILDCARD_COST = 1.4
NAME_COST = 0.1
ONE_WORD_VETO_COST = 2.5  # it only explains a word that is left over; a longer veto competes with the game's phrases
UNKNOWN_COST = 3.0

UNKNOWN = "unknown"
_NEVER_WILD = {"{kind}", "{kinds}", "{card}", "{player}", "{grammar}", "{number}"}


class Piece(NamedTuple):
    """A run of words and the part that it plays."""

    section: str  # the table of the phrase file, or "unknown"
    tag: str
    slots: Slots
    start: int
    end: int
    cost: float

    def get(self, key: str) -> str | None:
        for name, value in reversed(self.slots):
            if name == key:
                return value
        return None


@dataclass(frozen=True, slots=True)
class Utterance:
    words: list[str]
    found: list[list[Piece]]  # every phrase that starts at each word
    plain: list[bool]  # whether each word could stand for a `*`

    def said(self, piece: Piece) -> str:
        return " ".join(self.words[piece.start : piece.end])

    def cover(self, usable: Callable[[Piece], bool], start: int = 0, end: int | None = None) -> list[Piece]:
        """The cheapest run of usable pieces over the words from `start` to `end`."""
        end = len(self.words) if end is None else end
        costs = [0.0] * (end + 1)
        best: dict[int, Piece] = {}
        for at in reversed(range(start, end)):
            costs[at] = UNKNOWN_COST + costs[at + 1]
            for piece in self.found[at]:
                if piece.end <= end and (cost := piece.cost + costs[piece.end]) < costs[at] and usable(piece):
                    costs[at], best[at] = cost, piece
        pieces = []
        while start < end:
            pieces.append(best.get(start) or Piece(UNKNOWN, UNKNOWN, (), start, start + 1, UNKNOWN_COST))
            start = pieces[-1].end
        return pieces


def tag(words: list[str], book: Phrasebook, own_terms: Templates) -> Utterance:
    terms, phrases = (own_terms, book.terms), book.phrases
    lattice = [[Edge(symbol, at + 1) for symbol in (word, *book.also.get(word, ()))] for at, word in enumerate(words)]
    for at, word in enumerate(words):
        if number := number_at(words, at):
            lattice[at].append(Edge("{number}", number[1], number[0]))
        if may_be_name(word):
            lattice[at].append(Edge("{name}", at + 1, word.title(), NAME_COST))
        if word in first_names():
            lattice[at].append(Edge("{known-name}", at + 1, word.title(), NAME_COST))
    plain = []
    for at, word in enumerate(words):
        lattice[at] += sorted(
            {
                Edge(f"{{{label.tag}}}", end, label.slots[0][1], label.cost)
                for templates in terms
                for label, end, _, _ in templates.matches(lattice, at)
            }
        )
        vetoed = any(label.section == "vetoes" and not (label.after or label.then) for label in phrases.labels(word))
        plain.append(not vetoed and not any(edge.symbol in _NEVER_WILD for edge in lattice[at]))
        if plain[-1]:
            lattice[at].append(Edge("*", at + 1, cost=WILDCARD_COST))
            if word.endswith("ing") and word in ordinary_words():
                lattice[at].append(Edge("{doing}", at + 1, cost=WILDCARD_COST))
    found: list[list[Piece]] = [[] for _ in words]
    choosy: list[tuple[Piece, Label]] = []
    for at in range(len(words)):
        for label, end, slots, cost in phrases.matches(lattice, at):
            cost += label.cost + (ONE_WORD_VETO_COST if label.section == "vetoes" and end == at + 1 else 1.0)
            piece = Piece(label.section, label.tag, slots + label.slots, at, end, cost)
            if label.after or label.then:
                choosy.append((piece, label))
            else:
                found[at].append(piece)
    if choosy:
        _add_those_in_place(found, choosy)
    return Utterance(words, found, plain)


def _add_those_in_place(found: list[list[Piece]], choosy: list[tuple[Piece, Label]]) -> None:
    """Add each piece whose neighbours are those that its label asks for. Fillers do not move the start or the end."""
    ending: list[set[str]] = [{"start"}, *(set() for _ in found)]
    starting: list[set[str]] = [*({piece.tag for piece in pieces} for pieces in found), {"end"}]
    for pieces in found:
        for piece in pieces:
            ending[piece.end].add(piece.tag)
            if piece.section == "fillers" and piece.tag != "aside" and "start" in ending[piece.start]:
                ending[piece.end].add("start")
    for pieces in reversed(found):
        for piece in pieces:
            if piece.section == "fillers" and piece.tag != "aside" and "end" in starting[piece.end]:
                starting[piece.start].add("end")
    for piece, label in choosy:
        if (not label.after or label.after & ending[piece.start]) and (
            not label.then or label.then & starting[piece.end]
        ):
            found[piece.start].append(piece)
            ending[piece.end].add(piece.tag)


def objection(utterance: Utterance, pieces: list[Piece]) -> str:
    """Why these pieces are not for the game, if any of them says so."""
    veto = next((piece for piece in pieces if piece.section == "vetoes"), None)
    return f"{veto.tag} ({utterance.said(veto)!r})" if veto else ""


def left_over(utterance: Utterance, pieces: list[Piece]) -> str:
    words = " ".join(utterance.said(piece) for piece in pieces if piece.section == UNKNOWN or piece.get("doubtful"))
    return f"words that are not part of the game ({words!r})"
