from collections import Counter

import pytest

from engines.mille import rules
from engines.mille.cards import HAZARDS, Card, box
from engines.mille.rules import deal, start
from engines.mille.state import Phase, Rule
from engines.refusal import Refusal
from tests.engines.mille.rounds import Round

NAMES = ["Alice", "Ben", "Priya", "Mum", "Dad", "Gran"]


def official(count=2):
    return Round(" ".join(NAMES[:count]), "official")


def at_700(count=2):
    """Alice has just got there, with a 200, and every other car is on 25."""
    cars = count if count < 4 else count // 2
    moves = ["roll"] * cars + ["25"] * cars
    return official(count).play(", ".join(moves + ["-"] * (len(moves) % count))).at(Alice=500).play("200")


@pytest.mark.parametrize(
    ("count", "cards", "trip", "crews"),
    [
        (2, 101, 700, [("Alice",), ("Ben",)]),
        (3, 101, 700, [("Alice",), ("Ben",), ("Priya",)]),
        (4, 106, 1000, [("Alice", "Priya"), ("Ben", "Mum")]),
        (6, 106, 700, [("Alice", "Mum"), ("Ben", "Dad"), ("Priya", "Gran")]),
    ],
)
def test_the_official_pack_trip_and_pairs(count, cards, trip, crews):
    table = official(count)
    assert (len(table.game.dealt), table.table.trip) == (cards, trip)
    assert [car.crew for car in table.table.cars] == crews


def test_the_short_pack_has_one_of_each_hazard_out():
    assert Counter(box()) - Counter(official().game.dealt) == Counter(HAZARDS)


@pytest.mark.parametrize("count", [1, 5, 7])
def test_official_takes_no_other_number(count):
    with pytest.raises(Refusal, match="player-count"):
        start("ABCDEFG"[:count], [Rule.OFFICIAL])


def test_nobody_passes_700():
    assert official().play("roll, -").at(Alice=650).refused("75") == "overshoots"


def test_partners_share_piles_and_not_hands():
    table = Round(rules="official", Alice="roll 200", Ben="", Priya="100 stop", Mum="").play("roll, -")
    assert table.refused("200") == "not-held"
    assert table.refused("stop Alice") == "own-car"
    assert table.play("100, -, 200").car("Priya").miles == 300


def test_a_partner_can_call_the_coup_and_play_goes_on_from_their_left():
    table = Round(rules="official", Alice="roll", Ben="", Priya="driving-ace", Mum="accident")
    assert table.play("roll, -, -, accident Alice, coup Priya").turn == "Priya"
    assert table.play("-").turn == "Mum"


def test_four_finish_at_1000_with_no_extension_and_partners_win_together():
    table = official(4).on(Alice=4000, Priya=4000).play("roll, roll, 200, 25").at(Alice=900).play("100")
    assert table.game.totals == {"Alice": 5400, "Priya": 5400, "Ben": 25, "Mum": 25}
    assert table.game.winners == ("Alice", "Priya")


@pytest.mark.parametrize("count", [2, 3, 6])
def test_without_extension_700_completes_the_trip(count):
    table = at_700(count)
    assert table.table.phase is Phase.EXTENSION
    assert table.play("pass").game.totals["Alice"] == 1100


def test_extension_is_only_for_the_first_to_700_at_once():
    assert official().refused("extend") == Round().refused("extend") == "no-extension"
    assert at_700().refused("extend Ben") == "no-extension"
    assert Round().play("roll, -").at(Alice=600).play("100").table.phase is Phase.PLAY


def test_extension_pays_200_for_getting_there_first():
    assert at_700().play("extend, -, 200, -, 100").game.totals == {"Alice": 1600, "Ben": 25}


def test_extension_makes_the_trip_1000_for_all_and_failing_pays_each_opponent():
    table = at_700(3).play("extend").at(Ben=600).play("100, -, -")
    assert table.table.phase is Phase.PLAY
    assert table.play("200, -, -, 100").game.totals == {"Alice": 700, "Ben": 1600, "Priya": 225}


def test_an_extension_that_nobody_finishes_pays_the_opponents():
    table = at_700().play("extend")
    while table.table.phase is Phase.PLAY:
        table.play("-")
    assert table.game.totals == {"Alice": 700, "Ben": 225}


def test_one_round_ends_the_game_and_shares_a_tie():
    table = Round(rules="one-round").play("roll, -").at(Alice=900).play("100")
    assert (table.game.over, table.game.winners) == (True, ("Alice",))
    assert Round(rules="one-round", Alice="", Ben="", rest=0).play("-" + ", -" * 11).game.winners == ("Alice", "Ben")


def test_gentle_forbids_two_hazards_in_a_row_on_one_player():
    moves = "roll, speed-limit Alice"
    assert Round("Alice Ben Priya").play(moves).play("stop Alice").car("Alice").hazard is Card.STOP
    table = Round("Alice Ben Priya", "gentle").play(moves)
    assert table.refused("stop Alice") == "gentle"
    assert table.play("speed-limit Ben, -, stop Alice").car("Alice").hazard is Card.STOP


def test_roll_after_safety_needs_a_new_roll():
    table = Round(rules="roll-after-safety").play("roll, accident, driving-ace")
    assert table.refused("25") == "needs-roll"
    assert table.play("-").refused("stop") == "not-moving"
    assert table.play("-, roll, -, 25").car("Alice").miles == 25


@pytest.mark.parametrize(
    "moves", ["accident, coup", "stop, right-of-way", "-, driving-ace", "accident, driving-ace, right-of-way"]
)
def test_roll_after_safety_spares_a_coup_right_of_way_and_a_car_that_was_moving(moves):
    assert Round(rules="roll-after-safety").play(f"roll, {moves}, 25").car("Alice").miles == 25


def test_official_turned_on_in_mid_round_waits_for_the_next_deal():
    table = Round().play("roll, -")
    table.take(rules.change_rule(table.game, Rule.OFFICIAL, True)).at(Alice=900).play("100")
    assert table.game.totals["Alice"] == 2200
    assert table.take(deal(table.game)).table.trip == 700
