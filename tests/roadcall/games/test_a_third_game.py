"""A game that no shared code has heard of gets everything that the built-in ones do."""

import re
from unittest.mock import patch

import pytest

import roadcall
from grammars.games import PHRASES
from roadcall.games import GAMES
from tests import numbers_race
from tests.roadcall.hosts.cli.conftest import roadcall as command  # noqa: F401
from tests.roadcall.pages.phones import CarWithScreens


@pytest.fixture
def car(home):
    with patch.dict(GAMES), patch.dict(PHRASES):
        roadcall.register(numbers_race.GAME)
        car = CarWithScreens()
        yield car
        car.stop()


def test_it_is_chosen_by_voice_saved_resumed_undone_scored_and_remembered(car, command):  # noqa: F811
    assert car.switch_on().endswith("Mille Bornes, or the numbers race?")
    assert car.say("the numbers race", "Isla and Theo", "yes").endswith("That's 0. Isla's turn.")
    assert car.say("add five").startswith("Add one, two or three")
    car.say("add three", "plus two")
    assert car.restart() == "Back to the numbers race. That's 5. Isla's turn."
    assert car.say("undo") == "Undone. That's 3. Theo's turn."
    assert car.say(*["add three"] * 6).startswith("Twenty-one! Isla wins.")
    view = car.phone().view
    assert [(bank["name"], bank["score"]) for bank in view["banks"]] == [("Isla", "1"), ("Theo", "0")]
    assert (view["title"], view["winners"]) == ("The numbers race", ["Isla"])
    assert car.say("who's won the most") == "Isla has won the most: 1 game."
    assert re.search(r"race.*Isla", command("history").stdout)


def test_another_game_can_be_left_for_it_and_come_back_to(car):
    car.deal(Isla=["caravan"], Theo=[])
    car.say("caravan", "mine")
    assert "Isla's turn" in car.say("let's play the numbers race")
    assert car.say("help") == "On your turn, say: add two."
    car.say("back to spotting")
    assert car.scores["Isla"] == 3


def test_its_moves_are_heard_amid_talk_and_an_echo_of_one_is_let_pass(car):
    car.start("race", ["Isla", "Theo"])
    talk = ("did you ring the dentist back", "I left them a message this morning")
    replies = [car.wait(3) + car.say(line) for line in (*talk, "plus two", "wow, plus two", *talk, "add three")]
    assert [reply.partition(".")[0] for reply in replies] == ["", "", "That's 2", "", "", "", "That's 5"]
