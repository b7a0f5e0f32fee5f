"""The scripts, styles and pictures that a page is made from: those that all games share, and each game's own."""

import re
from html import escape
from importlib.resources.abc import Traversable
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from roadcall.games import GAMES
from roadcall.rules.face import FONT, Face, picture
from roadcall.rules.onlooker import PAINTS

STATIC = Path(__file__).with_name("static")
COUNTERS = {f"/art/counter/{colour}.svg": paint for colour, paint in PAINTS.items()}
PLACE_FOR_GAMES = "<!-- each game's style and script -->"
TAGS = {
    "css": '<link rel="stylesheet" href="{address}" data-game="{game}" media="not all">',
    "js": '<script type="module" src="{address}"></script>',
}


def site(*paths: Path) -> dict[str, bytes]:
    """These files by name, with the font and the games' own files, which index.html is made to load.

    Each game's script has a tag of its own, so one that fails stops no other.
    """
    own: dict[str, Traversable] = {}
    tags = ""
    for game in GAMES.values():
        for suffix, file in (("css", game.style), ("js", game.script)):
            if file:
                own[name := f"game-{game.name}.{suffix}"] = file
                tags += TAGS[suffix].format(address=quote(name, safe=""), game=escape(game.name))
    every = {path.name: path for path in paths} | own | {"cards.ttf": FONT}
    files = {name: file.read_bytes() for name, file in every.items()}
    return files | {"index.html": files["index.html"].replace(PLACE_FOR_GAMES.encode(), tags.encode())}


def drawn(address: str) -> str | None:
    """The picture at this address as SVG, be it a player's counter or a game's card. None if there is none."""
    parts = urlsplit(address)
    if paint := COUNTERS.get(parts.path):
        return Face(picture(Path(__file__).with_name("counter.svg"), 0, -42, paint=paint), width=200, height=100).svg()
    for pattern, draw in (each for game in GAMES.values() for each in game.cards.items()):
        named = re.fullmatch(re.sub(r"\\{(\w+)\\}", r"(?P<\1>[^/]+)", re.escape(pattern)), unquote(parts.path))
        if named and (face := draw(dict(parse_qsl(parts.query)) | named.groupdict())):
            return face.svg()
    return None
