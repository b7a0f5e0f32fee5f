"""Plates as people read them, makes and models, numbers that sound like words, and names of any shape."""

import pytest

from benchmarks.phrases.labelled import grammar_for
from grammars.meaning import Context, Expecting


def seen(said):
    [meaning] = grammar_for("spotting").read(said).meanings
    assert meaning.intent == "sighting"
    return meaning.get("colour"), meaning.get("kind"), meaning.get("digits")


@pytest.mark.parametrize(
    ("said", "digits"),
    [
        ("Black car, YM62 KLP", "62"),
        ("black car, bd17xrt", "17"),
        ("black car, L M six eight", "68"),
        ("black car, Yankee Mike two one, Kilo Lima Papa", "21"),
        ("black car 7ABC123", "7123"),
        ("black car, ABC 1234", "1234"),
        ("black car, plate one to six", "126"),
        ("black car, plate for two", "42"),
        ("black car, plate six ate", "68"),
        ("black car, plate 7th", "7"),
    ],
)
def test_a_plate_gives_its_digits(said, digits):
    assert seen(said) == ("black", "car", digits)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Black Chevy Silverado, 551", ("black", "car", "551")),
        ("Dodge Caravan, blue, 21", ("blue", "car", "21")),
        ("white Ford Explorer, 16", ("white", "car", "16")),
        ("Caravan near the bridge", (None, "caravan", None)),
        ("tanker by the junction", (None, "tanker", None)),
    ],
)
def test_a_model_is_not_a_kind_and_a_place_is_not_the_satnav(said, meant):
    assert seen(said) == meant


@pytest.mark.parametrize("said", ["we're just joining the M5", "we've just got on the M62"])
def test_a_motorway_may_be_named_by_its_number(said):
    assert grammar_for("spotting").read(said).meaning.get("road") == "motorway"


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("spotting", "Buc-ee's!"),
        ("spotting", "I've got a red one"),
        ("spotting", "I've got a green one"),
        ("mille", "oh no, an accident"),
        ("mille", "oh dear, a red light"),
    ],
)
def test_words_that_may_not_be_a_move_are_never_acted_on_unasked(game, said):
    reading = grammar_for(game).read(said)
    assert reading.unsure or not reading.meanings


def test_two_one_hundred_is_never_a_hundred():
    assert grammar_for("mille").read("play 2 100").meaning.get("card") == "200"


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("Van and Ben", ("Van", "Ben")),
        ("Ben and D'Arcy", ("Ben", "D'Arcy")),
        ("Tom B and Tom C", ("Tom B", "Tom C")),
        ("Big Tom and Little Tom", ("Big Tom", "Little Tom")),
        ("Auntie Sue", ("Auntie Sue",)),
        ("Uncle Raj and Mary-Kate", ("Uncle Raj", "Mary-Kate")),
        ("isla theo and noah", ("Isla", "Theo", "Noah")),
        ("Isla, Theo and Dad, no, not Dad, he's driving", ("Isla", "Theo")),
    ],
)
def test_names_of_any_shape(said, names):
    assert grammar_for(None, ()).read(said, Context(Expecting.NAMES)).meaning.names == names


def test_a_newcomer_keeps_their_accents():
    assert grammar_for("spotting").read("Zoë is joining").meaning.player == "Zoë"


@pytest.mark.parametrize(("said", "players"), [("just me", ("Priya",)), ("me, Dad and Theo", ("Priya", "Dad", "Theo"))])
def test_me_is_asked_for_a_name(car, said, players):
    car.switch_on()
    assert "your name" in car.say("spotting", said)
    car.say("Priya", "yes", "nobody", "no")
    assert car.referee.players == players
