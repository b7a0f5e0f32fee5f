"""A phone that has had one player's cards takes no other seat in that game without its owner's say-so."""

import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.host import Host
from roadcall.pages.passengers import Passengers
from roadcall.pages.refused import Refused
from roadcall.pages.seats import load_seats
from roadcall.storage.settings import home, load_settings
from tests.roadcall.pages.phones import CarWithScreens

SILENT_S = "roadcall.pages.seating.SILENT_S"


@pytest.mark.parametrize("how", ["given up", "silent", "resumed"])
def test_a_rival_cannot_take_an_empty_or_silent_seat(car, monkeypatch, how):
    car.race(Alice=[], Ben=["driving ace"])
    alice, ben = car.phone("Alice"), car.phone("Ben")
    alice.post("seat", player=None)
    if how == "given up":
        ben.post("seat", player=None)
    else:
        monkeypatch.setattr(SILENT_S, -1)
    if how == "resumed":
        car.restart()
    assert "Ben is changing phones" in alice.post("seat", player="Ben").json["error"]
    assert alice.post("seat", player="Alice").status == 200


@pytest.mark.parametrize(
    "words", ["Ben is changing phones", "Ben: I picked the wrong seat", "Ben is borrowing a phone"]
)
def test_the_owner_can_agree_aloud_and_going_back_needs_a_say_so_too(car, words):
    car.race(Alice=[], Ben=["driving ace"])
    phone = car.phone("Alice")
    phone.post("seat", player="Ben")
    assert car.say(words) == "Ben, shall I put your seat on the phone that had Alice's cards?"
    car.say("Alice: yes", "Alice: that was Ben")
    assert phone.view["me"] == "Alice"
    assert car.say("Ben: yes") == "Ben is on a phone."
    assert "Driving Ace" in phone.cards
    assert phone.post("seat", player="Alice").status == 409


def test_speaking_of_a_wrong_seat_reads_out_no_cards(car):
    car.race(Alice=[], Ben=["driving ace"])
    assert "Driving Ace" not in car.say("Ben: I picked the wrong seat")


def test_the_callers_page_has_the_same_rule(car, monkeypatch):
    car.deal(Alice=[], Ben=[], caller="Mum")
    _, ben = car.phone(calling=True), car.phone("Ben")
    monkeypatch.setattr(SILENT_S, -1)
    assert ben.post("seat", player=None, calling=True).status == 409
    car.say("Mum is changing phones", "Mum: yes")
    assert (ben.view["me"], ben.view["caller"]["mine"]) == (None, True)


def test_the_callers_page_follows_the_caller_who_has_one_seat(car):
    car.deal(Alice=[], Ben=[], caller="Mum")
    mum, ben = car.phone(calling=True), car.phone("Ben")
    car.say("Ben is the caller")
    assert (mum.view["caller"]["mine"], ben.view["caller"]["mine"]) == (False, True)
    assert mum.post("seat", player=None, calling=True).status == 409
    car.say("Alice is the caller")
    assert not ben.view["caller"]["mine"]
    assert car.phone(calling=True).view["me"] == "Alice"


def test_somebody_who_sits_out_keeps_their_seat_in_the_next_game(car):
    car.deal(Alice=[], Ben=[])
    ben = car.phone("Ben")
    car.say("Ben is sitting out", "we're here", "yes")
    ben.tap("Play again")
    assert ben.view["me"] == "Ben"
    ben.tap("I'm back")
    assert len(ben.cards) == 4


@pytest.mark.parametrize(
    ("sample", "player"), [("../storage/formats/1/screens.json", "Alice"), ("seats-with-history.json", None)]
)
def test_saved_seats_open_with_their_history(tmp_path, sample, player):
    shutil.copy(Path(__file__).parent / sample, tmp_path / "screens.json")
    phone = load_seats(tmp_path).phones[0]
    assert (phone.player, phone.shown) == (player, {4: "Alice"})


class CarWithPassengers(CarWithScreens):
    """No server, for speed."""

    def _open(self, lineup=None, resume=False):
        self.stop()
        self.conversation = Conversation(load_settings(), lineup, resume=resume)
        self.passengers = Passengers(self.conversation, home())
        self.conversation.subscribe(self.passengers.note)
        self.conversation.subscribe(self.replies.append)
        self.conversation.open(Host(phones=self.passengers.seating))


@pytest.mark.parametrize("seed", range(4))
def test_at_random_no_phone_is_sent_a_second_hand_without_its_owners_say_so(home, monkeypatch, seed):
    chance, car, now = random.Random(seed), CarWithPassengers(), [0.0]
    monkeypatch.setattr("roadcall.pages.seating.monotonic", lambda: now[0])
    marks = {"Alice": "Driving Ace", "Ben": "Extra Tank", "Cara": "Right of Way"}
    car.race(**{name: [card.lower()] for name, card in marks.items()})
    tokens, last_sent = [], {}
    for _ in range(120):
        luck, agreed, (name, other) = chance.random(), None, chance.sample(list(marks), 2)
        if luck < 0.04 or len(tokens) < 2:
            tokens.append(car.passengers.join(car.passengers.seating.seats.code))
        elif luck < 0.7:
            with suppress(Refused), car.conversation.holding():
                phone = car.passengers.phone(chance.choice(tokens))
                car.passengers.sit(phone, chance.choice([name, name, None]), chance.random() < 0.3)
            if luck < 0.2:
                agreed = chance.choice([name, other])
                car.say(f"{other}: {name} is changing phones")
                car.say(f"{agreed}: {'yes' if 'shall I put' in car.replies[-1].said else 'no'}", f"{name}: no")
        elif luck < 0.9:
            now[0] += 30
        elif luck < 0.95:
            car.restart()
        elif car.referee.lineup.game == "mille":
            car.say("let's play spotting")
        else:
            car.say("back to Mille Bornes")
        for token in tokens if car.referee.lineup.game == "mille" else ():
            with car.conversation.holding():
                hand = str(car.passengers.view(car.passengers.phone(token, chance.random() < 0.2)).get("hand"))
            for owner in (owner for owner, card in marks.items() if card in hand):
                assert last_sent.get(token, owner) == owner or agreed == owner
                last_sent[token] = owner
    car.stop()
    assert last_sent
