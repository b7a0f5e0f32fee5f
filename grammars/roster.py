"""Names that Roadcall has not been told before: the list of players, and somebody who joins."""

from itertools import groupby

from grammars.line import CORRECTING, UNKNOWN, Line, Piece
from grammars.meaning import ME, Context, Expecting, Intent, Meaning
from grammars.names import first_names, is_grown_up, may_be_name
from grammars.phrase_files import ordinary_words, read_table, word_list

MOST_NAMES = 12  # a longer list is talk, or a recogniser that has started to loop
LONGEST_NAME = 3  # words

_TITLES = frozenset(read_table("names")["titles"].split())
_SUFFIXES = frozenset(read_table("names")["suffixes"].split())
_CALLING, _HELPING = word_list("people", "calling"), word_list("people", "helping-verbs")
_NOT_PLAYING, _ONESELF = (*_CALLING, *word_list("people", "not-playing")), word_list("people", "oneself")


def read_names(line: Line, context: Context) -> list[Meaning]:
    """A list of players and nothing else, when it was asked for or is introduced as one."""
    pieces = line.cover(
        lambda piece: piece.tag.startswith("roster") or (piece.section == "fillers" and piece.tag != "told")
    )
    if context.expecting != Expecting.NAMES and not any(piece.tag == "roster-opening" for piece in pieces):
        return []
    names: list[str] = []
    sure = False
    for is_name, group in groupby(pieces, lambda piece: _may_be_in_a_name(line, piece)):
        run = list(group)
        if not is_name:
            if any(piece.section == UNKNOWN for piece in run):
                return []
            if names and run[-1] is not pieces[-1] and run[-1].tag in CORRECTING:
                names.pop()
            names += [ME for piece in run if piece.tag == "roster-me"]
            sure |= ME in names
            continue
        people = _people(line, run[0].start, run[-1].end)
        plain = [any(map(may_be_name, line.words[start:end])) or _known(line, start, end) for start, end in people]
        # An everyday word is a name only where it stands alone in the list: "Van and Ben".
        if not all(plain) and len(people) > 1:
            return []
        sure |= any(plain)
        names += [_name(line, start, end) for start, end in people]
    return [Meaning(Intent.PLAYERS, names=tuple(dict.fromkeys(names)))] if sure and 0 < len(names) <= MOST_NAMES else []


def names_among_talk(line: Line) -> tuple[Meaning, ...]:
    """The caller and the players in "it's the twins today, Isla and Theo, and Mum's calling"."""
    words = line.words
    playing = [(start, end) for start, end in _named(line) if _verb(words[end:]) not in _NOT_PLAYING]
    denied = {_name(line, start, end) for start, end in playing if line.is_denied(start)}
    names = [name for start, end in playing if (name := _name(line, start, end)) not in denied]
    with_me = any(word in _ONESELF and "and" in words[max(at - 1, 0) : at + 2] for at, word in enumerate(words))
    players = tuple(dict.fromkeys([*names, *([ME] if with_me else [])]))[:MOST_NAMES]
    callers = [_name(line, start, end) for start, end in _named(line) if _verb(words[end:]) in _CALLING]
    callers += [ME for at, word in enumerate(words) if word == "i" and _verb(words[at + 1 :]) in _CALLING]
    calling = (Meaning(Intent.CALLER, caller) for caller in callers[:1])
    return (*calling, Meaning(Intent.PLAYERS, names=players)) if players else ()


def is_a_list(line: Line) -> bool:
    """Whether it names several players."""
    return any(meaning.names and meaning.names[1:] for meaning in names_among_talk(line))


def newcomers(line: Line) -> list[str]:
    """People who are named, and are not players."""
    return [_name(line, start, end) for start, end in _named(line) if not _known(line, start, end)]


def _verb(after_a_name: list[str]) -> str:
    return next((word for word in after_a_name if word not in _HELPING), "")


def _named(line: Line) -> list[tuple[int, int]]:
    """Where each person is named in a sentence."""
    players = {at for term in line.terms("player", "machine") for at in range(term.start, term.end)}
    marked = [at in players or _looks_like_a_name(line, at) for at in range(len(line.words))]
    for at, word in enumerate(line.words):
        before, after = at and marked[at - 1], marked[at + 1 : at + 2] == [True]
        marked[at] |= (word in _TITLES and after) or bool(before and _is_suffix(word) and not line.pause_at(at))
    runs = [list(run) for is_name, run in groupby(range(len(marked)), marked.__getitem__) if is_name]
    return [person for run in runs for person in _people(line, run[0], run[-1] + 1)]


def _looks_like_a_name(line: Line, at: int) -> bool:
    word = line.words[at]
    if not line.plain[at] or any(piece.section == "fillers" for piece in line.found[at]):
        return False
    written = line.written(at, at + 1)
    capital = at > 0 and written.istitle() and not line.sentence_starts_at(at)
    if word in ordinary_words() and word in first_names() and word in read_table("names")["everyday"].split():
        return capital
    return may_be_name(word) or (capital and len(word) > 1)


def _may_be_in_a_name(line: Line, piece: Piece) -> bool:
    if piece.section == UNKNOWN:
        return not line.is_grammar(piece.start) or line.words[piece.start] in first_names()
    return piece.tag in ("name", "roster-name")


def _people(line: Line, start: int, end: int) -> list[tuple[int, int]]:
    """Split a run of words into people. Only punctuation can show that "Mary Jane" is one."""
    words, punctuated = line.words, any(map(line.pause_at, range(1, len(line.words))))
    people: list[tuple[int, int]] = []
    at = start
    while at < end:
        term = line.term_at(at)
        stop = min(term.end, end) if term and term.tag in ("player", "machine") else at + 1
        first = people[-1][0] if people else at
        joins = words[at - 1] in _TITLES or _is_suffix(words[at]) or line.hyphen_at(at)
        both_known = _known(line, first, at) and _known(line, at, stop)
        joins |= punctuated and not both_known and may_be_name(words[at]) and not is_grown_up(words[at])
        if people and joins and not line.pause_at(at) and stop - first <= LONGEST_NAME:
            people[-1] = (first, stop)
        else:
            people.append((at, stop))
        at = stop
    return people


def _is_suffix(word: str) -> bool:
    return word in _SUFFIXES or (len(word) == 1 and word.isalpha() and word not in "ai")


def _known(line: Line, start: int, end: int) -> str:
    terms = line.terms("player", "machine")
    return next((term.value for term in terms if (term.start, term.end) == (start, end)), "")


def _name(line: Line, start: int, end: int) -> str:
    return _known(line, start, end) or line.as_a_name(start, end)
