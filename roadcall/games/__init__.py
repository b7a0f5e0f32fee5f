"""The games that Roadcall can referee."""

import os
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grammars.games import PHRASES
from grammars.sentences import joined, listed
from grammars.sentences.trip import SAY
from roadcall.errors import RoadcallError
from roadcall.game import Game
from roadcall.games import mille, spotting
from roadcall.lineup import Cards, Lineup
from roadcall.referee import AnyReferee
from roadcall.settings import Settings

GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    GAMES[game.name], PHRASES[game.name] = game, game.phrases


register(spotting.GAME)
register(mille.GAME)


def named(game: str) -> Game:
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
) -> Lineup:
    """What `roadcall play` makes of its flags. `bots` gives each computer player's level."""
    if isinstance(players, str):
        raise RoadcallError(f'Give the players as a list, such as ["Alice", "Ben"], and not as {players!r}.')
    if cards not in tuple(Cards):
        raise RoadcallError(f"The cards cannot be {cards!r}. Choose {listed(Cards, 'or')}.")

    def as_seated(name: str) -> str:
        name = " ".join(name.split())
        return next((seated for seated in players if seated.casefold() == name.casefold()), name)

    declared, levels = named(game), {as_seated(name): level for name, level in (bots or {}).items()}
    deck = deck or (settings.deck if declared.takes_a_deck else None)
    return Lineup(
        declared.name,
        (*players, *(name for name in levels if name not in players)),
        caller=None if caller is None else as_seated(caller),
        rules=tuple(dict.fromkeys(rule.lower() for rule in rules)),
        cards=Cards(cards),
        seed=random.getrandbits(32) if seed is None else seed,
        bots=tuple(levels.items()),
        deck=str(Path(deck).expanduser().absolute()) if deck else None,
        stack=None if stack is None else tuple(stack),
        english=settings.english,
    )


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
    game.referee(lineup).begin()
