"""What changes when it is known who spoke. "Mum: caravan" is in Mum's voice."""

import pytest


@pytest.fixture
def spotting(car):
    car.deal(Isla=["caravan", "tanker"], Theo=["caravan", "motorbike"], caller="Mum", then=["bus 6", "roadworks"])
    return car


@pytest.fixture
def mille(car):
    car.start("mille", ["Isla", "Theo", "Mum"], cards="physical")
    car.say("green light", "green light", "green light")
    return car


def miles(car):
    return list(car.referee.table["miles"].values())


@pytest.mark.parametrize("claim", ["mine", "I've got a caravan", "ooh, that's the one I needed"])
def test_a_claim_is_the_speakers_own(spotting, claim):
    spotting.say("Mum: caravan", f"Theo: {claim}")
    assert spotting.scores == {"Isla": 0, "Theo": 3}


def test_nobody_scores_from_another_childs_shout(spotting):
    assert spotting.say("Mum: tanker", "Theo: I've got a tanker") == "Theo hasn't got a tanker."
    assert spotting.scores == {"Isla": 0, "Theo": 0}


def test_a_claim_that_gives_a_name_is_for_that_name(spotting):
    spotting.say("Mum: caravan", "Isla: Theo's got it")
    assert spotting.scores == {"Isla": 0, "Theo": 3}


def test_what_have_i_got_reads_one_hand(spotting):
    assert spotting.say("Theo: what have I got").startswith("Theo has a caravan, a motorbike")


@pytest.mark.parametrize("ruling", ["allowed", "yes", "allow Isla's tanker"])
def test_only_the_caller_can_allow(spotting, ruling):
    assert spotting.say("Isla: I've got a tanker", f"Isla: {ruling}").startswith("That's for Mum to say.")
    assert spotting.scores["Isla"] == 0
    spotting.say("Mum: yes")
    assert spotting.scores["Isla"] == 3


@pytest.mark.parametrize("ruling", ["disallowed", "take back Isla's tanker"])
def test_only_the_caller_can_take_a_card_away(spotting, ruling):
    assert spotting.say("Mum: tanker", "Isla: mine", f"Theo: {ruling}").startswith("That's for Mum to say. Mum,")
    assert spotting.scores["Isla"] == 3


def test_an_unknown_voice_can_do_all_that_it_could_before(spotting):
    spotting.say("I've got a tanker", "allowed", "caravan", "mine")
    assert spotting.scores == {"Isla": 6, "Theo": 3}


@pytest.mark.parametrize(("answer", "points"), [("yes", 3), ("no", 0)])
def test_a_player_who_calls_her_own_card_is_put_to_the_caller(spotting, answer, points):
    assert spotting.say("Isla: tanker") == "Isla, tanker, not called. Mum, allow it?"
    spotting.say("Isla: mine")
    assert spotting.scores["Isla"] == 0
    spotting.say(f"Mum: {answer}")
    assert spotting.scores["Isla"] == points


def test_what_a_player_spots_for_another_can_be_claimed_once_it_is_allowed(spotting):
    assert spotting.say("Theo: tanker") == "Theo spotted: tanker. Mum, allow it?"
    spotting.say("Mum: yes", "Isla: mine")
    assert spotting.scores["Isla"] == 3


@pytest.mark.parametrize(
    ("before", "passenger", "caller"), [([], "Dad", "Mum"), (["Theo is the caller"], "Mum", "Theo")]
)
def test_a_passenger_who_is_not_playing_can_spot(spotting, before, passenger, caller):
    said = spotting.say(*before, f"{caller}: motorbike", f"{passenger}: a tanker")
    assert said == f"{passenger} spotted: tanker. {caller}, allow it?"
    spotting.say(f"{caller}: yes", f"{passenger}: Isla's got it")
    assert spotting.scores["Isla"] == 3


def test_under_auto_claim_a_players_call_scores_nothing_by_itself(car):
    car.deal(Isla=["tanker"], Theo=[], caller="Mum", rules=["auto-claim"])
    car.say("Isla: tanker", "Theo: tanker")
    assert car.scores["Isla"] == 0


def test_an_option_lets_anyone_call(spotting):
    spotting.say("Mum: anyone can call", "Theo: tanker", "Isla: mine")
    assert spotting.scores["Isla"] == 3


def test_a_bare_play_out_of_turn_is_not_played_for_the_other(mille):
    assert mille.say("Theo: a hundred") == "It's Isla's turn."
    assert miles(mille) == [0, 0, 0]
    mille.say("Theo: Isla plays a hundred", "Theo: fifty")
    assert miles(mille) == [100, 50, 0]


def test_a_coup_belongs_to_whoever_calls_it(mille):
    assert "nobody else can block it" in mille.say("Isla: puncture on Theo", "Mum: coup fourré")
    assert "Theo blocks it" in mille.say("Theo: coup fourré")


def test_that_was_theo_moves_the_point_as_one_step_that_outlasts_a_restart(spotting):
    spotting.say("Mum: caravan", "Isla: mine", "Mum: blue car, plate 3")
    assert spotting.say("that was Theo").startswith("Sorry, Theo. Theo, caravan, 3 points.")
    state = spotting.referee.state
    spotting.restart()
    assert (spotting.referee.state, spotting.scores, state.calls_made) == (state, {"Isla": 0, "Theo": 3}, 2)
    assert spotting.say("undo").startswith("The correction is undone.")
    assert spotting.scores == {"Isla": 3, "Theo": 0}


def test_that_was_mum_lets_her_ruling_stand(spotting):
    spotting.say("Isla: I've got a tanker", "Theo: yes", "that was Mum")
    assert spotting.scores["Isla"] == 3


def test_that_was_isla_plays_the_card_that_was_refused(mille):
    mille.say("Theo: a hundred", "no, that was Isla")
    assert miles(mille) == [100, 0, 0]


def test_a_correction_never_brings_back_what_was_undone(spotting):
    spotting.say("Mum: caravan", "Isla: mine", "undo")
    assert spotting.say("that was Theo") == "There's nothing of theirs to put right."


def test_in_setting_up_me_is_the_speaker(car):
    car.switch_on()
    assert car.say("spotting", "Isla: me and Theo") == "Isla and Theo. Is that right?"


def test_the_last_trips_family_is_recognised(spotting):
    spotting.say("we're here", "yes")
    spotting.switch_on()
    assert spotting.say("Mum: spotting").startswith("Hello, Mum. Isla and Theo again?")
    spotting.say("Mum: yes")
    assert (spotting.referee.players, spotting.over) == (("Isla", "Theo"), False)


def test_a_voice_that_is_nobodys_must_be_plain(mille):
    assert [mille.say(f"Radio: {line}") for line in ("fifty", "I'm bursting Theo's tyre")] == ["", ""]
    assert mille.say("Radio: whose turn is it").startswith("Isla's turn.")
