"""Names that Roadcall has not been told before: the list of players, and somebody who joins."""

from itertools import groupby

from grammars.meaning import ME, Context, Expecting, Intent, Meaning
from grammars.names import first_names, is_grown_up, may_be_name
from grammars.phrasebook import ordinary_words, read_table
from grammars.tagging import UNKNOWN, Piece, Utterance

MOST_NAMES = 12  # a longer list is talk, or a recogniser that has started to loop
LONGEST_NAME = 3  # words

_TITLES = frozenset(read_table("names")["titles"].split())
_SUFFIXES = frozenset(read_table("names")["suffixes"].split())
_CALLING = ("calling", "caller", "calls", "call")
_NOT_PLAYING = (*_CALLING, "driving", "drives", "watching", "not")


def read_names(utterance: Utterance, context: Context) -> list[Meaning]:
    """A list of players and nothing else, when it was asked for or is introduced as one."""
    pieces = utterance.cover(
        lambda piece: piece.tag.startswith("roster") or (piece.section == "fillers" and piece.tag != "told")
    )
    if context.expecting is not Expecting.NAMES and not any(piece.tag == "roster-opening" for piece in pieces):
        return []
    names: list[str] = []
    sure = False
    for is_name, group in groupby(pieces, lambda piece: _may_be_in_a_name(utterance, piece)):
        run = list(group)
        if not is_name:
            if any(piece.section == UNKNOWN for piece in run):
                return []
            if names and run[-1] is not pieces[-1] and run[-1].tag in ("no", "mend"):
                names.pop()
            names += [ME for piece in run if piece.tag == "roster-me"]
            sure |= ME in names
            continue
        people = _people(utterance, run[0].start, run[-1].end)
        plain = [
            any(map(may_be_name, utterance.words[start:end])) or _known(utterance, start, end) for start, end in people
        ]
        # An everyday word is a name only where it stands alone in the list: "Van and Ben".
        if not all(plain) and len(people) > 1:
            return []
        sure |= any(plain)
        names += [_name(utterance, start, end) for start, end in people]
    return [Meaning(Intent.PLAYERS, names=tuple(dict.fromkeys(names)))] if sure and 0 < len(names) <= MOST_NAMES else []


def names_among_talk(utterance: Utterance) -> tuple[str, ...]:
    """The players in "it's the twins today, Isla and Theo, and Mum's calling"."""
    words = utterance.words
    playing = [(start, end) for start, end in _named(utterance) if _verb(words[end:]) not in _NOT_PLAYING]
    denied = {_name(utterance, start, end) for start, end in playing if utterance.is_denied(start)}
    names = [name for start, end in playing if (name := _name(utterance, start, end)) not in denied]
    with_me = any(word in ("me", "myself") and "and" in words[max(at - 1, 0) : at + 2] for at, word in enumerate(words))
    return tuple(dict.fromkeys([*names, *([ME] if with_me else [])]))[:MOST_NAMES]


def caller_among_talk(utterance: Utterance) -> str | None:
    calling = (person for person in _named(utterance) if _verb(utterance.words[person[1] :]) in _CALLING)
    return next((_name(utterance, *person) for person in calling), None)


def newcomers(utterance: Utterance) -> list[str]:
    """People who are named, and are not players."""
    return [_name(utterance, start, end) for start, end in _named(utterance) if not _known(utterance, start, end)]


def _verb(after_a_name: list[str]) -> str:
    helping = ("'s", "is", "will", "be", "the", "can", "just", "do", "does", "doing")
    return next((word for word in after_a_name if word not in helping), "")


def _named(utterance: Utterance) -> list[tuple[int, int]]:
    """Where each person is named in a sentence."""
    players = {at for term in utterance.terms("player", "machine") for at in range(term.start, term.end)}
    marked = [at in players or _looks_like_a_name(utterance, at) for at in range(len(utterance.words))]
    for at, word in enumerate(utterance.words):
        before, after = at and marked[at - 1], marked[at + 1 : at + 2] == [True]
        marked[at] |= (word in _TITLES and after) or bool(before and _is_suffix(word) and not utterance.pause_at(at))
    runs = [list(run) for is_name, run in groupby(range(len(marked)), marked.__getitem__) if is_name]
    return [person for run in runs for person in _people(utterance, run[0], run[-1] + 1)]


def _looks_like_a_name(utterance: Utterance, at: int) -> bool:
    word = utterance.words[at]
    if not utterance.plain[at] or any(piece.section == "fillers" for piece in utterance.found[at]):
        return False
    written = utterance.written(at, at + 1)
    capital = at > 0 and written.istitle() and not utterance.sentence_starts_at(at)
    if word in ordinary_words() and word in first_names() and word in read_table("names")["everyday"].split():
        return capital
    return may_be_name(word) or (capital and len(word) > 1)


def _may_be_in_a_name(utterance: Utterance, piece: Piece) -> bool:
    if piece.section == UNKNOWN:
        return not utterance.is_grammar(piece.start) or utterance.words[piece.start] in first_names()
    return piece.tag in ("name", "roster-name")


def _people(utterance: Utterance, start: int, end: int) -> list[tuple[int, int]]:
    """Part a run of words into people. Only punctuation can show that "Mary Jane" is one."""
    words, punctuated = utterance.words, any(map(utterance.pause_at, range(1, len(utterance.words))))
    people: list[tuple[int, int]] = []
    at = start
    while at < end:
        term = utterance.term_at(at)
        stop = min(term.end, end) if term and term.tag in ("player", "machine") else at + 1
        first = people[-1][0] if people else at
        joins = words[at - 1] in _TITLES or _is_suffix(words[at]) or utterance.hyphen_at(at)
        both_known = _known(utterance, first, at) and _known(utterance, at, stop)
        joins |= punctuated and not both_known and may_be_name(words[at]) and not is_grown_up(words[at])
        if people and joins and not utterance.pause_at(at) and stop - first <= LONGEST_NAME:
            people[-1] = (first, stop)
        else:
            people.append((at, stop))
        at = stop
    return people


def _is_suffix(word: str) -> bool:
    return word in _SUFFIXES or (len(word) == 1 and word.isalpha() and word not in "ai")


def _known(utterance: Utterance, start: int, end: int) -> str:
    terms = utterance.terms("player", "machine")
    return next((term.value for term in terms if (term.start, term.end) == (start, end)), "")


def _name(utterance: Utterance, start: int, end: int) -> str:
    return _known(utterance, start, end) or utterance.as_a_name(start, end)
