"""Following on, taking back, putting right and asking, as a family says them."""

import re

import pytest

from benchmarks.phrases.labelled import grammar_for
from tests.unseen import only_unseen_lines  # noqa: F401


@pytest.fixture
def spotting(car):
    car.deal(Poppy=["caravan", "lorry", "grey car 7", "grey car 2"], Alfie=["lorry", "grey car 7"], caller="Dad")
    return car


@pytest.fixture
def mille(car):
    car.start("mille", ["Dad", "Poppy", "Mum"], cards="physical")
    car.say(*["green light"] * 3)
    return car


def miles(car):
    return list(car.referee.table["miles"].values())


@pytest.mark.parametrize("line", ["me too", "so have I", "I've got that one as well"])
def test_a_second_child_follows_on(spotting, line):
    spotting.say("Dad: lorry", "Poppy: mine", f"Alfie: {line}")
    assert spotting.scores == {"Poppy": 1, "Alfie": 1}


@pytest.mark.parametrize("rest", ["no wait, I haven't", "just kidding", "oh no I don't", "never mind"])
def test_a_claim_that_is_taken_back_in_the_same_breath_does_nothing(spotting, rest):
    assert spotting.say("Dad: caravan", f"Poppy: I've got a caravan, {rest}") == ""
    assert spotting.referee.state.calls_made == 1


def test_nor_does_a_play(mille):
    moves = mille.conversation.moves
    assert (mille.say("play a hundred no wait ignore that"), mille.conversation.moves) == ("", moves)


@pytest.mark.parametrize(
    ("said", "digits"),
    [
        ("white three and a black eight", ["3", "8"]),
        ("I've got silver car six no silver one", ["1"]),
        ("I've got the sixty seven one", ["67"]),
        ("blue car sixteen, that's one six", ["16"]),
    ],
)
def test_numbers_are_not_run_together(said, digits):
    assert [meaning.get("digits") for meaning in grammar_for("spotting").read(said).meanings] == digits


def test_putting_a_call_right_takes_back_its_wins_as_one_step(spotting):
    spotting.say("Dad: grey car seven", "Poppy: mine", "Alfie: mine")
    said = spotting.say("Dad: hang on, that one was blue, not grey")
    assert re.fullmatch(r"Blue car, seven. Taken back: Poppy's .* now has 0. Taken back: Alfie's .* now has 0.", said)
    assert (spotting.replies[-1].as_json()["amends"], spotting.referee.state.calls_made) == (True, 1)
    spotting.say("undo")
    assert spotting.scores == {"Poppy": 1, "Alfie": 1}


def test_only_the_caller_can_put_the_callers_call_right(spotting):
    spotting.say("Dad: grey car two", "Poppy: mine", "Alfie: no, that was blue not grey")
    assert spotting.scores["Poppy"] == 1


def test_the_card_that_was_meant_is_played_instead(mille):
    mille.say("Dad: two hundred", "Dad: oops, I meant to say a hundred")
    assert (miles(mille), mille.referee.turn) == ([100, 0, 0], "Poppy")


@pytest.mark.parametrize("whom", ["the computer", "the robot", "Robo"])
def test_the_computer_is_a_name_for_its_one_player(car, whom):
    car.start("mille", ["Dad"], ["speed limit", "25"] * 20, bots={"Robo": "easy"})
    assert car.say(f"speed limit on {whom}").startswith("Speed limit on Robo.")


def test_dumping_a_card_discards_it(mille):
    assert mille.say("I'll dump the puncture").startswith("Puncture discarded.")


def test_a_number_is_taken_as_it_was_said_or_refused(mille):
    mille.say("Roadcall, give Poppy 2001 points", "a hundred")
    assert mille.scores["Poppy"] == 2001
    assert mille.say("Dad put down a 300 and didn't tell you") == "There's no 300 card."
    mille.say("Dad's on zero")
    assert miles(mille) == [0, 0, 0]


def test_going_straight_to_somebody_makes_it_their_turn(mille):
    mille.say("just jump straight on to Mum")
    assert mille.referee.turn == "Mum"


def test_an_age_is_no_head_start(spotting):
    assert spotting.say("Make it easier for Alfie, he's only five") == "Shall I do the claiming for Alfie?"
    spotting.say("yes", "lorry")
    assert spotting.scores == {"Poppy": 0, "Alfie": 1}


def test_an_answer_may_come_with_its_reason(car):
    car.switch_on()
    car.say("Mille Bornes", "Isla and Theo", "yes", "No, they're in a drawer at home")
    assert car.referee.lineup.cards == "dealt"
    car.switch_on()
    assert car.say("yes, let's pick it up where we stopped").startswith("Back to Mille Bornes.")


def test_a_card_that_is_denied_is_a_mend_and_no_claim():
    [meaning] = grammar_for("spotting").read("Alice's card is a truck and not a tanker").meanings
    assert (meaning.intent, meaning.player, meaning.get("kind"), meaning.get("was")[0]) == (
        "mend",
        "Alice",
        "lorry",
        "tanker",
    )


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("what does it mean when it says grey car two", "needs its"),
        ("am I allowed to swap any of these", "swap"),
        ("you never gave me that lorry", "I've got a lorry"),
    ],
)
def test_a_childs_question_about_spotting_is_answered(spotting, line, answer):
    assert answer in spotting.say(f"Alfie: {line}")


def test_so_is_why_a_card_cannot_be_played(mille):
    mille.say("speed limit on Poppy", "")
    assert "limit" in mille.say("Poppy: how come I can't put my hundred down")
