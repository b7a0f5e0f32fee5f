"""A family's first game of each kind."""

import re
from collections import Counter

import pytest

from engines.mille.bots.player import suggested
from engines.mille.legality import Play
from engines.mille.state import Phase
from grammars.games import book_of
from grammars.meaning import Intent, Meaning
from grammars.mille import sentences as words
from roadcall import games
from tests.car import Meant

DECLINE = "To skip these lessons"


@pytest.fixture(autouse=True)
def first_time(car):
    car.first_time = True


def lessons(car, game):
    """How often each lesson has been given."""
    said = " ".join(reply.said for reply in car.replies)
    patterns = {
        key: ".+?".join(map(re.escape, re.split(r"\{\w+\}", text)))
        for key, text in games.named(game).sentences.section("lesson").items()
    }
    return +Counter({key: len(re.findall(pattern, said, re.IGNORECASE)) for key, pattern in patterns.items()})


def race(car, moves):
    for _ in range(moves):
        state = car.referee.state
        if state.table.phase is not Phase.PLAY:
            car.wait(10)
            continue
        move = suggested(state.view(state.table.turn))
        car.say(f"play {words.aimed(move)}" if isinstance(move, Play) else f"discard {words.name(move.card)}")


@pytest.mark.parametrize("seed", range(3))
def test_no_lesson_is_given_twice_through_undo_and_a_restart(car, seed):
    car.start("mille", seed=seed)
    car.say("no")
    for _ in range(5):
        race(car, 12)
        car.say("undo", "undo")
        car.restart()
    given = lessons(car, "mille")
    assert {"race", "start", "drive"} <= {*given}
    assert max(given.values()) == 1


def test_spotting_is_taught_as_each_thing_comes_up(car):
    assert "you say: mine" in car.deal(Alice=["caravan", "red car 7", "tanker"], Ben=[], caller="Mum")
    assert "call its colour" in car.say("red car")
    car.say("caravan")
    assert car.wait(6) == "Alice, your caravan was called, so say: mine."
    assert "gold ones three" in car.say("mine")
    car.say("tanker")
    assert car.wait(6) == ""


def test_only_the_first_game_of_each_kind_is_taught(car):
    assert DECLINE in car.deal(Alice=["caravan"], Ben=[])
    car.say("caravan", "mine", "we're here", "yes")
    assert "say: mine" not in car.deal(Alice=["caravan"], Ben=[])
    assert DECLINE in car.start("mille")


def test_they_can_decline_and_ask_again_for_a_newcomer(car):
    car.deal(Alice=["caravan", "tanker"], Ben=[])
    assert "no lessons" in car.say("we know how to play")
    car.restart()
    assert "gold ones" not in car.say("caravan", "mine")
    assert "say: mine" in car.say("Ben has never played before")
    assert "gold ones" in car.say("tanker", "mine")


def test_the_easy_race_is_offered_to_a_first_time_family_alone(car):
    assert car.start("mille", seed=1).endswith("a short race for small children?")
    assert "Everyone is moving" in car.say("yes")
    car.restart()
    assert car.referee.state.table.junior
    car.first_time = False
    assert "easy one" not in car.start("mille", seed=1)


def test_what_do_i_do_gets_the_next_step_in_both_games(car):
    car.first_time = False
    car.deal(Alice=["caravan"], Ben=[], caller="Mum")
    assert car.say("Alice: what do I do").startswith("Alice, look out for: caravan")
    assert car.say("caravan", "Alice: what do I do") == "Alice, your caravan was called, so say: mine."
    assert car.say("Mum: what do I do").startswith("Call out what we pass")
    car.start("mille", cards="physical")
    assert car.say("I can't go").startswith("You need a green light. Look for one")
    assert car.say("Ben: what do I do") == "It's Alice's turn. I'll tell you when it's yours."


@pytest.mark.parametrize("game", ["spotting", "mille"])
def test_every_word_of_a_game_has_a_meaning_of_its_own(car, game):
    car.first_time = False
    car.start(game)
    jargon = book_of(game).names["jargon"]
    said = {car.hear(Meant("", (Meaning(Intent.ASK, about="meaning", word=word),))) for word in jargon}
    assert len(said - {""}) == len(jargon) > 20


@pytest.mark.parametrize(
    ("game", "question", "answer"),
    [
        ("mille", "what does discard mean", "throw a card away"),
        ("mille", "what's a hazard", "stop or slow their car"),
        ("mille", "what is a coup fourré", "block it"),
        ("spotting", "what's a tanker", "big round tank"),
        ("spotting", "what does oncoming mean", "coming towards us"),
    ],
)
def test_a_word_can_be_asked_about(car, game, question, answer):
    car.first_time = False
    car.start(game)
    assert answer in car.say(question)
