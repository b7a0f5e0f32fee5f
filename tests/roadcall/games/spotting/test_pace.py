"""Stale cards, offers, read-backs and short answers."""

from itertools import combinations

import pytest

from engines.spotting.events import RoadChanged
from engines.spotting.state import Road
from grammars.meaning import Meaning
from tests.car import Meant

UNWANTED = "green car, plate 3"


def offers(car, calls):
    return [said for _ in range(calls) if (said := car.say(UNWANTED).removeprefix("Green car, three.").strip())]


def test_stale_cards_are_replaced_for_everyone_with_no_question_and_it_survives_undo_and_a_restart(car):
    car.start("spotting", ["Mum", "Dad"], seed=9)
    said = offers(car, 22)
    assert {line.partition(",")[0] for line in said} == {"Mum", "Dad"}
    assert all(" is now " in line or "an extra card" in line for line in said)
    state = car.referee.state
    car.restart()
    assert car.referee.state == state
    car.say(*["undo"] * 22)
    assert all(held.since == 0 for seat in car.referee.state.seats for held in seat.hand)


@pytest.mark.parametrize("seed", range(8))
def test_a_silver_or_gold_card_is_never_taken_and_each_kind_of_help_is_explained_once(car, seed):
    car.start("spotting", ["Isla", "Theo"], seed=seed)
    rare = [holding for holding in car.referee.state.holdings if not holding.card.is_common]
    said = " ".join(offers(car, 150))
    assert rare and all(holding in car.referee.state.holdings for holding in rare)
    assert (said.count("an extra card") > 0, said.count("you keep all your others")) == (True, 1)
    assert said.count("when it gets stuck") == (" is now " in said)


@pytest.mark.parametrize("seed", range(20))
def test_a_hand_is_varied_and_a_new_card_is_unlike_the_one_just_won(car, seed):
    car.start("spotting", ["Isla", "Theo"], seed=seed)
    for seat in car.referee.state.seats:
        assert not any(one.is_like(other) for one, other in combinations(seat.cards, 2))
    for _ in range(6):
        won = car.referee.state.seat("Isla").cards[0]
        car.hear(Meant("", (Meaning("sighting", kind=won.kind, colour=won.colour, digits=won.digit),)))
        car.hear(Meant("", (Meaning("claim", "Isla", kind=won.kind, colour=won.colour, digits=won.digit),)))
        assert won.face not in [card.face for card in car.referee.state.seat("Isla").cards]


@pytest.mark.parametrize("seed", range(10))
def test_a_card_that_the_family_adds_is_the_next_one_drawn(car, seed):
    car.start("spotting", ["Isla", "Theo"], seed=seed)
    car.say("add a gold card for tractors", "yes")
    offers(car, 3)
    won = car.referee.state.seat("Theo").cards[0]
    car.hear(Meant("", (Meaning("sighting", kind=won.kind, colour=won.colour, digits=won.digit),)))
    assert "New card: tractor" in car.hear(Meant("", (Meaning("claim", "Theo"),)))


def test_a_stack_is_never_changed(car):
    car.deal(Dad=["caravan"], then=["lorry"], caller="Mum")
    assert offers(car, 70) == []


@pytest.mark.parametrize("line", ["turn on fixed cards", "stop changing our cards", "turn off card swaps"])
def test_a_house_rule_leaves_the_cards_alone(car, line):
    car.start("spotting", ["Mum", "Dad"], seed=9)
    assert "won't change them" in car.say(line)
    assert offers(car, 25) == []


def test_the_road_belongs_to_the_trip_and_leaves_the_first_deal_alone(car):
    car.start("spotting", seed=9)
    hands = car.referee.table["hands"]
    assert "Motorway. Only our side counts." in car.start("spotting", seed=9, carried=(RoadChanged(Road.MOTORWAY),))
    assert car.referee.table["hands"] == hands
    assert "Dual carriageway." in car.say("dual carriageway", "play again", "yes")


def test_with_the_pack_empty_and_nothing_scoring_it_offers_once_to_finish(car):
    car.start("spotting", ["Mum", "Dad"], ["caravan", "tanker"])
    assert offers(car, 60) == ["The last cards are hard to find. Shall we finish?"]
    car.start("spotting", ["Mum", "Dad"], ["caravan", "tanker"])
    offers(car, 15)
    assert "Final scores" in car.say("yes")
    car.wait(60)
    assert car.over and not car.conversation.finished


def test_a_quiet_child_is_reminded_rarely_and_a_grown_up_never(car):
    car.start("spotting", ["Ben", "Dad"], ["caravan", "tanker"])
    assert [said for said in offers(car, 250) if "look out" in said] == ["Ben, look out for: caravan."]


@pytest.mark.parametrize("seed", range(5))
def test_a_shuffled_deal_gives_everyone_three_common_cards(car, seed):
    car.start("spotting", ["Alice", "Ben", "Priya"], seed=seed)
    assert all(sum(card.is_common for card in seat.cards) >= 3 for seat in car.referee.state.seats)


def test_read_backs_become_a_tick_and_rulings_are_still_spoken(car):
    car.deal(Alice=["caravan"], Ben=[])
    car.say("stop repeating everything")
    car.restart()
    assert (car.say("caravan"), car.replies[-1].tick) == ("", True)
    assert "3 points" in car.say("mine")
    assert "doesn't count" in car.say("motorway", "oncoming lorry")
    assert car.say("repeat the calls", "tanker") == "Tanker."


@pytest.mark.parametrize(
    ("before", "question", "answer"),
    [
        ([], "do lorries need a number?", "A plain lorry card needs nothing more"),
        (["turn on no plates"], "do lorries need a number?", "Any lorry will do."),
        ([], "does a van need a colour?", "A van card needs its colour, and its number"),
        ([], "how much is a caravan worth?", "A caravan is worth 3 points."),
        (["turn on count cards"], "how much is a caravan worth?", "Every card now scores one."),
        (["motorway"], "does oncoming traffic count?", "Only our side counts."),
        (["turn on strict colours"], "is silver the same as grey?", "are different"),
        (["give Ben longer to claim"], "how long does Ben have to claim?", "60 seconds"),
        (["tanker"], "what was the last call?", "tanker"),
        (["Ben gets a bonus point", "we're here", "yes"], "who won?", "Ben wins!"),
    ],
)
def test_a_short_question_gets_a_short_answer_from_the_rules_in_force(car, before, question, answer):
    car.start("spotting")
    assert answer in car.say(*before, question)
