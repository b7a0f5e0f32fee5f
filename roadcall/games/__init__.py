"""The games that Roadcall can referee."""

import logging
from dataclasses import replace
from functools import cache
from importlib import metadata
from pathlib import Path

from engines.length import Length
from grammars.games import PHRASES
from grammars.sentences import joined, listed
from grammars.sentences.trip import SAY
from roadcall.errors import RoadcallError
from roadcall.games import mille, spotting
from roadcall.games.checking import check_game
from roadcall.rules.decks import Decks
from roadcall.rules.game import Game
from roadcall.rules.lineup import Lineup, check_names
from roadcall.rules.referee import AnyReferee
from roadcall.rules.spreadsheet import read_small_file

GAMES = {game.name: game for game in (spotting.GAME, mille.GAME)}
ENTRY_POINTS = "roadcall.games"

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


def decks_of(game: str | None = None) -> Decks:
    """This game's, or else those of the first game that has any, which is the one that the `deck` setting is for."""
    chosen = named(game) if game else next(each for each in GAMES.values() if each.decks)
    if chosen.decks is None:
        raise RoadcallError(f"Roadcall cannot read a deck for {title(chosen.name)}. Choose another game, or no deck.")
    return chosen.decks


def referee_for(lineup: Lineup) -> AnyReferee:
    game = named(lineup.game)
    return game.referee(game, lineup)


def with_a_readable_deck(lineup: Lineup) -> tuple[Lineup, str]:
    """Nobody can mend a deck file by voice, so the game's own stands in for one that has gone. Also says why."""
    try:
        check(lineup)
    except RoadcallError as error:
        check(plain := replace(lineup, deck=None))
        return plain, joined(str(error), SAY("own-deck"))
    return lineup, ""


def check_offered(game: Game, option: str, wanted: bool, offered: bool) -> None:
    if wanted and not offered:
        raise RoadcallError(f"There is no {option} in {title(game.name)}. Leave that out.")


def check(lineup: Lineup) -> None:
    """Raise `RoadcallError` unless this game could be dealt. Nothing is saved."""
    game = named(lineup.game)
    check_names(lineup.players)
    check_names([] if lineup.caller is None else [lineup.caller])
    if not 0 < (count := len(lineup.players)) <= game.most_players:
        raise RoadcallError(f"{count} people cannot play {title(game.name)}. Name 1 to {game.most_players} players.")
    check_offered(game, "computer player", bool(lineup.bots), game.has_bots)
    check_offered(game, "stacked pack", lineup.stack is not None, game.takes_a_stack)
    check_offered(game, "deck file", bool(lineup.deck), game.takes_a_deck)
    if lineup.deck:
        read_small_file(Path(lineup.deck))
    for rule in lineup.rules:
        if rule not in game.rules:
            choice = f"Choose from {listed(game.rules)}." if game.rules else "Leave it out."
            raise RoadcallError(f'{game.name} has no rule called "{rule}". {choice}')
    referee = referee_for(lineup)
    referee.begin()
    if referee.length is None and lineup.length != Length():
        raise RoadcallError(f"{title(game.name)} cannot be given a length. Leave it out.")
