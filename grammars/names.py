"""The ways that a player's name may be said or spelled, and which words could be a new name."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from grammars.phrase_files import ordinary_words, read_file, read_table
from grammars.words import split


@cache
def _groups(table: str) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for line in read_table("names")[table].strip().splitlines():
        names = [name.strip() for name in line.split("|")]
        for name in names:
            groups.setdefault(name, []).extend(names)
    return groups


@cache
def first_names() -> frozenset[str]:
    return frozenset(read_table("names")["first-names"].split()) | _groups("grown-ups").keys()


@cache
def usual_names() -> frozenset[str]:
    """Those, and the many more that a family may well have."""
    return first_names() | frozenset(read_file("common-names.txt").split())


def is_grown_up(name: str) -> bool:
    """Whether this is what a child calls out to get attention, as in "Mum, I've got a caravan"."""
    return name.casefold() in _groups("grown-ups")


def may_be_name(word: str) -> bool:
    return word in first_names() or (len(word) > 1 and word.isalpha() and word not in ordinary_words())


def spoken(name: str) -> str:
    """A name's words, without any markup around them."""
    return " ".join(split(re.sub(r"</?\w+>", " ", name)) or split(name))


def _in_latin_letters(name: str) -> list[str]:
    """How an English recogniser might spell a name in another script."""
    if spoken(name).isascii() and spoken(name):
        return []
    from anyascii import anyascii  # few families need its tables

    latin = anyascii(name).replace("'", "")
    return [spoken(latin), spoken(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", latin))]


def aliases(players: Sequence[str]) -> dict[str, str]:
    """Each way to name a player. A way that could be two players is dropped, unless it is one's own name."""
    own = {spoken(player): player for player in players}
    others: list[tuple[str, str]] = []
    for player in players:
        name = spoken(player)
        parts = name.split()
        ways = {" ".join(split(player)), "".join(parts)}
        ways.update(part for part in parts if may_be_name(part))
        ways.update(latin := _in_latin_letters(player))
        for way in [name, *parts[:1], *latin]:
            ways.update(_groups("grown-ups").get(way, ()), _groups("sound-alikes").get(way, ()))
        others += [(way, player) for way in sorted(ways)]
    uses = Counter(way for way, _ in others)
    ways_to_name = {way: player for way, player in others if uses[way] == 1} | own
    return {way: player for way, player in ways_to_name.items() if way}
