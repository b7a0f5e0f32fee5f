"""Undo, "not you" and corrections, one case at a time. test_one_way_back.py tries them at random."""

import pytest

from engines.length import Length
from roadcall.storage.settings import load_settings
from tests.disks import room_for

HANDS = {"Isla": ["red car 7", "caravan"], "Theo": ["tanker"]}


@pytest.fixture
def spotting(car):
    car.deal(caller="Mum", **HANDS)
    return car


@pytest.fixture
def secret_hands(car):
    car.start("mille", ("Isla", "Theo"), seed=3)
    car.conversation.hide_hands(["Isla", "Theo"])
    return car


def test_not_you_withdraws_only_the_last_line(spotting):
    spotting.say("Mum: white van, plate 9", "Mum: caravan", "Isla: mine", "Theo: I've got a white van")
    assert spotting.say("not you") == "Sorry."
    assert spotting.scores == {"Isla": 3, "Theo": 0}


def test_a_second_not_you_does_nothing(spotting):
    assert "Isla now has 0" in spotting.say("Mum: caravan", "Isla: mine", "not you")
    assert spotting.say("not you") in ("", "Sorry.")
    assert (spotting.scores["Isla"], len(spotting.referee.state.calls)) == (0, 1)


def test_a_rivals_not_you_withdraws_his_own_line(spotting):
    spotting.say("Mum: tanker", "Mum: caravan", "Theo: I've got a tanker", "Isla: I've got a caravan")
    assert "Theo now has 0" in spotting.say("Theo: not you")
    assert spotting.scores == {"Isla": 3, "Theo": 0}


@pytest.mark.parametrize("line", ["undo", "not you", "go back two"])
def test_a_rival_cannot_take_back_a_win_without_the_caller(spotting, line):
    spotting.say("Mum: caravan", "Isla: mine")
    assert "Mum, undo " in spotting.say(f"Theo: {line}")
    spotting.say("Theo: yes")
    assert spotting.scores["Isla"] == 3
    assert "Isla now has 0" in spotting.say("Mum: yes")


def test_nor_after_the_caller_has_refused_or_a_restart(spotting):
    spotting.say("Mum: caravan", "Isla: mine", "Theo: take back Isla's caravan", "Mum: no")
    assert "Mum, undo Isla's caravan?" in spotting.say("Theo: undo")
    spotting.restart()
    spotting.say("Theo: undo")
    assert spotting.scores["Isla"] == 3


def test_a_player_can_undo_her_own_win_but_not_the_callers_ruling(spotting):
    spotting.say("Mum: caravan", "Isla: mine", "Isla: undo")
    assert spotting.scores["Isla"] == 0
    spotting.say("Isla: mine", "Mum: disallowed", "Isla: undo")
    assert spotting.scores["Isla"] == 0


def test_an_amended_call_tells_of_a_card_that_goes_back(car):
    car.start("spotting", ("Isla", "Theo"), caller="Mum", seed=9)
    car.wait(1)
    while " is now " not in car.say("Mum: blue van, plate five"):
        car.wait(20)
    before = car.referee.table["hands"]
    said = car.say("Mum: that was a caravan, not a van")
    changed = [name for name, cards in car.referee.table["hands"].items() if sorted(cards) != sorted(before[name])]
    assert changed
    assert all(f"{name} has " in said for name in changed)


@pytest.mark.parametrize("line", ["not you", "that was Theo", "undo"])
def test_an_opened_hand_is_made_secret_again(secret_hands, line):
    car = secret_hands
    car.say("discard any card")
    played = car.referee.state
    car.say("Isla: open my hand")
    assert "Isla's hand is secret again." in car.say(line)
    assert (car.conversation.secret, car.referee.state) == ({"Isla", "Theo"}, played)
    car.restart()
    assert car.conversation.secret == {"Isla", "Theo"}


def test_one_owners_yes_does_not_open_anothers_hand(secret_hands):
    secret_hands.say("open Isla's hand", "Isla: yes")
    assert "Theo, I can't be sure it's you." in secret_hands.say("that was Theo")
    assert secret_hands.conversation.secret == {"Isla", "Theo"}


@pytest.mark.parametrize(("speaker", "secret"), [("Theo: ", {"Isla"}), ("", {"Isla"}), ("Isla: ", set())])
def test_only_its_owner_can_undo_the_hiding_of_a_hand(car, speaker, secret):
    car.start("mille", ("Isla", "Theo"))
    car.say("Isla: hide my hand", f"{speaker}undo")
    assert car.conversation.secret == secret


def test_a_setting_is_undone_after_a_restart_and_leaves_the_file_as_it_was(spotting, home):
    (home / "settings.toml").write_text("version = 1\n# ours\nspeed = 1.2\n")
    spotting.say("Mum: caravan", "Isla: mine", "fewer words")
    spotting.restart()
    spotting.say("undo")
    assert (home / "settings.toml").read_text() == "version = 1\n# ours\nspeed = 1.2\n"
    assert (spotting.scores["Isla"], spotting.conversation.settings.fewer_words) == (3, False)


def test_going_back_several_moves_leaves_the_settings(spotting):
    spotting.say("Mum: caravan", "fewer words", "Isla: mine", "go back two")
    spotting.restart()
    assert (spotting.referee.state.calls, load_settings().fewer_words) == ((), True)


def test_not_you_brings_back_a_deal_that_was_undone(spotting):
    spotting.say("play again", "yes")
    dealt = spotting.referee.state
    spotting.say("undo", "not you")
    spotting.restart()
    assert spotting.referee.state == dealt
    assert [record.standing.over for record in spotting.conversation.records()] == [True, False]


def test_not_you_takes_back_an_answer_while_setting_up(car):
    car.switch_on()
    car.say("spotting", "Isla and Theo")
    assert car.say("not you") == "Sorry. Who is playing?"


@pytest.mark.parametrize(
    "line", ["not you", "undo", "keep the pack", "fewer words", "play Mille Bornes", "that was Theo"]
)
def test_on_a_full_disk_a_line_is_refused_whole(spotting, home, line):
    car = spotting
    car.say("add a gold card for tractors", "Mum: caravan", "mine")
    before = car.referee.state, car.conversation.settings, sorted(home.iterdir())
    with room_for(0):
        assert "I couldn't save that" in car.say(line)
    assert (car.referee.state, car.conversation.settings, sorted(home.iterdir())) == before
    assert not car.conversation.setting_up


def test_the_caller_has_the_last_word_on_the_winning_claim(car):
    car.deal(caller="Mum", **HANDS)
    assert "Isla wins!" in car.say("first to three", "Mum: caravan", "Isla: mine")
    assert "Taken back: Isla's caravan." in car.say("Mum: disallowed")
    assert (car.scores["Isla"], car.over) == (0, False)
    assert "Isla wins!" in car.say("Mum: allowed")


def test_both_claims_count_at_the_limit(car):
    car.deal(caller="Mum", Isla=["caravan"], Theo=["caravan"])
    assert car.say("first to three", "Mum: caravan", "Isla: mine").endswith("Any last claims?")
    assert "No more calls." in car.say("Mum: tanker")
    assert "It's a tie between Isla and Theo." in car.say("Theo: mine")


@pytest.mark.parametrize("ending", ["Mum: no", 21])
def test_a_claim_that_is_never_made_holds_nobody_up_for_long(car, ending):
    car.deal(caller="Mum", Isla=["caravan"], Theo=["caravan"])
    car.wait(1)
    car.say("first to three", "Mum: caravan", "Isla: mine", "Isla: no")
    assert not car.over
    assert "Isla wins!" in (car.say(ending) if isinstance(ending, str) else car.wait(ending))


def test_a_call_made_just_before_the_time_is_up_can_be_claimed(spotting):
    spotting.say("play for one minute")
    spotting.wait(58)
    spotting.say("Mum: caravan")
    assert spotting.wait(4) == "Time's up. Any last claims?"
    assert "Isla wins!" in spotting.say("Isla: mine")


def test_undoing_the_end_of_the_time_lifts_the_limit_and_says_so(spotting):
    spotting.say("play for one minute", "first to nine")
    assert "Time's up. Final scores." in spotting.wait(61)
    assert "I've lifted it" in spotting.say("undo")
    assert (spotting.referee.length, spotting.over) == (Length(points=9), False)


def test_a_game_whose_end_could_not_be_saved_ends_once_it_can(spotting):
    spotting.say("play for one minute")
    with room_for(0):
        assert "I couldn't save that" in spotting.wait(61)
    assert "Final scores." in spotting.wait(31)


@pytest.mark.parametrize(("before", "minutes"), [([], None), (["play for twenty minutes"], 20)])
def test_the_last_round_is_about_one_game(spotting, before, minutes):
    spotting.say(*before, "make this the last round")
    spotting.wait(301)
    spotting.say("play again")
    assert spotting.referee.length == Length(minutes=minutes)


def test_each_limit_is_lifted_alone(car):
    car.start("mille", cards="physical")
    assert car.say("race to five hundred", "play for twenty minutes", "no time limit").startswith("No time limit.")
    assert car.referee.length == Length(miles=500, last_round=True)
    car.say("cancel the race")
    assert (car.referee.length, car.referee.table["trip"]) == (Length(), 1000)


def test_a_waiting_game_is_offered_when_it_is_named(car):
    car.deal(**HANDS)
    car.say("caravan", "mine", "play Mille Bornes")
    car.switch_on()
    assert car.say("no", "spotting") == "Carry on with spotting, with Isla and Theo?"
    car.say("same players")
    assert car.scores == {"Isla": 3, "Theo": 0}


def test_any_unfinished_game_can_be_reached(car):
    for players in (("Ida", "Bo"), ("Cy", "Di"), ("Ed", "Flo")):
        car.start("spotting", players)
    assert "with Cy and Di?" in car.say("an earlier game")
    assert "with Ida and Bo?" in car.say("an earlier game")
    car.say("yes")
    assert car.referee.players == ("Ida", "Bo")
