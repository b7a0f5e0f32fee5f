"""Meanings back to the plain ways of saying them, for a recogniser to listen for."""

import re
from collections.abc import Sequence
from itertools import cycle, pairwise, product

from grammars.intents import split_key
from grammars.meaning import Expecting, Meaning
from grammars.numbers import UNITS, say_number
from grammars.phrasebook import Phrasebook
from grammars.words import split

MOST_PHRASINGS = 12
_SLOT = re.compile(r"\{(\w+)\}")
_OPTIONAL = re.compile(r"\[([^]]*)\]")


def phrasings(book: Phrasebook, meaning: Meaning) -> list[str]:
    """Fill each usual line that says all of `meaning`. A part in square brackets is said only if it has a value."""
    values = {key: value for key, value in meaning.as_json().items() if key != "intent"}
    ranked: list[tuple[int, str]] = []
    for key, lines in book.phrasings.items():
        intent, fixed = split_key(key)
        part = fixed.pop("part", None)
        if part not in (None, meaning.part):
            continue
        if intent != meaning.intent or any(str(values.get(name)).lower() != value for name, value in fixed.items()):
            continue
        for place, line in enumerate(lines):
            line = _OPTIONAL.sub(lambda some: some[1] if set(_SLOT.findall(some[1])) <= values.keys() else "", line)
            slots = _SLOT.findall(line)
            if {*slots, *fixed} != values.keys():
                continue
            for choice in product(*(enumerate(_ways(book, slot, values[slot])) for slot in slots)):
                said = line.format_map({slot: way for slot, (_, way) in zip(slots, choice, strict=True)})
                ranked.append((place - len(fixed) - bool(part) + sum(rank for rank, _ in choice), _with_an(said)))
    return list(dict.fromkeys(said for _, said in sorted(ranked, key=lambda pair: pair[0])))[:MOST_PHRASINGS]


def sentences(book: Phrasebook, players: Sequence[str], things: Sequence[str]) -> tuple[str, ...]:
    """Each usual line, with and without its optional parts, and with every value in each slot."""
    values = {slot: list(names) for slot, names in book.names.items()}
    values |= {name: [*slot.samples] for name, slot in book.slots.items() if slot.samples}
    values |= {name: [*players] for name, slot in book.slots.items() if "player" in slot.terms}
    ways = {slot: [way for value in each for way in _ways(book, slot, value)] for slot, each in values.items()}
    for main in book.face[:1]:
        ways[main] = ways["was"] = [*ways.get(main, ()), *things]
    ways["count"] = [*UNITS[1:10], "ten", "a hundred", "two hundred and fifty", "four fifty", "five hundred"]
    done: set[tuple[str, ...]] = set()
    found: list[str] = []
    for line in (line for key, lines in book.phrasings.items() if not key.startswith("name") for line in lines):
        parts = [(part, "") if at % 2 else (part,) for at, part in enumerate(_OPTIONAL.split(line))]
        for words in (" ".join(chosen).split() for chosen in product(*parts)):
            choices = [_choices(word, ways) for word in words]
            for at, pair in enumerate(pairwise(["", *words, ""]) if all(choices) else ()):
                if pair not in done:
                    done.add(pair)
                    varied = [each if at - 1 <= place <= at else each[:1] for place, each in enumerate(choices)]
                    found += (_with_an(" ".join(chosen)).lower() for chosen in product(*varied))
    return tuple(dict.fromkeys(found))


def _choices(word: str, ways: dict[str, list[str]]) -> list[str]:
    slot = _SLOT.search(word)
    return [word.replace(slot[0], way) for way in ways.get(slot[1], ())] if slot else [word]


def _with_an(said: str) -> str:
    return re.sub(r"\ba(?= (?:[aeio]|un))", "an", " ".join(said.split()))


def _ways(book: Phrasebook, slot: str, value: object) -> list[str]:
    if slot == "was" and isinstance(value, tuple):
        parts = {key: _ways(book, key, part)[0] for key, part in zip(book.face, value, strict=False) if part}
        return [" ".join(parts[key] for key in book.parts.get("said-in-order", book.face) if key in parts)]
    if slot == "count":
        return [str(value).replace("-", "minus ")]
    if isinstance(value, tuple):
        return [" and ".join(filter(None, (", ".join(value[:-1]), value[-1])))]
    if book.slot(slot).spelled:
        one_by_one = " ".join(UNITS[int(digit)] for digit in str(value))
        with_oh = one_by_one.replace("zero ", "oh ") if str(value).count("0") == 1 else one_by_one
        return list(dict.fromkeys([say_number(str(value)), one_by_one, with_oh]))
    if "player" in book.slot(slot).terms:
        return [str(value)]
    return book.phrasings.get(f"name {slot}={value}") or [str(value).replace("-", " ")]


def plain_names(book: Phrasebook) -> dict[str, str]:
    """The usual names of things, with what each means. A mishearing is mended only to one of these."""
    return {
        " ".join(split(name)): next(iter(values.values()), name)
        for key, lines in book.phrasings.items()
        for tag, values in [split_key(key)]
        if tag == "name" and values.keys() <= {*book.parts["repaired"]}
        for name in lines
    }


def examples(book: Phrasebook, players: Sequence[str], things: Sequence[str], expecting: str) -> list[str]:
    lines = book.examples.get(expecting, []) if expecting != Expecting.NOTHING else []
    lines = [*lines, *book.examples[Expecting.NOTHING]]
    if not players:
        return [line for line in lines if "{player}" not in line]
    named = [line for line in lines if "{player}" in line] or ["{player}."]
    unnamed = players[sum("{player}" in line for line in lines) :]
    lines += [line for _, line in zip(unnamed, cycle(named), strict=False)]
    seats = cycle(players)
    lines = [line.replace("{player}", next(seats)) if "{player}" in line else line for line in lines]
    return [*lines, *(f"{thing.replace('-', ' ').capitalize()}." for thing in things[:4])]
