"""The phrases of each game, by its name. Registering a game adds its own."""

from functools import cache

from grammars.mille import phrases as mille
from grammars.phrase_files import read_table
from grammars.phrasebook import Phrasebook, Phrases, compile_book
from grammars.spotting import phrases as spotting

PHRASES = {"spotting": spotting.PHRASES, "mille": mille.PHRASES}
NO_GAME = Phrases((read_table("no-game"),))


def book_of(game: str | None) -> Phrasebook:
    return compiled(PHRASES.get(game or "", NO_GAME), tuple(PHRASES.values()))


@cache
def compiled(playing: Phrases, games: tuple[Phrases, ...]) -> Phrasebook:
    return compile_book(playing, games)
