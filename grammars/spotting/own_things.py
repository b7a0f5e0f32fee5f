"""A thing that the family names for a card is a kind of its own, though a call would take it for a lorry or a car."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from grammars.line import UNKNOWN, Line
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
    if last.endswith(("ss", "us", "'s")) or not last[1:]:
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
        yield from (("kinds", way, kind) for way in (plural(name), f"{name} s"))  # "Fiat 500s"


def as_named(meaning: Meaning, line: Line, for_the_deck: bool) -> Meaning:
    """The meaning of a line that says what a card shows, with the family's own name as its kind."""
    kind = meaning.get("kind")
    if meaning.intent == "add-card" and (whole := _with_whole_name(meaning, line)):
        return whole
    names = [" ".join(line.words[term.start : term.end]) for term in line.meant("kind", "kinds") if term.value == kind]
    if not names and for_the_deck:  # a new word
        return meaning.but(kind=singular(kind.replace("-", " ")).replace(" ", "-"))
    if names and all(is_particular(name, kind) for name in names):
        return meaning.but(kind=singular(names[0]).replace(" ", "-"))
    return meaning


def _with_whole_name(meaning: Meaning, line: Line) -> Meaning | None:
    """A new card whose name is more than a known kind with its colour and digit: "B&Q vans", "Fiat 500s"."""
    kind, leads = meaning.get("kind"), {piece.end for piece in line.marked("card-for")}
    known = [term for term in line.terms("kind", "kinds", "make") if term.value == kind]
    titles = (each for each in line.terms("title") if each.start in leads or each.value == kind)
    naming = (
        each for each in titles if kind in each.value or any(each.start <= term.start < each.end for term in known)
    )
    if not (title := next(naming, None)):
        return None
    pieces = line.cover(lambda piece: piece.section == "fillers" or piece.tag == "as-well", title.start, title.end)
    name = range(title.start, max((piece.end for piece in pieces if piece.section == UNKNOWN), default=title.end))
    details = {at for term in line.terms("colour", "border", "number") for at in range(term.start, term.end)}
    if any({*name} - details <= {*range(term.start, term.end)} for term in known if term.tag != "make"):
        return None
    written = re.sub(r"(?<=\d)'?s$", "", line.written(name.start, name.stop).lower())
    whole = singular(" ".join(re.findall(r"[\w']+", written))).replace(" ", "-")
    is_a_border = any(term.start not in name for term in line.terms("border")) or line.marked("bordered")
    return meaning.but(kind=whole, colour=None, digits=None, border=meaning.get("border") if is_a_border else None)
