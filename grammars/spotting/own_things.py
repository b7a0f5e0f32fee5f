"""A thing that the family names for a card is a kind of its own, though a call would take it for a lorry or a car."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from grammars.line import Line
from grammars.meaning import Meaning
from grammars.phrase_files import ordinary_words, read_table

THINGS = read_table("things", Path(__file__).parent)
KINDS: tuple[str, ...] = tuple(THINGS["terms"]["kind"])
IRREGULAR = {"goose": "geese", "man": "men", "person": "people", "child": "children", "calf": "calves", "bus": "buses"}


def plural(name: str) -> str:
    before, space, last = name.rpartition(" ")
    regular = re.sub(r"(?<=[^aeiou])y$", "ie", last) + ("es" if last.endswith(("s", "x", "ch", "sh")) else "s")
    return before + space + IRREGULAR.get(last, regular)


def singular(name: str) -> str:
    """The name itself, if it is no plural."""
    before, space, last = name.rpartition(" ")
    if last.endswith(("ss", "us")):
        return name
    stems = [stem for stem in (*IRREGULAR, last[:-2], last[:-1], f"{last[:-3]}y") if plural(stem) == last]
    known = [stem for stem in stems if stem in ordinary_words()]
    return before + space + (known[0] if known else last[:-1] if stems else last)


def is_particular(name: str, kind: str) -> bool:
    """Whether a name for a built-in kind is for only one sort of it, as "gritter" is and "truck" is not."""
    return kind in THINGS["parts"]["has-sorts"] and not {name, singular(name)} & {*THINGS["parts"]["any-sort"]}


def ways_to_say(names: Mapping[str, str], terms_in: Callable[[str], Line]) -> Iterator[tuple[str, str, str]]:
    """Each of the family's names in the singular and the plural, and as a recogniser may join or split it."""
    others: dict[str, str] = {}
    for name, kind in names.items():
        if kind not in KINDS:
            line = terms_in(name)
            broad = next((term.value for term in line.terms("kind") if term.end == len(line.words)), None)
            nouns = THINGS["phrasings"].get(f"name kind={broad}", ())  # "an Eddie Stobart lorry"
            others |= dict.fromkeys([singular(name), *(f"{name} {noun}" for noun in nouns)], kind)
    for name, kind in {**others, **names}.items():
        halves = ((name[:cut], name[cut:]) for cut in range(3, len(name) - 2))
        apart = (" ".join(pair) for pair in halves if ordinary_words().issuperset(pair))  # "horse box"
        yield from (("kind", way, kind) for way in (name, name.replace(" ", ""), *apart))
        yield "kinds", plural(name), kind


def as_named(meaning: Meaning, line: Line, for_the_deck: bool) -> Meaning:
    """The meaning of a line that says what a card shows, with the family's own name as its kind."""
    kind = meaning.get("kind")
    names = [" ".join(line.words[term.start : term.end]) for term in line.meant("kind", "kinds") if term.value == kind]
    if not names and for_the_deck:  # a new word
        return meaning.but(kind=singular(kind.replace("-", " ")).replace(" ", "-"))
    if names and all(is_particular(name, kind) for name in names):
        return meaning.but(kind=singular(names[0]).replace(" ", "-"))
    return meaning
