"""A PDF that can draw a card's face, and write any text without failing."""

from io import BytesIO

from fpdf import FPDF

from roadcall.games.spotting.paper.fonts import fonts_for
from roadcall.rules.face import INK, TITLE_WIDTH, Face

POINTS_PER_MM = 72 / 25.4
BASELINE = 0.8  # how far down a cell fpdf2 sets its text


class Sheet(FPDF):
    """Measured in millimetres. `text` is all that will be written, so that fonts can be found for it."""

    def __init__(self, page: str, text: str) -> None:
        super().__init__(format=page)
        self.set_auto_page_break(False)
        self.set_margin(0)
        self.c_margin = 0
        self._characters: dict[str, set[str]] = {}
        for number, (font, characters) in enumerate(fonts_for(text).items()):
            self.add_font(f"font{number}", fname=font)
            self._characters[f"font{number}"] = characters
        self.set_fallback_fonts(list(self._characters))
        self.unprintable = set(text).difference(*self._characters.values())

    def draw(self, face: Face, x: float, y: float, width: float) -> None:
        scale = width / face.width
        self.image(BytesIO(Face(face.shapes).svg().encode()), x, y, width, face.height * scale)
        for line in face.lettering:
            room = TITLE_WIDTH * scale
            left = x + line.x * scale - room / 2
            self.letter(line.text, left, y + line.y * scale, line.size * scale, room, line.colour, centred=True)

    def letter(
        self, text: str, x: float, baseline: float, size: float, room: float, colour: str = INK, centred: bool = False
    ) -> None:
        """One line, shrunk if need be to fit its `room`."""
        text = "".join("?" if char in self.unprintable else char for char in text)
        # One font for the whole line if any has it all, so that a word is not a patchwork.
        font = next((font for font, characters in self._characters.items() if characters.issuperset(text)), "font0")
        self.set_font(font, size=size * POINTS_PER_MM)
        self.set_font_size(size * POINTS_PER_MM * min(1.0, room / self.get_string_width(text)))
        self.set_text_color(colour)
        self.set_xy(x, baseline - BASELINE * self.font_size)
        self.cell(room, text=text, align="C" if centred else "L")
