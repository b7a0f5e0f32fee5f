"""Reading a deck from a file as people really save it, and refusing what is ambiguous."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from importlib.resources import files
from itertools import zip_longest
from pathlib import Path

from engines.spotting.cards import Border, Card, Thing
from grammars.sentences import listed
from grammars.spotting.phrases import COLOURS, KINDS
from grammars.spotting.sentences import kind_name
from roadcall.errors import RoadcallError
from roadcall.games.spotting.decks.deck import VERSION, Deck
from roadcall.games.spotting.decks.kinds import built_in_kinds
from roadcall.rules.spreadsheet import SAVE_AS_TEXT, decode, read_small_file

MAX_CARDS = 2000
MAX_NAMES = 500  # new kinds and other names, together
MAX_NAME_LENGTH = 40
MAX_LINES_ABOVE_HEADER = 50
SEPARATORS = ",;\t|"
HEADINGS = {
    "kind": ("kind", "kinds", "thing", "type", "vehicle"),
    "colour": ("colour", "color", "colours", "colors"),
    "number": ("number", "digit", "plate"),
    "border": ("border", "borders"),
    "count": ("count", "copies", "quantity", "qty", "howmany"),
    "other names": ("othernames", "othername", "aliases", "alsocalled"),
    "either side": ("eitherside", "bothsides"),
    "notes": ("notes", "note", "comment", "comments", "remarks"),
}
SPELLINGS = {"gray": "grey"}
YES = frozenset({"yes", "y", "true", "1", "x"})
NO = frozenset({"", "no", "n", "false", "0"})
NAME = re.compile(r"[^\W_](?:[^\W_]|[ '.&-])*")
WHOLE_NUMBER = re.compile(r"\+?([0-9]{1,9})(?:[.,]0{1,2})?")

Row = dict[str, str]


class _BadRow(Exception):
    pass


def load_deck(path: Path | None = None, english: str = "british") -> Deck:
    """The deck in a file, or Roadcall's own for British or American roads."""
    if path is None:
        return read_deck(files(__package__).joinpath(f"{english}.csv").read_bytes(), "Roadcall's deck")
    return read_deck(read_small_file(path), str(path))


def read_deck(data: bytes, name: str = "The deck") -> Deck:
    builder = build(data, name)
    return Deck(tuple(builder.cards), tuple(builder.things.values()))


def build(data: bytes, name: str) -> "Builder":
    rows = list(_rows(decode(data, name), name))
    builder = Builder(built_in_kinds([(row.get("kind", ""), row.get("colour"), row.get("number")) for _, row in rows]))
    for line, row in rows:
        try:
            builder.add(row, line)
        except _BadRow as problem:
            raise RoadcallError(f"{name}, line {line}: {problem}") from None
    if not builder.cards:
        raise RoadcallError(f"{name} has no cards. Add a row for each card below the header.")
    return builder


class Builder:
    def __init__(self, spoken_kinds: Mapping[str, str]) -> None:
        self._spoken_kinds = spoken_kinds
        self.cards: list[Card] = []
        self.card_on: dict[int, Card] = {}  # by the line that its row starts on
        self.things: dict[str, Thing] = {}
        self._borders: dict[object, tuple[Border, int]] = {}
        self._sides: dict[str, bool] = {}
        self._built_in = {_squashed(name): kind for kind in KINDS for name in (kind, kind_name(kind))}
        self._kinds = dict(self._built_in)  # by each of their names, without spaces or punctuation

    def add(self, row: Row, line: int) -> None:
        kind = self._kind(row.get("kind", ""))
        card = Card(kind, _colour(row.get("colour", "")), _digit(row.get("number", "")), _border(row.get("border", "")))
        border, first_line = self._borders.setdefault(card.face, (Border(str(card.border)), line))
        if border is not card.border and not row.get("count"):  # with a count, the second border is meant
            raise _BadRow(f"the same card has a {border} border on line {first_line}. Give it one, or a count.")
        count = _whole_number(row.get("count") or "1", "count")
        if len(self.cards) + count > MAX_CARDS:
            raise _BadRow(f"this takes the deck past {MAX_CARDS} cards, the limit. Lower the counts.")
        self.cards.extend([card] * count)
        self.card_on[line] = card
        self._describe(kind, row.get("other names", ""), row.get("either side", ""))

    def _kind(self, cell: str) -> str:
        if not cell:
            raise _BadRow('the kind is empty. Say what is on the card, such as "car" or "tractor".')
        name = _name(cell)
        if known := self._kinds.get(_squashed(name)) or self._spoken_kinds.get(cell):
            return known
        first, *rest = name.split()
        coloured = first in (*COLOURS, *SPELLINGS) and _squashed("".join(rest)) in self._kinds
        if rest and (coloured or (rest[-1].isdigit() and len(rest[-1]) < 3)):  # "Fiat 500" is a name
            raise _BadRow(f'"{cell}" has a colour or number in its kind. Move that to its own column.')
        kind = name.replace(" ", "-")
        self._learn(name, kind)
        self.things[kind] = Thing(kind)
        return kind

    def _learn(self, name: str, kind: str) -> None:
        if name in (*COLOURS, *SPELLINGS, *Border):
            raise _BadRow(f'"{name}" is a colour, so it cannot name a kind. Check the order of the columns.')
        if (taken := self._kinds.setdefault(_squashed(name), kind)) != kind:
            raise _BadRow(f'"{name}" already means {kind_name(taken)}. Give each name to only one kind.')
        if len(self._kinds) > len(self._built_in) + MAX_NAMES:
            raise _BadRow(f"the deck has more than {MAX_NAMES} new names, the limit. Remove some.")

    def _describe(self, kind: str, other_names: str, either_side: str) -> None:
        if either_side not in YES | NO:
            raise _BadRow(f'"{either_side}" is not an answer to "either side". Put yes, or leave it empty.')
        if either_side and self._sides.setdefault(kind, either_side in YES) != (either_side in YES):
            raise _BadRow(f'an earlier {kind_name(kind)} row gives another answer to "either side". Make them agree.')
        names = [_name(name.strip()) for name in re.split(r"[/,;|]", other_names) if name.strip()]
        for name in names:
            self._learn(name, kind)
        if names or either_side in YES:
            thing = self.things.get(kind, Thing(kind))
            self.things[kind] = Thing(kind, tuple(dict.fromkeys((*thing.names, *names))), self._sides.get(kind, False))


def _rows(text: str, name: str) -> Iterator[tuple[int, Row]]:
    """Each row below the header that holds anything, with the line that it starts on."""
    lines = io.StringIO(text, newline=None).readlines()
    start, separator, headings = find_header(lines, name)
    reader = csv.reader(lines[start + 1 :], delimiter=separator, skipinitialspace=separator != "\t")
    line = start + 2
    try:
        for raw in reader:
            cells = [_clean(cell) for cell in raw]
            filled = [cell for cell in cells if cell]
            row = {heading: cell for heading, cell in zip(headings, cells, strict=False) if heading}
            under = zip_longest(headings, raw, fillvalue="")
            spills = [heading for heading, cell in under if separator in cell and "\n" in cell]
            unpaired = "".join(lines[line - 1 : start + 1 + reader.line_num]).count('"') % 2
            if spills and (unpaired or spills != ["notes"]):
                raise RoadcallError(f"{name}, line {line}: a quotation mark is not closed. Close it or remove it.")
            if filled and not filled[0].startswith("#") and _heading(row.get("border", "")) != "border":
                if stray := [cell for place, cell in enumerate(cells) if cell and not "".join(headings[place:][:1])]:
                    raise RoadcallError(
                        f'{name}, line {line}: "{stray[0][:MAX_NAME_LENGTH]}" is in a column with no heading. '
                        "Put several names in one cell, with / between them."
                    )
                yield line, row
            line = start + 2 + reader.line_num
    except csv.Error as error:
        raise RoadcallError(f"{name}, line {line}: {error}. Save the file again as CSV.") from None


def find_header(lines: list[str], name: str) -> tuple[int, str, list[str]]:
    """Where the header is, what separates its cells, and the column that each stands for."""
    for index, line in enumerate(lines[:MAX_LINES_ABOVE_HEADER]):
        if (version := re.search(r"roadcall deck\W+version ([0-9]{1,9})", line.lower())) and int(version[1]) > VERSION:
            raise RoadcallError(f"{name} is a version {version[1]} deck, from a newer Roadcall. Upgrade Roadcall.")
        for separator in SEPARATORS:
            try:
                cells = [_clean(cell) for cell in next(csv.reader([line], delimiter=separator), [])]
            except csv.Error:
                continue
            headings = [_heading(cell) for cell in cells]
            if "kind" not in headings or "border" not in headings:
                continue
            for cell, heading in zip(cells, headings, strict=True):
                if cell and not heading:
                    raise RoadcallError(
                        f'{name}, line {index + 1}: "{cell[:MAX_NAME_LENGTH]}" is not a column. '
                        f"Use {listed(HEADINGS, 'or')}."
                    )
                if heading and headings.count(heading) > 1:
                    raise RoadcallError(f'{name}, line {index + 1}: two columns mean "{heading}". Remove one.')
            return index, separator, headings
    raise RoadcallError(
        f'{name} has no header row with "kind" and "border" in it. {SAVE_AS_TEXT} '
        'Run "roadcall deck export deck.csv" for an example.'
    )


def _heading(cell: str) -> str:
    return next((heading for heading, spellings in HEADINGS.items() if _squashed(cell) in spellings), "")


def _clean(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).replace("\u2019", "'").replace("\u2013", "-")
    text = " ".join("".join(char for char in text if unicodedata.category(char) != "Cf").lower().split())
    # Spreadsheets mark a cell as text with a leading apostrophe or ="...", and a space before a quote keeps the quotes.
    return re.sub(r'^=?"(.*)"$', r"\1", text).removeprefix("'").strip()


def _squashed(name: str) -> str:
    return "".join(filter(str.isalnum, name))


def _name(cell: str) -> str:
    if len(cell) > MAX_NAME_LENGTH:
        raise _BadRow(f'"{cell[:MAX_NAME_LENGTH]}..." is longer than {MAX_NAME_LENGTH} characters. Shorten it.')
    if not NAME.fullmatch(cell.replace("_", " ")) or not any(map(str.isalpha, cell)):
        raise _BadRow(f'"{cell}" cannot be said aloud. Write the name in words.')
    return " ".join(re.split(r"[ _-]+", cell)).strip()


def _colour(cell: str) -> str | None:
    if cell in ("", "any", "-"):
        return None
    if (colour := SPELLINGS.get(cell, cell)) not in COLOURS:
        raise _BadRow(f'"{cell[:MAX_NAME_LENGTH]}" is not a colour. Use {listed(sorted(COLOURS), "or")}.')
    return colour


def _digit(cell: str) -> str | None:
    if cell in ("", "any", "-"):
        return None
    if (number := _whole_number(cell, "number")) > 9 or re.match(r"0\d", cell):
        raise _BadRow(f'"{cell}" is more than one digit. A card shows one, from 0 to 9.')
    return str(number)


def _border(cell: str) -> Border:
    if cell not in tuple(Border):
        raise _BadRow(f'the border is "{cell[:MAX_NAME_LENGTH]}". Use black, silver or gold.')
    return Border(cell)


def _whole_number(cell: str, column: str) -> int:
    if not (number := WHOLE_NUMBER.fullmatch(cell)):
        raise _BadRow(f'the {column} is "{cell[:MAX_NAME_LENGTH]}". Put a whole number in plain digits.')
    return int(number[1])
