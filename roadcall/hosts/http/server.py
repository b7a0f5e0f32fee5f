"""Starting and stopping the server."""

import errno
import logging
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.secrecy import Phones
from roadcall.errors import RoadcallError
from roadcall.hosts.http.app import Pages
from roadcall.hosts.http.invitation import EVERYWHERE, NOWHERE, Invitation, own_address
from roadcall.pages.passengers import Passengers
from roadcall.storage.settings import home

USUAL_PORTS = range(8080, 8090)
MOST_CONNECTIONS = 200
LARGEST_HEADERS = 16_384  # bytes
ADDRESS_CHECK_S = 5.0
STOP_WAIT_S = 2


@contextmanager
def serve(
    conversation: Conversation, port: int | None = None, spoken: bool = False, host: str | None = None
) -> Iterator[tuple[Invitation, Phones]]:
    """Serve the pages until the block ends. Open the conversation with the phones that it gives.

    With `spoken`, the address and code are said as the first game starts. `host` is the address to listen on.
    """
    listen_on = host or os.environ.get("ROADCALL_SCREENS_HOST") or EVERYWHERE
    passengers = Passengers(conversation, home())
    seating, seats = passengers.seating, passengers.seating.seats
    with _listen(listen_on, [port] if port is not None else [*filter(None, [seats.port]), *USUAL_PORTS]) as listener:
        seats.port = bound = listener.getsockname()[1]

        def invitation() -> Invitation:
            return Invitation(own_address(listen_on), bound, seats.code)

        def watch_address(known: str) -> None:
            """A hotspot can come up after Roadcall does."""
            while not stopping.wait(ADDRESS_CHECK_S):
                if (now := invitation()).address not in (known, NOWHERE):
                    known = now.address
                    conversation.announce(now.spoken)

        pages, first, stopping = Pages(conversation, passengers), invitation(), threading.Event()
        seating.invitation, seating.invites_aloud = lambda: invitation().spoken, spoken
        with conversation.holding():
            seating.save()
        server = _server(pages)
        threads = [
            threading.Thread(target=server.run, args=([listener],), name="screens", daemon=True),
            threading.Thread(target=watch_address, args=(first.address,), name="screens-address", daemon=True),
        ]
        for thread in threads:
            thread.start()
        try:
            yield first, seating
        finally:
            stopping.set()
            pages.close()
            server.should_exit = True
            for thread in threads:
                thread.join(STOP_WAIT_S + 1)


def _server(pages: Pages) -> uvicorn.Server:
    # A phone's malformed request is answered, and is no news for the terminal. A fault in Roadcall still is.
    config = uvicorn.Config(
        pages.app,
        loop="asyncio",
        http="h11",
        ws="none",
        lifespan="off",
        log_config=None,
        log_level=logging.ERROR,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=MOST_CONNECTIONS,
        h11_max_incomplete_event_size=LARGEST_HEADERS,
        timeout_graceful_shutdown=STOP_WAIT_S,
    )
    return uvicorn.Server(config)


def _listen(host: str, ports: list[int]) -> socket.socket:
    for port in ports:
        try:
            listener = socket.create_server((host, port))
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise RoadcallError(
                    f"Cannot serve the pages at {host}: {error.strerror}. Give one of this machine's IPv4 addresses."
                ) from None
        else:
            # Connections inherit this. Without it, a response's body waits for its headers to be acknowledged.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise RoadcallError(f"Port {ports[0]} is in use, or kept for the system. Choose another with --port.")
