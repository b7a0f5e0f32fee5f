"""Spotting with the family's own pack."""

import pytest


@pytest.fixture
def dealt(car):
    car.start("spotting", cards="physical")
    car.say("Alice has a red car 7, a motorbike, a tanker and a roof rack")
    car.say("Ben has a gold caravan, a lorry, a blue car 2 and a bus 6")
    return car


def test_each_player_is_asked_for_their_cards(car):
    assert car.start("spotting", cards="physical").endswith("Alice, what are your cards?")
    assert car.say("Alice has a caravan and a lorry").endswith("Alice, name 2 more.")
    assert car.say("I've got a tanker and a motorbike").endswith("Ben, what are your cards?")
    assert car.scores == {"Alice": 0, "Ben": 0}


@pytest.mark.parametrize(
    "answer", ["a campervan", "I've got a campervan", "Ben has a campervan", "I picked up a campervan"]
)
def test_a_replacement_is_asked_for(dealt, answer):
    assert dealt.say("caravan", "I've got a caravan") == "Ben, caravan, 3 points. Ben, what's your new card?"
    assert "a campervan" in dealt.say(answer)
    dealt.say("campervan", "mine")
    assert dealt.scores == {"Alice": 0, "Ben": 6}


def test_a_stated_border_beats_the_deck(car):
    car.start("spotting", ["Ben"], cards="physical")
    car.say("Ben has a silver caravan, a gold lorry, a black motorbike and a tanker")
    for kind in ("caravan", "motorbike"):
        car.say(kind, f"I've got a {kind}", "Ben: roadworks")
    assert car.scores == {"Ben": 3}


def test_an_unknown_border_is_asked_for_once(car):
    car.start("spotting", ["Ben"], cards="physical")
    assert "which border has the green van three?" in car.say("Ben has a green van 3, a lorry, a tanker and a caravan")
    assert "2 points" in car.say("silver")
    assert "border" not in car.say("green van 63", "mine", "a green van 3")
    assert car.scores == {"Ben": 2}


def test_another_player_can_claim_while_a_replacement_is_awaited(dealt):
    dealt.say("a caravan and a motorbike", "I've got a caravan", "I've got a motorbike")
    assert dealt.scores == {"Alice": 3, "Ben": 3}


def test_the_game_ends_when_the_real_pack_and_hands_are_empty(car):
    car.start("spotting", ["Ben"], cards="physical")
    car.say("Ben has a caravan, a tanker, a motorbike and a campervan", "the pack is empty")
    for kind in ("caravan", "tanker", "motorbike", "campervan"):
        assert "new card" not in car.say(kind, "mine")
    assert (car.over, car.scores) == (True, {"Ben": 12})


def test_an_open_question_is_asked_again_after_a_restart(dealt):
    dealt.say("caravan", "mine")
    assert dealt.restart().endswith("Ben, what's your new card?")
    assert "a campervan" in dealt.say("a campervan")


def test_undo_takes_back_a_misheard_card(dealt):
    dealt.say("caravan", "mine", "a campervan")
    assert dealt.say("undo").endswith("Ben, what's your new card?")
    assert "a caravan" in dealt.say("a caravan")


@pytest.mark.parametrize("call", ["caravan", "blue car 1", "motorbike"])
def test_a_bare_name_in_an_unknown_voice_is_a_call_until_the_player_says_it_is_their_card(dealt, call):
    dealt.say("caravan", "mine")
    assert dealt.say(call).endswith("Ben, is that your new card?")
    assert (dealt.referee.state.calls_made, dealt.referee.state.owed("Ben")) == (2, 1)
    dealt.say("yes")
    assert dealt.referee.state.owed("Ben") == 0


def test_a_bare_name_in_the_players_own_voice_is_their_card(dealt):
    assert "a blue car one" in dealt.say("caravan", "mine", "Ben: blue car 1")
