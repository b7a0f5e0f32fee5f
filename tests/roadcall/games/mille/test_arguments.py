"""A question or a correction is about the move that it names."""

import pytest

from grammars.meaning import Meaning
from tests.car import Meant


@pytest.fixture
def played(car, real):
    real("Alice", "Ben", "Priya")
    for move in ("green light", "green light", "green light", "seventy five", "puncture on Alice", "a hundred"):
        car.say(move)
        car.wait(40)
    return car


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who played the puncture", "Ben played a puncture on Alice."),
        ("what did Alice play", "Alice played a 75."),
        ("who played the accident", "Nobody has played an accident."),
    ],
)
def test_a_question_is_answered_for_the_card_or_player_named(played, question, answer):
    assert played.say(question) == answer


def test_an_amended_play_is_the_named_players(played):
    played.hear(Meant("no, Alice's was a fifty", (Meaning("play", "Alice", card="50", amends=True),)))
    assert played.referee.table["miles"] == {"Alice": 50, "Ben": 0, "Priya": 100}
    assert played.referee.table["hazard"]["Alice"] == "flat-tire"


def test_an_undo_that_names_an_earlier_move_asks_first(played):
    before = played.referee.state
    assert played.say("undo the accident") == "I can't find that. Undo Priya's 100?"
    assert played.say("no", "undo the puncture") == "That was 2 moves ago. Undo them all?"
    assert played.referee.state == before
    played.say("yes")
    assert (played.referee.turn, played.referee.table["hazard"]["Alice"]) == ("Ben", None)
    assert played.say("undo Alice's seventy five").startswith("Undone: Alice's 75.")
