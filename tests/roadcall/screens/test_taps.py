"""A tap takes the same path as speech, and counts once."""

from concurrent.futures import ThreadPoolExecutor

import pytest


def test_a_tapped_claim_is_spoken_saved_and_can_be_undone_aloud(car):
    car.deal(Alice=["caravan"], then=["tanker"])
    alice = car.phone("Alice")
    car.say("caravan")
    assert alice.tap("Claim caravan") == "Alice, caravan, 3 points. New card: tanker."
    car.restart()
    assert car.scores == {"Alice": 3}
    car.say("undo")
    assert "Caravan" in alice.cards


def test_many_taps_at_once_count_once(car):
    car.race(Alice=["driving ace", "roll", "roll"], Ben=["roll"])
    alice = car.phone("Alice")
    tap = alice.taps["Discard 25"]
    with ThreadPoolExecutor() as pool:
        statuses = list(pool.map(lambda _: alice.post("tap", tap=tap).status, range(4)))
    assert sorted(statuses) == [200, 409, 409, 409]
    assert car.referee.state.table.turn == "Ben"


@pytest.mark.parametrize("tap_first", [True, False])
def test_a_tap_and_a_spoken_claim_together_count_once(car, tap_first):
    car.deal(Alice=["caravan", "caravan"])
    alice = car.phone("Alice")
    car.say("two caravans")
    tap = alice.taps["Claim caravan"]
    both = [lambda: alice.post("tap", tap=tap), lambda: car.say("I've got a caravan")]
    for claim in both if tap_first else reversed(both):
        claim()
    assert car.scores == {"Alice": 3}


def test_saying_a_play_while_tapping_it_does_not_spend_the_next_players_turn(car):
    car.race(Alice=["roll"], Ben=["roll"])
    car.phone("Alice").tap("Play green light")
    assert car.say("green light") == ""
    assert car.referee.state.table.turn == "Ben"


def test_a_card_that_cannot_be_played_gives_its_reason(car):
    car.race(Alice=["roll", "100"], Ben=[])
    cards = {card["name"]: card for card in car.phone("Alice").view["hand"]["cards"]}
    assert cards["Green light"]["ready"]
    assert not cards["100 miles"]["ready"]
    assert "green light first" in cards["100 miles"]["reason"]


def test_the_caller_rules_changes_the_road_and_undoes(car):
    car.deal(Alice=["caravan"], Ben=["tanker"], caller="Mum")
    caller = car.phone(calling=True)
    car.say("I've got a caravan")
    assert caller.view["heard"] == "I've got a caravan"
    caller.tap("Allow")
    car.say("I've got a tanker")
    caller.tap("Disallow")
    assert car.scores == {"Alice": 3, "Ben": 0}
    assert "Only our side" in caller.tap("Motorway")
    assert "Undone" in caller.tap("Undo")


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"{", 400),
        (b"[]", 400),
        (b'{"tap": 7}', 400),
        (b"\xff\xfe", 400),
        (b"[" * 1000, 400),
        (b"x" * 5000, 413),
    ],
    ids=range(7),
)
def test_a_malformed_request_is_refused_and_the_game_goes_on(car, body, status):
    car.deal(Alice=["caravan"])
    alice = car.phone("Alice")
    for path in ("tap", "seat", "join"):
        assert alice.request("POST", f"/api/{path}", body).status == status
    car.say("caravan")
    assert "3 points" in alice.tap("Claim caravan")


@pytest.mark.parametrize("path", ["/art/mille/nothing.svg", "/art/spotting.svg", "/art/car/tartan.svg", "/../hub.py"])
def test_only_the_pages_own_files_are_served(car, path):
    car.deal(Alice=["caravan"])
    assert car.phone().request("GET", path).status == 404
