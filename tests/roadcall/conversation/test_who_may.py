"""Nobody gains a right by any run of lines."""

import random

import pytest

from grammars.meaning import Intent, Meaning


@pytest.fixture
def spotting(car):
    car.deal(Poppy=["caravan", "lorry"], Alfie=["lorry"], caller="Dad")
    return car


@pytest.mark.parametrize("correction", ["that was Alice", "Alice said that", "no, it was Alice"])
def test_a_correction_does_not_open_a_rivals_hand(car, correction):
    car.start("mille")
    car.say("Alice: hide my hand", "Ben: open Alice's hand", "Ben: yes", f"Ben: {correction}")
    assert car.conversation.secret == {"Alice"}
    car.say("Alice: yes")
    assert car.conversation.secret == set()


@pytest.mark.parametrize(("corrector", "points"), [("Alfie: ", 0), ("Poppy: ", 0), ("Dad: ", 1), ("", 1)])
def test_a_correction_has_the_rights_of_whoever_makes_it(spotting, corrector, points):
    spotting.say("Alfie: Alfie gets a bonus point", f"{corrector}that was Dad")
    assert spotting.scores["Alfie"] == points


def test_a_correction_neither_makes_a_call_nor_takes_the_callers_ruling_away(spotting):
    spotting.say("Poppy: caravan", "Poppy: that was Dad", "Poppy: mine")
    spotting.say("Dad: take a point off Alfie", "Alfie: that was Poppy")
    assert spotting.scores == {"Poppy": 0, "Alfie": -1}


@pytest.mark.parametrize(
    ("answer", "points"), [("Dad: yes", -1), ("Dad: allowed", -1), ("Dad: no", 0), ("Mum: yes", 0)]
)
def test_a_passengers_ruling_is_put_to_the_caller(spotting, answer, points):
    assert spotting.say("Mum: Poppy loses a point for that").endswith("Dad, take a point off Poppy?")
    spotting.say(answer)
    assert spotting.scores["Poppy"] == points


def test_so_is_a_tap_and_so_is_taking_over_as_caller(spotting):
    spotting.conversation.tap("Alfie taps", Meaning(Intent.POINTS, "Alfie", count=1), "Alfie")
    spotting.say("Alfie: Alfie is the caller", "Alfie: yes", "Alfie: anyone can call")
    assert (spotting.scores["Alfie"], spotting.referee.table["caller"]) == (0, "Dad")
    assert not spotting.referee.state.rules


@pytest.mark.parametrize(("speaker", "turn"), [("Poppy", "Dad"), ("Mum", "Dad"), ("Dad", "Poppy")])
def test_only_the_player_whose_turn_it_is_can_pass(car, speaker, turn):
    car.start("mille", ["Dad", "Poppy"], cards="physical")
    assert car.say(f"{speaker}: pass").endswith(f"{turn}'s turn.")
    assert car.referee.turn == turn


def test_a_passenger_can_ask_and_speak_for_a_player(car):
    car.start("mille", ["Dad", "Poppy"], cards="physical")
    car.say("Mum: Dad plays a green light")
    assert car.say("Mum: whose turn is it").startswith("Poppy's turn.")


PEOPLE = ("Poppy", "Alfie", "Dad", "Mum", "Radio")  # two players, the caller, a passenger and a stranger
ANY_GAME = ["yes", "yes", "no", "that was {name}", "that was {name}", "that was me", "{name}", "say that again"]
ANY_GAME += ["{name} gets a bonus point", "take a point off {name}", "{name} is the caller", "what has {name} got"]
ANY_GAME += ["open {name}'s hand", "open my hand", "{name}'s phone has died", "{name} is sitting out", "{name} is back"]
SPOTTING = ["lorry", "caravan", "mine", "{name} has a lorry", "allowed", "allow {name}'s caravan", "anyone can call"]
MILLE = ["pass", "{name} plays a green light", "discard", "what can {name} play", "give {name} a hint", "remind us"]


def talk(car, rng, speakers, lines):
    for _ in range(60):
        if rng.random() < 0.1:
            car.wait(rng.choice([1, 5, 30]))
        car.say(f"{rng.choice(speakers)}: {rng.choice(ANY_GAME + lines).format(name=rng.choice(PEOPLE[:4]))}")


@pytest.mark.parametrize("seed", range(6))
def test_nobody_scores_or_takes_over_while_the_caller_keeps_silent(spotting, seed):
    talk(spotting, random.Random(seed), [name for name in PEOPLE if name != "Dad"], SPOTTING)
    assert ({*spotting.scores.values()}, spotting.referee.table["caller"]) == ({0}, "Dad")
    assert sum("Dad" in reply.said for reply in spotting.replies) > 5


@pytest.mark.parametrize("seed", range(6))
def test_a_secret_hand_stays_secret_while_its_owner_keeps_silent(car, seed):
    car.start("mille", ["Poppy", "Alfie"], ["driving ace", "25"] * 6 + ["50"] * 40)
    car.say("Poppy: hide my hand")
    first = len(car.replies)
    talk(car, random.Random(seed), PEOPLE[1:], MILLE)
    told = [reply.said for reply in car.replies[first:] if "Driving Ace" in reply.said or "driving ace" in reply.said]
    assert (told, "Poppy" in car.conversation.secret) == ([], True)


@pytest.mark.parametrize("game", ["spotting", "mille"])
@pytest.mark.parametrize("seed", range(3))
def test_nothing_raises_whoever_says_what(car, game, seed):
    car.start(game, PEOPLE[:2], caller="Dad" if game == "spotting" else None, seed=seed)
    talk(car, random.Random(seed), PEOPLE, [*SPOTTING, *MILLE, "undo", "{name} is joining"])
    assert car.conversation.moves > 1
