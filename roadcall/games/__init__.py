"""The games that Roadcall can referee."""

import logging
import os
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import metadata
from pathlib import Path

from engines.length import Length
from grammars.games import PHRASES
from grammars.sentences import joined, listed
from grammars.sentences.trip import SAY
from roadcall import arguments
from roadcall.errors import RoadcallError
from roadcall.game import Game
from roadcall.games import mille, spotting
from roadcall.games.checking import check_game
from roadcall.lineup import Cards, Lineup
from roadcall.referee import AnyReferee
from roadcall.settings import Settings

GAMES = {game.name: game for game in (spotting.GAME, mille.GAME)}
ENTRY_POINTS = "roadcall.games"
LENGTHS = range(1, 10**6 + 1)

log = logging.getLogger(__name__)


def register(game: Game) -> None:
    """Add a game, or raise `RoadcallError` for a mistake in it."""
    check_game(game, [phrases for name, phrases in PHRASES.items() if name != getattr(game, "name", "")])
    GAMES[game.name], PHRASES[game.name] = game, game.phrases


@cache
def find_installed() -> tuple[str, ...]:
    """Register the games that other packages offer. Returns what to tell the user of each that failed."""
    failures = []
    for entry in sorted(metadata.entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            game = entry.load()
            if GAMES.get(getattr(game, "name", ""), game) is not game:
                raise RoadcallError(f'There is a game called "{game.name}" already.')
            register(game)
        except (Exception, SystemExit) as error:
            log.exception("The game %s failed to load", entry.name)
            cause = str(error) if isinstance(error, RoadcallError) else f"{type(error).__name__}: {error}."
            failures.append(f'The game "{entry.name}" could not be loaded. {cause} Mend or uninstall {entry.module}.')
    return tuple(failures)


def named(game: str) -> Game:
    find_installed()
    if game.lower() not in GAMES:
        raise RoadcallError(f'There is no game called "{game}". Choose {listed(GAMES, "or")}.')
    return GAMES[game.lower()]


def title(game: str) -> str:
    """The history may hold a game that another program registered."""
    return GAMES[game].sentences("title") if game in GAMES else game


def referee_for(lineup: Lineup) -> AnyReferee:
    return named(lineup.game).referee(lineup)


def lineup(
    game: str,
    players: Sequence[str],
    settings: Settings,
    *,
    caller: str | None = None,
    rules: Iterable[str] = (),
    cards: str = Cards.DEALT,
    bots: Mapping[str, str] | None = None,
    seed: int | None = None,
    deck: str | os.PathLike[str] | None = None,
    stack: Iterable[str] | None = None,
    first_to: int | None = None,
    minutes: int | None = None,
    race_to: int | None = None,
) -> Lineup:
    """What `roadcall play` makes of its flags. `bots` gives each computer player's level."""
    players, rules = arguments.strings("players", players), arguments.strings("rules", rules)
    if not isinstance(bots or {}, Mapping):
        raise arguments.refusal("bots", bots, 'each name with its level, such as {"Robo": "easy"}')
    first_to, minutes, race_to = (
        None if value is None else arguments.whole(name, value, LENGTHS)
        for name, value in (("first_to", first_to), ("minutes", minutes), ("race_to", race_to))
    )
    if arguments.string("cards", cards) not in tuple(Cards):
        raise RoadcallError(f"The cards cannot be {cards!r}. Choose {listed(Cards, 'or')}.")

    def as_seated(name: str) -> str:
        name = " ".join(name.split())
        return next((seated for seated in players if seated.casefold() == name.casefold()), name)

    declared = named(arguments.string("game", game))
    levels = {
        as_seated(arguments.string("a bot's name", name)): arguments.string("a bot's level", level)
        for name, level in (bots or {}).items()
    }
    if race_to and not declared.referee.has_rounds:
        raise RoadcallError(f"{title(declared.name)} has no miles to race. Use --first-to or --minutes.")
    deck = deck or (settings.deck if declared.takes_a_deck else None)
    return Lineup(
        declared.name,
        (*players, *(name for name in levels if name not in players)),
        caller=None if caller is None else as_seated(arguments.string("caller", caller)),
        rules=tuple(dict.fromkeys(rule.lower() for rule in rules)),
        cards=Cards(cards),
        seed=random.getrandbits(32) if seed is None else arguments.whole("seed", seed),
        bots=tuple(levels.items()),
        deck=str(_in_full(arguments.path("deck", deck))) if deck else None,
        stack=None if stack is None else arguments.strings("stack", stack),
        english=settings.english,
        length=Length(first_to, minutes, miles=race_to, last_round=bool(race_to)),
    )


def _in_full(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:  # "~name" is nobody's home, so it can only be a file's own name
        return path.absolute()


def with_a_readable_deck(lineup: Lineup) -> tuple[Lineup, str]:
    """Nobody can mend a deck file by voice, so the game's own stands in for one that has gone. Also says why."""
    try:
        check(lineup)
    except RoadcallError as error:
        check(plain := replace(lineup, deck=None))
        return plain, joined(str(error), SAY("own-deck"))
    return lineup, ""


def check(lineup: Lineup) -> None:
    """Raise `RoadcallError` unless this game could be dealt. Nothing is saved."""
    game = named(lineup.game)
    lineup.check_names()
    for rule in lineup.rules:
        if rule not in game.rules:
            choice = f"Choose from {listed(game.rules)}." if game.rules else "Leave it out."
            raise RoadcallError(f'{game.name} has no rule called "{rule}". {choice}')
    referee = game.referee(lineup)
    referee.begin()
    if referee.length is None and lineup.length != Length():
        raise RoadcallError(f"{title(game.name)} cannot be given a length. Leave it out.")
