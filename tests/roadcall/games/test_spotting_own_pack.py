"""Things that Roadcall has never heard of, and real cards that it has wrong."""

import pytest

from roadcall.decks import load_deck
from roadcall.settings import load_settings

HANDS = ("Alice has a tanker, a caravan, a motorbike and a red car 7", "Ben has a lorry, a tanker and a campervan")


@pytest.fixture
def table(car):
    car.start("spotting", cards="physical")
    car.say(*HANDS)
    return lambda player: car.referee.table["hands"][player]


@pytest.mark.parametrize(
    ("line", "name", "points"),
    [
        ("Ben has a gold tractor", "tractor", 3),
        ("a silver wind turbine", "wind turbine", 2),
        ("Ben's got a horse with a black border", "horse", 1),
    ],
)
def test_a_new_thing_is_checked_once_and_can_then_be_called_and_claimed(car, table, line, name, points):
    assert car.say(line) == f"{name.capitalize()}: that's new to me. Did I hear it right?"
    assert name not in table("Ben")
    car.say("yes")
    car.restart()
    assert car.say(f"there's a {name}") == f"{name.capitalize()}."
    car.say(f"I've got a {name}")
    assert car.scores["Ben"] == points
    assert "new to me" not in car.say(f"Ben has a {name}")
    assert name in table("Ben")


def test_a_word_that_was_misheard_is_not_learned(car, table):
    car.say("Ben has a gold trapdoor", "no")
    assert car.referee.things == {}


def test_talk_of_gold_things_is_no_card_once_hands_are_full(car, table):
    car.say("Ben has a bus 6")
    assert car.say("Ben has a gold tooth") == ""


def test_the_pack_is_kept_as_an_ordinary_deck_and_used_next_time(car, table, home):
    car.say("Ben has a gold tractor", "yes")
    assert car.say("we're here", "yes").endswith("Shall I keep your pack for next time?")
    car.say("yes")
    assert load_settings().deck == str(home / "our-pack.csv")
    kept = load_deck(home / "our-pack.csv").cards
    assert [card.border for card in kept if card.kind == "tractor"] == ["gold"]
    assert set(load_deck().cards) < set(kept)
    car.say("play again")
    assert "tractor" in car.referee.things


def test_keeping_a_pack_spares_another_and_can_be_undone(car, table, home):
    (home / "our-pack.csv").write_text("mine")
    assert "our-pack-2.csv" in car.say("keep the pack")
    car.say("undo")
    assert (load_settings().deck, (home / "our-pack.csv").read_text()) == (None, "mine")


@pytest.mark.parametrize(
    ("line", "gone", "came"),
    [
        ("Alice hasn't got a tanker, it's a lorry", "tanker", "lorry"),
        ("Alice has a lorry, not a tanker, you misheard", "tanker", "lorry"),
        ("Alice's red car seven is really a red car two", "red car seven", "red car two"),
    ],
)
def test_a_card_is_put_right_in_one_hand(car, table, line, gone, came):
    before = table("Alice"), table("Ben")
    assert car.say(line).startswith("Put right.")
    assert ({*table("Alice")}, table("Ben")) == ({*before[0], came} - {gone}, before[1])
    car.say("undo")
    assert table("Alice") == before[0]
