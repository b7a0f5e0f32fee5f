"""The words of one utterance, with the phrases and terms in them, and the fewest phrases that account for them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from grammars.phrase_files import word_list
from grammars.templates import Slots
from grammars.words import Word

UNKNOWN = "unknown"
UNKNOWN_COST = 3.0  # of leaving a word out of a cover, where a known phrase costs 1
CORRECTING = ("no", "sorry")  # the tags of fillers with which a speaker goes back on a slip
LONGEST_MEND = 3  # pieces between a slip and its correction
_UNSEEN = ("grammar", "amount", "duration", "share", "title", "child", "unit", "jargon")  # by the learned reader
_AFTER_A_SUBJECT = frozenset(word_list("people", "after-a-subject"))
_BEFORE_ONE_MEANT = frozenset(word_list("people", "before-one-meant"))
_FIRST_PERSON = frozenset(word_list("people", "first-person"))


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

    tag: str  # player, number, or one of the game's own terms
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
        return next((term for term in self._terms[at] if term.tag not in _UNSEEN), None)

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

    def marked(self, *tags: str) -> list[Piece]:
        """The phrases with these tags, in the order said, and none inside another."""
        if not any(piece.tag in tags for starting in self.found for piece in starting):
            return []
        return [piece for piece in self.cover(lambda piece: piece.tag in tags) if piece.section != UNKNOWN]

    def part(self, start: int, end: int | None = None) -> list[Word]:
        return self._written[start:end]

    def is_denied(self, at: int) -> bool:
        denials = (piece for pieces in self.found[:at] for piece in pieces if piece.tag == "not")
        return not self.pause_at(at) and any(piece.end == at for piece in denials)

    def _mends(self, slip: Term, then: Term) -> bool:
        between = self.cover(lambda piece: piece.section == "fillers", slip.end, then.start)
        return any(piece.tag in CORRECTING for piece in between) and len(between) <= LONGEST_MEND

    def is_grammar(self, at: int) -> bool:
        """Whether this is one of the small words that give a sentence its shape."""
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

    def in_one_clause(self, one: Term, other: Term) -> bool:
        return not any(map(self.pause_at, range(min(one.end, other.end), max(one.start, other.start) + 1)))

    def set_off(self, term: Term) -> bool:
        """Whether it has a pause on both sides, as the name of somebody who is spoken to has."""
        return self.pause_at(term.start) and self.pause_at(term.end)

    @property
    def in_first_person(self) -> bool:
        """Whether the speaker talks of themselves, apart from in fillers such as "I mean"."""
        rest = (piece for piece in self.cover(lambda piece: piece.tag in CORRECTING) if piece.section == UNKNOWN)
        return any(self.words[piece.start] in _FIRST_PERSON for piece in rest)

    def opens(self, term: Term) -> bool:
        """Whether nothing but fillers comes before it."""
        return all(piece.section != UNKNOWN for piece in self.cover(lambda p: p.tag in ("um", "filler"), 0, term.start))

    def stands_apart(self, term: Term) -> bool:
        """Whether it is set off, or would be with punctuation: it opens the line, and no verb follows."""
        return self.set_off(term) or (term.start == 0 and not self.is_in_a_clause(term))

    def is_in_a_clause(self, term: Term) -> bool:
        """Whether it is the subject of a verb, or follows a word such as "for"."""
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
