"""Every piece that the phone's voice must be able to say, from the sentence books and the games' own likely replies."""

import re
from collections.abc import Iterable, Iterator

from grammars.american import in_american
from grammars.games import book_of
from grammars.names import usual_names
from grammars.sentences.book import signed
from grammars.sentences.trip import SAY
from roadcall import games
from roadcall.rules.lineup import Lineup
from roadcall.storage.settings import Settings
from voice.clauses import clauses
from voice.speaking.pieces import LARGE_NUMBERS, UNCUT, Piece, in_words, plain_words

BLANK = "xxx"  # stands for whatever is filled in
STAND_INS = (f"{BLANK}a", f"{BLANK}b")
ANY_BLANK = re.compile(rf"\S*{BLANK}\S*")
ARTICLES = [f"{BLANK} {word} {BLANK}" for word in ("a", "an")]  # too short to cut cleanly from another piece
PLAINEST = 2  # of an intent's phrasings
MOST_THOUSANDS = 12  # that are recorded whole


def script(more: Iterable[str] = ()) -> dict[Piece, bool]:
    """Each piece, with whether it follows other words. `more` are the page's own sentences."""
    books = [SAY, *(game.sentences for game in games.GAMES.values())]
    templates = [re.sub(r"\{.*?\}", BLANK, text) for book in books for text in book.templates.values()]
    british = [*templates, *more, *_likely(), *_asked_about()]
    pieces: dict[Piece, bool] = {}
    for text in (*british, *map(in_american, british), *_numbers(), *_names(), *ARTICLES):
        for piece, follows in _pieces(text):
            pieces[piece] = pieces.get(piece, True) and follows
    return pieces


def _pieces(text: str) -> Iterator[tuple[Piece, bool]]:
    """Text with no closing mark is put into other sentences, and so may end a clause or not."""
    parts = clauses(text, Settings().respellings, UNCUT)
    for place, clause in enumerate(parts, 1):
        runs = [run.strip() for run in ANY_BLANK.split(" ".join(plain_words(clause)))]
        is_open_ended = place == len(parts) and not text.endswith(clause[-1])
        for at, run in enumerate(runs):
            marks = [""] if at < len(runs) - 1 else [clause[-1], ""] if is_open_ended else [clause[-1]]
            yield from ((Piece(run, mark), at > 0) for mark in marks if run)


def _likely() -> Iterator[str]:
    """The commonest clauses are recorded whole."""
    for game in games.GAMES:
        referee = games.referee_for(Lineup(game, STAND_INS, seed=0))
        referee.begin()
        yield from referee.fragments()


def _asked_about() -> Iterator[str]:
    """The plain phrasings, as in "Did you say: take back the caravan?" They are cut where a part is optional."""
    for book in map(book_of, games.GAMES):
        for line in (line for lines in book.phrasings.values() for line in lines[:PLAINEST]):
            yield re.sub(r"\{.*?\}|[][]", f" {BLANK} ", line).replace(" 's", "'s") + "?"


def _numbers() -> Iterator[str]:
    round_ones = (*range(100, 1000, 100), *range(1000, 1000 * MOST_THOUSANDS + 1, 1000))
    yield from map(in_words, (*range(100), *round_ones))
    yield from (f"{in_words(hundreds)} and {BLANK}" for hundreds in range(100, 1000, 100))
    yield from (*LARGE_NUMBERS.values(), signed(-1))


def _names() -> Iterator[str]:
    for name in sorted(usual_names()):
        yield from (f"{name},", f"{name} {BLANK}", f"{name}'s {BLANK}")
