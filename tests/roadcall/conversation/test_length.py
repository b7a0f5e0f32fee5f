import random

import pytest

import roadcall
from benchmarks.kills import next_line
from roadcall.storage import history
from roadcall.storage.journal.journal import Journal
from roadcall.storage.settings import save_settings


@pytest.fixture
def spotting():
    with roadcall.play("spotting", ["Poppy", "Alfie"], seed=9) as game:
        yield game


@pytest.fixture
def mille():
    with roadcall.play("mille", ["Dad", "Poppy"], cards="physical") as game:
        game.say("green light")
        game.say("green light")
        yield game


def unasked(game, seconds):
    return [reply.said for reply in game.wait(seconds) if "Still playing" not in reply.said]


def test_reaching_the_points_ends_the_game_and_one_undo_reopens_it(spotting):
    spotting.say("first to three points")
    spotting.say("caravan")
    assert spotting.say("I've got a caravan").over
    assert spotting.say("who won last time").said == "Spotting: Poppy won, with 3."
    assert spotting.say("what's Poppy's best score").said == "Poppy's best at spotting is 3."
    assert not spotting.say("undo").over


def test_a_length_is_undone_and_a_score_that_is_already_passed_is_refused(spotting):
    spotting.say("give Poppy five points")
    assert "already" in spotting.say("first to four points").said
    spotting.say("first to ten points")
    spotting.say("undo")
    assert spotting.referee.length.points is None


def test_time_counts_play_with_one_warning_and_outlasts_a_restart():
    with roadcall.play("spotting", ["Poppy", "Alfie"], minutes=10) as game:
        game.wait(180)
        game.say("pause")
        game.wait(900)
    with roadcall.resume() as game:
        assert game.say("how long is left").said == "7 minutes left."
        warning, end = unasked(game, 430)
        assert (warning, end[:10], game.over) == ("2 minutes left.", "Time's up.", True)


def test_when_time_is_up_everybody_has_as_many_turns(mille):
    mille.say("play for one minute")
    mille.say("a hundred")
    mille.wait(61)
    assert not mille.over
    assert mille.say("fifty").over
    assert (mille.scores, mille.referee.winners) == ({"Dad": 100, "Poppy": 50}, ("Dad",))


def test_a_race_ends_at_its_miles(mille):
    mille.say("a hundred")
    assert mille.say("race to a hundred").said.startswith("A race is from 125")
    mille.say("race to two hundred")
    mille.say("fifty")
    assert mille.say("a hundred").over


def test_the_result_of_a_round_cut_short_is_the_one_in_the_history(mille, home):
    for line in ("a hundred", "we're here"):
        mille.say(line)
    assert "Dad wins!" in mille.say("yes").said
    mille.say("no")
    journal = Journal(home)
    (game,) = history.as_json(journal.games())["games"]
    journal.close()
    assert (game["scores"], game["winners"]) == ({"Dad": 100, "Poppy": 0}, ("Dad",))


def test_a_question_gets_its_own_answer(mille):
    mille.say("a hundred")
    assert mille.say("whose go").said == "Poppy's turn."
    assert mille.say("how far have I got", speaker="Dad").said == "Dad, 100 miles. 900 to go."


@pytest.mark.parametrize("lines", [["discard, you choose"], ["discard", "you choose"]])
def test_roadcall_can_choose_the_discard(lines):
    with roadcall.play("mille", ["Dad", "Poppy"], seed=3) as game:
        *_, reply = map(game.say, lines)
        assert (reply.said.split(".")[0], game.referee.turn) == ("25 discarded", "Poppy")


def test_no_move_draws_more_than_forty_words():
    save_settings({"teach": False})
    with roadcall.play("mille", ["Dad", "Poppy", "Alfie"], seed=1) as game:
        rng, said = random.Random(0), [game.opening.said]
        for _ in range(250):
            reply = game.say(next_line(game, rng))
            said += [reply.said] if not reply.reading or reply.reading.meaning.intent in ("play", "discard") else []
    assert max(len(each.split()) for each in said) <= 40


@pytest.mark.parametrize("players", range(1, 7))
def test_a_lull_is_broken_in_forty_words_or_fewer(car, players):
    car.start("spotting", ("Alice", "Ben", "Carol", "Dev", "Eve", "Fred")[:players], seed=3)
    said = car.wait(700)
    assert said.startswith("Still playing?")
    assert len(said.split()) <= 40
    assert ("remind us" in said) != ("Alice:" in said)
