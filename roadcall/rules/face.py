"""A card's face, and the pieces that every face is made from."""

import math
import re
import textwrap
import unicodedata
from dataclasses import dataclass
from html import escape
from pathlib import Path

FONT = Path(__file__).with_name("FredokaOne.ttf")
WIDTH, HEIGHT = 250, 350
INK, CREAM, WHITE = "#1d2433", "#fffaf0", "#ffffff"
TITLE_WIDTH = 204
TITLE_SIZES = (38, 34, 30, 27, 24, 21, 18, 15, 12, 9)
LINE_HEIGHT = 1.02


@dataclass(frozen=True, slots=True)
class Lettering:
    """One line of text, centred on `x`, with its baseline at `y`."""

    text: str
    x: float
    y: float
    size: float
    colour: str = INK


@dataclass(frozen=True, slots=True)
class Face:
    """Lettering is kept apart from the shapes, so that a PDF can choose a font that has its characters."""

    shapes: str
    lettering: tuple[Lettering, ...] = ()
    width: int = WIDTH
    height: int = HEIGHT

    def svg(self) -> str:
        text = "".join(
            f'<text x="{line.x:g}" y="{line.y:g}" font-size="{line.size:g}" fill="{line.colour}" '
            f'text-anchor="middle">{escape(line.text)}</text>'
            for line in self.lettering
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}">'
            f'<g id="face">{self.shapes}{text}</g></svg>'
        )


def picture(file: Path, x: float, y: float, scale: float = 1, paint: str | None = None) -> str:
    """The drawing in an SVG file, with `paint` in place of its own colour."""
    root, _, rest = file.read_text("utf-8").partition(">")
    if own := re.search(r' color="([^"]+)"', root):
        rest = rest.replace("currentColor", paint or own[1])
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{rest.rpartition("</svg>")[0]}</g>'


def rect(x: float, y: float, width: float, height: float, fill: str, radius: float = 0, outline: float = 0) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius:g}" {_paint(fill, outline)}/>'


def path(steps: str, fill: str, outline: float = 0) -> str:
    return f'<path d="{steps}" {_paint(fill, outline)}/>'


def star(x: float, y: float, radius: float, fill: str, outline: float = 0) -> str:
    reaches = [(radius * (0.5 if point % 2 else 1), point * math.pi / 5) for point in range(10)]
    corners = " ".join(f"{x + reach * math.sin(turn):.1f} {y - reach * math.cos(turn):.1f}" for reach, turn in reaches)
    return path(f"M{corners}Z", fill, outline)


def title(text: str, middle: float, height: float) -> tuple[Lettering, ...]:
    """The text as large as will fit, on as many lines as it needs."""
    for size in TITLE_SIZES:
        lines = _wrapped(text, size)
        if len(lines) * size * LINE_HEIGHT <= height and all(_ems(line) * size <= TITLE_WIDTH for line in lines):
            break
    first = middle - (len(lines) - 1) * size * LINE_HEIGHT / 2 + size * 0.34
    return tuple(Lettering(line, WIDTH / 2, first + row * size * LINE_HEIGHT, size) for row, line in enumerate(lines))


def _wrapped(text: str, size: int) -> list[str]:
    per_line = max(1, int(TITLE_WIDTH / size / (_ems(text) / len(text))))
    tied = re.sub(r" (?=\d$)", "\N{NO-BREAK SPACE}", text)  # a card's digit never stands on a line alone
    return [" ".join(line.split()) for line in textwrap.wrap(tied, per_line, break_long_words=size <= 18)]


def _ems(text: str) -> float:
    """A generous guess at the width, since the font that a phone falls back on is unknown."""

    def width(char: str) -> float:
        if char in "mwMW" or unicodedata.east_asian_width(char) in "WF":
            return 1.0
        return 0.36 if char in " ijl'.-" else 0.47 if char in "frt" else 0.6 if "a" <= char <= "z" else 0.74

    return sum(map(width, text))


def _paint(fill: str, outline: float) -> str:
    stroke = f' stroke="{INK}" stroke-width="{outline:g}" stroke-linejoin="round"' if outline else ' stroke="none"'
    return f'fill="{fill}"{stroke}'
