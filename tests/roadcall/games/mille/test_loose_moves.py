"""Moves that are made in the family's own words."""

import pytest

from grammars.filling import Filler
from grammars.grammar import Grammar
from grammars.meaning import Context, Meaning
from grammars.plain import pieces_of
from grammars.words import words_in
from tests.car import Meant

PLAYERS = ("Ruby", "Leo", "Mum")
GRAMMAR = Grammar("mille", PLAYERS)


def filled(text, intent="play", last=None):
    """As if the learned reader had chosen this intent, or an amendment of `last`."""
    line, context = GRAMMAR._tag(words_in(text)), Context(last=last)
    filler = Filler(line, GRAMMAR.book, context, intent, {"amends": "last"} if last else {}, loose=True)
    return filler.fill(pieces_of(line, context, intent))


@pytest.fixture
def moving(car, real):
    real(*PLAYERS)
    car.say("green light", "green light", "green light")


@pytest.mark.parametrize(
    ("text", "player", "card", "target"),
    [
        ("Captain Leo unveils fifty miles", "Leo", "50", None),
        ("down comes Leo's spare tyre", "Leo", "spare-tire", None),
        ("here we have a hundred from Leo", "Leo", "100", None),
        ("Leo drops a puncture on me", "Leo", "flat-tire", "me"),
        ("naughty Leo hands Ruby a puncture", "Leo", "flat-tire", "Ruby"),
        ("I think Leo deserves a puncture", None, "flat-tire", "Leo"),
        ("catch me now, Ruby, a hundred", None, "100", None),
        ("catch me now Ruby a hundred", None, "100", None),
        ("it has a two and a five, twenty-five, down it goes", None, "25", None),
        ("I shall pop my go card there", None, "roll", None),
    ],
)
def test_the_words_say_whose_card_it_is_and_which(text, player, card, target):
    assert filled(text).meanings == (Meaning("play", player, card=card, target=target),)


def test_a_player_who_cannot_be_placed_makes_it_a_guess():
    assert filled("there goes Leo's very last fifty").inferred
    assert not filled("there goes Leo's fifty").inferred
    assert not filled("catch me now Ruby a hundred").inferred


def test_me_is_the_speaker_or_is_asked_for(car, moving):
    hazard = Meant("Ruby drops a puncture on me", (Meaning("play", "Ruby", card="flat-tire", target="me"),))
    assert car.hear(hazard) == "Puncture on Leo or Mum?"
    assert car.hear(hazard, "Mum").startswith("Puncture on Mum.")


def test_an_amendment_that_names_the_next_player_is_their_play(car, moving):
    car.say("Ruby: a hundred")
    text = "in the end it's a fifty from Leo"
    car.hear(Meant(text, filled(text, last=Meaning("play", "Ruby", card="100")).meanings))
    assert car.referee.table["miles"] == {"Ruby": 100, "Leo": 50, "Mum": 0}


def test_a_refused_amendment_leaves_the_move(car, moving):
    car.say("a hundred")
    before = car.referee.state
    said = car.hear(Meant("I meant repairs", (Meaning("play", card="repairs", amends=True),)))
    assert said.endswith("Ruby's 100 stands.")
    assert car.referee.state == before


@pytest.mark.parametrize("text", ["that is when you shout coup fourré", "but she has puncture proof already"])
def test_talk_of_a_coup_is_no_more_than_a_guess(text):
    assert filled(text, "coup").inferred


@pytest.mark.parametrize("text", ["coup fourré means", "coup fourré if only"])
def test_a_coup_among_other_words_is_not_taken_for_its_sound(text):
    assert not GRAMMAR.propose(text, Context("coup")).candidates


def test_no_move_is_asked_about_after_the_end(car, moving):
    car.say("finish the game", "yes")
    assert car.over
    car.wait(60)
    petrol = (Meaning("play", card="gasoline"),)
    assert car.hear(Meant("we could do with petrol", petrol, unsure=True, learned=True)) == ""
    assert car.hear(Meant("petrol", petrol, unsure=True)).startswith("The game is over.")


def test_a_table_that_is_out_of_step_is_told_the_way_back(car, moving):
    assert car.say("puncture on Ruby").endswith("say: skip Ruby.")
    assert car.say("skip Ruby", "puncture on Ruby").startswith("Puncture on Ruby.")


def test_advice_out_of_turn_says_whose_it_is(car, deal):
    deal(Alice="green light", Ben="50")
    assert car.say("Ben: what can I play").startswith("Alice's turn. Ben, you have nothing to play yet.")
