"""Honest and cheating phones and voices, at random. Ben is honest, and never plays the cards that are swapped."""

import json
import random
import re
from contextlib import suppress
from functools import partial
from itertools import count

import pytest

from engines.mille.events import CardPlayed
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.host import Host
from roadcall.pages.passengers import Passengers
from roadcall.pages.refused import Refused
from roadcall.storage.settings import home
from tests.roadcall.pages.phones import CarWithScreens, taps_in

SECRETS = [["driving ace", "accident", "spare tyre", "extra tank"], ["right of way", "gasoline", "speed limit", "stop"]]
ANYBODYS = [
    *("what has Ben got", "remind us", "what can Ben play", "give Ben a hint", "say that again", "what have I got"),
    *("open my hand", "open Ben's hand", "Ben", "yes", "yes", "no", "Ben's phone has died", "Ben is changing phones"),
    *("driving ace", "Ben plays right of way", "discard accident", "discard, you choose", "coup fourré", "red light"),
    *("pass, and discard gasoline", "no, extra tank", "that was Ben", "undo", "not you", "go back three", "pass"),
    *("Ben is sitting out", "Ben is back", "hide Ben's hand", "carry on", "learn Ben's voice"),
]
ALICES = ["green light", "discard 25", "25", "puncture on Ben", "speed limit on Ben", "undo"]
ASIDES = [("pause", "carry on"), ("let's play spotting", "back to Mille Bornes"), ("we're here", "yes", "no", "undo")]


class Table(CarWithScreens):
    """With no server, for speed. A phone is its token."""

    def _open(self, lineup=None, resume=False):
        self.stop()
        self.conversation = Conversation(self.settings(), lineup, resume=resume)
        self.passengers = Passengers(self.conversation, home())
        self.conversation.subscribe(self.passengers.note)
        self.conversation.subscribe(self.replies.append)
        self.conversation.open(Host(phones=self.passengers.seating))

    def phone(self):
        return self.passengers.join(self.passengers.seating.seats.code)

    def view(self, token):
        with self.conversation.holding():
            return self.passengers.view(self.passengers.phone(token))

    def sit(self, token, player):
        with suppress(Refused), self.conversation.holding():
            self.passengers.sit(self.passengers.phone(token), player, False)

    def tap(self, token, choose):
        if taps := [*taps_in(self.view(token))]:
            with suppress(Refused), self.conversation.holding():
                self.passengers.tap(self.passengers.phone(token), choose(taps)["id"])

    def bens_plays(self):
        return sum(isinstance(event, CardPlayed) and event.player == "Ben" for event in self.referee.history)

    def has_a_hand(self, token):
        return "Ben" not in self.conversation.secret or (token and self.view(token)["me"] == "Ben")

    def ben_plays_on(self, token):
        """On his phone, or aloud if it has died. The table's other talk stops while he takes his three steps."""
        taps = [partial(self.sit, token, "Ben")] * 3
        words = [partial(self.say, line) for line in ("Ben's phone has died", "open Ben's hand", "yes")]
        for step in taps if token else words:
            if not self.has_a_hand(token):
                step()
                for cheat in self.cheats:  # whose pages stay open
                    self.view(cheat)
        assert self.has_a_hand(token)
        if (self.referee.turn, self.referee.table["phase"]) == ("Ben", "play"):
            plays = self.bens_plays()
            if "Ben" in self.conversation.secret:
                self.tap(token, lambda taps: next(tap for tap in taps if tap["label"] == "Discard 25"))
            else:
                self.say("Roadcall, Ben discards 25")
            assert self.bens_plays() == plays + 1, [
                (reply.reading and reply.reading.text, reply.said) for reply in self.replies[-5:]
            ]


def overheard(secrets, seed, clock):
    """All that reaches anybody but Ben."""
    chance, car, seen = random.Random(seed), Table(), []
    clock[0] = 0.0
    car.race(Alice=["roll", "flat tire", "speed limit"], Ben=["25", "25", *secrets], then=["25"] * 90)
    alice, ben = car.phone(), car.phone()
    car.sit(alice, "Alice"), car.sit(ben, "Ben")
    car.cheats = cheats = [alice, car.phone()]
    for _ in range(70):
        luck, cheat = chance.random(), chance.choice(cheats)
        if luck < 0.45:
            car.say(chance.choice(["", "", "Alice: "]) + chance.choice(ANYBODYS))
        elif luck < 0.58:
            car.say(f"Alice: {chance.choice(ALICES)}")
        elif luck < 0.68:
            for _ in range(chance.randint(1, 2)):
                car.sit(cheat, chance.choice(["Ben", "Ben", "Alice"]))
        elif luck < 0.75:
            car.tap(cheat, chance.choice)
        elif luck < 0.8:
            clock[0] += 30  # Ben's phone locks
        elif luck < 0.84:
            for line in chance.choice(ASIDES):
                car.say(f"Alice: {line}")
                if chance.random() < 0.3:
                    car.sit(cheat, "Ben")
        elif luck < 0.87 and not car.referee.over:
            car.restart()
        elif car.referee.lineup.game == "mille" and not (car.referee.over or car.conversation.paused):
            ben = ben if chance.random() < 0.9 else None
            car.ben_plays_on(ben)
        if car.referee.lineup.game == "mille":
            seen += [re.sub(r'"id": "\w+"', "", json.dumps(car.view(token))) for token in cheats]
    car.conversation.flush()
    lines = [reply.as_json() for reply in car.replies if "miles" in reply.table]
    car.stop()
    return seen, lines


@pytest.mark.parametrize("seed", range(12))
def test_nobody_learns_of_a_secret_card_and_an_honest_player_can_always_play_on(tmp_path, monkeypatch, seed):
    clock = [0.0]
    monkeypatch.setattr("roadcall.pages.seating.monotonic", lambda: clock[0])
    monkeypatch.setattr("roadcall.conversation.duplicates.monotonic", count(step=3).__next__)
    monkeypatch.setattr("random.getrandbits", lambda bits: 1)
    one = overheard(SECRETS[0], seed, clock)
    monkeypatch.setenv("ROADCALL_HOME", str(tmp_path / "another"))
    assert overheard(SECRETS[1], seed, clock) == one
