"""`roadcall history`: the family's record."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context, Option

from grammars.sentences import counted, listed
from roadcall.errors import RoadcallError
from roadcall.games import title
from roadcall.hosts.cli.console import print_json, print_table, warn, write_file
from roadcall.hosts.cli.options import Force
from roadcall.storage import history
from roadcall.storage.journal.entries import GameRecord
from roadcall.storage.journal.journal import Journal
from roadcall.storage.settings import home

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def show(
    context: Context,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Show, export or delete the family's games."""
    if context.invoked_subcommand:
        return
    records = _records()
    if as_json:
        print_json(history.as_json(records), indent=2)
    elif as_csv:
        sys.stdout.buffer.write(history.as_spreadsheet(records).encode())
    elif not records:
        print('No games yet. Start one with "roadcall".')
    else:
        print_table(("Id", "Started", "Game", "Scores", "Won by"), map(_row, records))
        print(history.spoken_record(records))


@app.command()
def export(file: Annotated[Path, Argument(help="A name ending .csv or .json.")], force: Force = False) -> None:
    """Write every game to a file."""
    if file.suffix.lower() == ".csv":
        write_file(file, history.as_spreadsheet(_records()), force)
    elif file.suffix.lower() == ".json":
        write_file(file, json.dumps(history.as_json(_records()), indent=2) + "\n", force)
    else:
        raise RoadcallError(f"Cannot tell which format {file} should have. End its name with .csv or .json.")


@app.command()
def delete(
    ids: Annotated[list[int] | None, Argument(metavar="[ID]...", help='As "roadcall history" shows them.')] = None,
    everything: Annotated[bool, Option("--all", help="Every game.")] = False,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete games for good."""
    if everything == bool(ids):
        raise RoadcallError('Give either the ids of games, as "roadcall history" shows them, or --all.')
    with _journal() as journal:
        known = [*(record.id for record in journal.games()), *journal.unreadable]
        if unknown := [game for game in ids or () if game not in known]:
            raise RoadcallError(f'There is no game {unknown[0]}, so nothing was deleted. See "roadcall history".')
        doomed = list(dict.fromkeys(ids or known))
        if doomed and not yes:
            typer.confirm(f"Delete {counted(len(doomed), 'game')} for good?", abort=True)
        journal.delete(doomed)
    print(f"Deleted {counted(len(doomed), 'game')}.")


@contextmanager
def _journal() -> Iterator[Journal]:
    with closing(Journal(home())) as journal:
        try:
            yield journal
        finally:
            for notice in journal.notices:
                warn(notice)


def _records() -> list[GameRecord]:
    with _journal() as journal:
        return sorted(journal.games(), key=lambda record: record.id)


def _row(record: GameRecord) -> tuple[str, ...]:
    standing = record.standing
    scores = ", ".join(f"{name} {score:,}" for name, score in standing.scores.items())
    result = (listed(history.winners(record)) or "nobody") if standing.over else "unfinished"
    return str(record.id), f"{history.started(record):%d %b %Y %H:%M}", title(record.lineup.game), scores, result
