"""Finding the mistakes in a game when it is registered, and not in the middle of play."""

import inspect
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import is_dataclass
from importlib.resources.abc import Traversable
from pathlib import Path

from grammars.games import NO_GAME, compiled
from grammars.intents import split_key
from grammars.learned.examples import read_examples
from grammars.meaning import Intent
from grammars.phrasebook import Phrases
from grammars.sentences import Book, listed
from roadcall.errors import RoadcallError
from roadcall.rules.decks import Decks
from roadcall.rules.game import Game
from roadcall.rules.hosting import HIGHEST_HZ, LONGEST_TUNE_S, LOWEST_HZ
from roadcall.rules.referee import Engine, Referee

SENTENCES = ("title", "rules", "help")


def check_game(game: Game, others: Sequence[Phrases]) -> None:
    if not isinstance(game, Game):
        raise RoadcallError(f"A game must be a roadcall.Game, and not {type(game).__name__}.")
    try:
        _check_parts(game)
        _check_phrases(game.phrases, others)
    except (ValueError, OSError) as error:
        raise RoadcallError(f'The game "{game.name}" cannot be registered. {error}') from None
    except (TypeError, AttributeError) as error:
        cure = "Give a list of tables, in which each template is a string."
        raise RoadcallError(f'The phrases of "{game.name}" are misshapen: {error}. {cure}') from None


def _check_parts(game: Game) -> None:
    if not (isinstance(game.name, str) and re.fullmatch(r"\S.*", game.name) and game.name == game.name.lower()):
        raise ValueError('Give it a name in lower case, such as "pub-cricket".')
    for part, kind in ((game.engine, Engine), (game.phrases, Phrases), (game.sentences, Book)):
        if not isinstance(part, kind):
            raise ValueError(f"Give a roadcall.{kind.__name__} in place of the {type(part).__name__}.")
    if missing := [key for key in SENTENCES if key not in game.sentences.templates]:
        raise ValueError(f"Add {listed(missing)} to its sentences.")
    if not (inspect.isclass(game.referee) and issubclass(game.referee, Referee)) or inspect.isabstract(game.referee):
        lacking = sorted(getattr(game.referee, "__abstractmethods__", ()))
        raise ValueError(f"Its referee must be a roadcall.Referee{f', with {listed(lacking)}' if lacking else ''}.")
    if not (isinstance(game.engine.events, Collection) and all(map(is_dataclass, game.engine.events))):
        raise ValueError("Give its events as a tuple, and make each a frozen dataclass.")
    for name, words in (("rules", game.rules), ("helps", game.helps)):
        is_list = isinstance(words, Collection) and not (words and isinstance(words, str))
        if not (is_list and all(isinstance(word, str) for word in words)):
            raise ValueError(f"Give its {name} as a list of strings.")
    for name in ("apply", "for_family", "partners", "page"):
        if not callable(getattr(game.engine if name == "apply" else game, name)):
            raise ValueError(f"Give a function as its {name}.")
    if game.decks is not None and not (isinstance(game.decks, Decks) and game.takes_a_deck):
        raise ValueError("Give its decks as a roadcall.Decks, and set takes_a_deck.")
    if not (isinstance(game.most_players, int) and game.most_players > 0):
        raise ValueError("Give its most_players as a whole number, from 1.")
    for name, file in (("script", game.script), ("style", game.style)):
        if file is not None and not (isinstance(file, Traversable) and file.is_file()):
            raise ValueError(f"Its {name}, {file}, is no file. Give the pathlib.Path of one, or none.")
    for name, tune in game.sounds.items():
        pitches, seconds = zip(*tune, strict=True)
        if (
            not LOWEST_HZ <= min(pitches) <= max(pitches) <= HIGHEST_HZ
            or not 0 < min(seconds) <= sum(seconds) <= LONGEST_TUNE_S
        ):
            limits = f"from {LOWEST_HZ} to {HIGHEST_HZ:,} Hz, and at most {LONGEST_TUNE_S} seconds in all"
            raise ValueError(f"Give its sound {name!r} as pairs of a pitch and a time, {limits}.")
    if not isinstance(game.cards, Mapping):
        raise ValueError("Give its cards as a mapping, from each address to a function that draws it.")


def _check_phrases(phrases: Phrases, others: Sequence[Phrases]) -> None:
    book = compiled(phrases, (*others, phrases))
    if any("anywhere" in table for table in phrases.tables):
        for playing in (NO_GAME, *others):
            compiled(playing, (*others, phrases))
    if phrases.examples is None:
        return
    if not Path(phrases.examples).is_dir():
        raise ValueError(f"Its examples, {phrases.examples}, are no folder. Give one that holds .txt files, or none.")
    intents = {split_key(example.label)[0] for example in read_examples(Path(phrases.examples))}
    if unknown := intents - {*book.intents, *Intent}:
        raise ValueError(f"Its examples have the heading {unknown.pop()!r}. Declare that in the table of intents.")
