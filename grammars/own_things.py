"""A thing that the family names for a card is a kind of its own, though a call would take it for a lorry or a car."""

import re
from collections.abc import Iterator

from grammars.meaning import Context, Meaning
from grammars.phrase_files import ordinary_words
from grammars.phrasebook import Phrasebook
from grammars.tagging import Line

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


def is_particular(book: Phrasebook, name: str, kind: str) -> bool:
    """Whether a name for a built-in kind is for only one sort of it, as "gritter" is and "truck" is not."""
    return kind in book.parts.get("has-sorts", ()) and not {name, singular(name)} & {*book.parts["any-sort"]}


def other_ways(book: Phrasebook, name: str, broad: str | None) -> Iterator[str]:
    """To call one of the family's things. `broad` is the built-in kind that it is a sort of."""
    yield singular(name)
    if broad:  # "an Eddie Stobart lorry"
        yield from (f"{name} {noun}" for noun in book.phrasings.get(f"name kind={broad}", ()))


def as_named(meaning: Meaning, line: Line, book: Phrasebook, context: Context) -> Meaning:
    """The meaning with the family's own name as its kind, where it says what a card shows."""
    for_the_deck = meaning.intent in book.parts.get("changes-the-deck", ())
    a_real_card = context.new_things and meaning.intent in book.parts.get("may-name-a-card", ())
    # With a number and no border, "a red Fiesta 7" is only another way to say a car.
    kind = meaning.get("kind")
    if not kind or not (for_the_deck or (a_real_card and (meaning.get("border") or not meaning.get("digits")))):
        return meaning
    terms = [term for term in line.meant("kind", "kinds") if term.value == kind]
    names = [" ".join(line.words[term.start : term.end]) for term in terms]
    if not names and for_the_deck:  # a new word
        return meaning.but(kind=singular(kind.replace("-", " ")).replace(" ", "-"))
    if names and all(is_particular(book, name, kind) for name in names):
        return meaning.but(kind=singular(names[0]).replace(" ", "-"))
    return meaning
