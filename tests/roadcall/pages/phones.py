"""A car with the pages served on loopback, and phones that speak to it in plain HTTP."""

import json
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import urlsplit

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.host import Host
from roadcall.hosts.http.server import serve
from tests.car import Car


class CarWithScreens(Car):
    def __init__(self):
        super().__init__()
        self.spoken = False
        self.invitation = None
        self._serving = ExitStack()

    def race(self, then=(), bots=None, rules=(), **hands):
        """Mille Bornes with these cards in hand and `then` on top of the pack. Every other card is a 25."""
        rounds = [cards[place] if place < len(cards) else "25" for place in range(6) for cards in hands.values()]
        return self.start("mille", hands, [*rounds, *then, *["25"] * 30], rules, bots=bots)

    def phone(self, player=None, calling=False):
        phone = Phone(self)
        phone.token = phone.post("join", code=self.invitation.code).json["token"]
        if player or calling:
            if phone.post("seat", player=player, calling=calling).status != 200:
                self.agree_as_caller()
            assert phone.view["caller"]["mine"] if calling else phone.view["me"] == player
        return phone

    def agree_as_caller(self):
        assert "caller's page" in self.conversation.question.wording
        self.say(f"{self.referee.current_lineup.caller}: yes")

    def play(self, *lines):
        """Say each line in the voice of whoever's turn it is."""
        return [self.say(f"{self.referee.table['turn']}: {line}") for line in lines][-1]

    def stop(self):
        self._serving.close()
        super().stop()

    def _open(self, lineup=None, resume=False):
        port = None if self.invitation else 0
        self.stop()
        first, self.now = len(self.replies), None
        self.conversation = Conversation(self.settings(), lineup, resume=resume)
        self.invitation, phones = self._serving.enter_context(serve(self.conversation, port, self.spoken, "127.0.0.1"))
        self.conversation.subscribe(self.replies.append)
        self.conversation.open(Host(self.microphone_s, phones))
        return self._said_since(first)


class Phone:
    def __init__(self, car, token=""):
        self.car = car
        self.token = token

    def request(self, method, path, body=None, **headers):
        connection = HTTPConnection(urlsplit(self.car.invitation.url).netloc, timeout=60)
        usual = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        connection.request(method, path, body, usual | {key.replace("_", "-"): text for key, text in headers.items()})
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        response.json = json.loads(response.text) if response.text.startswith("{") else None
        connection.close()
        return response

    def post(self, path, **body):
        return self.request("POST", f"/api/{path}", json.dumps(body))

    @property
    def view(self):
        return self.request("GET", "/api/view").json

    @property
    def cards(self):
        return [card["name"] for card in self.view["hand"]["cards"]]

    @property
    def taps(self):
        """The id of every tap on offer, by its label."""
        return {tap["label"]: tap["id"] for tap in taps_in(self.view)}

    def tap(self, label):
        """Returns what Roadcall says."""
        first = len(self.car.replies)
        assert self.post("tap", tap=self.taps[label]).status == 200
        return self.car._said_since(first)


def taps_in(view):
    if isinstance(view, dict) and "id" in view:
        yield view
    elif isinstance(view, dict | list):
        for part in view.values() if isinstance(view, dict) else view:
            yield from taps_in(part)
