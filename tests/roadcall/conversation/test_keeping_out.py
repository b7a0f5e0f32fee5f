"""Talk that is not for the game gets silence and changes nothing. Lines are two seconds apart."""

import pytest

from grammars.meaning import Intent, Meaning
from roadcall.storage.settings import load_settings
from tests.car import Meant

TALK = ("did you ring the dentist back", "I left them a message this morning")
GUESS = Meant("he's gone a bit quiet", (Meaning(Intent.SIT_OUT, "Alfie"),), unsure=True, learned=True)


@pytest.fixture
def car(car):
    car.deal(Poppy=["caravan", "lorry"], Alfie=["lorry", "tanker"], caller="Dad")
    car.wait(5)
    return car


def say(car, *lines):
    """Everything that Roadcall says meanwhile."""
    return " ".join(filter(None, (said for line in lines for said in (car.say(line), car.wait(2)))))


@pytest.mark.parametrize("line", ["What?", "Pardon?", "eh", "you what"])
def test_a_bare_pardon_is_for_whoever_spoke_last(car, line):
    assert say(car, "tanker", line) == "Tanker. Tanker."
    assert say(car, TALK[0], line) == ""
    say(car, "bus 6")
    car.wait(120)
    assert say(car, TALK[1], line) == ""
    assert say(car, "say that again") == "Bus, six."


@pytest.mark.parametrize("then", ["oh", "mm", TALK[0]])
def test_a_guess_is_asked_once_and_dropped_without_a_word(car, then):
    assert car.hear(GUESS).startswith("Do you mean")
    assert (say(car, then, "yes"), car.wait(30)) == ("", "")
    assert car.referee.context_for(None).away == ()


def test_a_question_that_the_game_needs_is_put_again_in_a_gap_and_never_in_reply_to_talk(car):
    assert "allow it?" in car.say("Roadcall, Alfie's got a tanker")
    assert say(car, *TALK, *TALK) == ""
    assert car.wait(3) == "Alfie, tanker: allow it?"
    say(car, "Dad: yes")
    assert car.scores["Alfie"] == 3


@pytest.mark.parametrize(
    "lines",
    [
        ["we're all done", "you can keep making cookies", "uh ah"],
        ["we're here", *TALK, *TALK, "yeah"],
        ["we're here", "false for sure"],
        ["we're here", "absolutely not"],
    ],
)
def test_only_a_clear_yes_soon_after_the_question_ends_the_game(car, lines):
    say(car, *lines)
    assert not car.over


@pytest.mark.parametrize(
    "lines",
    [
        ["his brother drives for them", "yeah"],
        ["that's mine", "me", "mine"],
        [*TALK, "go a little bit slower"],
        [*TALK * 4, "speak up"],
        [*TALK * 4, "help"],
        [*TALK, "start over from the beginning"],
        ["I was telling Karen about this Roadcall thing", "we got Roadcall for the kids"],
    ],
)
def test_other_talk_gets_silence(car, lines):
    assert say(car, *lines) == ""


@pytest.mark.parametrize("line", ["there's a caravan", "red car, plate 7", "Roadcall, speak up", "who is winning"])
def test_calls_and_its_name_are_heard_amid_talk(car, line):
    assert say(car, *TALK, *TALK, line)


def test_a_lone_word_is_heard_amid_talk(car):
    assert say(car, *TALK, "Dad: caravan") == "Caravan."
    say(car, *TALK, "Poppy: mine")
    assert car.scores["Poppy"] == 3


def test_not_you_takes_back_a_move_a_setting_a_pause_an_undo_or_a_question(car):
    say(car, "there's a caravan", "Poppy: mine")
    state = car.referee.state
    for line in ("there's a tanker", "speak louder", "pause the game", "undo that", "what's the score", "we're here"):
        assert say(car, f"Roadcall, {line}")
        assert say(car, "I wasn't talking to you").startswith("Sorry.")
        assert (car.referee.state, car.conversation.paused, car.conversation.question) == (state, False, None), line
    assert load_settings().volume == 1


def test_it_is_then_warier_for_a_few_minutes(car):
    def doubt_after(seconds):
        car.wait(seconds)
        return 1 - car.conversation.say("what's the score", car.now).reading.sureness

    usual = doubt_after(60)
    say(car, "tanker", "not you")
    assert doubt_after(60) > 5 * usual
    assert doubt_after(200) == pytest.approx(usual, rel=0.1)


def test_it_keeps_out_of_a_phone_call(car):
    assert say(car, "Dad: stop listening, I'm on the phone").startswith("Paused")
    assert say(car, "Dad: we're on the motorway", "Dad: there's a caravan in front", "Dad: say that again") == ""


def test_the_wake_word_is_switched_by_voice(car):
    say(car, "only answer to your name")
    assert (load_settings().wake_word, say(car, "there's a tanker")) == ("Roadcall", "")
    assert say(car, "Roadcall, there's a tanker") == "Tanker."
    car.wait(20)
    say(car, "listen to everything")
    assert (load_settings().wake_word, say(car, "there's a lorry")) == (None, "Lorry.")


def test_one_car_after_another_is_no_echo(car):
    calls = ("red car seven", "blue car four two", "red car seven", "red car nine")
    assert [bool(say(car, call)) for call in calls] == [True] * 4


def test_a_card_that_is_announced_is_played_or_refused_though_it_was_just_named(car):
    car.start("mille", cards="physical")
    car.wait(3)
    assert say(car, "green light")
    assert "green light first" in say(car, "play fifty")
    say(car, "I play a green light")
    assert all(car.referee.table["moving"].values())
