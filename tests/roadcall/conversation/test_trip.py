"""A whole journey by voice: setting up, changing game, arriving, and the family's record."""

from contextlib import closing

import pytest

from roadcall.errors import RoadcallError
from roadcall.storage.journal.journal import Journal


def records(home):
    with closing(Journal(home)) as journal:
        return sorted(journal.games(), key=lambda record: record.id)


def win_a_game(car, winner, loser):
    car.deal(**{winner: ["caravan"], loser: []})
    car.say("caravan", "mine", "we're here", "yes")


def test_a_game_is_set_up_by_voice(car):
    assert "Which game" in car.switch_on()
    assert car.say("spotting") == "Who is playing?"
    assert car.say("Alice, Ben and Priya") == "Alice, Ben and Priya. Is that right?"
    assert car.say("no") == "Who is playing?"
    car.say("Alice and Jen")
    assert car.say("yes").startswith("Who is calling")
    assert car.say("Mum").startswith("Have you got real cards")
    assert "Mum is calling. Alice: " in car.say("no")
    assert car.scores == {"Alice": 0, "Jen": 0}


def test_starting_to_play_is_as_good_as_a_yes(car):
    car.switch_on()
    assert car.say("spotting", "Alice and Ben", "red car 7").endswith("Red car, seven.")


@pytest.mark.parametrize("game", ["spotting", "mille bornes"])
def test_the_rules_take_three_sentences_and_the_question_comes_again(car, game):
    car.switch_on()
    said = car.say(game, "how do you play")
    assert said.endswith("Who is playing?")
    assert said.count(". ") == 3


def test_rules_the_caller_and_real_cards_can_be_chosen_first(car):
    car.switch_on()
    car.say("spotting", "Alice and Ben", "Mum is the caller", "turn on first claim", "we've got our own cards", "yes")
    lineup = car.referee.lineup
    assert (lineup.caller, lineup.rules, lineup.cards) == ("Mum", ("first-claim",), "physical")


def test_an_unanswered_question_is_asked_once_more(car):
    car.switch_on()
    assert car.wait(200) == "Which game: spotting, or Mille Bornes?"


def test_same_players_is_enough_next_time(car):
    car.deal(Alice=[], Ben=[])
    car.say("Priya is joining", "we're here", "yes")
    car.switch_on()
    assert "same players" in car.say("mille bornes")
    car.say("same players", "no")
    assert (car.referee.lineup.game, car.referee.players) == ("mille", ("Alice", "Ben", "Priya"))


def test_same_players_with_nobody_remembered_asks_again(car):
    car.switch_on()
    assert car.say("spotting", "same players") == "I don't know anyone yet. Who is playing?"


def test_one_person_plays_mille_bornes_against_the_computer(car):
    car.switch_on()
    assert "Alice and Computer" in car.say("mille bornes", "Alice")
    car.say("yes", "let's play spotting")
    assert car.referee.players == ("Alice",)


def test_too_many_for_a_game_are_asked_for_again(car):
    car.deal(Alice=[], Ben=[], Priya=[], Mum=[], Dad=[])
    assert "Who is playing?" in car.say("let's play mille bornes")
    car.say("Alice and Ben", "yes")
    assert (car.referee.lineup.game, car.referee.players) == ("mille", ("Alice", "Ben"))


def test_switching_on_offers_the_unfinished_game(car):
    car.deal(Alice=["caravan"], Ben=[])
    car.say("caravan", "mine")
    assert "Carry on with spotting, with Alice and Ben?" in car.switch_on()
    assert "Alice, 3 points" in car.say("yes")
    car.switch_on()
    assert "Which game" in car.say("no")


def test_there_is_nothing_to_resume_after_the_end(car):
    win_a_game(car, "Alice", "Ben")
    with pytest.raises(RoadcallError, match="no unfinished game"):
        car.restart()


def test_switching_game_and_coming_back_loses_nothing(car):
    car.deal(Alice=["caravan"], Ben=[])
    car.say("caravan", "mine")
    spotting = car.referee.state
    car.say("let's play mille bornes")
    mille = car.referee.state
    car.say("switch game")
    assert car.referee.state == spotting
    car.restart()
    assert car.referee.state == spotting
    car.say("back to mille bornes")
    assert car.referee.state == mille


def test_undo_goes_back_from_a_game_started_by_mistake(car, home):
    car.deal(Alice=["caravan"], Ben=[])
    car.say("caravan", "mine")
    before = car.referee.state
    for mistake in (["let's play mille bornes"], ["play again", "yes"]):
        car.say(*mistake)
        assert car.referee.state != before
        assert "Back to spotting" in car.say("undo")
        assert car.referee.state == before
        assert [record.standing.over for record in records(home)] == [False]


def test_play_again_needs_a_yes_only_in_mid_game(car):
    car.start("spotting", stack=["caravan", "lorry"], rules=["first-claim"])
    assert car.say("play again").endswith("?")
    assert "play again" in car.say("no", "caravan", "mine", "lorry", "mine")
    assert "Let's play spotting" in car.say("play again")
    assert (car.over, car.scores, len(car.referee.state.pack)) == (False, {"Alice": 0, "Ben": 0}, 62)
    assert car.referee.lineup.rules == ("first-claim",)


def test_one_summary_covers_every_game_of_the_trip(car, home):
    car.start("spotting", stack=["caravan", "lorry"])
    car.say("caravan", "mine", "lorry", "mine")
    car.deal(Alice=["motorbike"], Ben=[])
    car.say("motorbike", "mine", "let's play mille bornes", "we're here")
    assert car.say("yes").count("Spotting: Alice won, with 3.") == 2
    assert "Alice wins the trip!" in car.replies[-1].said
    assert all(record.standing.over for record in records(home))
    car.say("undo", "back to spotting")
    assert (car.over, car.scores) == (False, {"Alice": 3, "Ben": 0})


def test_the_next_trip_leaves_out_the_last(car):
    win_a_game(car, "Alice", "Ben")
    win_a_game(car, "Ben", "Alice")
    assert "trip" not in car.replies[-1].said


@pytest.mark.parametrize(("answer", "kept"), [("yes", True), ("no", False)])
def test_mille_bornes_can_be_kept_for_the_way_home(car, answer, kept):
    car.start("mille", seed=1)
    before = car.referee.state
    assert car.say("we're here", "yes").endswith("Keep this game for the way home?")
    car.say(answer)
    car.wait(15)
    assert car.conversation.finished
    assert ("Carry on with Mille Bornes" in car.switch_on()) is kept
    if kept:
        car.say("yes")
        assert car.referee.state == before


def test_who_has_won_the_most(car):
    car.switch_on()
    assert car.say("who's won the most") == "Nobody has won a game yet. Spotting, or Mille Bornes?"
    win_a_game(car, "Alice", "Ben")
    win_a_game(car, "Ben", "Alice")
    assert car.say("who's won the most") == "Alice and Ben have won the most: 1 game each."
    win_a_game(car, "ben", "Alice")
    assert car.say("who's won the most") == "Ben has won the most: 2 games. Alice, 1."


def test_a_caller_who_is_named_with_the_players_is_not_asked_for(car):
    car.switch_on()
    car.say("spotting", "Alice and Ben are playing and Dad will do the calling", "yes", "no")
    assert (car.referee.lineup.players, car.referee.lineup.caller) == (("Alice", "Ben"), "Dad")


@pytest.mark.parametrize(
    ("lines", "caller", "cards"),
    [
        (["yes", "Grandma", "yes"], "Grandma", "physical"),
        (["yes", "Mum's doing the calling", "you deal"], "Mum", "dealt"),
        (["yes", "Dad: me", "no"], "Dad", "dealt"),
        (["yes", "nobody", "no"], None, "dealt"),
        (["Mum is calling", "we've got our own cards", "yes"], "Mum", "physical"),
    ],
)
def test_setting_up_asks_only_what_it_has_not_been_told_and_remembers_it(car, lines, caller, cards):
    car.switch_on()
    car.say("spotting", "Alice and Ben", *lines)
    assert (car.referee.lineup.caller, car.referee.lineup.cards) == (caller, cards)
    car.say("we're here", "yes")
    car.switch_on()
    car.say("spotting", "Ben and Alice", "yes")
    assert (car.referee.lineup.caller, car.referee.lineup.cards) == (caller, cards)
