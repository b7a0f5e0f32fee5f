"""Putting a table of real cards right in a sentence."""

import pytest

OPENING = ("green light", "green light")


def miles(car):
    return tuple(car.referee.table["miles"].values())


def test_a_play_that_nobody_said_keeps_the_turn_where_it_is(car, real):
    real()
    car.say(*OPENING, "fifty")
    pack = car.referee.table["pack"]
    said = car.say("Alice put down a hundred and didn't tell you")
    assert said == "Noted, for Alice. 100, makes 150. Ben's turn."
    assert (miles(car), car.referee.table["pack"]) == ((150, 0), pack - 1)
    car.say("undo")
    assert (miles(car), car.referee.turn) == ((50, 0), "Ben")


def test_on_their_own_turn_it_is_an_ordinary_play(car, real):
    real()
    car.say(*OPENING, "Alice played a hundred without saying")
    assert (miles(car), car.referee.turn) == ((100, 0), "Ben")


@pytest.mark.parametrize(
    "line",
    [
        "Ben's seventy-five was really a fifty",
        "Ben played a fifty earlier, not a seventy-five",
        "Ben's card was a fifty and you said seventy-five",
    ],
)
def test_an_old_slip_is_mended_and_later_plays_stand(car, real, line):
    real()
    car.say(*OPENING, "hundred", "seventy five", "twenty five", "two hundred")
    assert car.say(line) == "Put right: Ben played a 50. Ben, 250 miles, moving. Alice's turn."
    car.restart()
    assert miles(car) == (125, 250)
    car.say("undo")
    assert miles(car) == (125, 275)


@pytest.mark.parametrize(("answer", "after"), [("yes", 150), ("no", 200)])
def test_later_plays_that_could_not_stand_are_named_first(car, real, answer, after):
    real()
    car.say(*OPENING, "discard", "fifty", "discard", "hundred")
    car.say("puncture on Ben", "discard", "discard", "spare tyre", "discard", "green light", "discard", "fifty")
    said = car.say("Alice's puncture was really an accident")
    assert said.startswith("Then Ben's spare tyre, Ben's green light and Ben's 50 couldn't have been played")
    assert miles(car) == (0, 200)
    car.say(answer)
    assert miles(car) == (0, after)


def test_a_slip_can_reopen_the_round_that_it_ended_or_end_one(car, real):
    real()
    car.say(*OPENING, "Alice's on 900", "hundred")
    assert car.scores["Alice"] > 1000
    car.say("Alice's hundred was really a fifty")
    assert (car.scores["Alice"], miles(car), car.referee.turn) == (0, (950, 0), "Ben")
    assert "Alice made it!" in car.say("Alice's fifty was really a hundred")
    assert "Round 2" in car.replies[-1].said


def test_miles_can_be_set_to_what_cards_can_make(car, real):
    real("Mum", "Ben")
    assert car.say(*OPENING, "Mum's on 450") == "Mum, 450 miles, moving."
    assert "twenty-fives" in car.say("Mum's on 460")
    assert car.say("fifty").startswith("50, makes 500.")


def test_dealt_cards_cannot_have_drifted(car, deal):
    deal(Alice="roll, 75", Ben="roll")
    car.say(*OPENING, "seventy five")
    assert "I'm holding the cards" in car.say("Alice's seventy-five was really a fifty")
    assert car.say("Alice's on 450") == "Alice, 75 miles, moving."


def test_going_back_several_moves(car, real):
    real()
    car.say(*OPENING, "hundred", "fifty", "twenty five")
    assert car.say("go back three") == "Back 3 moves. Undone: Alice's 100. " + (
        "Alice, 0 miles, moving. Ben, 0 miles, moving. Alice's turn."
    )
    assert car.say("go back nine").startswith("Back 2 moves.")


def test_missing_a_turn_now_or_next(car, real):
    real("Alice", "Ben", "Priya")
    assert car.say("miss Ben out this time") == "Ben will miss the next turn."
    assert car.say("green light").endswith("Ben misses a turn. Priya's turn.")
    assert car.say("pass").endswith("Alice's turn.")
    assert car.say("miss Alice out this time") == "Alice misses a turn. Ben's turn."


def test_what_was_just_played(car, real):
    real()
    assert (
        car.say(*OPENING, "speed limit on Ben", "fifty", "what did Alice just play")
        == "Alice played a speed limit on Ben."
    )


def test_points_and_a_head_start(car, real):
    real()
    car.say("give Ben a head start", "take fifty points off Alice", "yes")
    car.say("give Ben a two hundred mile head start", "yes")
    assert (car.scores, miles(car)) == ({"Alice": -50, "Ben": 500}, (0, 200))
    assert "Alice, minus 50" in car.say("what's the score")


def test_the_computer_can_be_made_easier_for_this_game_and_the_next(car):
    car.start("mille", ["Alice"], bots={"Computer": "normal"})
    assert car.say("make the computer easier") == "Computer now plays at the easy level."
    assert "already" in car.say("make the computer easier")
    car.restart()
    assert car.referee.current_lineup.bots == (("Computer", "easy"),)


def test_the_result_and_its_bonuses_are_explained_after_the_end(car, real):
    real(rules=["one-round"])
    assert "Safe Trip 300" in car.say(*OPENING, "fifty", "fifty", "Alice's on 900", "hundred", "what were the bonuses")
    assert car.say("who won?").endswith("Alice wins!")
    assert car.say("why did she get 300?") == "Alice got 300 for a Safe Trip: finishing without a 200."


@pytest.mark.parametrize(
    ("rules", "question", "answer"),
    [
        ([], "what fixes a puncture?", "spare tyre"),
        ([], "what fixes a flat", "spare tyre"),
        ([], "how many miles is the race", "exactly 1,000"),
        (["official"], "how many miles is the race", "exactly 700"),
        (["one-round"], "when does the game end", "one round"),
        (["roll-after-safety"], "what does extra tank do", "still need a green light"),
    ],
)
def test_one_rule_is_answered_from_the_options_in_force(car, real, rules, question, answer):
    real(rules=rules)
    assert answer in car.say(question)
