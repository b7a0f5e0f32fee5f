"""The requests that a page makes."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from roadcall.hosts.http import files
from roadcall.hosts.http.guard import Guard
from roadcall.hosts.http.hub import Hub
from roadcall.pages.refused import Refused, Why

LARGEST_BODY = 1024  # bytes
BODY_WAIT_S = 5.0
# A page asks for its next view, and the answer is held until there is one. Unlike a socket left open, this needs
# nothing more to catch up after a locked phone or a gap in the signal.
HOLD_S = 8.0
RECHECK_S = 1.0  # a view can change with time alone, when nothing has been said
YIELD_S = 0.05  # lets the loudspeaker start on a reply before the pages are redrawn
STATUSES = {
    Why.NOT_JOINED: HTTPStatus.UNAUTHORIZED,
    Why.WRONG_CODE: HTTPStatus.FORBIDDEN,
    Why.NO_SUCH_PLAYER: HTTPStatus.NOT_FOUND,
    Why.NOT_NOW: HTTPStatus.CONFLICT,
}

Body = TypeVar("Body")


class Joining(msgspec.Struct, forbid_unknown_fields=True):
    code: str


class Sitting(msgspec.Struct, forbid_unknown_fields=True):
    player: str | None
    calling: bool = False


class Tapping(msgspec.Struct, forbid_unknown_fields=True):
    tap: str


class Asking(msgspec.Struct, forbid_unknown_fields=True):
    pass


class Pages:
    """The hub waits on the conversation's lock, so it is always called from a worker thread."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._loop: asyncio.AbstractEventLoop | None = None
        self._changed = asyncio.Event()
        self._closing = False
        routes = [
            Route("/api/view", self._view),
            Route("/api/join", self._join, methods=["POST"]),
            Route("/api/seat", self._seat, methods=["POST"]),
            Route("/api/tap", self._tap, methods=["POST"]),
            Route("/api/hint", self._hint, methods=["POST"]),
            files.route(),
        ]
        self.app = Guard(Starlette(routes=routes, exception_handlers={Refused: _refused, HTTPException: _refused}))

    def wake(self) -> None:
        """Something may have changed. Any thread may call."""
        if self._loop:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._loop.call_later, YIELD_S, self._wake_all)

    def close(self) -> None:
        """Give every waiting page its last view."""
        self._closing = True
        self.wake()

    def _wake_all(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _view(self, request: Request) -> Response:
        self._loop = loop = asyncio.get_running_loop()
        deadline, asked_now = loop.time() + HOLD_S, True
        while True:
            changed = self._changed
            stamp, body = await asyncio.to_thread(self._hub.view, _token(request), asked_now)
            asked_now = False
            if stamp != request.query_params.get("seen"):
                return Response(body, headers={"Roadcall-Stamp": stamp}, media_type="application/json")
            if self._closing:
                raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, "Roadcall has stopped.")
            if loop.time() >= deadline:
                return Response(status_code=HTTPStatus.NO_CONTENT)
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), RECHECK_S)

    async def _join(self, request: Request) -> Response:
        code = (await _read(request, Joining)).code
        address = request.client.host if request.client else ""
        return JSONResponse({"token": await asyncio.to_thread(self._hub.join, code, address)})

    async def _seat(self, request: Request) -> Response:
        wanted = await _read(request, Sitting)
        await asyncio.to_thread(self._hub.sit, _token(request), wanted.player, wanted.calling)
        return JSONResponse({})

    async def _tap(self, request: Request) -> Response:
        await asyncio.to_thread(self._hub.tap, _token(request), (await _read(request, Tapping)).tap)
        return JSONResponse({})

    async def _hint(self, request: Request) -> Response:
        await _read(request, Asking)
        return JSONResponse({"hint": await asyncio.to_thread(self._hub.hint, _token(request))})


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    assert isinstance(error, Refused)
    return JSONResponse({"error": str(error)}, STATUSES[error.why])


def _token(request: Request) -> str:
    """In a header and not a cookie, so that a browser never sends it on another site's behalf."""
    return request.headers.get("authorization", "").removeprefix("Bearer ")


async def _read(request: Request, shape: type[Body]) -> Body:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send JSON.")
    body = b""
    try:
        async with asyncio.timeout(BODY_WAIT_S):
            async for chunk in request.stream():
                body += chunk
                if len(body) > LARGEST_BODY:
                    raise HTTPException(
                        HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A request may hold {LARGEST_BODY:,} bytes."
                    )
        return msgspec.json.decode(body, type=shape)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, "The request never finished. Try again.") from None
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise HTTPException(HTTPStatus.BAD_REQUEST, "That request makes no sense. Reload the page.") from None
