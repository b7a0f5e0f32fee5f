"""The requests that a page makes."""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.reply import Reply
from roadcall.hosts.http import files
from roadcall.hosts.http.allowance import Allowance
from roadcall.hosts.http.guard import Guard
from roadcall.pages.passengers import Passengers
from roadcall.pages.refused import Refused, Why
from roadcall.pages.seats import Phone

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
Result = TypeVar("Result")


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
    """A phone is known only by its token."""

    def __init__(self, conversation: Conversation, passengers: Passengers) -> None:
        self._holding, self._passengers = conversation.holding, passengers
        self._own_guesses = Allowance(5, 60, "Too many wrong codes.")
        self._all_guesses = Allowance(20, 600, "Too many wrong codes.")
        self._requests = Allowance(12, 30, "That's too fast.")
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
        conversation.subscribe(self._replied)

    def close(self) -> None:
        """Give every waiting page its last view."""
        self._closing = True
        self._wake()

    def _replied(self, reply: Reply) -> None:
        with self._holding():
            self._passengers.note(reply)
        self._wake()

    def _wake(self) -> None:
        """Something may have changed. Any thread may call."""
        if self._loop:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._loop.call_later, YIELD_S, self._wake_all)

    def _wake_all(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _held(self, work: Callable[[], Result]) -> Result:
        """Do this while the game cannot change. Its lock is waited for on another thread."""
        return await asyncio.to_thread(self._holding()(work))

    async def _view(self, request: Request) -> Response:
        def view() -> object:
            return self._passengers.view(self._passengers.phone(_token(request), in_touch=asked_now))

        self._loop = loop = asyncio.get_running_loop()
        deadline, asked_now = loop.time() + HOLD_S, True
        while True:
            changed = self._changed
            body = msgspec.json.encode(await self._held(view))
            stamp = hashlib.sha256(body).hexdigest()[:20]
            asked_now = False  # a request that has been held open is no sign that the phone is still there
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
        return JSONResponse({"token": await self._held(lambda: self._admit(code, address))})

    async def _seat(self, request: Request) -> Response:
        wanted = await _read(request, Sitting)
        await self._held(lambda: self._passengers.sit(self._rate_limited(request), wanted.player, wanted.calling))
        self._wake()
        return JSONResponse({})

    async def _tap(self, request: Request) -> Response:
        tap = (await _read(request, Tapping)).tap
        await self._held(lambda: self._passengers.tap(self._passengers.phone(_token(request)), tap))
        return JSONResponse({})

    async def _hint(self, request: Request) -> Response:
        await _read(request, Asking)
        advise = await self._held(lambda: self._passengers.adviser(self._rate_limited(request)))
        return JSONResponse({"hint": await asyncio.to_thread(advise)})

    def _admit(self, code: str, address: str) -> str:
        self._own_guesses.check(address)
        self._all_guesses.check()
        try:
            return self._passengers.join(code)
        except Refused:
            self._own_guesses.spend(address)
            self._all_guesses.spend()
            raise

    def _rate_limited(self, request: Request) -> Phone:
        """The phone that asks, unless it has been changing seats or asking for hints over and over."""
        phone = self._passengers.phone(_token(request))
        self._requests.check(phone.key)
        self._requests.spend(phone.key)
        return phone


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
