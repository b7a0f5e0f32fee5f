import pytest

from engines.mille import rules
from engines.mille.rules import deal
from engines.mille.state import Phase
from tests.engines.mille.rounds import Round


def finish(table, card="100"):
    return table.at(**{table.turn: table.table.trip - int(card)}).play(card)


def test_a_mile_is_a_point():
    assert Round().play("roll, -, 75, -, 200").sheet("Alice").total == 275


def test_each_safety_is_100_and_all_four_300_more():
    table = Round().play("driving-ace, extra-tank, puncture-proof")
    assert table.sheet("Alice").bonuses == {"safeties": 300}
    assert table.play("right-of-way").sheet("Alice").bonuses == {"safeties": 400, "all_safeties": 300}


def test_a_coup_is_300_more():
    assert Round().play("roll, stop, coup").sheet("Alice").bonuses == {"safeties": 100, "coups": 300}


def test_the_trip_is_400():
    assert finish(Round().play("roll, roll, 200, 25")).game.totals == {"Alice": 1400, "Ben": 25}


def test_safe_trip_is_300():
    assert finish(Round().play("roll, roll, 25, 25")).sheet("Alice").bonuses == {"trip": 400, "safe_trip": 300}


def test_a_200_to_finish_costs_the_safe_trip():
    assert finish(Round().play("roll, roll, 25, 25"), "200").sheet("Alice").bonuses == {"trip": 400}


@pytest.mark.parametrize(("rest", "bonus"), [(4, 0), (3, 300), (0, 300)])
def test_delayed_action_needs_the_last_card_drawn(rest, bonus):
    assert finish(Round(Alice="roll 100", Ben="", rest=rest).play("roll, -")).sheet("Alice").delayed_action == bonus


@pytest.mark.parametrize(("moves", "bonus"), [("roll, -, -", 1000), ("roll, roll, -, -, 25, -", 500)])
def test_shut_out_is_500_for_each_opponent_with_no_distance(moves, bonus):
    assert finish(Round("Alice Ben Priya").play(moves)).sheet("Alice").shut_out == bonus


def test_safe_trip_shut_out_and_delayed_action_need_a_completed_trip():
    table = Round(Alice="roll", Ben="", rest=0).play("roll, -, 25" + ", -" * 9)
    assert (table.table.phase, table.game.totals) == (Phase.DEAL, {"Alice": 25, "Ben": 0})


@pytest.mark.parametrize(
    ("alice", "ben", "winners"),
    [(3575, 0, ()), (3600, 0, ("Alice",)), (3600, 5000, ("Ben",)), (3700, 5000, ("Alice",)), (3600, 4975, ())],
)
def test_the_highest_past_5000_wins_and_a_tie_plays_another_round(alice, ben, winners):
    game = finish(Round().on(Alice=alice, Ben=ben).play("roll, roll, 200, 25")).game
    assert (game.winners, game.over) == (winners, bool(winners))


def test_scores_add_up_over_rounds():
    table = finish(Round().play("roll, roll, 200, 25"))
    table.take(deal(table.game)).play("roll, roll, 200, 50")
    assert finish(table).game.totals == {"Alice": 1450, "Ben": 1425}


@pytest.mark.parametrize(("totals", "winners"), [({}, ("Alice",)), ({"Ben": 25}, ("Alice",)), ({"Ben": 125}, ("Ben",))])
def test_ending_early_counts_what_is_on_the_table(totals, winners):
    table = Round().on(**totals).play("roll, -, 100")
    assert table.take(rules.end_early(table.game)).game.winners == winners
