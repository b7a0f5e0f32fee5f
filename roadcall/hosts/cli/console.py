"""Standard input and output, and files that the user asked for."""

import json
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from grammars.grammar import LONGEST_LINE
from roadcall.errors import RoadcallError, cannot_write
from voice.files import write_whole


def typed_lines() -> Iterator[str]:
    """Each line of standard input. An overlong one is cut, but left long enough to be refused as too long."""
    while sys.stdin and (line := sys.stdin.readline(LONGEST_LINE + 2)):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_LINE)
        yield line.rstrip("\r\n").removeprefix("\ufeff")


def print_json(value: object, indent: int | None = None) -> None:
    print(json.dumps(value, indent=indent), flush=True)


def print_table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*headings, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """Text that cannot move the cursor or change the terminal."""
    return "".join(" " if char != "\n" and unicodedata.category(char) == "Cc" else char for char in text)


def check_free(path: Path, force: bool) -> None:
    if path.exists() and not force:
        raise RoadcallError(f"{path} exists already. Choose another name, or add --force to replace it.")


def write_file(path: Path, text: str, force: bool) -> None:
    check_free(path, force)
    # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
    data = text.encode("utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8")
    try:
        write_whole(path, data)
    except OSError as error:
        raise cannot_write(path, error) from None
    print(f"Wrote {printable(str(path))}")
