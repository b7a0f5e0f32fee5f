"""Text files as people and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import charset_normalizer

from roadcall.errors import RoadcallError

MAX_FILE_BYTES = 1_000_000
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "\uff1d", "\uff0b", "\uff0d", "\uff20")
SAVE_AS_TEXT = "If it is a workbook or a PDF, save it as CSV or plain text, and give that file."


def read_small_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise RoadcallError(f"Cannot read {path}: {error.strerror}. Check the name of the file.") from None
    if len(data) > MAX_FILE_BYTES:
        raise RoadcallError(f"{path} is larger than 1 MB, the limit. Check that it is the right file.")
    return data


def decode(data: bytes, name: str) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, without the padding that some programs leave."""
    # With no sample to judge, the library takes the first encoding that fits. Its guesses go wrong on short files.
    text = charset_normalizer.from_bytes(data, steps=1, chunk_size=0, cp_isolation=["utf8", "utf16", "cp1252"]).best()
    if text is None:
        raise RoadcallError(f"{name} is not a text file. {SAVE_AS_TEXT}")
    return re.sub("[\0\x1a\ufeff]", "", str(text))


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no text can be taken for a formula."""
    out = io.StringIO()
    csv.writer(out).writerows([[_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows])
    return out.getvalue()


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell
