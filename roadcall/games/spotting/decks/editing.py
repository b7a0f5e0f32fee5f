"""Changing the cards in a family's deck file, and leaving the rest of it as they wrote it."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Mapping

from engines.spotting.cards import Card, Thing
from roadcall.games.spotting.decks.deck import COLUMNS, Deck
from roadcall.games.spotting.decks.reader import build, find_header
from roadcall.rules.spreadsheet import decode


def with_counts(data: bytes, counts: Mapping[Card, int], things: Iterable[Thing], name: str) -> bytes:
    """The file with so many of each of these cards. A card that goes keeps its row and its notes, with a count of 0."""
    lines = io.StringIO(decode(data, name), newline=None).readlines()
    start, separator, headings = find_header(lines, name)
    card_on = build(data, name).card_on
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=separator != "\t")
    rows = [next(reader)]

    def put(row: list[str], column: str, cell: str) -> None:
        if column not in headings:
            headings.append(column)
            rows[0].append(column)
        row += [""] * (len(headings) - len(row))
        row[headings.index(column)] = cell

    unplaced, line = Counter(counts), start + 2
    for row in reader:
        if (card := card_on.get(line)) and card in counts:
            put(row, "count", str(unplaced.pop(card, 0)))
        rows.append(row)
        line = start + 1 + reader.line_num
    for cells in Deck(tuple(unplaced.elements()), tuple(things)).rows():
        rows.append([])
        for column, cell in zip(COLUMNS, cells, strict=True):
            if cell:
                put(rows[-1], column, cell)
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
    return "".join([*lines[:start], out.getvalue()]).replace("\n", "\r\n").encode("utf-8-sig")
