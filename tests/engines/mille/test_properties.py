import random
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.mille import rounds
from benchmarks.mille.checks import NAMES, OPTIONS, TABLES, Broken, careless, check
from benchmarks.mille.table import states
from engines.mille.cards import HAZARDS, Card
from engines.mille.legality import Coup, Discard, Extend, Pass, Play, legal_moves
from engines.mille.rules import make
from engines.refusal import Refusal

EVERY_OPTION = [chosen for size in range(len(OPTIONS) + 1) for chosen in combinations(OPTIONS, size)]


def careless_game(count, rules, seed):
    return states(dict.fromkeys(NAMES[:count], partial(careless, rng=random.Random(seed))), seed, rules)


@pytest.mark.parametrize("options", EVERY_OPTION, ids="+".join)
@pytest.mark.parametrize(("count", "rules"), TABLES)
def test_every_state_of_a_whole_game_is_sound_and_the_game_ends(count, rules, options):
    seed = 500_000 + 10 * EVERY_OPTION.index(options) + count
    assert rounds.play(count, rules + options, seed)["rounds"] >= 1


@settings(max_examples=60)
@given(st.sampled_from(TABLES), st.sampled_from(EVERY_OPTION), st.integers(0, 10**6), st.integers(1, 110))
def test_a_move_is_accepted_exactly_when_it_is_listed_as_legal(table, options, seed, moves):
    *_, game = islice(careless_game(table[0], table[1] + options, seed), moves)
    for player in game.table.seats:
        aims = [car.crew[0] for car in game.table.cars]
        tried = [move(player, card) for card in Card for move in (Discard, Coup)]
        tried += [Play(player, card, aim) for card in Card for aim in (aims if card in HAZARDS else [None])]
        accepted = set()
        for move in tried:
            with suppress(Refusal):
                make(game, move)
                accepted.add(move)
        assert accepted == {move for move in legal_moves(game.view(player)) if not isinstance(move, Pass | Extend)}


def test_the_checks_notice_a_lost_card_and_an_overshoot():
    game = next(careless_game(2, (), 1))
    with pytest.raises(Broken, match="every card"):
        check(replace(game, pack=game.pack[1:]))
    with pytest.raises(Broken, match="passes the trip"):
        check(replace(game, table=replace(game.table, trip=-25)))
