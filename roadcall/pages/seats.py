"""Which phone has which seat, kept on disk so that it outlasts a restart."""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from roadcall.errors import RoadcallError
from voice.files import write_whole

VERSION = 1
FILE_NAME = "screens.json"
MOST_PHONES = 32
MOST_GAMES = 20
MOST_SHOWN = 200  # games remembered for each phone, since one may wait while many others are played


class Phone(msgspec.Struct):
    key: str  # a hash of its token, so that reading the file opens no hand
    player: str | None = None
    calling: bool = False
    shown: dict[int, str] = {}  # whose cards it has had, by game

    def note_shown(self, game: int, player: str) -> None:
        self.shown = dict(sorted({**self.shown, game: player}.items())[-MOST_SHOWN:])


class Versioned(msgspec.Struct):
    version: int


class Seats(msgspec.Struct):
    version: int
    code: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{4}\Z")]
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] | None = None  # a browser keeps its token for one port only
    phones: list[Phone] = []
    open_hands: set[str] = set()  # players who have chosen to do without a phone
    games: list[int] = []  # those played with these seats

    def admit(self) -> str:
        """Let a new phone in, and return its token."""
        if len(self.phones) >= MOST_PHONES:
            self.phones.remove(min(self.phones, key=lambda phone: bool(phone.player or phone.calling)))
        token = secrets.token_urlsafe(24)
        self.phones.append(Phone(_key(token)))
        return token

    def phone(self, token: str) -> Phone | None:
        key = _key(token)
        return next((phone for phone in self.phones if secrets.compare_digest(phone.key, key)), None)

    def holder(self, player: str) -> Phone | None:
        return next((phone for phone in self.phones if phone.player == player), None)

    @property
    def caller(self) -> Phone | None:
        return next((phone for phone in self.phones if phone.calling), None)

    def note_game(self, game: int) -> None:
        self.games = [*(other for other in self.games if other != game), game][-MOST_GAMES:]


def load_seats(folder: Path) -> Seats:
    """A damaged file is set aside, and everyone joins again."""
    path = folder / FILE_NAME
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=Versioned).version > VERSION:
            raise RoadcallError(f"{path} is from a newer Roadcall. Upgrade Roadcall, or delete that file.")
        seats = msgspec.json.decode(data, type=Seats)
        for phone in seats.phones:
            if phone.player and not phone.shown:  # the first release kept only the seat
                phone.shown = dict.fromkeys(seats.games, phone.player)
        return seats
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        with suppress(OSError):
            path.replace(path.with_suffix(".damaged"))
    return Seats(VERSION, f"{secrets.randbelow(10_000):04}")


def save_seats(seats: Seats, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / FILE_NAME, msgspec.json.format(msgspec.json.encode(seats)), private=True)


def _key(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
