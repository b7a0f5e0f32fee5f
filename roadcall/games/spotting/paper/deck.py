"""The pages of cards."""

from collections.abc import Sequence
from pathlib import Path

from roadcall.errors import cannot_write
from roadcall.games.spotting.decks.deck import Deck
from roadcall.games.spotting.faces import spotting_face
from roadcall.games.spotting.paper.guide import GREY, add_guide, own_kinds
from roadcall.games.spotting.paper.sheet import Sheet
from roadcall.rules.face import Face
from voice.files import write_whole

ACROSS = DOWN = 3
# A little under a playing card, so that the cut marks of a Letter page stay inside a home printer's margins.
CARD_WIDTH, CARD_HEIGHT = 60.0, 84.0
MARK_GAP, MARK_LENGTH = 1.5, 5.0


def write_deck(deck: Deck, path: Path, page: str = "a4") -> tuple[int, int, str]:
    """Write nine cards to a page, then a page of what to say. The result is as `Decks.write_pdf` describes."""
    faces = [spotting_face(card) for card in deck.cards]
    text = "".join([*(line.text for face in faces for line in face.lettering), *own_kinds(deck)])
    sheet = Sheet(page, text)
    sheet.set_title("Roadcall spotting cards")
    sheet.set_lang("en-GB")
    sheet.set_creator("Roadcall")
    for first in range(0, len(faces), ACROSS * DOWN):
        _add_cards(sheet, faces[first : first + ACROSS * DOWN])
    add_guide(sheet, deck)
    try:
        write_whole(path, bytes(sheet.output()))
    except OSError as error:
        raise cannot_write(path, error) from None
    return len(faces), sheet.pages_count, "".join(sorted(sheet.unprintable))


def _add_cards(sheet: Sheet, faces: Sequence[Face]) -> None:
    sheet.add_page()
    left, top = (sheet.w - ACROSS * CARD_WIDTH) / 2, (sheet.h - DOWN * CARD_HEIGHT) / 2
    for place, face in enumerate(faces):
        row, column = divmod(place, ACROSS)
        sheet.draw(face, left + column * CARD_WIDTH, top + row * CARD_HEIGHT, CARD_WIDTH)
    rows = -(-len(faces) // ACROSS)
    right, bottom = left + ACROSS * CARD_WIDTH, top + rows * CARD_HEIGHT
    cuts_down = [left + column * CARD_WIDTH for column in range(ACROSS + 1)]
    cuts_across = [top + row * CARD_HEIGHT for row in range(rows + 1)]
    sheet.set_line_width(0.2)
    # Neighbours share a cut. A white line shows scissors the way between two borders of one colour.
    sheet.set_draw_color("#ffffff")
    for x in cuts_down:
        sheet.line(x, top, x, bottom)
    for y in cuts_across:
        sheet.line(left, y, right, y)
    sheet.set_draw_color("#000000")
    for x in cuts_down:
        sheet.line(x, top - MARK_GAP, x, top - MARK_GAP - MARK_LENGTH)
        sheet.line(x, bottom + MARK_GAP, x, bottom + MARK_GAP + MARK_LENGTH)
    for y in cuts_across:
        sheet.line(left - MARK_GAP, y, left - MARK_GAP - MARK_LENGTH, y)
        sheet.line(right + MARK_GAP, y, right + MARK_GAP + MARK_LENGTH, y)
    note = f"Roadcall, sheet {sheet.page}. Cut between the marks."
    sheet.letter(note, left + CARD_WIDTH + 3, top - 3, 2.6, CARD_WIDTH - 6, GREY, centred=True)
