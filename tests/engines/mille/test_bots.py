import random
from collections import deque
from functools import partial

import pytest

from benchmarks.mille.baselines import counting, greedy
from benchmarks.mille.checks import NAMES, TABLES, careless, check_blind
from benchmarks.mille.table import states
from engines.mille import scoring
from engines.mille.bots.judgement import Judgement
from engines.mille.bots.player import NUMBER, WEIGHTS, Level, as_move, choose, race_of, ranked
from engines.mille.cards import SAFETIES, Card
from engines.mille.legality import Coup, Discard, Extend, Pass, Play, legal_moves
from engines.mille.state import Phase, Rule
from tests.engines.mille.rounds import Round


def move_of(table, player=choose):
    return player(table.game.view(table.turn))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("options", [(), (Rule.GENTLE, Rule.ROLL_AFTER_SAFETY)], ids="+".join)
@pytest.mark.parametrize(("count", "rules"), TABLES)
def test_the_quick_copy_of_the_rules_keeps_in_step_with_the_engine(count, rules, options, seed):
    rng = random.Random(seed)

    def play(view):
        if view.table.phase is not Phase.PLAY:
            return legal_moves(view)[0] if view.table.phase is Phase.COUP else Pass()
        offered = {as_move(view, card, to): (card, to) for _, card, to in Judgement(race, WEIGHTS).rated()}
        wanted = [move for move in legal_moves(view) if isinstance(move, Play) or move.card not in SAFETIES]
        assert offered.keys() == set(wanted)
        move = move if (move := careless(view, rng)) in offered else wanted[0]
        race.move(*offered[move])
        return move

    games = states(dict.fromkeys(NAMES[:count], play), seed, (*rules, *options, Rule.ONE_ROUND))
    dealt = next(games)
    hands = [[NUMBER[card] for card in hand] for hand in dealt.hands.values()]
    race = race_of(dealt.view("Alice")).with_cards(hands, [NUMBER[card] for card in dealt.pack[::-1]])
    *_, game = games
    assert race.over
    assert [race.points(car) for car in range(len(race.cars))] == [sheet.total for sheet in scoring.score(game)]


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("count", "rules"), TABLES)
def test_a_move_does_not_change_when_hidden_cards_are_swapped(count, rules, level):
    rng = random.Random(count)
    games = list(states(dict.fromkeys(NAMES[:count], partial(careless, rng=rng)), 7, (*rules, Rule.ONE_ROUND)))
    deciding = [game for game in games if game.table.phase in (Phase.PLAY, Phase.EXTENSION)]
    for game in deciding[::-12]:
        check_blind(game, level, rng)


@pytest.mark.parametrize("player", [*(partial(choose, level=level) for level in Level), greedy, counting])
def test_every_player_calls_a_coup(player):
    table = Round(Alice="speed-limit", Ben="right-of-way").play("speed-limit")
    assert player(table.game.view("Ben")) == Coup("Ben", Card.RIGHT_OF_WAY)


@pytest.mark.parametrize("player", [choose, counting])
def test_a_safety_is_kept_for_a_coup_and_laid_before_the_finish(player):
    table = Round(Alice="roll driving-ace 100 100", Ben="roll", rest=80).play("roll, roll, 25, 25")
    assert move_of(table, player) == Play("Alice", Card.MILES_100)
    assert move_of(table.at(Alice=900, Ben=800), player) == Play("Alice", Card.DRIVING_ACE)


@pytest.mark.parametrize("player", [choose, counting])
def test_counting_shows_when_no_coup_is_left_to_wait_for(player):
    table = Round(Alice="roll driving-ace 100", Ben="accident accident accident", rest=80)
    table.play("roll, -accident, 25, -accident, 25, -accident")
    assert move_of(table, player) == Play("Alice", Card.DRIVING_ACE)


@pytest.mark.parametrize("player", [choose, counting])
def test_the_exact_finish_is_planned(player):
    table = Round(Alice="roll 100 75 75 repairs gasoline", Ben="", then="spare-tire 25 roll", rest=60).play("roll, -")
    assert move_of(table.at(Alice=850), player) == Play("Alice", Card.MILES_75)


@pytest.mark.parametrize("player", [choose, counting])
def test_a_remedy_whose_hazards_are_all_gone_is_discarded_first(player):
    table = Round(
        Alice="repairs gasoline spare-tire 100 100 accident", Ben="accident accident", then="75 25 75 25 50", rest=60
    )
    table.play("-accident, -accident, -75, -accident")
    assert move_of(table, player) == Discard("Alice", Card.REPAIRS)


def test_hard_puts_off_a_finish_that_nobody_can_stop_for_delayed_action():
    table = Round(Alice="right-of-way driving-ace extra-tank puncture-proof 100 repairs", Ben="", rest=7)
    table.play("right-of-way, driving-ace, extra-tank, puncture-proof").at(Alice=900, Ben=25)
    assert move_of(table) != Play("Alice", Card.MILES_100)


def test_hard_calls_extension_with_the_miles_in_hand():
    safeties = "right-of-way driving-ace extra-tank puncture-proof"
    table = Round(rules="official", Alice=f"{safeties} 100 100", Ben="", then="100 100")
    table.play(safeties.replace(" ", ", ")).at(Alice=600, Ben=25)
    assert move_of(table.play("100")) == Extend("Alice")


def test_hard_takes_the_trip_when_the_rival_is_close():
    table = Round(rules="official", Alice="roll 25 repairs repairs gasoline gasoline", Ben="roll", then="roll " * 3)
    assert move_of(table.play("roll, roll").at(Alice=675, Ben=675).play("25")) == Pass()


def test_greedy_keeps_to_its_order():
    table = Round(Alice="roll driving-ace 100 50 speed-limit repairs", Ben="", Priya="", then="stop " * 20).at(Priya=50)
    made = []
    for _ in range(6):
        made.append(move := move_of(table, greedy))
        table.play(f"{move.card} {move.target or ''}" if isinstance(move, Play) else f"-{move.card}")
        while table.turn != "Alice" or table.table.phase is Phase.COUP:
            table.play("-")
    assert [move.card for move in made[:5]] == ["roll", "driving-ace", "100", "50", "speed-limit"]
    assert (made[4].target, made[5]) == ("Priya", Discard("Alice", Card.REPAIRS))


def test_choices_are_ranked_with_the_finish_first():
    table = Round(Alice="roll 100 75 speed-limit", Ben="", rest=60).play("roll, -").at(Alice=925, Ben=500)
    assert ranked(table.game.view("Alice"))[0] == Play("Alice", Card.MILES_75)


def test_hard_outscores_easy_on_the_same_deals():
    lead = 0
    for seed in range(12):
        for levels in ((Level.HARD, Level.EASY), (Level.EASY, Level.HARD)):
            players = {level.value: partial(choose, level=level) for level in levels}
            totals = deque(states(players, seed, [Rule.ONE_ROUND]), maxlen=1)[0].totals
            lead += totals["hard"] - totals["easy"]
    assert lead > 0
