"""What every request must pass before it is looked at, and the headers on every response."""

import socket
from http import HTTPStatus
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    # Firefox loads a card's <use> under default-src, which therefore cannot be 'none'.
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; frame-src 'none'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        name = socket.gethostname().lower().removesuffix(".local")
        self._names = {"localhost", name, f"{name}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        objection = self._objection(scope)
        app = JSONResponse({"error": objection}, HTTPStatus.FORBIDDEN) if objection else self._app
        await app(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> str:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not scope.get("client") or not _is_local(scope["client"][0]):
            return "These pages are only for the car's own network."
        # Another site could point its own name at this machine, so only this machine's name or address will do.
        name = host.partition(":")[0]
        if name not in self._names and not _is_local(name):
            return "Use the address that Roadcall gave."
        elsewhere = headers.get("origin", f"http://{host}").lower() != f"http://{host}"
        return "Another site's page cannot play." if elsewhere else ""


def _is_local(address: str) -> bool:
    try:
        return not ip_address(address).is_global
    except ValueError:
        return False
