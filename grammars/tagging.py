"""Account for every word of an utterance with the fewest known phrases."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product, zip_longest
from typing import NamedTuple

from grammars.names import first_names, may_be_name
from grammars.numbers import amount_at, number_at
from grammars.phrase_files import ordinary_words, word_list
from grammars.phrasebook import Phrasebook
from grammars.templates import Edge, Label, Slots, Templates
from grammars.words import Word

# A known phrase costs 1, so the cheapest cover prefers long phrases, then wildcards, and leaves the fewest words over.
WILDCARD_COST = 1.4
NAME_COST = 0.1
THING_COST = 1.6  # for each word
UNKNOWN_COST = 3.0

LONGEST_MEND = 3  # pieces between a slip and its correction
LONGEST_THING = 3  # words
MOST_LETTERS = 3

UNKNOWN = "unknown"
CORRECTING = ("no", "mend")
_AFTER_A_SUBJECT = frozenset(word_list("people", "after-a-subject"))
_BEFORE_ONE_MEANT = frozenset(word_list("people", "before-one-meant"))
_FIRST_PERSON = frozenset(word_list("people", "first-person"))
_GUESSES = {"{name}", "{known-name}", "{letters}", "{thing}"}
_NEVER_WILD = {"{kind}", "{kinds}", "{card}", "{player}", "{grammar}", "{number}"}


class Piece(NamedTuple):
    """A run of words and the part that it plays."""

    section: str  # the table of the phrase file, or "unknown"
    tag: str
    slots: Slots
    start: int
    end: int
    cost: float
    when: frozenset[str] = frozenset()

    def fits(self, facts: frozenset[str]) -> bool:
        return not self.when or not self.when.isdisjoint(facts)

    def get(self, key: str) -> str | None:
        for name, value in reversed(self.slots):
            if name == key:
                return value
        return None


class Term(NamedTuple):
    """A run of words that could fill a slot."""

    tag: str  # player, kind, number and so on
    value: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Line:
    """The words of one utterance, with every phrase and term that is found in them."""

    words: list[str]
    found: list[list[Piece]]  # every phrase that starts at each word
    plain: list[bool]  # whether each word could stand for a `*`
    _terms: list[list[Term]]  # those that start at each word, the longest first
    _written: list[Word]

    def term_at(self, at: int) -> Term | None:
        return next((term for term in self._terms[at] if term.tag not in ("grammar", "amount", "child", "unit")), None)

    def terms(self, *tags: str) -> list[Term]:
        """The terms with these tags, in the order said, and none inside another."""
        terms: list[Term] = []
        for term in (term for starting in self._terms for term in starting if term.tag in tags):
            if not terms or term.start >= terms[-1].end:
                terms.append(term)
        return terms

    def meant(self, *tags: str) -> list[Term]:
        """Those terms that the speaker neither denies ("not Sam") nor goes back on ("Sam, I mean Ella")."""
        terms = [term for term in self.terms(*tags) if not self.is_denied(term.start)]
        return [term for term, after in zip_longest(terms, terms[1:]) if not (after and self._mends(term, after))]

    def is_denied(self, at: int) -> bool:
        denials = (piece for pieces in self.found[:at] for piece in pieces if piece.tag == "not")
        return not self.pause_at(at) and any(piece.end == at for piece in denials)

    def _mends(self, slip: Term, then: Term) -> bool:
        between = self.cover(lambda piece: piece.section == "fillers", slip.end, then.start)
        return any(piece.tag in CORRECTING for piece in between) and len(between) <= LONGEST_MEND

    def is_grammar(self, at: int) -> bool:
        return any(term.tag == "grammar" for term in self._terms[at])

    def written(self, start: int, end: int) -> str:
        first, *rest = self._written[start:end]
        return (first.written or first.text) + "".join(word.gap + word.written for word in rest)

    def as_a_name(self, start: int, end: int) -> str:
        """These words with their own accents and inner capitals: "Zoë", "D'Arcy", "Tom B"."""
        name = re.sub(r"'s$", "", self.written(start, end), flags=re.I)
        return " ".join(part if part[0].isupper() and not part.isupper() else part.title() for part in name.split())

    def pause_at(self, at: int) -> bool:
        """Whether punctuation, or either end of the line, comes just before this word."""
        return not 0 < at < len(self.words) or bool(self._written[at].gap.strip() and not self.hyphen_at(at))

    def hyphen_at(self, at: int) -> bool:
        return self._written[at].gap == "-"

    def sentence_starts_at(self, at: int) -> bool:
        return at == 0 or bool({*".?!"} & {*self._written[at].gap})

    def set_off(self, term: Term) -> bool:
        """Whether it has a pause on both sides, as the name of somebody who is spoken to has."""
        return self.pause_at(term.start) and self.pause_at(term.end)

    @property
    def in_first_person(self) -> bool:
        """Apart from fillers such as "I mean"."""
        rest = (piece for piece in self.cover(lambda piece: piece.tag in CORRECTING) if piece.section == UNKNOWN)
        return any(self.words[piece.start] in _FIRST_PERSON for piece in rest)

    def opens(self, term: Term) -> bool:
        """Whether nothing but fillers comes before it."""
        return all(piece.section != UNKNOWN for piece in self.cover(lambda p: p.tag in ("um", "filler"), 0, term.start))

    def stands_apart(self, term: Term) -> bool:
        """Whether it is set off, or would be with punctuation: it opens the line, and no verb follows."""
        return self.set_off(term) or (term.start == 0 and not self.is_in_a_clause(term))

    def is_in_a_clause(self, term: Term) -> bool:
        """As its subject, or after a word such as "for"."""
        before, after = self.words[: term.start][-1:], self.words[term.end : term.end + 1]
        return bool({*after} & _AFTER_A_SUBJECT or {*before} & _BEFORE_ONE_MEANT)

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


def tag(written: list[Word], book: Phrasebook, own_terms: Templates) -> Line:
    words = [word.text for word in written]
    terms, phrases = (own_terms, book.terms), book.phrases
    lattice = [[Edge(symbol, at + 1) for symbol in (word, *book.also.get(word, ()))] for at, word in enumerate(words)]
    for at, word in enumerate(words):
        if number := number_at(words, at):
            lattice[at].append(Edge("{number}", number[1], number[0]))
        if amount := amount_at(words, at):
            lattice[at].append(Edge("{amount}", amount[1], amount[0]))
        if _may_be_letters(written[at], written):
            lattice[at].append(Edge("{letters}", at + 1, cost=NAME_COST))
        if may_be_name(word):
            lattice[at].append(Edge("{name}", at + 1, _one_name(written[at]), NAME_COST))
        if word in first_names():
            lattice[at].append(Edge("{known-name}", at + 1, _one_name(written[at]), NAME_COST))
    named = [
        {
            Edge(f"{{{label.tag}}}", end, label.slots[0][1], label.cost)
            for templates in terms
            for label, end, _, _ in templates.matches(lattice, at)
        }
        for at in range(len(words))
    ]
    plain = []
    for at in range(len(words)):
        lattice[at] += sorted(edge for edge in named[at] if not _is_a_list(edge, at, named, written))
        plain.append(not any(edge.symbol in _NEVER_WILD for edge in lattice[at]))
        if plain[-1]:
            lattice[at].append(Edge("*", at + 1, cost=WILDCARD_COST))
    for at, size in product(range(len(words)), range(1, LONGEST_THING + 1)):
        run = written[at : at + size]
        if len(run) < size or any("," in word.gap for word in run[1:]):
            continue
        # A known kind may end a new name: "Tesco lorry".
        sort_of = size > 1 and any(edge.symbol in ("{kind}", "{kinds}") for edge in lattice[at + size - 1])
        if all(plain[at : at + size - sort_of]):
            lattice[at].append(Edge("{thing}", at + size, "-".join(words[at : at + size]), size * THING_COST))
    found: list[list[Piece]] = [[] for _ in words]
    choosy: list[tuple[Piece, Label]] = []
    for at in range(len(words)):
        for label, end, slots, cost in phrases.matches(lattice, at):
            piece = Piece(label.section, label.tag, slots + label.slots, at, end, cost + label.cost + 1.0, label.when)
            if label.after or label.then or label.among:
                choosy.append((piece, label))
            else:
                found[at].append(piece)
    if choosy:
        _add_those_in_place(found, choosy)
    return Line(words, found, plain, [_terms(edges, at) for at, edges in enumerate(lattice)], written)


def _is_a_list(term: Edge, start: int, named: list[set[Edge]], written: list[Word]) -> bool:
    """Whether a comma parts it into two things of its kind: "tanker, lorry" is no "tanker lorry"."""
    return term.symbol == "{kind}" and any(
        "," in written[at].gap
        and any((edge.symbol, edge.end) == (term.symbol, at) for edge in named[start])
        and any(edge.symbol == term.symbol for edge in named[at])
        for at in range(start + 1, term.end)
    )


def _may_be_letters(word: Word, line: list[Word]) -> bool:
    """As of a plate: "ABC 1234"."""
    in_capitals = word.written.isupper() and not "".join(each.written for each in line).isupper()
    return len(word.text) <= MOST_LETTERS and word.text.isalpha() and (in_capitals or word.text not in ordinary_words())


def _one_name(word: Word) -> str:
    return re.sub(r"'s$", "", word.written or word.text, flags=re.I).title()


def _terms(edges: list[Edge], at: int) -> list[Term]:
    slots = [edge for edge in edges if edge.symbol.startswith("{") and edge.symbol not in _GUESSES]
    slots.sort(key=lambda edge: (-edge.end, edge.symbol not in ("{player}", "{owner}"), edge.cost, edge.symbol))
    return [Term(edge.symbol[1:-1], edge.value, at, edge.end) for edge in slots]


def _add_those_in_place(found: list[list[Piece]], choosy: list[tuple[Piece, Label]]) -> None:
    """Add each piece whose neighbours are those that its label asks for. Fillers do not move the start or the end."""
    ending: list[set[str]] = [{"start"}, *(set() for _ in found)]
    starting: list[set[str]] = [*({piece.tag for piece in pieces} for pieces in found), {"end"}]
    for pieces in found:
        for piece in pieces:
            ending[piece.end].add(piece.tag)
            if piece.section == "fillers" and "start" in ending[piece.start]:
                ending[piece.end].add("start")
    for pieces in reversed(found):
        for piece in pieces:
            if piece.section == "fillers" and "end" in starting[piece.end]:
                starting[piece.start].add("end")
    anywhere = set().union(*starting)
    for piece, label in choosy:
        wanted = ((label.after, ending[piece.start]), (label.then, starting[piece.end]), (label.among, anywhere))
        if all(not tags or tags & present for tags, present in wanted):
            found[piece.start].append(piece)
            ending[piece.end].add(piece.tag)
