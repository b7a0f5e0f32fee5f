"""Phrases with what they mean, from a batch file or from JSON lines.

In a batch, `@ GAME [QUESTION]` says where the lines below are read, and `@ any` reads them in both games. A line is

    phrase | phrase = intent value value key=value ; second meaning

and a line with no `=` must mean nothing. A value that can belong to only one key is written without it.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grammars.grammar import Grammar
from grammars.meaning import Context, Expecting
from grammars.reading import Reading
from grammars.spotting.phrases import COLOURS, KINDS
from roadcall.conversation.reader import sentence_model

BATCHES = Path(__file__).parent / "batches"
PLAYERS = ("Alice", "Ben", "Priya", "Mum", "Dad")
GAMES = ("spotting", "mille")

# The keys on which the `--json` contract judges a meaning. Any other intent is judged on all of its keys.
_JUDGED = {
    "sighting": ("kind", "colour", "digits", "side"),
    "claim": ("player", "kind", "colour", "digits"),
    "play": ("card", "target"),
    "discard": ("card",),
    "coup": ("card",),
    "ask": ("about", "player"),
}
_KEY_OF = {
    **dict.fromkeys(KINDS, "kind"),
    **dict.fromkeys(COLOURS, "colour"),
    **dict.fromkeys(("same", "oncoming"), "side"),
    **dict.fromkeys(GAMES, "game"),
}
_OTHER_KEY = {"ask": "about", "road": "road", "rule": "rule", "adjust": "adjust"}

Label = dict[str, object]


@cache
def grammar_for(game: str | None, players: tuple[str, ...] = PLAYERS) -> Grammar:
    return Grammar(game, players, encoder=sentence_model.encoder())


@cache
def templates_for(game: str | None) -> Grammar:
    return Grammar(game, PLAYERS)


@dataclass(frozen=True, slots=True)
class Phrase:
    say: str
    means: tuple[Label, ...]
    games: tuple[str | None, ...]
    expecting: str = Expecting.NOTHING

    @property
    def group(self) -> str:
        intent = self.means[0]["intent"] if self.means else "chatter"
        if intent in ("chatter", "sighting", "claim"):
            return str(intent)
        return "mille" if self.games == ("mille",) else "other"

    def misreading(self, grammar_for: Callable[[str | None], Grammar] = grammar_for) -> Reading | None:
        """How the phrase is read, if that is wrong in any of its games."""
        for game in self.games:
            reading = grammar_for(game).read(self.say, Context(self.expecting))
            heard = [meaning.as_json() for meaning in reading.meanings]
            if len(heard) != len(self.means) or not all(map(agree, self.means, heard)):
                return reading
        return None


def agree(wanted: Label, heard: Label) -> bool:
    keys = {"intent", *wanted, *_JUDGED.get(str(wanted["intent"]), heard)}
    return all(wanted.get(key) == heard.get(key) for key in keys)


def read_phrases(path: Path) -> list[Phrase]:
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]
    if path.suffix != ".jsonl":
        return list(_batch(lines))
    games = {"mille": ("mille",), "chatter": GAMES}.get(path.stem, ("spotting",))
    return [
        Phrase(row["say"], () if row["means"]["intent"] == "none" else (row["means"],), _games(row) or games)
        for row in map(json.loads, lines)
    ]


def _games(row: dict[str, object]) -> tuple[str, ...]:
    return (str(row["game"]),) if row.get("game") in GAMES else ()


def _batch(lines: list[str]) -> Iterator[Phrase]:
    games: tuple[str | None, ...] = GAMES
    expecting: str = Expecting.NOTHING
    for line in lines:
        if line.startswith("@"):
            game, *question = line[1:].split()
            games = {"any": GAMES, "lobby": (None,)}.get(game, (game,))
            expecting = question[0] if question else Expecting.NOTHING
            continue
        said, _, labels = line.partition(" = ")
        means = tuple(_label(*label.split()) for label in labels.split(";") if label)
        yield from (Phrase(say.strip(), means, games, expecting) for say in said.split("|"))


def _label(intent: str, *values: str) -> Label:
    label: Label = {"intent": intent}
    for value in values:
        key, _, value = value.rpartition("=")
        if key == "names":
            label[key] = tuple(name.replace("_", " ") for name in value.split(","))
        elif key == "cones":
            label[key] = int(value)
        elif value in ("on", "off"):
            label["on"] = value == "on"
        else:
            label[key or _key_of(intent, value)] = value
    return label


def _key_of(intent: str, value: str) -> str:
    if value[0].isupper():
        return "target" if intent == "play" else "player"
    if intent in ("play", "discard", "coup"):
        return "card"
    return _OTHER_KEY.get(intent) or _KEY_OF.get(value, "digits")
