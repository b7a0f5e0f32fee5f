"""The rules as asked for, in order."""

from collections import Counter

import pytest

from engines.mille.cards import Card, box
from engines.mille.legality import Coup, Discard, Pass, Play, Reason, legal_moves
from engines.mille.rules import deal, make, replay, start
from engines.mille.state import Phase
from engines.refusal import Refusal
from tests.engines.mille.rounds import Round

BREAKDOWNS = [
    ("out-of-gas", "gasoline", "extra-tank"),
    ("flat-tire", "spare-tire", "puncture-proof"),
    ("accident", "repairs", "driving-ace"),
]
SAFETIES = [(hazard, safety) for hazard, _, safety in BREAKDOWNS] + [
    ("stop", "right-of-way"),
    ("speed-limit", "right-of-way"),
]


@pytest.mark.parametrize("count", [0, 1, 4, 5, 6])
def test_two_or_three_play(count):
    with pytest.raises(Refusal) as refusal:
        start("ABCDEF"[:count])
    assert refusal.value.reason is Reason.PLAYER_COUNT


def test_each_player_has_four_piles():
    car = Round().play("roll, speed-limit, 50, -, driving-ace").car("Alice")
    assert (car.distance, car.battle, car.speed, car.safeties) == (
        ("50",),
        ("roll",),
        ("speed-limit",),
        ("driving-ace",),
    )


def test_the_pack_is_the_106_cards_of_the_box():
    game = replay(start(["Alice", "Ben"]))
    dealt = replay(deal(game, seed=1), game).dealt
    assert len(dealt) == 106
    assert Counter(dealt) == {
        **{"out-of-gas": 3, "flat-tire": 3, "accident": 3, "stop": 5, "speed-limit": 4},
        **{"gasoline": 6, "spare-tire": 6, "repairs": 6, "roll": 14, "end-of-limit": 6},
        **{"extra-tank": 1, "puncture-proof": 1, "driving-ace": 1, "right-of-way": 1},
        **{"25": 10, "50": 10, "75": 10, "100": 12, "200": 4},
    }


def test_the_seed_decides_the_shuffle():
    game = replay(start(["Alice", "Ben"]))
    assert deal(game, seed=1) == deal(game, seed=1) != deal(game, seed=2)


def test_six_cards_each_are_dealt_one_at_a_time_and_the_first_named_draws():
    game = replay(start(["Alice", "Ben", "Priya"]))
    game = replay(deal(game, seed=3), game)
    pack = game.dealt
    assert game.hands == {"Alice": pack[0:19:3], "Ben": pack[1:18:3], "Priya": pack[2:18:3]}
    assert (game.table.turn, game.pack) == ("Alice", pack[19:])


def test_the_deal_passes_left_each_round():
    table, starters = Round(Alice="roll", Ben="", Priya=""), []
    for _ in range(4):
        starters.append(table.turn)
        while table.table.phase is not Phase.DEAL:
            table.play(f"-{table.game.hands[table.turn][0]}")
        table.take(deal(table.game))
        assert table.game.hands[table.turn][0] == table.game.dealt[0]
    assert starters == ["Alice", "Ben", "Priya", "Alice"]


@pytest.mark.parametrize("move", ["roll", "-roll"])
def test_a_turn_is_a_draw_and_then_a_play_or_a_discard(move):
    table = Round(Alice="roll", Ben="", then="75 100")
    assert table.game.hands["Alice"][6:] == ("75",)
    table.play(move)
    assert table.game.hands["Alice"] == ("25",) * 5 + ("75",)
    assert (table.turn, table.game.hands["Ben"][6:]) == ("Ben", ("100",))


def test_only_the_player_on_turn_moves_and_only_with_a_card_in_hand():
    table = Round(Alice="", Ben="roll")
    assert table.refused("roll") == table.refused("-roll") == "not-held"
    with pytest.raises(Refusal, match="not-your-turn"):
        make(table.game, Play("Ben", Card.ROLL))


def test_distance_needs_a_roll():
    table = Round()
    assert table.refused("100") == "needs-roll"
    assert table.play("roll, -, 100, -, 75").car("Alice").miles == 175
    assert table.play("-").refused("roll") == "already-moving"


def test_right_of_way_needs_no_roll():
    assert Round().play("right-of-way, 100").car("Alice").miles == 100


@pytest.mark.parametrize("card", ["75", "100", "200"])
def test_a_speed_limit_allows_only_25_and_50(card):
    table = Round().play("roll, speed-limit")
    assert table.refused(card) == "over-limit"
    assert table.play("25, -, 50, -, end-of-limit, -").play(card).car("Alice").miles == 75 + int(card)


def test_nobody_passes_1000():
    table = Round().play("roll, -").at(Alice=925)
    assert table.refused("100") == "overshoots"
    assert table.play("75").table.phase is Phase.DEAL


def test_only_two_200s_a_round():
    table = Round().play("roll, roll, 200, 200, 200, -")
    assert table.refused("200") == "third-200"
    assert table.play("-, 200").car("Ben").miles == 400


@pytest.mark.parametrize(("hazard", "remedy", "safety"), BREAKDOWNS)
def test_a_hazard_needs_its_own_remedy_and_then_a_roll(hazard, remedy, safety):
    table = Round().play(f"roll, {hazard}")
    assert table.refused("25") == table.refused("roll") == "needs-remedy"
    for other in {"gasoline", "spare-tire", "repairs", "end-of-limit"} - {remedy}:
        assert table.refused(other) == "nothing-to-cure"
    assert table.play(f"{remedy}, -").refused("25") == "needs-roll"
    assert table.play("roll, -, 25").car("Alice").miles == 25


@pytest.mark.parametrize(("hazard", "remedy", "safety"), BREAKDOWNS)
def test_right_of_way_cures_no_breakdown_but_needs_no_roll_after_the_remedy(hazard, remedy, safety):
    table = Round().play(f"roll, {hazard}, right-of-way")
    assert table.refused("25") == "needs-remedy"
    assert table.play(f"{remedy}, -, 25").car("Alice").miles == 25


def test_one_roll_clears_a_stop():
    table = Round().play("roll, stop")
    assert table.refused("25") == "needs-roll"
    assert table.play("roll, -, 25").car("Alice").miles == 25


def test_a_hazard_goes_on_an_opponent():
    assert Round().play("roll, roll").refused("stop Alice") == "own-car"


@pytest.mark.parametrize("before", ["-", "roll, stop, -", "roll, accident, -", "roll, accident, repairs"])
def test_only_a_speed_limit_goes_on_a_car_that_is_not_moving(before):
    table = Round().play(before)
    for hazard in ("stop", "out-of-gas", "flat-tire", "accident"):
        assert table.refused(hazard) == "not-moving"
    assert table.play("speed-limit").car("Alice").limited


def test_a_limit_cannot_go_on_a_limit_but_a_hazard_can():
    table = Round().play("roll, speed-limit, 25")
    assert table.refused("speed-limit") == "already-limited"
    assert table.play("accident").car("Alice").hazard is Card.ACCIDENT


def test_a_car_with_right_of_way_can_be_hit_without_a_roll():
    assert Round().play("right-of-way, -, accident").car("Alice").hazard is Card.ACCIDENT


def test_a_target_is_needed_only_when_two_cars_could_take_the_hazard():
    table = Round("Alice Ben Priya")
    assert table.refused("stop") == "no-target"
    assert table.refused("speed-limit") == "which-target"
    assert table.play("-, -, roll, stop").car("Priya").hazard is Card.STOP


@pytest.mark.parametrize(("hazard", "safety"), SAFETIES)
def test_a_safety_gives_immunity_and_another_turn(hazard, safety):
    table = Round(Alice=f"roll {safety}", Ben=hazard).play(f"roll, -, {safety}")
    assert (table.turn, len(table.game.hands["Alice"])) == ("Alice", 7)
    assert table.play("-").refused(hazard) == "immune"


@pytest.mark.parametrize(("hazard", "safety"), SAFETIES)
def test_a_safety_removes_its_hazard_and_uncovers_the_roll(hazard, safety):
    table = Round().play(f"roll, {hazard}, {safety}, 100")
    assert (table.car("Alice").miles, table.car("Alice").coups, table.table.discards) == (100, (), (hazard,))


def test_a_safety_leaves_another_hazard_and_does_not_stand_for_a_roll():
    assert Round().play("roll, accident, extra-tank").refused("25") == "needs-remedy"
    assert Round().play("roll, accident, repairs, -, driving-ace").refused("25") == "needs-roll"


def test_right_of_way_removes_both_a_stop_and_a_limit():
    table = Round().play("roll, speed-limit, -, stop, right-of-way, 200")
    assert table.car("Alice").miles == 200
    assert {"stop", "speed-limit"} <= set(table.table.discards)


@pytest.mark.parametrize(("hazard", "safety"), SAFETIES)
def test_a_coup_discards_the_hazard_and_leaves_the_car_as_it_was(hazard, safety):
    table = Round(Alice=f"roll {safety} 100", Ben=hazard).play(f"roll, {hazard}, coup")
    car = table.car("Alice")
    assert (car.battle, car.speed, car.safeties, car.coups) == (("roll",), (), (safety,), (safety,))
    assert table.table.discards == (hazard,)
    assert table.play("100").car("Alice").miles == 100


def test_a_coup_draws_up_to_six_takes_a_full_turn_and_skips_anyone_between():
    table = Round(Alice="accident", Ben="", Priya="roll driving-ace", then="25 25 25 25 75 100")
    table.play("-, -, roll, accident, coup")
    assert (table.turn, table.game.hands["Priya"][5:]) == ("Priya", ("75", "100"))
    assert table.play("100").turn == "Alice"


def test_no_card_is_drawn_after_a_hazard_whoever_holds_what():
    for hand in ("roll", "roll driving-ace"):
        table = Round(Alice=hand, Ben="accident").play("roll, accident")
        assert (table.table.phase, len(table.game.hands["Alice"])) == (Phase.COUP, 6)


def test_a_coup_must_be_called_before_the_next_card_is_drawn():
    table = Round(Alice="roll driving-ace", Ben="accident").play("roll, accident, pass")
    assert table.refused("coup") == "late-coup"


def test_the_safety_must_have_been_in_hand():
    table = Round(Alice="roll", Ben="accident", then="25 25 driving-ace").play("roll, accident")
    assert table.refused("coup") == "not-held"
    assert table.play("pass").refused("coup") == "late-coup"
    assert table.play("driving-ace").car("Alice").coups == ()


def test_a_coup_is_for_the_car_that_was_hit_with_the_matching_safety():
    table = Round(Alice="roll extra-tank", Ben="accident", Priya="driving-ace")
    assert table.refused("coup") == "no-coup"
    assert table.play("roll, accident").refused("coup Priya") == "not-your-coup"
    with pytest.raises(Refusal, match="wrong-safety"):
        make(table.game, Coup("Alice", Card.EXTRA_TANK))


@pytest.mark.parametrize("card", Card)
def test_any_card_can_be_discarded(card):
    assert Round(Alice=card, Ben="").play(f"-{card}").table.discards == (card,)


def test_with_the_pack_empty_turns_go_on_to_the_last_card_and_nothing_is_reshuffled():
    table = Round(Alice="", Ben="", rest=2).play(", ".join(["-"] * 13))
    assert (table.game.pack, table.game.hands, table.table.phase) == ((), {"Alice": (), "Ben": ("25",)}, Phase.PLAY)
    assert table.play("-").table.phase is Phase.DEAL


def test_with_the_pack_empty_a_safety_gives_another_turn_and_an_empty_hand_is_skipped():
    table = Round(Alice="right-of-way extra-tank driving-ace puncture-proof", Ben="", rest=0)
    assert table.play("right-of-way, extra-tank, driving-ace, 25, -, 25, -, puncture-proof").turn == "Ben"
    assert table.play("-").turn == "Ben"


def test_a_coup_can_be_called_with_the_last_card():
    table = Round(Alice="speed-limit", Ben="right-of-way", rest=0).play(", ".join(["-"] * 10))
    assert table.play("speed-limit, coup").game.totals == {"Alice": 0, "Ben": 400}


def test_legal_moves_lists_each_different_move_once():
    table = Round(Alice="roll speed-limit stop", Ben="right-of-way", Priya="")
    assert set(legal_moves(table.game.view("Alice"))) == {
        Play("Alice", Card.ROLL),
        *(Play("Alice", Card.SPEED_LIMIT, target) for target in ("Ben", "Priya")),
        *(Discard("Alice", Card(card)) for card in ("roll", "speed-limit", "stop", "25")),
    }
    assert legal_moves(table.game.view("Ben")) == ()
    assert legal_moves(table.play("speed-limit Ben").game.view("Ben")) == (Coup("Ben", Card.RIGHT_OF_WAY), Pass())


def test_real_cards_are_counted_until_the_pack_runs_out():
    table = Round().play(", ".join(["-"] * 92))
    assert len(table.game.pack) == 1
    assert table.play(", ".join(["-"] * 13)).table.phase is Phase.PLAY
    assert table.play("-").table.phase is Phase.DEAL


@pytest.mark.parametrize("card", Card)
def test_a_real_card_that_cannot_exist_is_refused(card):
    table = Round().play(", ".join([f"-{card}"] * box().count(card)))
    assert table.refused(card) == table.refused(f"-{card}") == "none-left"
