"""`roadcall deck`: the spotting deck, on the screen, in a spreadsheet and on paper."""

import sys
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

from grammars.sentences import counted, listed
from grammars.spotting.sentences import kind_name
from roadcall.games.spotting.decks.deck import COLUMNS, Deck
from roadcall.games.spotting.decks.reader import load_deck
from roadcall.hosts.cli.console import check_free, print_table, warn, write_file
from roadcall.hosts.cli.options import Force
from roadcall.storage.settings import load_settings

app = typer.Typer(rich_markup_mode=None)

File = Annotated[Path | None, Argument(help="A deck as CSV. Without it, the deck that games use.")]
DeckFlag = Annotated[Path | None, Option("--deck", metavar="FILE", help="A deck as CSV, as in roadcall play.")]


class Page(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@app.callback(invoke_without_command=True)
def deck(context: Context, flag: DeckFlag = None) -> None:
    """List, check, export or print a spotting deck."""
    context.obj = flag
    if not context.invoked_subcommand:
        list_cards(context)


@app.command("list")
def list_cards(context: Context, file: File = None, flag: DeckFlag = None) -> None:
    """Show every card."""
    cards = _load(context, file or flag)
    print_table([column.capitalize() for column in COLUMNS], cards.rows())
    print(_tally(cards))


@app.command()
def check(context: Context, file: File = None, flag: DeckFlag = None) -> None:
    """Say whether a deck can be played, or which line is wrong."""
    cards = _load(context, file or flag)
    print(f"The deck is good. {_tally(cards)}")
    if cards.things:
        print(f"It adds or describes: {listed(kind_name(thing.kind) for thing in cards.things)}.")


@app.command()
def export(
    context: Context,
    file: Annotated[Path | None, Argument(help="The CSV file to write. Without it, standard output.")] = None,
    flag: DeckFlag = None,
    force: Force = False,
) -> None:
    """Write a deck as CSV, to edit in a spreadsheet."""
    text = _load(context, flag).as_csv()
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
    """Write a PDF of the cards, nine to a page, with a page of what to say."""
    from roadcall.games.spotting.paper.deck import write_deck

    cards = _load(context, file or flag)
    names = (Path("roadcall-deck.pdf" if n == 1 else f"roadcall-deck-{n}.pdf") for n in count(1))
    path = output or next(name for name in names if force or not name.exists())
    check_free(path, force)
    printed = write_deck(cards, path, page.value)
    if printed.unprintable:
        warn(f"No font here has {' '.join(printed.unprintable)}. Install one that does, or write those cards by hand.")
    print(f"Wrote {path}: {counted(printed.cards, 'card')} on {counted(printed.pages, 'page')}. Print at actual size.")


def _load(context: Context, path: Path | None) -> Deck:
    chosen = path or context.obj
    if chosen:
        return load_deck(Path(chosen))
    settings = load_settings()
    return load_deck(Path(settings.deck) if settings.deck else None, settings.english)


def _tally(cards: Deck) -> str:
    return f"{counted(len(cards.cards), 'card')}, worth {counted(sum(card.points for card in cards.cards), 'point')}."
