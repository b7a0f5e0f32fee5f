"""Helping one player with their turns, and the junior race."""

from statistics import median

import pytest

from benchmarks.mille.junior import race
from engines.mille.state import Phase, Rule


def test_a_coached_player_hears_why_and_one_move_and_says_okay(car, deal):
    deal(Theo="roll, 100", Mum="")
    assert car.say("help Theo with his turns").endswith("You need a green light. Play green light? Say okay.")
    car.restart()
    assert car.say("okay").startswith("Green light.")
    assert "You're moving. Drive 100 miles?" in car.say("discard 25")
    car.say("okay", "undo")
    car.say("okay")
    assert car.referee.state.table.car("Theo").miles == 100


def test_he_is_nudged_once(car, deal):
    deal(Theo="100", Mum="")
    car.say("help Theo with his turns")
    assert car.wait(20).startswith("Theo, it's your turn. You need a green light, and you haven't got it. Throw away")
    assert car.wait(200) == ""


def test_undo_ends_the_coaching_and_so_does_asking(car, deal):
    deal(Theo="roll", Mum="")
    car.say("help Theo with his turns", "undo")
    assert not car.referee.state.is_coached("Theo")
    assert car.say("help Theo with his turns", "stop helping Theo").startswith("Theo plays without help.")


def test_with_real_cards_it_says_what_to_look_for(car, real):
    real("Theo", "Mum")
    assert "Look for one in your cards" in car.say("help Theo with his turns")
    assert "Look for a card with a big number" in car.say("green light", "discard")


def test_advice_on_a_secret_hand_is_only_on_its_phone(car, deal):
    said, shown = set(), set()
    for hand in ("roll", "100"):
        deal(Theo=hand, Mum="", secret=["Theo"])
        said.add(car.say("help Theo with his turns") + car.wait(20))
        shown.add(car.referee.coaching_on_page("Theo"))
    assert (len(said), len(shown)) == (1, 2)


def test_okay_after_a_hint_plays_it(car, deal):
    deal(Theo="roll", Mum="")
    assert car.say("give me a hint", "okay").startswith("Green light.")


@pytest.mark.parametrize("seed", range(3))
def test_three_children_who_only_say_okay_finish_the_junior_race(car, seed):
    car.start("mille", ["Isla", "Theo", "Ben"], rules=["junior"], seed=seed)
    car.say(*(f"help {name} with their turns" for name in car.referee.players))
    for _ in range(120):
        if not car.over and not car.say("okay") and car.referee.state.table.phase is Phase.COUP:
            car.wait(15)
    assert car.over
    assert (car.replies[-1].sound, len(car.referee.winners)) == ("finish", 1)


def test_the_junior_race_is_short_and_mostly_driving():
    races = [race(seed, [Rule.JUNIOR]) for seed in range(2000, 2060)]
    moves = [each.moves for each in races]
    assert (median(moves) <= 45, max(moves) <= 90, all(each.arrived for each in races)) == (True, True, True)
    assert sum(each.discards for each in races) <= sum(moves) / 5
