"""`roadcall deck`: a game's deck, on the screen, in a spreadsheet and on paper."""

import sys
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

from grammars.sentences import counted
from roadcall.errors import RoadcallError
from roadcall.games import decks_of
from roadcall.hosts.cli.console import check_free, print_table, printable, warn, write_file
from roadcall.hosts.cli.options import Force
from roadcall.rules.decks import Deck, Decks
from roadcall.storage.settings import Settings, load_settings

app = typer.Typer(rich_markup_mode=None)

File = Annotated[Path | None, Argument(help="A deck as CSV. Without it, the deck that games use.")]
DeckFlag = Annotated[Path | None, Option("--deck", metavar="FILE", help="A deck as CSV, as in roadcall play.")]


class Page(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@app.callback(invoke_without_command=True)
def deck(
    context: Context,
    flag: DeckFlag = None,
    game: Annotated[str | None, Option(metavar="NAME", help="Whose deck, if several games have one.")] = None,
) -> None:
    """List, check, export or print a deck."""
    context.obj = decks_of(game), flag
    if not context.invoked_subcommand:
        list_cards(context)


@app.command("list")
def list_cards(context: Context, file: File = None, flag: DeckFlag = None) -> None:
    """Show every card."""
    decks, cards = _load(context, file or flag)
    print_table([column.capitalize() for column in decks.columns], cards.rows())
    print(printable(cards.describe()[0]))


@app.command()
def check(context: Context, file: File = None, flag: DeckFlag = None) -> None:
    """Say whether a deck can be played, or which line is wrong."""
    _, cards = _load(context, file or flag)
    print("The deck is good.", printable("\n".join(cards.describe())))


@app.command()
def export(
    context: Context,
    file: Annotated[Path | None, Argument(help="The CSV file to write. Without it, standard output.")] = None,
    flag: DeckFlag = None,
    force: Force = False,
) -> None:
    """Write a deck as CSV, to edit in a spreadsheet."""
    text = _load(context, flag)[1].as_csv()
    if file:
        write_file(file, text, force)
    else:
        sys.stdout.buffer.write(text.encode())


@app.command("print")
def print_cards(
    context: Context,
    file: File = None,
    flag: DeckFlag = None,
    page: Annotated[Page, Option("--page", "--paper", case_sensitive=False, help="The size of paper.")] = Page.A4,
    output: Annotated[Path | None, Option(metavar="FILE", help="Where to write. [default: roadcall-deck.pdf]")] = None,
    force: Force = False,
) -> None:
    """Write a PDF of the cards, to cut out."""
    decks, cards = _load(context, file or flag)
    if decks.write_pdf is None:
        raise RoadcallError('This game\'s cards cannot be printed. "roadcall deck export" writes them as CSV.')
    names = (Path("roadcall-deck.pdf" if n == 1 else f"roadcall-deck-{n}.pdf") for n in count(1))
    path = output or next(name for name in names if force or not name.exists())
    check_free(path, force)
    printed, pages, unprintable = decks.write_pdf(cards, path, page.value)
    if unprintable:
        warn(f"No font here has {' '.join(unprintable)}. Install one that does, or write those cards by hand.")
    print(f"Wrote {path}: {counted(printed, 'card')} on {counted(pages, 'page')}. Print at actual size.")


def _load(context: Context, path: Path | None) -> tuple[Decks, Deck]:
    decks, flag = context.obj
    settings = Settings() if path or flag else load_settings()  # broken settings should not stop a file's check
    chosen = path or flag or settings.deck
    return decks, decks.read(Path(chosen) if chosen else None, settings.english)
