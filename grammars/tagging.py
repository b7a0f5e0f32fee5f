"""Find every known phrase and term in the words of an utterance."""

import re
from collections.abc import Iterator
from itertools import product

from grammars.amounts import Amounts
from grammars.line import Line, Piece, Term
from grammars.names import first_names, may_be_name
from grammars.numbers import NUMBER_WORDS, number_at
from grammars.phrase_files import ordinary_words, word_list
from grammars.phrasebook import Phrasebook
from grammars.templates import Edge, Label, Templates
from grammars.words import Word

# A known phrase costs 1, so `Line.cover` prefers long phrases to short ones, and both to wildcards.
WILDCARD_COST = 1.4
NAME_COST = 0.1
THING_COST = 1.6  # for each word

LONGEST_THING = 3  # words
LONGEST_TITLE = 7
MOST_LETTERS = 3

_GUESSES = {"{name}", "{known-name}", "{letters}", "{thing}"}
_IN_A_TITLE, _AFTER_A_TITLE = word_list("titles", "inside"), word_list("titles", "after")
_BEFORE_A_THING = {"a", "an", "the", "another", "my", "his", "her", "that", "'s", "big", "little", "old", "new"}
_NEVER_WILD = {"{player}", "{grammar}", "{number}"}


def tag(written: list[Word], book: Phrasebook, own_terms: Templates) -> Line:
    words = [word.text for word in written]
    terms, phrases = (own_terms, book.terms), book.phrases
    lattice = [[Edge(symbol, at + 1) for symbol in (word, *book.also.get(word, ()))] for at, word in enumerate(words)]
    amounts = Amounts(written)
    readers = {"{amount}": amounts.whole_at, "{duration}": amounts.seconds_at, "{share}": amounts.percent_at}
    for at, word in enumerate(words):
        if number := number_at(words, at):
            lattice[at].append(Edge("{number}", number[1], number[0]))
        lattice[at] += (Edge(term, got[1], str(got[0])) for term, read in readers.items() if (got := read(at)))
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
    named = [_but_for_players(at, named, written, book) for at in range(len(words))]
    things, listed = ({f"{{{term}}}" for term in book.parts.get(part, ())} for part in ("things", "listed"))
    plain, never_wild = [], _NEVER_WILD | things
    for at in range(len(words)):
        lattice[at] += sorted(e for e in named[at] if not (e.symbol in listed and _is_a_list(e, at, named, written)))
        plain.append(not any(edge.symbol in never_wild for edge in lattice[at]))
        if plain[-1]:
            lattice[at].append(Edge("*", at + 1, cost=WILDCARD_COST))
    for at, size in product(range(len(words)), range(1, LONGEST_THING + 1)):
        run = written[at : at + size]
        if len(run) < size or any("," in word.gap for word in run[1:]):
            continue
        # A known thing may end a new name: "Tesco lorry".
        sort_of = size > 1 and any(edge.symbol in things for edge in lattice[at + size - 1])
        if all(plain[at : at + size - sort_of]):
            lattice[at].append(Edge("{thing}", at + size, "-".join(words[at : at + size]), size * THING_COST))
    for at in range(len(words)) if things else ():
        lattice[at] += _titles(written, lattice, things, at)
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


def _but_for_players(at: int, named: list[set[Edge]], written: list[Word], book: Phrasebook) -> set[Edge]:
    """A player's name is one of the game's terms only where that belongs: "ruby car", "a Harley"."""
    ends = {edge.end for edge in named[at] if edge.symbol == "{player}"}
    if not ends:
        return named[at]
    details, things = ({f"{{{term}}}" for term in book.parts.get(part, ())} for part in ("describing", "described"))
    is_described = any(edge.end == at and edge.symbol in details for edges in named[:at] for edge in edges)
    may_be_a_thing = not at or "," in written[at].gap or written[at - 1].text in _BEFORE_A_THING or is_described

    def belongs(edge: Edge) -> bool:
        if edge.symbol in details:
            return any(after.symbol in things for edges in named[edge.end : edge.end + 1] for after in edges)
        return may_be_a_thing or edge.symbol not in things

    return {edge for edge in named[at] if edge.end not in ends or belongs(edge)}


def _titles(written: list[Word], lattice: list[list[Edge]], things: set[str], start: int) -> Iterator[Edge]:
    """The runs from here that could be the whole name of something: "M&S", "Fiat 500s", "fish and chip shops"."""
    for at in range(start, min(start + LONGEST_TITLE, len(written))):
        word, symbols = written[at], {edge.symbol for edge in lattice[at]}
        small = "{grammar}" in symbols and not (at > start and word.text in _IN_A_TITLE) and word.written != "A"
        if small or "{player}" in symbols or word.text in _AFTER_A_TITLE or (at > start and "," in word.gap):
            return
        # After a plural, "and" begins a second thing, unless a name follows it: "Marks and Spencer".
        follows_a_plural = at > start + 1 and written[at - 1].text == "and" and written[at - 2].text.endswith("s")
        if follows_a_plural and word.text[1:] and not (word.written.istitle() or word.text in first_names()):
            return
        known = any(edge.symbol in things and edge.end == at + 1 for edge in lattice[start])
        if word.text != "and" and not known and not all(each.text in NUMBER_WORDS for each in written[start : at + 1]):
            name = "-".join(each.text for each in written[start : at + 1])
            yield Edge("{title}", at + 1, name, THING_COST + (at - start) * NAME_COST)


def _is_a_list(term: Edge, start: int, named: list[set[Edge]], written: list[Word]) -> bool:
    """Whether a comma parts it into two things: "tanker, lorry" is no "tanker lorry"."""
    return any(
        "," in written[at].gap
        and any((edge.symbol, edge.end) == (term.symbol, at) for edge in named[start])
        and any(edge.symbol == term.symbol for edge in named[at])
        for at in range(start + 1, term.end)
    )


def _may_be_letters(word: Word, line: list[Word]) -> bool:
    """Whether it may be letters read out one by one, as in "ABC 1234"."""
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
