"""The phone's own screen: an onlooker's view, with the open hands, and the pictures that a server would send."""

from collections.abc import Mapping

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.reply import Reply
from roadcall.pages.files import COUNTERS, drawn
from roadcall.pages.view import Views
from roadcall.rules.onlooker import Json


class View:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._views = conversation, Views(conversation)
        self._sent: set[str] = set()

    def after(self, replies: list[Reply]) -> Json:
        """`pictures` has only those that the page has not been sent."""
        conversation = self._conversation
        for reply in replies:
            self._views.note(reply)
        view = self._views.of()[0]
        hands = conversation.referee.hands() if conversation.referee and view["stage"] != "lobby" else {}
        new = {*COUNTERS, *_addresses(view)} - self._sent
        self._sent |= new
        return view | {
            "paused": conversation.paused,
            "hands": {name: [*map(conversation.worded, cards)] for name, cards in hands.items()},
            "pictures": {address: svg for address in new if (svg := drawn(address))},
        }


def _addresses(part: object) -> set[str]:
    if isinstance(part, Mapping):
        return {*([part["art"]] if "art" in part else []), *_addresses([*part.values()])}
    return {address for each in part for address in _addresses(each)} if isinstance(part, list | tuple) else set()
