"""The phrases of each game, by its name. Registering a game adds its own."""

from functools import cache

from grammars.games.phrases import Phrases
from grammars.learned.examples import FOLDER
from grammars.phrase_files import read_table
from grammars.phrasebook import Phrasebook, compile_book

PHRASES = {
    "spotting": Phrases((read_table("spotting"), read_table("things")), examples=FOLDER / "spotting"),
    "mille": Phrases((read_table("mille"),), examples=FOLDER / "mille"),
}
NO_GAME = Phrases(())


def book_of(game: str | None) -> Phrasebook:
    return compiled(PHRASES.get(game or "", NO_GAME), tuple(PHRASES.values()))


@cache
def compiled(playing: Phrases, games: tuple[Phrases, ...]) -> Phrasebook:
    return compile_book(playing.tables, [table for game in games for table in game.tables])
