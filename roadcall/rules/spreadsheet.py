"""Text files as people and spreadsheets save them."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import charset_normalizer

from roadcall.errors import RoadcallError

MAX_FILE_BYTES = 1_000_000
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "\uff1d", "\uff0b", "\uff0d", "\uff20")
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
NOT_TEXT = {b"PK\x03\x04": "a spreadsheet workbook", b"\xd0\xcf\x11\xe0": "an old Excel workbook", b"%PDF": "a PDF"}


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
    """UTF-8, UTF-16 or Windows-1252, whichever the bytes are."""
    for start, what in NOT_TEXT.items():
        if data.startswith(start):
            raise RoadcallError(f"{name} is {what}. Save it as CSV or plain text, and give that file.")
    found = [
        each
        for each in charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1)
        if "\0" not in str(each)
    ]
    if not found:
        raise RoadcallError(f"{name} is not a text file that can be read. Save it again as UTF-8.")
    return str(min(found, key=lambda each: each.encoding != "utf_8")).lstrip("\ufeff").rstrip("\x1a")


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no text can be taken for a formula."""
    out = io.StringIO()
    csv.writer(out).writerows([[_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows])
    return out.getvalue()


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell
