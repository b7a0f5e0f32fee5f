"""A PDF that can draw a card's face, and write any text without failing."""

from io import BytesIO
from itertools import groupby

from fpdf import FPDF

from roadcall.games.spotting.paper.fonts import fonts_for
from roadcall.rules.face import INK, TITLE_WIDTH, Face

POINTS_PER_MM = 72 / 25.4


class Sheet(FPDF):
    """Measured in millimetres. `text` is all that will be written, so that fonts can be found for it."""

    def __init__(self, page: str, text: str) -> None:
        super().__init__(format=page)
        self.set_auto_page_break(False)
        self.set_margin(0)
        self._characters: dict[str, set[str]] = {}
        for number, (font, characters) in enumerate(fonts_for(text).items()):
            self.add_font(f"font{number}", fname=font)
            self._characters[f"font{number}"] = characters
        self.unprintable = set(text).difference(*self._characters.values())

    def draw(self, face: Face, x: float, y: float, width: float) -> None:
        scale = width / face.width
        self.image(BytesIO(face.svg(lettered=False).encode()), x, y, width, face.height * scale)
        for line in face.lettering:
            room = TITLE_WIDTH * scale
            left = x + line.x * scale - room / 2
            self.letter(line.text, left, y + line.y * scale, line.size * scale, room, line.colour, centred=True)

    def letter(
        self, text: str, x: float, baseline: float, size: float, room: float, colour: str = INK, centred: bool = False
    ) -> None:
        """One line, shrunk if need be to fit its `room`."""
        text = "".join("?" if char in self.unprintable else char for char in text)
        whole = self._font_with(text)
        runs = [(font, "".join(run)) for font, run in groupby(text, lambda char: whole or self._font_with(char))]
        widths = []
        for font, run in runs:
            self.set_font(font, size=size * POINTS_PER_MM)
            widths.append(self.get_string_width(run))
        shrink = min(1.0, room / sum(widths))
        x += (room - sum(widths) * shrink) / 2 if centred else 0
        self.set_text_color(colour)
        for (font, run), width in zip(runs, widths, strict=True):
            self.set_font(font, size=size * shrink * POINTS_PER_MM)
            self.text(x, baseline, run)
            x += width * shrink

    def _font_with(self, text: str) -> str | None:
        return next((font for font, characters in self._characters.items() if characters.issuperset(text)), None)
