"""Account for every word of an utterance with the fewest known phrases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grammars.templates import Edge, Slots, Templates
from grammars.words import number_at

# A known phrase costs 1, so the cheapest cover prefers long phrases, then wildcards, and leaves the fewest words over.
WILDCARD_COST = 1.4
UNKNOWN_COST = 3.0

UNKNOWN = "unknown"
_ALSO = {"'s": ("is", "has"), "an": ("a",), "okay": ("ok",), "tire": ("tyre",), "tires": ("tyres",)}


class Piece(NamedTuple):
    """A run of words and the part that it plays."""

    section: str  # the table of the phrase file, or "unknown"
    tag: str
    slots: Slots
    start: int
    end: int
    cost: float

    def get(self, key: str) -> str | None:
        return next((value for name, value in reversed(self.slots) if name == key), None)


@dataclass(frozen=True, slots=True)
class Utterance:
    words: list[str]
    found: list[list[Piece]]  # every phrase that starts at each word

    def said(self, piece: Piece) -> str:
        return " ".join(self.words[piece.start : piece.end])

    def cover(self, usable: Callable[[Piece], bool]) -> list[Piece]:
        """The cheapest run of usable pieces from the first word to the last."""
        count = len(self.words)
        costs = [0.0] * (count + 1)
        best = [Piece(UNKNOWN, UNKNOWN, (), at, at + 1, UNKNOWN_COST) for at in range(count)]
        for at in reversed(range(count)):
            costs[at] = UNKNOWN_COST + costs[at + 1]
            for piece in self.found[at]:
                if (cost := piece.cost + costs[piece.end]) < costs[at] and usable(piece):
                    costs[at], best[at] = cost, piece
        pieces, at = [], 0
        while at < count:
            pieces.append(best[at])
            at = best[at].end
        return pieces


def tag(
    words: list[str], terms: Sequence[Templates], phrases: Templates, may_be_name: Callable[[str], bool]
) -> Utterance:
    lattice = [[Edge(symbol, at + 1) for symbol in (word, *_ALSO.get(word, ()))] for at, word in enumerate(words)]
    for at, word in enumerate(words):
        if number := number_at(words, at):
            lattice[at].append(Edge("{number}", number[1], number[0]))
        if may_be_name(word):
            lattice[at].append(Edge("{name}", at + 1, word.title(), 0.1))
    for at in range(len(words)):
        named = {
            Edge(f"{{{label.tag}}}", end, label.slots[0][1], label.cost)
            for templates in terms
            for label, end, _, _ in templates.matches(lattice, at)
        }
        plain = not any(edge.symbol in ("{kind}", "{card}", "{player}", "{grammar}") for edge in named)
        if plain and not number_at(words, at):
            lattice[at].append(Edge("*", at + 1, cost=WILDCARD_COST))
        lattice[at] += sorted(named)
    found = []
    for at in range(len(words)):
        pieces = []
        for label, end, slots, cost in phrases.matches(lattice, at):
            # A veto of one word only explains a word that is left over. A longer one competes with the game's phrases.
            base = UNKNOWN_COST - 0.5 if label.section == "vetoes" and end == at + 1 else 1.0
            pieces.append(Piece(label.section, label.tag, slots + label.slots, at, end, base + cost + label.cost))
        found.append(pieces)
    return Utterance(words, found)


def objection(utterance: Utterance, pieces: list[Piece]) -> str:
    """Why these pieces are not for the game, if any of them says so."""
    veto = next((piece for piece in pieces if piece.section == "vetoes"), None)
    return f"{veto.tag} ({utterance.said(veto)!r})" if veto else ""


def left_over(utterance: Utterance, pieces: list[Piece]) -> str:
    words = " ".join(utterance.said(piece) for piece in pieces if piece.section == UNKNOWN)
    return f"words that are not part of the game ({words!r})"
