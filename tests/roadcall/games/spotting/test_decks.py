"""The family's own deck."""

from collections import Counter

import pytest

from engines.spotting.cards import Border, Card, Thing
from roadcall.errors import RoadcallError
from roadcall.games.spotting.decks.reader import load_deck, read_deck
from roadcall.rules.spreadsheet import as_csv, decode
from roadcall.storage.settings import save_settings

HEADER = "kind,colour,number,border,count,other names\n"
PLAIN = f"{HEADER}car,grey,7,black,2,\ncafé,,,gold,1,diner / tea room\nroof rack,,,silver,1,\n"
CARDS = [
    *[Card("car", "grey", "7", Border.BLACK)] * 2,
    Card("café", border=Border.GOLD),
    Card("roof-rack", border=Border.SILVER),
]
SAVED_AS = {
    "plain": PLAIN.encode(),
    "semicolons": PLAIN.replace(",", ";").encode(),
    "tabs": PLAIN.replace(",", "\t").encode(),
    "Excel's sep line": ("sep=;\n" + PLAIN.replace(",", ";")).encode(),
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "UTF-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": PLAIN.encode("utf-16-be"),
    "Windows": PLAIN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": PLAIN.replace("\n", "\r").encode(),
    "capitals": PLAIN.upper().encode(),
    "American": PLAIN.replace("colour", "Color").replace("grey", "Gray").encode(),
    "blank rows": PLAIN.replace("\n", "\n\n,,,,,\n").encode(),
    "a title": f"Our deck, for Cornwall\n\n{PLAIN}".encode(),
    "spaces and decimals": PLAIN.replace(",7,", ",7.0,").replace(",", " , ").encode(),
}


def test_the_standard_deck():
    assert Counter(card.border for card in load_deck().cards) == {"black": 44, "silver": 15, "gold": 11}


@pytest.mark.parametrize("form", SAVED_AS)
def test_files_as_people_save_them_give_the_same_deck(form):
    deck = read_deck(SAVED_AS[form])
    assert (list(deck.cards), deck.things) == (CARDS, (Thing("café", ("diner", "tea room")),))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("car,mauve-ish,7,black", "not a colour"),
        ("car,red,67,black", "more than one digit"),
        ("car,red,7,bronze", "black, silver or gold"),
        ("car,red,7,black,two", "whole number"),
        ("car,red,7,black,99999", "the limit"),
        (",red,7,black", "kind is empty"),
        ("red car,,7,black", "its own column"),
        ("tanker,,,black", "gold border on line 2"),
        ("tractor,,,gold,1,tanker", "already means tanker"),
        ("tractor,,,gold,1,digger,plough", "no heading"),
        ('"tractor,,,gold\nbus,,,gold', "not closed"),
        ("=cmd(),,,gold", "cannot be said"),
    ],
)
def test_anything_ambiguous_is_refused_with_its_line(row, cause):
    with pytest.raises(RoadcallError, match=f"line 3: .*{cause}"):
        read_deck(f"{HEADER}tanker,,,gold\n{row}\n".encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no header"),
        (HEADER.encode(), "no cards"),
        (b"PK\x03\x04", "workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\x81", "not a text file. If it is a workbook"),
        (b"%PDF-1.3\n%\xe9\xeb\xf1\xbf\n1 0 obj", "PDF, save it as CSV"),
        (b"\xff\xfea", "workbook"),
        (b"Roadcall deck version 2", "newer"),
    ],
)
def test_a_file_that_is_no_deck_is_refused(data, cause):
    with pytest.raises(RoadcallError, match=cause):
        read_deck(data)


def test_an_exported_deck_reads_back():
    for deck in (load_deck(), read_deck(PLAIN.encode())):
        assert read_deck(deck.as_csv().encode()) == deck


@pytest.mark.parametrize("name", ["=1+1", "+Al", "-Al", "@Al", " =Al"])
def test_exported_text_is_never_a_formula(name):
    assert as_csv([[name, -3]]) == f"'{name},-3\r\n"


def test_a_new_kind_is_called_and_claimed_by_any_of_its_names_even_once_the_file_has_gone(car, tmp_path):
    path = tmp_path / "deck.csv"
    path.write_text(f"{HEADER}horsebox,,,gold,9,horse trailer\n")
    car.start("spotting", ["Ben"], deck=str(path))
    path.unlink()
    car.restart()
    assert car.say("there's a horse trailer") == "Horsebox."
    assert car.say("I've got a horse box").startswith("Ben, horsebox, 3 points.")


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *(("cars", "car"), ("Caravans", "caravan"), ("lorries", "lorry"), ("truck", "lorry"), ("coach", "bus")),
        *(("gas station", "petrol-station"), ("RVs", "campervan"), ("motorcycle", "motorbike"), ("taxi", "taxi")),
    ],
)
def test_a_kind_has_the_same_names_as_in_speech(name, kind):
    assert read_deck(f"kind,border\n{name},gold".encode()).cards[0].kind == kind


def test_two_cards_that_speech_would_take_for_one_stay_apart():
    deck = read_deck(b"kind,border\npolice car,gold\nambulance,silver")
    assert [card.kind for card in deck.cards] == ["police-car", "ambulance"]


def test_a_note_may_run_over_several_lines_but_must_end():
    assert len(read_deck(b'kind,border,notes\nbus,gold,"a red one,\nwith stairs"\ntanker,gold,').cards) == 2
    with pytest.raises(RoadcallError, match="not closed"):
        read_deck(b'kind,border,notes\nbus,gold,"a red one\ntanker,gold,')


def test_when_the_familys_deck_has_gone_setting_up_by_voice_offers_roadcalls_own(car, tmp_path):
    save_settings({"deck": str(tmp_path / "gone.csv")})
    car.switch_on()
    assert car.say("spotting", "Alice and Ben").endswith("I'll use my own deck instead. Alice and Ben. Is that right?")
    assert "Let's play spotting" in car.say("yes", "Mum", "no")


@pytest.mark.parametrize("name", ["café", "p方q", "ñ", "über lkw"])
def test_what_is_valid_utf_8_is_read_as_that(name):
    assert read_deck(f"kind,border\n{name},gold".encode()).cards[0].kind == name.replace(" ", "-")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "é", "ÉÉÉ\ncaravan\n", "kind,border\n€1 shop,gold", "“Zoë” £5 …\r\n"])
def test_a_short_or_odd_text_is_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding), "deck.csv") == text
