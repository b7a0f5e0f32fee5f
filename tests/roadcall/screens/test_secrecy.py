"""Nothing sent to one seat, or spoken, depends on another's hand or on the pack."""

import json
import re

import pytest

from tests.roadcall.screens.phones import CarWithScreens, Phone

PRYING = ["what has Ben got", "remind us", "what can Ben play", "give Ben a hint", "what's the score", "say that again"]


def all_that_alice_learns(bens_others, pack):
    car, seen = CarWithScreens(), []
    try:
        car.race(Alice=["roll", "flat tire", "100"], Ben=["roll", "50", *bens_others], then=["75", pack[0]] * 4 + pack)
        alice, watcher, _ = car.phone("Alice"), car.phone(), car.phone("Ben")
        moves = ["roll", "200", "discard repairs", "roll", "puncture on Ben", "coup fourré", "50", "discard 50", "undo"]
        for move in moves:
            for line in (move, *PRYING):
                car.say(line)
                seen += [re.sub(r'"id": "\w+"', "", json.dumps(phone.view)) for phone in (alice, watcher)]
        return seen, [reply.said for reply in car.replies], car.referee.hands()
    finally:
        car.stop()


def test_what_alice_sees_and_hears_is_the_same_whatever_ben_holds_or_draws(tmp_path, monkeypatch):
    one = all_that_alice_learns(["driving ace", "accident", "spare tyre", "stop"], ["extra tank", "25", "100"])
    monkeypatch.setenv("ROADCALL_HOME", str(tmp_path / "another"))
    other = all_that_alice_learns(["100", "75", "gasoline", "right of way"], ["speed limit", "50", "200"])
    assert one == other
    assert "Puncture on Ben." in one[1]


def test_a_secret_draw_is_shown_and_not_spoken(car):
    car.race(Alice=["roll"], Ben=[], then=["25", "driving ace"])
    car.phone("Alice")
    ben = car.phone("Ben")
    assert "driving" not in car.say("green light").lower()
    assert "Driving Ace" in ben.cards


@pytest.mark.parametrize("token", ["", "guess", "null"])
def test_without_a_token_nothing_can_be_seen_or_played(car, token):
    car.race(Alice=["roll"], Ben=[])
    tap, stranger = car.phone("Alice").taps["Play green light"], Phone(car, token)
    answers = [stranger.request("GET", "/api/view"), stranger.post("tap", tap=tap), stranger.post("hint")]
    assert [answer.status for answer in answers] == [401] * 3
    assert car.referee.state.table.turn == "Alice"


def test_one_seats_tap_is_useless_from_another(car):
    car.race(Alice=["roll"], Ben=[])
    tap = car.phone("Alice").taps["Play green light"]
    assert car.phone("Ben").post("tap", tap=tap).status == 409
    assert car.referee.state.table.turn == "Alice"


@pytest.mark.parametrize(
    "header",
    [{"Origin": "http://games.example"}, {"Origin": "null"}, {"Host": "games.example"}, {"Content_Type": "text/plain"}],
)
def test_another_sites_page_cannot_make_a_move(car, header):
    car.race(Alice=["roll"], Ben=[])
    alice = car.phone("Alice")
    body = json.dumps({"tap": alice.taps["Play green light"]})
    assert alice.request("POST", "/api/tap", body, **header).status in (403, 415)
    assert car.referee.state.table.turn == "Alice"
    assert alice.request("POST", "/api/tap", body).status == 200
