import re
import shutil
import subprocess
from io import BytesIO

import pytest
from PIL import Image

from grammars.grammar import Grammar
from roadcall.errors import RoadcallError
from roadcall.games.spotting.decks.reader import load_deck, read_deck
from roadcall.games.spotting.paper import fonts
from roadcall.games.spotting.paper.deck import write_deck
from roadcall.games.spotting.paper.guide import PHRASES

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")


def poppler(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, check=True).stdout


def pages(path):
    return poppler("pdftotext", "-raw", path, "-").decode().split("\f")[:-1]


def own_deck(*kinds):
    return read_deck("\n".join(["kind,border", *(f"{kind},gold" for kind in kinds)]).encode())


def test_nine_cards_to_a_page_then_what_to_say(tmp_path):
    printed = write_deck(load_deck(), tmp_path / "deck.pdf")
    *sheets, guide = pages(tmp_path / "deck.pdf")
    assert printed == (70, 9, "")
    assert [sheet.count(" · ") for sheet in sheets] == [9] * 7 + [7]
    assert ["".join(sheets).count(f"{border} · ") for border in ("Black", "Silver", "Gold")] == [44, 15, 11]
    assert "what to say" in guide
    assert "--cards physical" in guide


@pytest.mark.parametrize(("page", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_cards_and_cut_marks_lie_inside_a_printers_margins(tmp_path, page, size):
    write_deck(own_deck(*["caravan"] * 9), tmp_path / "deck.pdf", page)
    found = re.search(r"Page size: +([\d.]+) x ([\d.]+)", poppler("pdfinfo", tmp_path / "deck.pdf").decode())
    assert tuple(round(float(side)) for side in found.groups()) == size
    # At 254 dots an inch, ten dots are a millimetre.
    sheet = Image.open(BytesIO(poppler("pdftoppm", "-r", 254, "-gray", "-l", 1, tmp_path / "deck.pdf")))
    ink = sheet.point(lambda shade: 255 * (shade < 200))
    left, top, right, bottom = ink.getbbox()
    assert min(left, top, ink.width - right, ink.height - bottom) >= 64

    def marks(strip):
        return len(re.findall(b"\xff+", ink.crop(strip).tobytes()))

    assert marks((0, bottom - 10, ink.width, bottom - 9)) == 4
    assert marks((left + 10, 0, left + 11, ink.height)) == 4


def test_other_scripts_are_printed_in_an_installed_font(tmp_path):
    if not any("ж" in characters for characters in fonts.fonts_for("ж").values()):
        pytest.skip("needs a font with Cyrillic")
    assert write_deck(own_deck("трактор", "łódź"), tmp_path / "deck.pdf")[2] == ""
    assert {"Трактор", "Łódź"} <= set(pages(tmp_path / "deck.pdf")[0].split())


def test_characters_that_no_font_has_are_reported(tmp_path, monkeypatch):
    (tmp_path / "damaged.ttf").write_bytes(b"not a font")
    monkeypatch.setattr(fonts, "FOLDERS", (str(tmp_path),))
    assert set(write_deck(own_deck("拖拉机", "tractor"), tmp_path / "deck.pdf")[2]) == set("拖拉机")
    assert {"???", "Tractor"} <= set(pages(tmp_path / "deck.pdf")[0].split())


def test_the_guide_names_a_familys_own_kinds(tmp_path):
    write_deck(own_deck(*(f"thing {letter}" for letter in "abcdefghijkl")), tmp_path / "deck.pdf")
    assert "thing a" in pages(tmp_path / "deck.pdf")[-1]
    assert "and 5 more" in pages(tmp_path / "deck.pdf")[-1]


def test_every_phrase_on_the_guide_is_understood():
    grammar = Grammar("spotting", ("Alice", "Ben"))
    meant = {heading: [grammar.read(words).meaning.intent for words, _ in rows] for heading, rows in PHRASES.items()}
    assert meant == {
        "Your cards": ["claim", "holds", "swap", "pack-empty"],
        "Calling": ["sighting", "sighting", "road", "sighting"],
        "Claiming": ["claim", "claim", "claim", "ask"],
        "The caller's last word": ["allow", "disallow", "take-back", "undo"],
        "Any time": ["ask", "repeat"],
        "Stopping": ["pause", "arrive"],
    }


def test_a_missing_folder_is_explained(tmp_path):
    with pytest.raises(RoadcallError, match="Cannot write"):
        write_deck(own_deck("caravan"), tmp_path / "missing" / "deck.pdf")
