"""Names that are also colours, questions that must not nag, and loose words that say more than their label."""

import pytest

from grammars.grammar import Grammar
from grammars.leftovers import accounted_for
from grammars.meaning import ME, Context, Intent, Meaning
from grammars.plain import costliest
from grammars.proposal import Candidate
from grammars.spotting.phrases import PHRASES
from grammars.tagging import tag
from grammars.words import words_in
from tests.car import Meant

GRAMMAR = Grammar("spotting", ("Ruby", "Leo", "Harley"))


def line_of(text):
    return tag(words_in(text), GRAMMAR.book, GRAMMAR._own_terms)


@pytest.fixture
def car(car):
    car.deal(Ruby=["caravan", "tanker"], Leo=["red car 1", "grey car 7"], then=["motorbike"], caller="Mum")
    return car


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("how come Ruby won", []),
        ("Ruby", []),
        ("let Harley have it", []),
        ("ruby van, six", ["red", "van"]),
        ("there goes a Harley", ["motorbike"]),
    ],
)
def test_a_players_name_is_a_colour_or_kind_only_where_one_belongs(text, terms):
    assert [term.value for term in line_of(text).terms("colour", "kind", "make")] == terms


@pytest.mark.parametrize("next_line", ["what's the score", "swap Ruby's tanker", "remind us"])
def test_a_guess_is_asked_once_and_dropped_by_whatever_comes_next(car, next_line):
    assert car.hear(Meant("motorbike", (Meaning("sighting", kind="motorbike"),), unsure=True)).endswith("?")
    assert "?" not in car.say(next_line) + car.wait(5)
    assert car.say("yes") == ""


def test_a_guess_is_repeated_for_somebody_who_asks(car):
    asked = car.hear(Meant("motorbike", (Meaning("sighting", kind="motorbike"),), unsure=True))
    assert car.say("say that again") == asked


def test_the_plate_is_asked_for_again_only_once_and_can_still_be_given(car):
    assert car.say("red car", "Leo's got it") == "Mum, what was the plate on Leo's car?"
    assert car.say("what's the score").endswith("What was the plate on Leo's car?")
    assert "?" not in car.say("blue van 3") + car.wait(5)
    car.say("it was a one")
    assert car.scores["Leo"]


@pytest.mark.parametrize("answer", ["no", "there wasn't one", "no, there wasn't one"])
def test_no_to_a_question_about_a_detail_disallows_the_claim(car, answer):
    assert car.say("red car", "Leo's got it", f"Mum: {answer}") == "Disallowed, Leo."


@pytest.mark.parametrize("call", ["green Mini, plate ends one", "green Polo, one", "green van ending one"])
def test_a_plate_of_one_is_kept(car, call):
    assert car.say(call).endswith(", one.")


def test_a_loose_ruling_with_nothing_left_to_rule_on_is_a_remark(car):
    assert "doesn't count" in car.say("caravan", "mine", "grey car 2", "Leo's got it")
    car.wait(6)
    assert car.hear(Meant("that can't count", (Meaning("disallow"),), learned=True), "Mum") == ""


def test_putting_a_call_right_says_which_card_was_lost(car):
    car.say("grey car 7", "Leo's got it")
    said = car.hear(Meant("", (Meaning("sighting", kind="car", colour="grey", digits="2", amends=True),)))
    assert (
        said == "Grey car, two. Taken back: Leo's grey car seven. The motorbike goes back on the pack. Leo now has 0."
    )


def test_putting_a_call_right_does_not_tell_of_its_stale_card_again(car):
    car.start("spotting", ("Ruby", "Leo"), seed=5)
    assert any(car.say("pink van 4") != "Pink van, four." for _ in range(80))
    said = car.hear(Meant("", (Meaning("sighting", kind="van", colour="pink", digits="5", amends=True),)))
    assert said == "Pink van, five."


@pytest.mark.parametrize(
    ("text", "label", "road"),
    [
        ("M6 from here on", "single", "motorway"),
        ("it's the M6, so oncoming doesn't count", "single", "motorway"),
        ("just a country lane, so look both ways", "motorway", "single"),
        ("a quiet A road at last", "motorway", "single"),
        ("a fast A road, so our side only", "dual", "dual"),
        ("we've come off the M6", "single", "single"),
        ("this isn't a motorway", "single", "single"),
    ],
)
def test_the_road_that_is_named_beats_the_label(text, label, road):
    assert PHRASES.quirks.settled(Meaning("road", road=label), line_of(text), Context()).get("road") == road


def test_how_the_game_ends_gives_the_target(car):
    car.say("first to fifteen points")
    assert "15 points" in car.hear(Meant("", (Meaning(Intent.ASK, about="ending"),)))


@pytest.mark.parametrize(("text", "player"), [("may I have a head start", ME), ("could Leo get a head start", "Leo")])
def test_asking_for_a_head_start_is_no_question_about_what_was_given(text, player):
    asked = (Meaning(Intent.ASK, about="given"),)
    found = Candidate(asked, costliest(GRAMMAR.book, asked), learned=True)
    found = accounted_for(found, line_of(text), GRAMMAR.book, False, lambda _: None)
    assert found.meanings == (Meaning(Intent.POINTS, player, about="head-start"),)


def test_a_card_is_taken_from_the_player_after_off_and_never_one_that_is_kept():
    line = line_of("Leo can keep the bus, but the caravan has to come off Ruby")
    ruling = PHRASES.quirks.settled(Meaning("take-back", "Leo", kind="bus"), line, Context())
    assert (ruling.player, ruling.get("kind"), ruling.others) == ("Ruby", "caravan", ())


def test_a_bare_call_counts_while_the_caller_is_being_asked_for_a_plate(car):
    car.deal(Theo=["grey car 7", "tanker"], Isla=[], caller="Mum")
    assert "what was the plate" in car.say("Mum: grey car", "Theo: that's mine")
    assert car.say("Mum: tanker").startswith("Tanker.")
