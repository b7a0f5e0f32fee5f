"""The page itself and the card art. They are the same for everyone, so they need no token."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from grammars.spotting.phrases import COLOURS
from roadcall import pages
from roadcall.games import GAMES
from roadcall.games.spotting.faces import car_token
from roadcall.pages.refused import Refused
from roadcall.rules.face import FONT, Face

STATIC = Path(pages.__file__).with_name("static")
# Named here, because a machine's own table of types can be wrong, and a browser then refuses the script.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
KEEP = {"Cache-Control": "max-age=86400"}


def routes() -> list[Route]:
    files = {f"/{path.name}": path for path in STATIC.iterdir() if path.suffix in TYPES}
    files |= {"/": files.pop("/index.html"), "/cards.ttf": FONT}
    return [
        *(_file(address, path) for address, path in files.items()),
        *(_picture(address, draw) for game in GAMES.values() for address, draw in game.cards.items()),
        _picture("/art/car/{colour}.svg", lambda car: car_token(car["colour"]) if car["colour"] in COLOURS else None),
    ]


def _file(address: str, path: Path) -> Route:
    content = path.read_bytes()

    async def send(request: Request) -> Response:
        return Response(content, headers=KEEP if path == FONT else None, media_type=TYPES[path.suffix])

    return Route(address, send)


def _picture(address: str, draw: Callable[[Mapping[str, str]], Face | None]) -> Route:
    async def send(request: Request) -> Response:
        if (face := draw({**request.query_params, **request.path_params})) is None:
            raise Refused(HTTPStatus.NOT_FOUND, "There is no such picture.")
        return Response(face.svg(), headers=KEEP, media_type=TYPES[".svg"])

    return Route(address, send)
