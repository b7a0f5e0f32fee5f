"""Two things in one breath: "we're on the motorway and there's a caravan", "louder, and what's the score"."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from msgspec import structs

from grammars.leftovers import time_in
from grammars.line import CORRECTING, Line
from grammars.meaning import Intent, Meaning
from grammars.phrasebook import Phrasebook
from grammars.plain import BRIEF, costliest
from grammars.proposal import CLEAR, PLAUSIBLE, Candidate
from grammars.words import Word

WHOLE_REQUEST = 3  # words in each half, if there is no "and" and no pause
# In loose words these only lean on the other half: "...and you weren't told".
NO_HALF = (*BRIEF, Intent.THANKS, Intent.REPEAT, Intent.NOT_YOU, Intent.SPEAKER, Intent.PLAY_AGAIN, Intent.CARRY_ON)
MOST_TRIED = 2  # cuts whose halves go to the network


class Cut(NamedTuple):
    end: int  # of the first half
    start: int  # of the second
    joined: bool  # by a word such as "and"


@dataclass(frozen=True, slots=True)
class Clauses:
    """Reads the halves of a line with the readers of whole lines."""

    book: Phrasebook
    tag: Callable[[list[Word]], Line]
    read_plainly: Callable[[Line], Candidate | None]
    read_loosely: Callable[[Line], Candidate | None]

    def plainly(self, line: Line) -> Candidate | None:
        """If the templates cover every part."""
        for cut in _cuts(line):
            if not (first := self.read_plainly(self.tag(line.part(0, cut.end)))):
                continue
            rest = self.tag(line.part(cut.start))
            second = self._with_shared_words(line, cut, first) or self.read_plainly(rest) or self.plainly(rest)
            if second and (cut.joined or _stand_alone(first, second)):
                return self._both(first, second)
            if cut.joined:
                break
        return None

    def loosely(self, line: Line, whole: Candidate | None, addressed: bool) -> Candidate | None:
        """If `whole`, which is what the network made of the line, leaves out one half of it."""
        if not (addressed or _for_the_game(whole) >= PLAUSIBLE):
            return None
        when = time_in(line)  # which may hold for all that follows it
        last = 0 if line.words[0] == "if" else when.start if when else len(line.words)
        for cut in [cut for cut in _cuts(line) if cut.joined and cut.end <= last][:MOST_TRIED]:
            halves = self.tag(line.part(0, cut.end)), self.tag(line.part(cut.start))
            first, second = (self.read_plainly(half) or self._loosely(half) for half in halves)
            if second and second.declared.bare and len(halves[1].words) < WHOLE_REQUEST:  # the end of a list
                continue
            if first and second and min(first.chance, second.chance) >= CLEAR:
                if self._are_two(first, second, whole):
                    return self._both(first, second)
                continue
            for clear, other, half in ((first, second, halves[1]), (second, first, halves[0])):
                # A move often comes with a remark about the game: "right of way, and I get another go".
                is_a_request = clear and isinstance(clear.meanings[0].intent, Intent)
                meant = addressed or (is_a_request and _for_the_game(other) >= CLEAR)
                if clear and not clear.learned and meant and _is_all_of(whole, clear) and half.words[1:]:
                    missed = Meaning(Intent.MISSED, words=half.written(0, len(half.words)))
                    return replace(clear, meanings=(*clear.meanings, missed))
        return None

    def _loosely(self, half: Line) -> Candidate | None:
        found = self.read_loosely(half) if half.words[1:] else None
        return found if found and found.meanings[0].intent not in NO_HALF else None

    def _with_shared_words(self, line: Line, cut: Cut, first: Candidate) -> Candidate | None:
        """The second half may lean on the first: "give Sam a point and Ella two points"."""
        openings = dict.fromkeys((1, cut.end - 1)) if cut.joined and cut.end > 1 else ()
        readings = (self.read_plainly(self.tag([*line.part(0, end), *line.part(cut.start)])) for end in openings)
        return next((each for each in readings if each and each.meanings[0].intent == first.meanings[-1].intent), None)

    def _are_two(self, first: Candidate, second: Candidate, whole: Candidate | None) -> bool:
        """False if one half only explains the other, or says it again."""
        one, other = first.meanings[-1], second.meanings[0]
        if whole and whole.chance >= PLAUSIBLE:
            if {*first.meanings, *second.meanings} <= {*whole.meanings}:
                return False
            if whole.chance >= CLEAR and _label(whole.meanings[0]) not in (_label(one), _label(other)):
                return False  # together they mean something else: "you said fifty and it was a hundred"
            if any(_is_within(half, whole) for half in (first, second)):
                return False
            ends = other.intent is Intent.ARRIVE or other.about == "winner"
            if whole.meanings[0].intent is Intent.LENGTH and ends:  # "ten minutes, and then we stop"
                return False
        if other.intent is Intent.UNDO:  # "it gave him fifty and it shouldn't have"
            return False
        if one.intent == other.intent:
            if one.intent is Intent.GAME:  # "leave spotting and play Mille Bornes"
                return False
            return any(one.get(slot) not in (None, value) for slot, value in other.slots.items())
        return not self.book.are_alike(_label(one), _label(other))

    def _both(self, first: Candidate, second: Candidate) -> Candidate:
        meanings = (*first.meanings, *second.meanings)
        asks = any(half.learned and half.declared.asks_if_loose for half in (first, second))
        weaker = min(first, second, key=lambda half: (not half.learned, half.chance))
        return replace(
            weaker,
            meanings=meanings,
            declared=structs.replace(costliest(self.book, meanings), asks_if_loose=asks),
            guessed=first.guessed or second.guessed,
            everyday=first.everyday and second.everyday,
            complete=second.complete,
            words=(*first.words, *second.words),
            bare=first.bare and second.bare,
        )


def _cuts(line: Line) -> Iterator[Cut]:
    """Where one thing may end and another begin. What follows "no" or "I mean" replaces, and does not add."""
    count, pieces = len(line.words), [piece for starting in line.found for piece in starting]
    corrections = {at for piece in pieces if piece.tag in CORRECTING for at in (piece.start, piece.end)}
    requests = (piece for piece in pieces if piece.section == "commands")
    edges = {piece.start or piece.end for piece in requests if piece.start == 0 or piece.end == count}
    joins = {
        piece.start: piece.end for piece in line.marked("joins") if line.words[piece.start - 1][1:]
    }  # not "B and Q"
    whole = {at for term in line.terms("duration", "amount") for at in range(term.start + 1, term.end)}
    for at in sorted({*range(1, count)} - whole):
        start = joins.get(at, at)
        is_cut = start > at or line.pause_at(at) or (at in edges and min(at, count - at) >= WHOLE_REQUEST)
        if is_cut and start < count and at not in joins.values() and corrections.isdisjoint({at, start}):
            yield Cut(at, start, start > at)


def _stand_alone(first: Candidate, second: Candidate) -> bool:
    """With no "and" between them, an everyday word is only a way into the rest: "what, a caravan?"."""
    halves = (first, second)
    same = first.meanings[-1].intent == second.meanings[0].intent
    return not (same or any(half.everyday or half.meanings[0].intent in BRIEF for half in halves))


def _for_the_game(found: Candidate | None) -> float:
    """The chance that its words are no mere talk, whatever they mean."""
    return found.chance / found.share if found else 0.0


def _is_all_of(whole: Candidate | None, half: Candidate) -> bool:
    """Whether the other half adds nothing to what the line was taken to mean."""
    return not whole or whole.chance < CLEAR or whole.meanings == half.meanings


def _is_within(half: Candidate, whole: Candidate) -> bool:
    """Whether it names only what the whole line has put to another use, as the end of a list does."""
    said = [value for meaning in whole.meanings for value in (*meaning.slots.values(), *(meaning.get("was") or ()))]
    values = [value for meaning in half.meanings for value in meaning.slots.values()]
    return bool(values) and all(value in said for value in values) and not {*half.meanings} <= {*whole.meanings}


def _label(meaning: Meaning) -> str:
    return f"{meaning.intent} about={meaning.about}" if meaning.about else meaning.intent
