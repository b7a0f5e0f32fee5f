from itertools import product
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont

from engines.mille import cards as mille
from engines.spotting.cards import Border, Card
from grammars.spotting.phrases import COLOURS, KINDS
from roadcall.games.mille.faces import mille_face
from roadcall.games.spotting.faces import spotting_face
from roadcall.rules.face import FONT, HEIGHT, TITLE_WIDTH


def words(face):
    return " ".join(node.text for node in ElementTree.fromstring(face.svg()).iterfind(".//{*}text"))


def test_every_spotting_card_differs_without_its_words():
    cards = [Card(kind, colour, None, border) for kind, colour, border in product(KINDS, COLOURS, Border)]
    assert len({spotting_face(card).shapes for card in cards}) == len(cards)


def test_every_mille_card_differs_without_its_words():
    assert len({mille_face(card).shapes for card in mille.Card}) == len(mille.Card)
    assert words(mille_face(mille.Card.FLAT_TIRE)) == "Puncture Hazard"


@pytest.mark.parametrize("colour", COLOURS)
def test_colour_and_border_are_named_in_words(colour):
    assert (
        words(spotting_face(Card("car", colour, "7", Border.SILVER))) == f"7 {colour.title()} car 7 Silver · 2 points"
    )


def test_a_bus_says_that_any_colour_will_do():
    assert "any colour" in words(spotting_face(Card("bus", None, "6", Border.GOLD)))


def test_own_kinds_get_signposts_that_differ():
    tractor, horsebox = (spotting_face(Card(kind, border=Border.GOLD)) for kind in ("tractor", "horsebox"))
    assert words(tractor) == "Tr Tractor Gold · 3 points"
    assert tractor.shapes != horsebox.shapes


def test_a_name_stays_text():
    assert words(spotting_face(Card("<b>&"))) == "< <b>&"


@pytest.mark.parametrize("kind", [*KINDS, "m" * 40, "w-" * 19 + "w", "very-long-wind-turbine-blade-transporter"])
def test_lettering_fits_the_card(kind):
    font = TTFont(FONT)
    for line in spotting_face(Card(kind, "purple", "0", Border.GOLD)).lettering:
        ems = sum(font["hmtx"][font.getBestCmap()[ord(char)]][0] for char in line.text) / font["head"].unitsPerEm
        assert ems * line.size <= TITLE_WIDTH
        assert line.y < HEIGHT
