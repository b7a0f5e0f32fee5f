"""What the conversation does in any game."""

import pytest

from grammars.meaning import Intent, Meaning
from roadcall.rules.questions import Urgency
from tests.car import Meant


@pytest.fixture
def car(car):
    car.deal(Alice=["caravan", "blue car 1"], Ben=["motorbike"])
    return car


def test_talk_that_is_not_for_the_game_gets_silence_and_keeps_its_words(car):
    assert car.say("are we nearly there yet") == ""
    line = car.replies[-1].as_json()
    assert (line["heard"], line["meaning"]) == ("are we nearly there yet", {"intent": "none"})


def test_say_that_again_repeats_the_last_reply_and_changes_nothing(car):
    ruling = car.say("caravan", "mine")
    assert car.say("I need the toilet", "say that again") == ruling
    assert car.scores["Alice"] == 3


def test_quiet_stops_the_voice_but_not_the_game(car):
    assert car.say("quiet") == ""
    assert car.replies[-1].hush
    assert car.say("caravan") == "Caravan."


def test_a_read_back_may_be_dropped_but_a_ruling_may_not(car):
    car.say("caravan", "mine")
    assert [reply.urgency for reply in car.replies[-2:]] == [Urgency.READ_BACK, Urgency.RULING]


def test_a_paused_game_hears_only_carry_on(car):
    car.say("pause")
    assert [car.say(line) for line in ("caravan", "mine", "undo", "we're here")] == [""] * 4
    assert car.wait(700) == ""
    assert car.say("carry on") == "Carrying on."
    car.say("caravan", "mine")
    assert car.scores["Alice"] == 3


def test_undo_goes_back_one_step_at_a_time_even_after_a_restart(car):
    car.say("caravan", "mine", "motorbike", "mine")
    car.restart()
    assert "Undone: Ben's motorbike" in car.say("undo")
    assert car.scores == {"Alice": 3, "Ben": 0}
    car.say("undo", "undo", "undo")
    assert car.scores == {"Alice": 0, "Ben": 0}
    assert car.say("undo") == "Nothing to undo."


@pytest.mark.parametrize("answer", ["no", "not yet", "undo", "carry on"])
def test_arriving_can_be_declined(car, answer):
    car.say("caravan", "mine", "we're here", answer, "yes")
    assert (car.over, car.scores["Alice"]) == (False, 3)


def test_arriving_waits_through_chatter_but_not_for_ever(car):
    car.say("we're here")
    car.wait(25)
    car.say("yes")
    assert not car.over
    car.say("we're here", "get your shoes on", "yes")
    assert car.over


def test_a_yes_after_play_has_gone_on_for_a_while_does_not_end_the_game(car):
    car.say("we're here", *["red car 7"] * 4, "yes")
    assert not car.over


def test_arriving_can_be_undone(car):
    car.say("we're here", "yes", "undo", "caravan", "mine")
    car.wait(60)
    assert (car.over, car.conversation.finished, car.scores["Alice"]) == (False, False, 3)


def test_roadcall_stops_a_little_after_the_closing_summary(car):
    car.say("we're here", "yes")
    car.wait(5)
    assert not car.conversation.finished
    car.wait(10)
    assert car.conversation.finished


def test_after_a_long_lull_the_hands_are_read_once(car):
    assert car.wait(590) == ""
    assert "Alice: caravan" in car.wait(20)
    assert car.wait(1300) == ""
    car.say("green van")
    assert "Alice: caravan" in car.wait(610)


def test_a_stop_closes_open_sightings_when_time_is_passing(car, monkeypatch):
    car.say("caravan")
    monkeypatch.setattr("time.time", lambda: 4e9)
    car.restart()
    car.wait(1)
    assert "allow it?" in car.say("Roadcall, I've got a caravan")


def test_louder_slower_and_fewer_words_are_remembered(car):
    car.say("louder", "slower", "fewer words")
    settings = car.settings()
    assert settings == car.conversation.settings
    assert (settings.volume > 1, settings.speed < 1, settings.fewer_words) == (True, True, True)
    assert car.say("caravan", "mine").startswith("Alice, 3 points.")
    assert "as far as I can go" in car.say(*["louder"] * 4)


def blue_car(digits):
    return Meaning("sighting", kind="car", colour="blue", digits=digits)


@pytest.mark.parametrize(("answer", "points"), [("fifteen", 1), ("fifty", 0), ("blue car 15", 1), ("never mind", 0)])
def test_doubt_between_two_meanings_is_asked_about(car, answer, points):
    question = car.hear(Meant("blue car fifty", (blue_car("50"),), rival=blue_car("15")))
    assert ", or " in question
    assert car.referee.state.calls == ()
    car.say(answer, "mine")
    assert car.scores["Alice"] == points


def test_doubt_is_asked_about_only_once(car):
    doubtful = Meant("blue car fifteen", (blue_car("15"),), rival=blue_car("50"))
    car.hear(doubtful)
    assert car.hear(doubtful) == "Blue car, one five."


def test_doubt_between_unlike_meanings_wants_a_yes(car):
    assert car.hear(Meant("", (blue_car("15"),), rival=Meaning(Intent.UNDO))).startswith("Did you say: blue car")
    assert car.say("yes") == "Blue car, one five."


def test_a_line_past_the_limit_is_refused(car):
    assert "longer than 1,000 characters" in car.say("caravan " * 500)
    assert car.referee.state.calls == ()


def test_a_guess_at_loose_words_is_not_put_again_once_play_has_moved_on(car):
    car.deal(Alice=[], Ben=[])
    guess = Meant("he's gone a bit quiet", (Meaning(Intent.SIT_OUT, "Ben"),), unsure=True, learned=True)
    assert car.hear(guess).startswith("Do you mean")
    assert car.say("caravan") == "Caravan."
    assert car.say("yes") == ""
