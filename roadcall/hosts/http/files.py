"""Serving the page and its pictures. They are the same for everyone, so they need no token."""

from http import HTTPStatus
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from roadcall.pages.files import STATIC, drawn, site

# Named here, because a machine's own table of types can be wrong, and a browser then refuses the script.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".ttf": "font/ttf"}
KEEP = {"Cache-Control": "max-age=86400"}


def route() -> Route:
    """It matches every address, so it goes last."""
    files = site(*(path for path in STATIC.iterdir() if path.suffix in TYPES))

    async def send(request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name in files:
            suffix = Path(name).suffix
            return Response(files[name], headers=KEEP if suffix == ".ttf" else None, media_type=TYPES[suffix])
        if svg := drawn(str(request.url)):
            return Response(svg, headers=KEEP, media_type="image/svg+xml")
        raise HTTPException(HTTPStatus.NOT_FOUND, "There is no such file or picture.")

    return Route("/{name:path}", send)
