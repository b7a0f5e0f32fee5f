"""No part of a request is dropped: its amount, its time, its second half or the rest of a name."""

import pytest

from grammars.meaning import Intent


@pytest.fixture
def spotting(car):
    car.deal(Isla=["caravan"], Theo=["tanker"], caller="Mum")
    return car


@pytest.fixture
def mille(car):
    car.start("mille", ("Isla", "Theo"), cards="physical")
    car.say("green light", "green light")
    return car


def left_s(car):
    return car.referee.length.left_s(car.referee.played_s)


@pytest.mark.parametrize(
    ("said", "minutes"),
    [
        ("play for two and a half hours", 150),
        ("play for a couple of hours", 120),
        ("play for 1.5 hours", 90),
        ("play for an hour and ten minutes", 70),
        ("in ten minutes stop the game", 10),
        ("add five more minutes", 25),
        ("make it ten minutes longer", 30),
        ("give us another half an hour", 50),
        ("take five minutes off", 15),
        ("knock a quarter of an hour off", 5),
        ("take an hour off", 20),
    ],
)
def test_a_time_is_set_or_changes_what_is_left(spotting, said, minutes):
    spotting.say("play for thirty minutes")
    spotting.wait(600)
    assert spotting.say(said).endswith(f"{minutes} minutes left.")
    assert left_s(spotting) == pytest.approx(60 * minutes)


def test_seconds_are_said_and_outlast_a_restart(spotting):
    assert spotting.say("play for ninety seconds") == "1 minute and 30 seconds left."
    spotting.restart()
    assert left_s(spotting) == 90


def test_with_no_limit_more_time_sets_one_and_less_does_not(spotting):
    assert spotting.say("take five minutes off") == "No time limit."
    assert spotting.say("add five minutes") == "5 minutes left."


def test_a_target_is_read_whole_moved_and_lifted(mille):
    assert mille.say("first to 2,500 points") == "First to 2,500 points."
    assert mille.say("lower the target by twelve hundred") == "First to 1,300 points."
    assert mille.say("play for ten minutes", "forget first to 1,300") == "10 minutes left."
    mille.say("give Isla 1,250 points")
    assert mille.scores["Isla"] == 1250


@pytest.mark.parametrize("game", ["spotting", "mille"])
def test_a_head_start_is_asked_about_and_taken_away(request, game):
    car = request.getfixturevalue(game)
    assert car.say("did Theo get a bonus point?") == "Theo has no head start or bonus points."
    assert car.say("give Theo a head start", "does Theo have a head start?").endswith("points given to Theo.")
    car.say("take away Theo's head start", "remove Theo's head start")
    assert car.scores == {"Isla": 0, "Theo": 0}


def test_of_two_gifts_it_asks_which_goes_and_the_caller_has_the_say(spotting):
    spotting.say("give Theo a head start", "Theo gets a bonus point")
    assert spotting.say("remove Theo's head start").endswith("Take off 5 points?")
    assert "Mum" in spotting.say("Isla: yes")
    assert spotting.scores["Theo"] == 6
    spotting.say("Mum: yes")
    assert spotting.scores["Theo"] == 1


def test_the_volume_is_set_to_a_share(spotting):
    volumes = []
    for said in ("volume to a quarter", "half volume", "set the volume to 50%", "normal volume", "full volume"):
        spotting.say(said)
        volumes.append(spotting.conversation.settings.volume)
    assert volumes == [0.36, 0.63, 0.63, 1.0, 2.0]


def test_thanks_need_the_name_and_never_mind_withdraws_a_question(spotting):
    assert [spotting.say(said) for said in ("Thanks, Roadcall", "thanks")] == ["You're welcome.", ""]
    assert spotting.say("Roadcall, never mind") == "All right."
    assert spotting.say("we're here", "never mind") == "All right."
    spotting.say("yes")
    assert not spotting.over


@pytest.mark.parametrize(
    "said",
    ["next turn I'll play a hundred", "if I get a seventy five I'll play it", "pause in five minutes"],
)
def test_a_plan_is_never_carried_out_now(mille, said):
    before = mille.referee.history
    mille.say(said)
    assert mille.say(f"Roadcall, {said}").startswith("I can't do things later")
    assert (mille.referee.history, mille.conversation.paused) == (before, False)


def test_the_nearest_thing_is_offered_and_a_time_that_is_left_over_is_not_dropped(spotting):
    assert spotting.say("Roadcall, in half an hour pause").endswith("say: pause.")
    assert spotting.say("Roadcall, pause the game for seven minutes") == "Do you mean: pause?"


def test_a_change_of_road_counts_for_the_call_that_follows_it(spotting):
    spotting.say("Mum: we're on the motorway and there's a caravan on the other side", "Isla: I've got a caravan")
    assert spotting.scores["Isla"] == 0


@pytest.mark.parametrize(
    ("said", "scores"),
    [
        ("give Isla a point and take one off Theo", (1, -1)),
        ("give Isla a point and Theo two points", (1, 2)),
        ("give Isla and Theo a point each", (1, 1)),
    ],
)
@pytest.mark.parametrize("speaker", ["Mum", "Theo"])
def test_two_changes_of_score_are_both_made(spotting, speaker, said, scores):
    spotting.say(f"{speaker}: {said}", "Mum: yes")
    assert tuple(spotting.scores.values()) == scores


@pytest.mark.parametrize(
    ("said", "intents"),
    [
        ("louder and what's the score", [Intent.ADJUST, Intent.ASK]),
        ("first to ten, then slower, and who's winning", [Intent.LENGTH, Intent.ADJUST, Intent.ASK]),
        ("Roadcall, talk a wee bit louder and tell me who's in the lead", [Intent.ADJUST, Intent.ASK]),
        ("Roadcall, louder and order a pizza", [Intent.ADJUST, Intent.MISSED]),
        ("Roadcall, louder and pause in five minutes", [Intent.ADJUST, Intent.LATER]),
        ("first to two hundred and fifty", [Intent.LENGTH]),
    ],
)
def test_each_part_of_a_line_is_read_in_order(spotting, said, intents):
    assert [meaning.intent for meaning in spotting.conversation.grammar.read(said).meanings] == intents


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("Eddie Stobart lorries", "Eddie Stobart lorry"),
        ("M&S", "M and S"),
        ("Fiat 500s", "Fiat 500"),
        ("B&Q vans", "B and Q van"),
        ("fish and chip shops", "fish and chip shop"),
    ],
)
def test_a_new_card_keeps_its_whole_name(spotting, name, called):
    assert spotting.say(f"add a gold card for {name}").startswith(f"Added: {called.lower()}, 3 points")
    assert spotting.say(f"Mum: {called}").lower().startswith(called.lower())


def test_two_cards_are_added_in_one_breath(spotting):
    assert spotting.say("add a card for tractors and buses") == "Added: tractor, 3 points. Added: bus, 3 points."
