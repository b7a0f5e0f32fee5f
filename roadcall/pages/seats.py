"""Which phone has which seat, kept on disk so that it outlasts a restart."""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from roadcall.errors import RoadcallError
from voice.files import write_whole

VERSION = 2
FILE_NAME = "screens.json"
MOST_PHONES = 32
MOST_GAMES = 20
MOST_HANDS = 200  # games whose hands are remembered, since one may wait while many others are played
ANY_CALLER = ""  # the name of the caller's seat, in a game with no caller
ALOUD, NOBODY = "aloud", "nobody"  # in place of a phone's key


class Phone(msgspec.Struct):
    key: str  # a hash of its token, so that reading the file opens no hand
    player: str | None = None  # whom it has sat down as, be they playing, calling or resting
    calling: bool = False  # they have agreed that it may have the caller's page


class Hand(msgspec.Struct):
    """Which phone may be shown one player's hand, in one game. Both are empty until somebody has seen it."""

    keeper: str = ""
    first: str = ""  # where it was first, so that its player can always go back there


class _EarlierPhone(Phone):
    shown: dict[int, str] = {}  # whose cards it had had, by game


class _Version1(msgspec.Struct):
    phones: list[_EarlierPhone] = []


class Versioned(msgspec.Struct):
    version: int


class Seats(msgspec.Struct):
    version: int
    code: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{4}\Z")]
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] | None = None  # a browser keeps its token for one port only
    phones: list[Phone] = []
    open_hands: set[str] = set()  # players who have chosen to do without a phone
    games: list[int] = []  # those played with these seats
    hands: dict[int, dict[str, Hand]] = {}  # by game and player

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

    def hand(self, game: int, player: str) -> Hand:
        return self.hands.setdefault(game, {}).setdefault(player, Hand())

    def give(self, game: int, player: str, phone: Phone, proved: bool = False) -> None:
        """A phone keeps one hand of a game at a time."""
        for hand in self.hands.get(game, {}).values():
            hand.keeper = NOBODY if hand.keeper == phone.key else hand.keeper
            hand.first = "" if hand.first == phone.key else hand.first
        hand = self.hand(game, player)
        hand.keeper, hand.first = phone.key, phone.key if proved else hand.first or phone.key

    def carry_over(self, game: int) -> None:
        """A phone that has lost its seat since the last game can still take it back in this one."""
        seatless = {phone.key for phone in self.phones if phone.player is None}
        last = next((hands for _, hands in sorted(self.hands.items(), reverse=True) if hands), {})
        self.hands[game] = {name: Hand(first=hand.first) for name, hand in last.items() if hand.first in seatless}

    def note_game(self, game: int) -> None:
        self.games = [*(other for other in self.games if other != game), game][-MOST_GAMES:]
        self.hands = dict(sorted(self.hands.items())[-MOST_HANDS:])


def load_seats(folder: Path) -> Seats:
    """A damaged file is set aside, and everyone joins again."""
    path = folder / FILE_NAME
    try:
        data = path.read_bytes()
        if (version := msgspec.json.decode(data, type=Versioned).version) > VERSION:
            raise RoadcallError(f"{path} is from a newer Roadcall. Upgrade Roadcall, or delete that file.")
        seats = msgspec.json.decode(data, type=Seats)
        return seats if version == VERSION else _upgraded(seats, msgspec.json.decode(data, type=_Version1))
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        with suppress(OSError):
            path.replace(path.with_suffix(".damaged"))
    return Seats(VERSION, f"{secrets.randbelow(10_000):04}")


def save_seats(seats: Seats, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / FILE_NAME, msgspec.json.format(msgspec.json.encode(seats)), private=True)


def _upgraded(seats: Seats, earlier: _Version1) -> Seats:
    """Of the phones that had had a hand, the one in the seat keeps it. The first release stored only the seat."""
    for phone in earlier.phones:
        for game, player in (phone.shown or dict.fromkeys(seats.games, phone.player)).items():
            if player and (player == phone.player or not seats.hand(game, player).keeper):
                seats.hands.setdefault(game, {})[player] = Hand(phone.key, phone.key)
    seats.version = VERSION
    return seats


def _key(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
