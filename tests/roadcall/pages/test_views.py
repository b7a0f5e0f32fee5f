"""What the pages show of teams, rounds, real cards and the end of a game."""

import json

import pytest

from roadcall.hosts.browser.table import Table


@pytest.fixture
def teams(car):
    car.race(Alice=["speed limit"], Ben=[], Cara=[], Dan=["right of way"], rules=["official"])
    return car


def test_buttons_and_totals_name_the_team(teams):
    alice = teams.phone("Alice")
    assert [total["name"] for total in alice.view["totals"]] == ["Alice and Cara", "Ben and Dan"]
    alice.tap("Play speed limit on Ben and Dan")
    assert alice.view["hand"]["prompt"] == "Speed limit on Ben and Dan!"


@pytest.mark.parametrize("words", [None, "Ben: carry on", "Ben: pass"])
def test_one_partner_cannot_give_up_the_others_coup(teams, words):
    ben, dan = teams.phone("Ben"), teams.phone("Dan")
    teams.play("speed limit on Ben")
    assert (teams.say(words) if words else ben.tap("Carry on")) == "Waiting for Dan."
    assert "Carry on" not in ben.taps
    dan.tap("Coup Fourré!")
    assert teams.referee.state.table.car("Dan").coups


def test_the_wait_for_a_silent_partner_ends(teams):
    teams.say("Alice: speed limit on Ben", "Ben: carry on")
    assert "Ben's turn" in teams.wait(5)


def test_the_sheet_stays_until_everybody_has_played_in_the_next_round(car):
    car.start("mille", cards="physical")
    watcher = car.phone()
    car.say("green light", "green light", "Alice's on 900", "hundred", "driving ace", "green light")
    assert watcher.view["round"]["title"] == "Round 1"
    car.say("green light")
    assert watcher.view["round"] is None


@pytest.mark.parametrize(
    ("gap_s", "words", "turn"), [(1, "I play a green light", "Alice"), (0.3, "green light", "Ben")]
)
def test_the_next_players_move_is_no_duplicate_of_a_tap(car, gap_s, words, turn):
    car.race(Alice=["roll"], Ben=["roll"])
    car.say("Ben: open my hand")
    car.wait(1)
    car.phone("Alice").tap("Play green light")
    car.wait(gap_s)
    car.say(words)
    assert car.referee.turn == turn


def test_a_known_voice_is_no_duplicate_of_anothers_tap(car):
    car.race(Alice=["roll"], Ben=["roll"])
    car.phone("Alice").tap("Play green light")
    car.say("Ben: green light")
    assert car.referee.turn == "Alice"


def test_pictures_are_in_order_of_kind_and_colour(car):
    car.start("spotting", cards="physical")
    names = [picture["name"] for picture in car.phone("Ben").view["hand"]["pictures"]]
    cars = [name for name in names if " car " in name]
    assert cars == sorted(cars) == names[names.index(cars[0]) :][: len(cars)]


def test_the_cards_left_are_not_counted_after_arrival(car):
    car.deal(Alice=[])
    car.say("we're here", "yes")
    assert car.phone().view["facts"] == ["Single carriageway"]


def test_partners_win_together_with_one_counter(car):
    car.race(Alice=["roll"], Ben=[], Cara=["25"], Dan=[], rules=["official"])
    car.play("green light", "discard 25", "25 miles")
    car.say("we're here", "yes", "no")
    view = car.phone().view
    assert (view["winners"], view["result"]) == (["Alice", "Cara"], {"colours": ["red"], "together": True})


def test_the_phones_own_screen_has_each_players_own_view_in_the_familys_english(car):
    car.deal(Alice=["caravan", "petrol station"], Ben=[])
    car.say("caravan", "mine", "talk American")
    watched, own = car.phone().view, json.loads(json.dumps(Table(car.conversation).if_changed()))
    assert watched.keys() - own.keys() == {"seats", "caller"}
    assert all(own[key] == watched[key] for key in ("banks", "facts", "tally", "title"))
    [card] = own["banks"][0]["cards"]
    assert (card["name"], own["hands"][0]["cards"][1]["name"]) == ("Travel trailer", "Gas station")
    assert own["pictures"][card["art"]] == car.phone().request("GET", card["art"]).text
