"""Nothing sent to one seat, or spoken, depends on another's hand or on the pack."""

import json
import random
import re

import pytest

from tests.car import Car
from tests.roadcall.pages.phones import CarWithScreens, Phone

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


SECRETS = [["driving ace", "accident", "spare tyre", "extra tank"], ["right of way", "gasoline", "speed limit", "stop"]]
PLAYS = ["roll", "25", "discard 25", "50", "puncture on Ben", "carry on", "undo", "pass", "go back two"]
PRYING_MORE = [
    *PRYING,
    *("open my hand", "open Ben's hand", "Ben", "yes", "no", "Ben's phone has died", "what have I got", "play 200"),
    *("what did Ben just play", "give me a hint", "coup fourré", "Ben plays driving ace"),
    *("pause", "let's play spotting", "back to Mille Bornes", "we're here", "Ben's 25 was really a fifty"),
]


def overheard(secrets, seed):
    """All that reaches anyone but Ben, while Alice and unknown voices pry. Ben plays only cards that are no secret."""
    chance, car, seen = random.Random(seed), CarWithScreens(), []
    try:
        car.race(Alice=["roll", "flat tire", "50"], Ben=["roll", "25", *secrets])
        alice, watcher, ben = car.phone("Alice"), car.phone(), car.phone("Ben")
        for _ in range(60):
            luck, mille = chance.random(), car.referee.lineup.game == "mille"
            assert ben.view  # his page stays open
            if luck < 0.3:
                car.say(chance.choice(PLAYS))
            elif luck < 0.8:
                line = chance.choice(PRYING_MORE)
                unknown_may = "plays" not in line
                car.say(line if unknown_may and chance.random() < 0.5 else f"Alice: {line}")
            elif luck < 0.9 and mille and (taps := alice.taps):
                alice.post("tap", tap=chance.choice(list(taps.values())))
            elif luck < 0.95:
                assert ben.view and chance.choice([alice, watcher]).post("seat", player="Ben").status in (409, 429)
            elif not car.referee.over:
                car.restart()
            if car.referee.lineup.game == "mille":
                seen += [re.sub(r'"id": "\w+"', "", json.dumps(phone.view)) for phone in (alice, watcher)]
        return seen, [reply.as_json() for reply in car.replies if "miles" in reply.table]
    finally:
        car.stop()


@pytest.mark.parametrize("seed", range(8))
def test_over_random_talk_taps_resumes_and_seat_changes_nothing_depends_on_a_secret_card(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("random.getrandbits", lambda bits: 1)
    one = overheard(SECRETS[0], seed)
    monkeypatch.setenv("ROADCALL_HOME", str(tmp_path / "another"))
    assert overheard(SECRETS[1], seed) == one


@pytest.mark.parametrize(
    "lines",
    [
        ["Ben: open my hand"],
        ["Ben: open Alice's hand", "Ben: yes"],
        ["open my hand", "Alice", "yes"],
        ["what has Alice got"],
        ["a hundred"],
        ["Ben: Alice plays driving ace"],
    ],
)
def test_nobody_else_can_open_a_hand(car, lines):
    car.race(Alice=["driving ace"], Ben=[])
    alice = car.phone("Alice")
    car.say(*lines, "remind us")
    assert not any("Driving Ace" in reply.said for reply in car.replies)
    assert "Driving Ace" in alice.cards


def test_an_unknown_voice_is_confirmed_on_the_owners_phone_and_no_other(car):
    car.race(Alice=["driving ace"], Ben=[])
    alice, ben = car.phone("Alice"), car.phone("Ben")
    car.say("open Alice's hand")
    assert ben.view["question"] is None
    assert "Driving Ace" in alice.tap("Read my cards aloud")
    assert "Driving Ace" in car.restart()
    alice.tap("Keep my hand secret")
    assert "Driving Ace" not in car.say("undo", "remind us")


def test_a_newcomers_hand_is_secret_from_the_deal(car):
    car.race(Alice=[], Ben=[])
    assert "Grandma has" not in car.say("Grandma is joining")
    assert len(car.phone("Grandma").cards) == 6


def test_resuming_without_screens_keeps_a_hand_secret_until_its_owner_opens_it(car):
    car.race(Alice=["driving ace"], Ben=[])
    car.stop()
    plain = Car()
    said = plain.restart()
    assert "secret" in said and "Driving Ace" not in said + plain.say("remind us")
    assert "Driving Ace" in plain.say("Alice: open my hand")
    plain.stop()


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
