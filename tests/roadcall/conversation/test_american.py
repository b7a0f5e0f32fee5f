"""American words, laid over the British ones."""

import pytest

from grammars.american import in_american
from grammars.grammar import Grammar
from roadcall.games.spotting.decks.reader import load_deck
from roadcall.storage.settings import load_settings


def test_both_games_change_their_words_and_undo_changes_them_back(car):
    car.deal(Alice=["lorry"], Ben=[])
    car.say("talk American")
    assert car.say("lorry and a petrol station") == "Truck. Gas station."
    assert car.say("we're on a divided highway").startswith("Divided highway.")
    car.start("mille", cards="physical")
    assert car.say("green light", "green light", "flat tire on Ben") == "Flat tire on Ben. Ben's turn."
    assert car.say("puncture proof").startswith("Coup fourré! Ben blocks it, with Puncture-proof.")
    car.say("talk British", "undo")
    assert load_settings().english == "american"


def test_names_stay_as_they_are():
    assert in_american("Grey, grey lorry. Lorry.", ["Grey"]) == "Grey, gray truck. Truck."


def test_the_next_deal_is_from_a_deck_with_every_digit(car):
    car.deal(Alice=[], Ben=[])
    car.say("talk American", "play again", "yes")
    state = car.referee.state
    cards = [*state.pack, *(card for seat in state.seats for card in seat.cards)]
    assert {card.digit for card in cards} == {None, *"0123456789"}
    assert len(cards) == len(load_deck(english="american").cards)


@pytest.mark.parametrize(
    ("game", "british"),
    [
        *(("spotting", each) for each in ("lorry", "caravan", "campervan", "motorbike", "roadworks", "petrol station")),
        *(("spotting", each) for each in ("single carriageway", "dual carriageway", "motorway", "grey car 7")),
        *(("mille", each) for each in ("petrol", "out of petrol", "puncture", "spare tyre")),
    ],
)
def test_what_it_says_is_understood_when_said_back(game, british):
    grammar, american = Grammar(game, ["Alice"]), in_american(british)
    assert american != british
    assert grammar.read(american).meanings == grammar.read(british).meanings != ()
