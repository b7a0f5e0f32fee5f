"""Feeds mutated text to the phrase parser, or mutated decks and settings, looking for a crash or a hang."""

import argparse
import faulthandler
import os
import random
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import tomlkit

from benchmarks.phrases.labelled import BATCHES, GAMES, PLAYERS, grammar_for, read_phrases
from grammars.grammar import Grammar
from grammars.meaning import Context
from roadcall.errors import RoadcallError
from roadcall.games.spotting.decks.reader import load_deck, read_deck
from roadcall.storage.settings import FILE_NAME, Settings, load_settings, save_settings

HANG_S = 20
ODD = [
    *"\0\t\r\n\"',;|/=+-@#.()[]{}<>*\\",
    "\ufeff",
    "\u202e",
    "\u0663",
    "\u00b2",
    "\u0130",
    "\u01c6",
    "\U0001f697",
    "9" * 30,
]
FAMILIES = (PLAYERS, ("Ruby", "Miles", "Van"), ("<b>Al</b>", "7", "{player}", "Зоя"), ("No", "Stop", "A"))
OWN_DECK = "kind,colour,number,border,count,other names,either side\ntractor,green,7,gold,2,farm tractor / digger,yes\n"


def mutated(parts: list[str], others: list[str], rng: random.Random) -> list[str]:
    parts = parts[:]
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        at, span = rng.randint(0, len(parts)), rng.randint(0, 3)
        new = [[], [rng.choice(others)], [rng.choice(ODD)], [chr(rng.randrange(0xD800))], parts[at - 2 : at] * 40]
        parts[at : at + span] = rng.choices(new, [3, 12, 3, 1, 0.3])[0]
    return parts


def phrases() -> Callable[[random.Random], Callable[[], object]]:
    seeds = [phrase.say.split() for path in sorted(BATCHES.iterdir()) for phrase in read_phrases(path)]
    words = sorted({word for game in GAMES for word in grammar_for(game).words})

    def make(rng: random.Random) -> Callable[[], object]:
        text = rng.choice([" ", " ", " ", ", ", ". ", ""]).join(mutated(rng.choice(seeds), words, rng))
        grammar = grammar_for(rng.choice([*GAMES, None]), rng.choice(FAMILIES))
        question = rng.choice(list(grammar.book.examples))  # which has a key for each that can be open
        return lambda: (grammar.read(text, Context(question)), grammar.read_card(text))

    return make


def decks() -> Callable[[random.Random], Callable[[], object]]:
    seeds = [load_deck().as_csv(), OWN_DECK, OWN_DECK.replace(",", ";"), OWN_DECK.replace(",", "\t")]
    cells = sorted({cell for seed in seeds[:2] for cell in seed.replace("\n", ",").split(",")})

    def read(data: bytes) -> None:
        with suppress(RoadcallError):
            deck = read_deck(data)
            again = read_deck(deck.as_csv().encode())
            if sorted(map(repr, again.cards)) != sorted(map(repr, deck.cards)):
                raise AssertionError("the exported deck differs")
            if deck.things:
                Grammar("spotting", PLAYERS, {thing.kind: thing.names for thing in deck.things}).read("a tractor")

    def make(rng: random.Random) -> Callable[[], object]:
        text = "".join(mutated(list(rng.choice(seeds)), cells, rng))
        data = bytearray(text.encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"]), "replace"))
        if data and rng.random() < 0.1:
            data[rng.randrange(len(data))] = rng.randrange(256)
        return lambda: read(bytes(data))

    return make


def settings() -> Callable[[random.Random], Callable[[], object]]:
    os.environ["ROADCALL_HOME"] = home = tempfile.mkdtemp()
    stored = {
        key: value for key, value in asdict(Settings(wake_word="Roadcall", pronounce="Xiu=Shoo")).items() if value
    }
    seed = tomlkit.dumps({"version": 1, **stored})

    def read(text: str) -> None:
        Path(home, FILE_NAME).write_bytes(text.encode(errors="replace"))
        with suppress(RoadcallError):
            before = load_settings()
            save_settings({"volume": 1.5})
            if load_settings() != replace(before, volume=1.5):
                raise AssertionError("saving one setting changed another")

    return lambda rng: partial(read, "".join(mutated(list(seed), [*seed.split(), "nan", "[a]", "1e999"], rng)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fuzz", description=__doc__)
    parser.add_argument("target", choices=("phrases", "decks", "settings"))
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    make = {"phrases": phrases, "decks": decks, "settings": settings}[options.target]()
    seed, failures, slowest = options.first_seed, 0, (0.0, 0)
    while time.process_time() < 60 * options.minutes:
        attempt, began = make(random.Random(seed)), time.process_time()
        faulthandler.dump_traceback_later(HANG_S, exit=True)
        try:
            attempt()
        except Exception as error:
            failures += 1
            print(f"Seed {seed}: {error!r}", flush=True)
        slowest, seed = max(slowest, (time.process_time() - began, seed)), seed + 1
    faulthandler.cancel_dump_traceback_later()
    print(f"{seed - options.first_seed:,} inputs, {failures} failures. Slowest: {slowest[0]:.2f} s, seed {slowest[1]}.")
    raise SystemExit(bool(failures))


if __name__ == "__main__":
    main()
