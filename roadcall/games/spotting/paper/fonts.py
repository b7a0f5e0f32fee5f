"""Finding installed fonts for the characters that the cards' own font lacks."""

import os
from pathlib import Path

from fontTools.ttLib import TTFont

from roadcall.rules.face import FONT

FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
)


def fonts_for(text: str) -> dict[Path, set[str]]:
    """The cards' font, then as few others as `text` needs, each with the characters that it has."""
    fonts = {FONT: _characters(FONT)}
    missing = set(text) - fonts[FONT]
    for font in _installed() if missing else ():
        if missing and missing & (characters := _characters(font)):
            fonts[font] = characters
            missing -= characters
    return fonts


def _installed() -> list[Path]:
    """Bold sans-serif fonts first, since they sit best beside the cards' own."""
    files = (path for folder in FOLDERS for path in Path(os.path.expandvars(folder)).expanduser().rglob("*"))

    def unlikeness(font: Path) -> tuple[bool, bool, bool, str]:
        name = font.stem.lower()
        odd = any(style in name for style in ("italic", "oblique", "mono", "condensed", "narrow", "lastresort"))
        return odd, "sans" not in name, "bold" not in name, name

    return sorted((path for path in files if path.suffix.lower() in (".ttf", ".otf", ".ttc")), key=unlikeness)


def _characters(path: Path) -> set[str]:
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            has_outlines = "glyf" in font or "CFF " in font
            return set(map(chr, font.getBestCmap() or ())) if has_outlines else set()
    except Exception:  # fontTools fails on a damaged font in too many ways to list, and any other font will do
        return set()
