"""Joining, and keeping a seat."""

import pytest

from roadcall.errors import RoadcallError
from roadcall.hosts.http.invitation import Invitation
from tests.roadcall.pages.phones import Phone


def wrong_code(car):
    return f"{(int(car.invitation.code) + 1) % 10_000:04}"


def test_wrong_codes_are_rate_limited_and_the_right_one_must_then_wait_too(car):
    car.deal(Alice=["caravan"])
    guesses = [Phone(car).post("join", code=wrong_code(car)).status for _ in range(7)]
    assert guesses == [403] * 5 + [429] * 2
    refused = Phone(car).post("join", code=car.invitation.code)
    assert refused.status == 429
    assert int(refused.getheader("Retry-After")) > 0


def test_the_computers_seat_cannot_be_taken(car):
    car.race(Alice=[], Robo=[], bots={"Robo": "easy"})
    assert car.phone().post("seat", player="Robo").status == 404


def test_a_seat_and_its_secret_outlast_a_resume(car):
    car.race(Alice=["driving ace"], Ben=[])
    phone, url = car.phone("Alice"), car.invitation.url
    assert "driving ace" not in car.restart().lower()
    assert car.invitation.url == url
    assert "Driving Ace" in phone.cards


def test_a_phone_has_one_seat_and_each_change_is_announced(car):
    car.deal(Alice=[], Ben=[], caller="Mum")
    phone = car.phone(calling=True)
    assert car.replies[-1].said == "Mum has the caller's page."
    phone.post("seat", player="Alice")
    assert (phone.view["me"], phone.view["caller"]["mine"]) == ("Alice", False)
    assert car.replies[-1].said == "Alice is on a phone."


@pytest.mark.parametrize("name", ["Ben", "Xanthippe"])
def test_somebody_who_sat_out_the_last_game_can_come_back_to_their_seat(car, name):
    car.deal(**{"Alice": [], name: []})
    phone = car.phone(name)
    assert f"{name} joins" in car.say(f"{name} is sitting out", "play again", "yes", f"{name} is back")
    assert len(phone.cards) == 4


def test_a_box_with_no_screen_reads_out_the_address_and_code(car):
    car.spoken = True
    assert "On a phone, go to one two seven, dot" in car.deal(Alice=["caravan"])
    assert car.say("what's the code") == car.invitation.spoken


def test_the_code_is_spoken_a_digit_at_a_time():
    assert Invitation("10.42.0.1", 80, "2915").spoken.endswith("dot one. The code is two nine one five.")


def test_a_damaged_seats_file_is_kept_and_everyone_joins_again(car, home):
    home.mkdir()
    (home / "screens.json").write_text("{")
    car.deal(Alice=["caravan"])
    assert "Caravan" in car.phone("Alice").cards
    assert (home / "screens.damaged").read_text() == "{"


def test_seats_from_a_newer_roadcall_are_refused_untouched(car, home):
    home.mkdir()
    (home / "screens.json").write_text('{"version": 99}')
    with pytest.raises(RoadcallError, match="newer Roadcall"):
        car.deal(Alice=["caravan"])
    assert (home / "screens.json").read_text() == '{"version": 99}'
