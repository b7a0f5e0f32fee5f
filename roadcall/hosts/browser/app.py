"""Everything that the page can ask for: a game, the check, and the family's games, settings and files."""

import json
from base64 import b64encode
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from roadcall import games
from roadcall.conversation.conversation import Conversation
from roadcall.errors import RoadcallError
from roadcall.hosts.browser.check import Check
from roadcall.hosts.browser.host import Host
from roadcall.hosts.browser.loudspeaker import Page
from roadcall.rules.onlooker import Json
from roadcall.speaking.announcer import Speak
from roadcall.storage import backup, history
from roadcall.storage.journal.entries import GameRecord
from roadcall.storage.journal.journal import Journal
from roadcall.storage.settings import Settings, home, load_settings, save_settings
from voice.files import replacing
from voice.listening.recognizer import Recognizer

LOADED_DECK = "loaded-deck.csv"


class App:
    """Answers are JSON. The page saves the games if one has `save`, and after every answer it calls `follow_up`."""

    def __init__(self, recognizer: Recognizer, speak: Speak, page: Page) -> None:
        self._parts = recognizer, speak, page
        self._host: Host | None = None
        self._check: Check | None = None

    def answer(self, kind: str, value: Any = None) -> str:
        try:
            return json.dumps(self._take(kind, value))
        except RoadcallError as error:
            if self._host and kind in ("sound", "typed", "tap"):  # nobody need be looking at the screen
                return json.dumps(self._host.answer("announce", str(error)) | {"notice": str(error)})
            return json.dumps({"notice": str(error)})

    def follow_up(self) -> str:
        if not self._host:
            return "{}"
        self._host.speak()
        return json.dumps({"view": view} if (view := self._host.view()) else {})

    def _take(self, kind: str, value: Any) -> Json:
        match kind:
            case "open":
                self._close()
                # The voice is the page's own, whichever English the family chooses.
                self._host = Host(Conversation(replace(load_settings(), voice="system")), *self._parts)
            case "check":
                self._check = Check(*self._parts, load_settings())
                return {}
            case "sound" if self._check:
                if figures := self._check.feed(*value):
                    self._check = None
                return {"checked": figures, "save": True} if figures else {}
            case "shelf":
                return self._shelf()
            case "settings":
                return self._change(value)
            case "load deck":
                return self._load_deck(bytes(value))
            case "restore":
                return self._swap(partial(backup.restore, backup.checked(bytes(value))), "The backup is restored.")
            case "put back":
                return self._swap(backup.put_back, "What was here before is back.")
            case "history":
                return _file("roadcall-history.csv", history.as_spreadsheet(self._records()).encode("utf-8-sig"))
            case "save deck":
                settings = self._settings()
                deck = games.decks_of().read(Path(settings.deck) if settings.deck else None, settings.english)
                return _file("roadcall-deck.csv", deck.as_csv().encode("utf-8-sig"))
            case "back up":
                return _file("roadcall-backup.zip", backup.made(home()))
        return self._host.answer(kind, value) if self._host else {}

    def _shelf(self) -> Json:
        earlier = [history.as_row(record) for record in reversed(self._records())]
        settings = asdict(self._settings())
        return {"shelf": {"games": earlier, "settings": settings, "restored": (home() / backup.BEFORE).exists()}}

    def _change(self, changes: Mapping[str, object]) -> Json:
        if self._host:
            self._host.conversation.change_settings(changes)
        else:
            save_settings(changes)
        return self._shelf() | {"save": True}

    def _load_deck(self, data: bytes) -> Json:
        with replacing(home() / LOADED_DECK) as draft:
            draft.write_bytes(data)
            try:
                deck = games.decks_of().read(draft, self._settings().english)
            except RoadcallError as error:
                raise RoadcallError(str(error).replace(str(draft), "That file")) from None
        notice = f"{deck.describe()[0]} It is used from the next game."
        return self._change({"deck": str(home() / LOADED_DECK)}) | {"notice": notice}

    def _swap(self, replace_files: Callable[[Path], None], notice: str) -> Json:
        self._close()
        replace_files(home())
        return self._shelf() | {"save": True, "closed": True, "notice": notice}

    def _settings(self) -> Settings:
        return self._host.conversation.settings if self._host else load_settings()

    def _records(self) -> list[GameRecord]:
        if self._host:
            return self._host.conversation.records()
        with closing(Journal(home())) as journal:
            return sorted(journal.games(), key=lambda record: record.id)

    def _close(self) -> None:
        if self._host:
            self._host.conversation.close()
        self._host = self._check = None


def _file(name: str, data: bytes) -> Json:
    return {"file": {"name": name, "base64": b64encode(data).decode()}}
