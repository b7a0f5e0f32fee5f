"""The phrase files, compiled once for each game.

A file has these tables. A key is a tag followed by the values that it sets, as in "ask about=hand".

    intents      each intent, with the fields of `intents.Declared`
    adds         for a shared intent, what this game adds to its lists and tables
    slots        each slot that needs more than a name, with the fields of `intents.Slot`
    macros       shorthand for templates
    terms.NAME   the values of the slot {NAME}, each with its names
    also         words that may stand for another in any template
    fillers      words that add nothing, and may stand beside anything
    commands     whole utterances, tagged by intent
    pieces       the parts that `grammars/filling.py` puts together
    parts        the lists that are described below
    marks        never part of a reading: neighbours for the conditions below
    phrasings    the plain ways to say each intent, for the recogniser and for "Did you say"
    examples     typical utterances, for each open question
    american     what Roadcall says in the place of each British word; the longest match wins
    anywhere     more of these tables, heard whichever game is in play: the game's name, rules and American words

Where two keys match the same words, the earlier wins. A key may also set conditions, and mark its words:

    after=A,B then=A,B   one of these tags must stand just before, or just after; "start" and "end" are the line's
    among=A,B            one of these must be somewhere in the line
    when=A,B             one of these must be the open question, or the intent that the learned reader proposes
    weak=true            its value gives way to any other for the same slot
    doubtful=true        a mishearing, which counts only in an otherwise full call
    everyday=true        these words are as common in other talk

The lists in `parts`:

    trailing      tags of pieces that belong to the thing before them
    unfinished    tags after which more is likely to follow; `finished` has those after which none is
    put-first     tags of pieces whose thing is ruled on before the others in its line
    things        terms that name the game's things, and so never match `*`
    listed        those of them in which a comma parts two things, and cannot fall inside one name
    open-ended    the one of them to which the family may add things
    repaired      terms into whose usual names a misheard word may be repaired
    said-in-order the slots that describe a thing, in the order spoken
    names-a-card  the intent by which `Grammar.read_card` reads; `of-a-card` has the tags that it allows
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from grammars.intents import Declared, Slot, split_key
from grammars.meaning import SLOTS, Intent, Meaning
from grammars.phrase_files import read_table
from grammars.quirks import Quirks
from grammars.templates import Label, Templates

Table = Mapping[str, Any]

ORDER_COST = 1e-5  # each key costs this much more than the one before, so that the earlier wins a tie
SECTIONS = ("commands", "pieces", "fillers", "marks")
DECLARING = ("intents", "adds", "slots", "macros", "terms", "also", "parts", "phrasings", "examples", "american")
TABLES = (*SECTIONS, *DECLARING, "anywhere")
BUILT_IN_TERMS = ("player", "owner", "child", "number", "name", "known-name", "letters", "thing", "title")
AMOUNTS = ("amount", "duration", "share")
CONDITIONS = ("after", "then", "among", "when")
MARKS = ("weak", "doubtful", "everyday")


@dataclass(frozen=True, slots=True, eq=False)
class Phrases:
    """What a game supplies in order to be understood."""

    tables: Sequence[Table]
    examples: Path | None = None  # a folder of lines under their labels, each of which is understood as it stands
    quirks: Quirks = field(default_factory=Quirks)


@dataclass(frozen=True, slots=True)
class Phrasebook:
    terms: Templates
    phrases: Templates
    quirks: Quirks
    american: dict[str, str]
    intents: dict[str, Declared] = field(default_factory=dict)
    slots: dict[str, Slot] = field(default_factory=dict)
    names: dict[str, dict[str, str]] = field(default_factory=dict)  # term, then value, then its template
    also: dict[str, list[str]] = field(default_factory=dict)  # what else each word may be
    parts: dict[str, list[str]] = field(default_factory=dict)
    phrasings: dict[str, list[str]] = field(default_factory=dict)
    examples: dict[str, list[str]] = field(default_factory=dict)

    def declared(self, meaning: Meaning) -> Declared:
        return self.declared_for(
            meaning.intent,
            {key: str(said).lower() for key, said in (meaning.as_json() | {"part": meaning.part}).items()},
        )

    def declared_for(self, intent: str, keys: Mapping[str, str]) -> Declared:
        """The entry that settles most of these keys."""
        uses = ((split_key(label), entry) for label, entry in self.intents.items() if label.startswith(intent))
        fitting = [(len(use), entry) for (name, use), entry in uses if name == intent and use.items() <= keys.items()]
        return max(fitting, key=lambda pair: pair[0])[1] if fitting else Declared()

    def are_alike(self, one: str, other: str) -> bool:
        """Whether two intents, or uses of them, have much the same effect."""
        pairs = ((split_key(one), other), (split_key(other), one))
        return any({label, split_key(label)[0]} & {*self.declared_for(*use).alike} for use, label in pairs)

    def slot(self, name: str) -> Slot:
        return self.slots.get(name) or Slot()

    @property
    def face(self) -> tuple[str, ...]:
        """The slots that say what a thing is, the main one first. The slot `was` holds a value for each."""
        return next(((name, *slot.assumed_from) for name, slot in self.slots.items() if slot.main), ())


def compile_book(playing: Phrases, games: Sequence[Phrases]) -> Phrasebook:
    """Raises `ValueError`, with the cause and the cure, for a mistake in the tables."""
    anywhere = [table["anywhere"] for game in games for table in game.tables if "anywhere" in table]
    files = [*playing.tables, read_table("controls"), read_table("trip"), *anywhere, read_table("common")]
    if unknown := {name for file in files for name in file} - {*TABLES}:
        raise ValueError(f"There is no table called {unknown.pop()!r}. Choose from {', '.join(TABLES)}.")
    macros = dict(_entries(files, "macros"))
    book = Phrasebook(Templates(macros), Templates(macros), playing.quirks, dict(_entries(files, "american")))
    for term, values in _entries(files, "terms"):
        book.names.setdefault(term, {}).update(values)
        for value, template in values.items():
            book.terms.add(template, Label("terms", term, ((term, value),)))
    for word, others in _entries(files, "also"):
        for other in others.split("|"):
            book.also.setdefault(other, []).append(word)
    for table, merged in (("phrasings", book.phrasings), ("examples", book.examples), ("parts", book.parts)):
        for key, lines in _entries(files, table):
            merged.setdefault(key, []).extend(lines)
    _declare(book, files)
    entries = ((section, *entry) for section in SECTIONS for entry in _entries(files, section))
    for order, (section, key, template) in enumerate(entries):
        tag, values = split_key(key)
        conditions = [frozenset(filter(None, values.pop(name, "").split(","))) for name in CONDITIONS]
        used = book.phrases.add(template, Label(section, tag, tuple(values.items()), order * ORDER_COST, *conditions))
        if unknown := {term for term, _ in used} - {*book.names, *BUILT_IN_TERMS, *AMOUNTS}:
            raise ValueError(f"{key!r} uses {{{unknown.pop()}}}, which is no term. Add it to the table of terms.")
        if section == "commands":
            _check_command(book, tag, {*values, *(slot for _, slot in used if slot)})
    return book


def _entries(files: Sequence[Table], table: str) -> Iterator[tuple[str, Any]]:
    return (entry for file in files for entry in file.get(table, {}).items())


def _declare(book: Phrasebook, files: Sequence[Table]) -> None:
    for name, entry in _entries(files[::-1], "slots"):  # a game's own entry replaces the trip's
        book.slots[name] = _converted(entry, Slot, f"The slot {name!r}")
    intents = dict(_entries(files, "intents"))
    for label, more in _entries(files, "adds"):
        if (entry := intents.get(label)) is None:
            raise ValueError(f"There is no intent {label!r} to add to. Declare it in the table of intents.")
        intents[label] = entry | {key: _joined(entry.get(key), value) for key, value in more.items()}
    for label, _ in _entries(files, "intents"):
        if label in book.intents:
            raise ValueError(f"The intent {label!r} is the trip's, or is declared twice. Give yours another name.")
        book.intents[label] = _converted(
            intents.get(split_key(label)[0], {}) | intents[label], Declared, f"The intent {label!r}"
        )
        if unknown := {*book.intents[label].needs} - {*book.intents[label].slots}:
            raise ValueError(f"The intent {label!r} needs {unknown.pop()!r}. Add that to its slots.")


def _joined(own: Any, more: Any) -> Any:
    return {**(own or {}), **more} if isinstance(more, Mapping) else [*(own or ()), *more]


def _converted(entry: object, kind: type[Any], what: str) -> Any:
    try:
        return msgspec.convert(entry, kind)
    except msgspec.ValidationError as error:
        raise ValueError(f"{what} is declared wrongly: {error}. grammars/intents.py lists the choices.") from None


def _check_command(book: Phrasebook, intent: str, keys: set[str]) -> None:
    if intent not in book.intents and intent not in set(Intent):
        raise ValueError(f"The command {intent!r} is no intent. Declare it in the table of intents.")
    declared = {slot for each in book.intents.values() for slot in each.slots}
    if unknown := keys - {*SLOTS, *MARKS, "unrule", "part", "also", *declared}:
        raise ValueError(f"The command {intent!r} fills {unknown.pop()!r}. Add that to the intent's slots.")
