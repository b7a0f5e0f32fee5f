"""A tap takes the same path as speech, and counts once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from roadcall.storage.settings import save_settings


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
    caller.tap("Allow Alice's caravan")
    car.say("I've got a tanker")
    caller.tap("Disallow Ben's tanker")
    assert car.scores == {"Alice": 3, "Ben": 0}
    assert "Only our side" in caller.tap("Motorway")
    assert "Undone" in caller.tap("Undo: the change of road")


def test_a_tap_for_a_claim_that_has_been_ruled_on_does_nothing_to_the_next(car):
    car.deal(Alice=["caravan"], Ben=["tanker"], caller="Mum")
    caller = car.phone(calling=True)
    car.say("I've got a caravan", "I've got a tanker")
    tap = caller.taps["Allow Alice's caravan"]
    car.say("allowed")
    assert caller.post("tap", tap=tap).status == 409
    assert car.scores == {"Alice": 3, "Ben": 0}


def test_a_tap_that_waited_behind_speech_is_dropped_if_the_speech_settled_it(car):
    save_settings({"offer_voices": False})
    now_s = 0.0
    car.microphone_s = lambda: now_s
    car.deal(Alice=["caravan", "caravan"], caller="Mum")
    caller = car.phone(calling=True)
    car.wait(1)
    car.say("Roadcall, I've got a caravan")
    now_s = 5.0
    assert caller.post("tap", tap=caller.taps["Allow Alice's caravan"]).status == 200
    car.say("allowed")
    car.wait(6)
    assert car.scores == {"Alice": 3}


def test_the_open_question_is_answered_by_the_buttons_that_were_shown_for_it(car):
    car.deal(Alice=[], Ben=[])
    alice = car.phone("Alice")
    car.say("we're here")
    finish = alice.taps["Finish the game"]
    car.say("no", "play again")
    assert alice.post("tap", tap=finish).status == 409
    assert alice.view["question"]["wording"] == "Finish this game, and start another?"
    assert "Let's play" in alice.tap("Yes")


def test_each_win_is_taken_back_with_the_card_that_was_drawn_for_it(car):
    car.deal(Alice=["caravan", "tanker", "lorry", "roadworks"], then=["motorbike", "campervan"], caller="Mum")
    alice, caller = car.phone("Alice"), car.phone(calling=True)
    dealt = alice.cards
    car.say("caravan", "mine", "tanker", "mine")
    assert alice.cards[2:] == dealt[2:]
    caller.tap("Take back Alice's tanker")
    caller.tap("Take back Alice's caravan")
    assert alice.cards == dealt


def test_a_pair_can_carry_on_after_a_hazard_and_wins_together(car):
    car.race(Alice=["speed limit"], Ben=["roll"], Cara=[], Dan=[], rules=["official"])
    ben, dan = car.phone("Ben"), car.phone("Dan")
    car.play("speed limit on Ben")
    assert ben.tap("Carry on") == "Waiting for Dan."
    assert dan.tap("Carry on") == "Ben's turn."
    car.say("turn on one round", "Ben gets a bonus point")
    while not car.over:
        car.play("discard 25", "discard green light")
    assert "Ben and Dan won" in car.say("let's play spotting", "we're here", "yes")


def test_real_cards_are_entered_and_corrected_from_pictures(car):
    car.start("spotting", cards="physical")
    ben = car.phone("Ben")
    for name in ("caravan", "lorry", "lorry", "red car seven"):
        ben.tap(f"I have {name}")
    assert ben.view["hand"]["pictures"] == []
    ben.tap("I haven't got caravan")
    ben.tap("I have tanker")
    assert ben.cards == ["Tanker", "Lorry", "Lorry", "Red car 7"]
    car.start("mille", cards="physical")
    alice = car.phone("Alice")
    assert "Play 100" not in alice.taps
    alice.tap("Play green light")
    assert "Undone" in alice.tap("Take back Alice's green light")


@pytest.mark.parametrize(
    ("lines", "key", "words"),
    [
        (["caravan", "pause"], "reason", "Paused"),
        (["turn on count cards"], "about", "Gold border, 1 point"),
        (["motorway", "oncoming caravan", "single carriageway"], "reason", "Oncoming, before the road changed"),
        (["I've got a caravan", "disallowed"], "reason", "The caller said no"),
        (["talk American"], "name", "Travel trailer"),
    ],
)
def test_a_card_says_what_is_true(car, lines, key, words):
    car.deal(Alice=["caravan"], caller="Mum")
    alice = car.phone("Alice")
    car.say(*lines)
    assert alice.view["hand"]["cards"][0][key] == words


def test_only_the_card_that_was_taken_back_says_so(car):
    car.deal(Alice=["tanker", "lorry"], caller="Mum")
    alice = car.phone("Alice")
    car.say("tanker", "I've got a tanker", "take back Alice's tanker")
    assert [card["reason"] for card in alice.view["hand"]["cards"][:2]] == ["The caller said no", "Not called yet"]


def test_help_and_bonus_points_show_on_the_scoreboard(car):
    car.deal(Alice=[], caller="Mum")
    car.say("Alice gets a bonus point", "do Alice's claiming for her")
    assert car.phone().view["banks"][0]["note"] == "0 cards won. 1 point given. Roadcall does the claiming"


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


@pytest.mark.parametrize(
    "path", ["/art/mille/nothing.svg", "/art/spotting.svg", "/art/counter/tartan.svg", "/../view.py"]
)
def test_only_the_pages_own_files_are_served(car, path):
    car.deal(Alice=["caravan"])
    assert car.phone().request("GET", path).status == 404


def test_with_real_cards_the_coup_button_stays_beside_the_next_move(car):
    car.start("mille", cards="physical")
    ben = car.phone("Ben")
    car.say("speed limit")
    car.wait(60)
    assert {"Coup Fourré!", "Play green light"} <= {*ben.taps}
    assert ben.tap("Coup Fourré!").startswith("Coup fourré! Ben")
