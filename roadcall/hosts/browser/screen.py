"""What the phone's screen shows: the last words, the open hands, and the passengers' scoreboard."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlsplit

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.length import what_is_left
from roadcall.conversation.reply import Reply
from roadcall.games import GAMES
from roadcall.games.spotting.faces import car_token
from roadcall.rules.face import Face
from roadcall.rules.onlooker import CAR_COLOURS, Json, Offers, Onlooker


class View:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._heard = self._said = ""
        self._drawn: set[str] = set()

    def after(self, replies: list[Reply]) -> Json:
        """`pictures` has only those that the page has not been sent."""
        conversation = self._conversation
        for reply in replies:
            self._heard = (reply.reading and reply.reading.text) or self._heard
            self._said = reply.said or self._said
        view: Json = {"heard": self._heard, "said": self._said, "paused": conversation.paused, "pictures": {}}
        if conversation.setting_up or not (referee := conversation.referee):
            return view
        game = GAMES[referee.lineup.game]
        onlooker = Onlooker(None, False, Offers("", "", allowed=False), conversation.now, conversation.moves)
        board = game.page(referee, onlooker)
        pictures: dict[str, Face | None] = {f"/art/car/{colour}.svg": car_token(colour) for colour in CAR_COLOURS}
        for address in _addresses(board) - self._drawn:
            parts = urlsplit(address)
            for pattern, draw in game.cards.items():
                if named := re.fullmatch(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", pattern), parts.path):
                    pictures[address] = draw(dict(parse_qsl(parts.query)) | named.groupdict())
        new = {address: face.svg() for address, face in pictures.items() if face and address not in self._drawn}
        self._drawn |= new.keys()
        length = "" if referee.over else what_is_left(referee)
        return view | {"board": board, "hands": dict(referee.hands()), "length": length, "pictures": new}


def _addresses(part: object) -> set[str]:
    if isinstance(part, Mapping):
        return {*([part["art"]] if "art" in part else []), *_addresses([*part.values()])}
    return {address for each in part for address in _addresses(each)} if isinstance(part, list | tuple) else set()
