"""Unfinished games that each release saved, in a folder named for its commit. The samples are never rewritten.

`dealt` and `real` each hold a game of spotting and then one of Mille Bornes. The JSON file beside each is what that
release showed on resuming them, and after one "undo".
"""

import json
import shutil
from pathlib import Path

import pytest

from engines.length import Length
from roadcall.storage.settings import load_settings, save_settings

HERE = Path(__file__).parent
every_sample = pytest.mark.parametrize(
    "sample", [f"{release}/{cards}" for release in ("38cc034", "f73de79", "77815e1") for cards in ("dealt", "real")]
)


@pytest.fixture
def resume(car, home):
    def resume(sample, game):
        shutil.copytree(HERE / sample, home)
        car.restart()
        if game == "spotting":
            car.say("back to spotting")
            car.restart()  # or "undo" would go back to the other game
        return json.loads((HERE / f"{sample}.json").read_text())[game]

    return resume


def spotting(car):
    return {
        "scores": car.scores,
        "hands": {name: ", ".join(sorted(hand)) for name, hand in car.referee.hands().items()},
    }


def mille(car):
    table, state = car.referee.table, car.referee.state
    hands = {} if car.referee.lineup.cards == "physical" else {"hands": dealt_hands(state)}
    return {"miles": table["miles"], "turn": table["turn"], **hands}


def dealt_hands(state):
    return {name: ", ".join(sorted(map(str, hand))) for name, hand in state.hands.items()}


@every_sample
def test_spotting_resumes_plays_on_and_undoes_what_was_saved(car, resume, sample):
    then = resume(sample, "spotting")
    assert spotting(car) == then["saved"]
    car.say("lorry", "Alice has got a lorry")
    assert car.scores == {**then["saved"]["scores"], "Alice": then["saved"]["scores"]["Alice"] + 1}
    car.restart()
    car.say("undo", "undo")
    assert spotting(car) == then["saved"]
    car.say("undo")
    assert spotting(car) == then["undone"]


@every_sample
def test_mille_bornes_resumes_plays_on_and_undoes_what_was_saved(car, resume, sample):
    then = resume(sample, "mille")
    assert mille(car) == then["saved"]
    car.say("play 50")
    miles, player = then["saved"]["miles"], then["saved"]["turn"]
    assert mille(car)["miles"] == {**miles, player: miles[player] + 50}
    car.restart()
    car.say("undo")
    assert mille(car) == then["saved"]
    car.say("undo")
    assert mille(car) == then["undone"]


def test_help_for_one_player_still_holds(car, resume):
    resume("f73de79/dealt", "spotting")
    car.wait(1)
    car.say("motorbike")
    car.wait(45)
    car.say("Ben has got a motorbike")
    assert car.scores["Ben"] == 7


@pytest.mark.parametrize(
    ("sample", "game", "length"),
    [
        ("77815e1/dealt", "spotting", Length(30, 45)),
        ("77815e1/dealt", "mille", Length(miles=500, last_round=True)),
        ("77815e1/real", "spotting", Length(20)),
        ("77815e1/real", "mille", Length(minutes=30)),
    ],
)
def test_a_length_still_holds(car, resume, sample, game, length):
    resume(sample, game)
    assert car.referee.length == length


def test_the_time_already_played_counts(car, resume):
    resume("77815e1/dealt", "spotting")
    assert "43 minutes left" in car.say("how long is left")


def test_a_kept_pack_is_dealt(car, resume, home):
    resume("77815e1/dealt", "spotting")
    save_settings({"deck": str(home / Path(load_settings().deck).name)})  # the sample's folder has moved
    car.start("spotting", deck=load_settings().deck)
    state = car.referee.state
    kinds = [card.kind for card in (*state.pack, *(card for seat in state.seats for card in seat.cards))]
    assert (kinds.count("tractor"), kinds.count("bus")) == (1, 0)
