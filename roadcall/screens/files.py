"""The page itself and the card art. They are the same for everyone, so they need no token."""

from http import HTTPStatus
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from engines import mille
from engines.spotting import Border, Card
from grammars import COLOURS
from roadcall.art import FONT, Face, car_token, mille_face, spotting_face
from roadcall.screens.refused import Refused

STATIC = Path(__file__).with_name("static")
# Named here, because a machine's own table of types can be wrong, and a browser then refuses the script.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
KEEP = {"Cache-Control": "max-age=86400"}
LONGEST_KIND = 100


def routes() -> list[Route]:
    files = {f"/{path.name}": path for path in STATIC.iterdir() if path.suffix in TYPES}
    files |= {"/": files.pop("/index.html"), "/cards.ttf": FONT}
    return [
        *(_file(address, path) for address, path in files.items()),
        Route("/art/spotting.svg", _spotting),
        Route("/art/mille/{card}.svg", _mille),
        Route("/art/car/{colour}.svg", _car),
    ]


def _file(address: str, path: Path) -> Route:
    content = path.read_bytes()

    async def send(request: Request) -> Response:
        return Response(content, headers=KEEP if path == FONT else None, media_type=TYPES[path.suffix])

    return Route(address, send)


async def _spotting(request: Request) -> Response:
    kind, colour, digit, border = map(request.query_params.get, ("kind", "colour", "digit", "border"))
    named = kind and kind.strip(" -") and kind.isprintable() and len(kind) <= LONGEST_KIND
    known = colour in (None, *COLOURS) and digit in (None, *"0123456789") and border in (None, *Border)
    return _art(
        spotting_face(Card(str(kind), colour, digit, Border(border) if border else None)) if named and known else None
    )


async def _mille(request: Request) -> Response:
    card = request.path_params["card"]
    return _art(mille_face(mille.Card(card)) if card in tuple(mille.Card) else None)


async def _car(request: Request) -> Response:
    colour = request.path_params["colour"]
    return _art(car_token(colour) if colour in COLOURS else None)


def _art(face: Face | None) -> Response:
    if face is None:
        raise Refused(HTTPStatus.NOT_FOUND, "There is no such picture.")
    return Response(face.svg(), headers=KEEP, media_type=TYPES[".svg"])
