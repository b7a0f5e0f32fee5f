"""The family's table: the caller's view with every open hand, and the pictures that a server would send."""

from collections.abc import Iterator, Mapping
from typing import Any

from grammars.meaning import Intent
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.reply import Reply
from roadcall.pages.files import COUNTERS, drawn
from roadcall.pages.seating import people_in
from roadcall.pages.view import Views
from roadcall.rules.onlooker import Json, Offers


class Table:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._views = conversation, Views(conversation)
        self._sent: set[str] = set()
        self._shown: Json = {}
        self._taps = 0

    def note(self, reply: Reply) -> None:
        self._views.note(reply)

    def if_changed(self) -> Json | None:
        """`pictures` has only those that the page has not been sent."""
        (view, _), *seats = map(self._look, self._places())
        view["paused"] = self._conversation.paused
        view["question"] = next(filter(None, (each["question"] for each in (view, *(own for own, _ in seats)))), None)
        view["hands"] = [_at_the_table(own, offers) for own, offers in seats if own.get("hand")]
        if view == self._shown:
            return None
        self._shown, new = view, {*COUNTERS, *_addresses(view)} - self._sent
        self._sent |= new
        return view | {"pictures": {address: svg for address in new if (svg := drawn(address))}}

    def tap(self, tap: str) -> bool:
        """It counts as the words of whoever's card or button it is."""
        places = [player for player in self._places() if tap in self._look(player)[1].taps]
        if not places:
            return False
        player = places[0]
        by = self._views.voice_of(player, calling=player is None)
        is_taken = self._views.tap(tap, by, lambda: self._look(player)[1])
        self._taps += is_taken
        return is_taken

    def _places(self) -> Iterator[str | None]:
        """The caller's, and then each player's. A game from a computer may have secret hands."""
        yield None
        if referee := None if self._conversation.setting_up else self._conversation.referee:
            yield from (name for name in people_in(referee) if name not in referee.secret_hands)

    def _look(self, player: str | None) -> tuple[Json, Offers]:
        return self._views.of(player, player is None, f"{self._taps} {self._conversation.game_id}")


def _at_the_table(view: Mapping[str, Any], offers: Offers) -> Json:
    """A card that can be played in only one way needs only one tap, and no hand can be hidden."""

    def at_a_tap(card: Mapping[str, Any]) -> Json:
        is_plain = card.get("ready") and [tap["style"] for tap in card["taps"]].count("go") == 1
        return {**card, "instant": card.get("instant") or is_plain}

    hand = view["hand"]
    more = [tap for tap in hand.get("more", ()) if offers.taps[tap["id"]][1].intent is not Intent.OPEN_HAND]
    return {**hand, "player": view["me"], "cards": [*map(at_a_tap, hand["cards"])], "more": more}


def _addresses(part: object) -> set[str]:
    if isinstance(part, Mapping):
        return {*([part["art"]] if "art" in part else []), *_addresses([*part.values()])}
    return {address for each in part for address in _addresses(each)} if isinstance(part, list | tuple) else set()
