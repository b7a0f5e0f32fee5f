"""The phrase files, compiled once for each game.

A file has these tables. A key is a tag followed by the values that it sets, as in "ask about=hand".
`after=A,B` and `then=A,B` say which tags must stand before and after it; "start" and "end" are the utterance's own.
`doubtful=true` marks an everyday word that counts as a mishearing only in an otherwise full call.

    macros       shorthand for templates
    terms.NAME   the values of the slot {NAME}, each with its names
    also         words that may stand for another in any template
    fillers      words that add nothing, and may stand beside anything
    commands     whole utterances, tagged by intent; `when=A,B` limits one to those open questions
    pieces       the parts that the game's reader puts together
    marks        never part of a reading: neighbours for `after` and `then`
    learned      for a label of the learned reader, or all of an intent's: the fields of `LearnedEntry`
    phrasings    the plain ways to say each intent, for the recogniser and for "Did you say"
    examples     typical utterances, for each open question
    anywhere     more of these tables, heard whichever game is in play: the game's own name, and its house rules
"""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any

from grammars.templates import Label, Templates

if TYPE_CHECKING:
    from grammars.games.phrases import Phrases

# Of two tags for the same words, the earlier in the files wins by this much.
ORDER_COST = 1e-5


@dataclass(frozen=True, slots=True)
class LearnedEntry:
    """How a meaning that the learned reader proposes is to be treated."""

    risks: str = "the score"  # what a mistake would cost: "a reply", "a setting" or "the score"
    needs: Sequence[str] = ()  # terms that must be said, each of which fills the key of its name
    takes: Sequence[str] = ()  # terms that may be said
    alike: Sequence[str] = ()  # labels that would have much the same effect, and so are no reason for doubt


@dataclass(frozen=True, slots=True)
class Phrasebook:
    terms: Templates
    phrases: Templates
    names: dict[str, dict[str, str]]  # term, then value, then its template
    phrasings: dict[str, list[str]]
    examples: dict[str, list[str]]
    also: dict[str, list[str]]  # what else each word may be
    learned: dict[str, LearnedEntry]

    def learned_entry(self, label: str) -> LearnedEntry:
        return self.learned.get(label) or self.learned.get(split_key(label)[0]) or LearnedEntry()


def read_file(name: str) -> str:
    return resources.files("grammars").joinpath("phrases", name).read_text(encoding="utf-8")


@cache
def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads(read_file(f"{name}.toml"))


@cache
def phrasebook(playing: "Phrases | None", games: "tuple[Phrases, ...]") -> Phrasebook:
    anywhere = [table["anywhere"] for game in games for table in game.tables if "anywhere" in table]
    files = [*(playing.tables if playing else ()), read_table("controls"), read_table("trip"), *anywhere]
    files.append(read_table("common"))
    macros = {name: text for file in files for name, text in file.get("macros", {}).items()}
    book = Phrasebook(Templates(macros), Templates(macros), {}, {}, {}, {}, {})
    for file in files:
        for term, values in file.get("terms", {}).items():
            book.names.setdefault(term, {}).update(values)
            for value, template in values.items():
                book.terms.add(template, Label("terms", term, ((term, value),)))
        for label, entry in file.get("learned", {}).items():
            book.learned.setdefault(label, LearnedEntry(**entry))
        for word, others in file.get("also", {}).items():
            for other in others.split("|"):
                book.also.setdefault(other, []).append(word)
        for table, merged in (("phrasings", book.phrasings), ("examples", book.examples)):
            for key, lines in file.get(table, {}).items():
                merged.setdefault(key, []).extend(lines)
    entries = [
        (section, key, template)
        for section in ("commands", "pieces", "fillers", "marks")
        for file in files
        for key, template in file.get(section, {}).items()
    ]
    for order, (section, key, template) in enumerate(entries):
        tag, slots = split_key(key)
        after, then = (frozenset(filter(None, slots.pop(side, "").split(","))) for side in ("after", "then"))
        book.phrases.add(template, Label(section, tag, tuple(slots.items()), order * ORDER_COST, after, then))
    return book


def split_key(key: str) -> tuple[str, dict[str, str]]:
    parts = key.split()
    return " ".join(part for part in parts if "=" not in part), dict(part.split("=") for part in parts if "=" in part)


@cache
def ordinary_words() -> frozenset[str]:
    """Everyday English, which is never repaired into a game word or taken for a new name."""
    return frozenset(line for line in read_file("english.txt").splitlines() if not line.startswith("#"))
