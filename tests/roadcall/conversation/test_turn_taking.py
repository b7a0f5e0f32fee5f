"""One question at a time, and every answer to the question last spoken."""

import pytest

from grammars.meaning import Intent, Meaning
from grammars.proposal import Proposal
from roadcall.conversation.inbox import Utterance
from tests.car import Meant

DOUBTFUL = Meant("I've got a caravan", (Meaning("claim", kind="caravan"),), rival=Meaning("claim", kind="campervan"))


@pytest.fixture
def spotting(car):
    car.deal(Isla=["red car 7", "caravan", "roadworks"], Theo=["tanker", "campervan"], caller="Mum")
    return car


@pytest.fixture
def mille(car):
    car.start("mille", ["Isla", "Theo", "Mum"], cards="physical")
    car.say(*["green light"] * 3)
    return car


@pytest.fixture
def real_pack(car):
    car.start("spotting", ["Isla", "Theo"], cards="physical", caller="Mum")
    return car


@pytest.fixture
def owed_a_card(real_pack):
    real_pack.say("a caravan, a lorry, a tanker and a campervan", "a bus 6, a motorbike, roadworks and a lorry")
    assert real_pack.say("caravan", "mine").endswith("Isla, what's your new card?")
    return real_pack


def tap(car, by, *meaning, **keys):
    car.conversation.tap(f"{by} taps", Meaning(*meaning, **keys), by)
    return car.replies[-1].said


@pytest.mark.parametrize("line", ["take it back", "that doesn't count, Theo"])
def test_taking_back_the_claim_in_question_disallows_it(spotting, line):
    spotting.say("motorbike", "Theo's got a motorbike")
    scores = dict(spotting.scores)
    assert "allow it?" in spotting.say("Theo's got a tanker")
    assert "allow it?" not in spotting.say(line)
    spotting.say("yes")
    assert spotting.scores == scores


def test_a_yes_never_allows_a_claim_that_was_disallowed(spotting):
    spotting.say("Isla's got a red car", "tanker", "Theo's got a tanker")
    assert spotting.say("disallowed").startswith("Taken back: Theo's tanker.")
    assert spotting.say("Isla's got roadworks") == "One at a time. Isla, red car seven: allow it?"
    assert spotting.say("yes").endswith("Isla, roadworks, not called. Mum, allow it?")
    spotting.say("yes")
    assert spotting.scores == {"Isla": 4, "Theo": 0}


def test_a_question_comes_again_once_nobody_has_objected_to_a_win(spotting):
    assert "?" not in spotting.say("Isla's got a red car", "tanker", "Theo's got a tanker")
    assert spotting.wait(3) == "Isla, red car seven: allow it?"
    assert spotting.say("disallowed") == "Disallowed, Isla."
    assert spotting.scores == {"Isla": 0, "Theo": 3}


@pytest.mark.parametrize(
    ("answers", "over", "points"), [(["yes"], True, 0), (["allowed"], False, 0), (["no", "yes"], False, 3)]
)
def test_a_tapped_claim_waits_for_the_open_question(spotting, answers, over, points):
    spotting.say("we're here")
    assert tap(spotting, "Theo", "claim", "Theo", kind="tanker") == "One at a time. Finish the game?"
    spotting.say(*answers)
    assert (spotting.over, spotting.scores["Theo"]) == (over, points)


def test_a_button_never_answers_a_question_that_it_was_not_drawn_for(mille):
    mille.say("accident on Theo", "we're here")
    assert tap(mille, "Theo", Intent.NO, "Theo") == "Finish the game?"


@pytest.mark.parametrize(
    ("line", "paused"), [("stop, undo that", False), ("undo, pause", True), ("quiet, undo", False)]
)
def test_every_meaning_in_a_breath_is_acted_on(spotting, line, paused):
    spotting.say("tanker", "mine", line)
    assert (spotting.scores["Theo"], spotting.conversation.paused) == (0, paused)


def test_a_doubt_waits_through_a_call(spotting):
    spotting.say("a caravan and a campervan")
    assert spotting.hear(DOUBTFUL) == "Caravan, or campervan?"
    assert spotting.say("red car 7") == "Red car, seven."
    spotting.say("campervan")
    assert spotting.scores == {"Isla": 0, "Theo": 3}
    assert {"intent": "claim", "kind": "campervan"} in spotting.replies[-1].as_json()["meanings"]


def test_undo_drops_a_doubt_unless_something_has_happened_since(spotting):
    spotting.say("tanker")
    spotting.hear(DOUBTFUL)
    assert spotting.say("undo") == "All right."
    spotting.hear(DOUBTFUL)
    assert spotting.say("red car 7", "undo") == "Undone: red car, seven."


def test_a_doubt_about_an_answer_leads_back_to_its_question(spotting):
    spotting.say("Theo's got a tanker")
    assert spotting.hear(Meant("allowed", (Meaning("allow"),), unsure=True)).startswith("Did you say")
    spotting.say("yes")
    assert spotting.scores["Theo"] == 3


def test_a_doubt_about_a_play_dies_with_the_turn(mille):
    mille.hear(Meant("", (Meaning("play", card="75"),), rival=Meaning("play", card="25")))
    assert mille.say("play 100") == "100 miles. Theo's turn."


def test_cards_can_be_named_with_no_sentence_round_them(real_pack):
    assert real_pack.say("A caravan, a tanker and a motorbike").endswith("Isla, name 1 more.")
    assert real_pack.say("and a lorry").endswith("a motorbike, and a lorry. Theo, what are your cards?")


@pytest.mark.parametrize("call", ["Mum: red car 7", "Mum: a tanker"])
def test_a_new_card_is_asked_for_again_after_a_call(owed_a_card, call):
    assert "has" not in owed_a_card.say(call)
    assert owed_a_card.replies[-1].said.endswith("Isla, what's your new card?")
    assert owed_a_card.say("a motorbike") == "Isla has a lorry, a tanker, a campervan, and a motorbike."


@pytest.mark.parametrize("lines", [["red car 7", "yes"], ["a blue car 3"], ["Isla: blue car 3"]])
def test_a_numbered_card_can_still_be_named(owed_a_card, lines):
    assert owed_a_card.say(*lines).startswith("Isla has")


def test_an_unanswered_question_about_a_card_gives_way_to_calls_until_a_reminder(owed_a_card):
    assert owed_a_card.wait(25) == ""
    assert owed_a_card.say("Mum: motorbike") == "Motorbike."
    assert owed_a_card.say("remind us").endswith("Isla, what's your new card?")


@pytest.mark.parametrize("line", ["Theo, a hundred", "Mum, fifty", "Theo, puncture on Mum"])
def test_a_move_that_opens_with_another_name_is_refused(mille, line):
    assert mille.say(line) == "It's Isla's turn."


def test_a_partner_who_is_named_makes_the_coup(car):
    car.start("mille", ["Ann", "Ben", "Cara", "Dan"], rules=["official"], cards="physical")
    car.say("green light", "green light", "puncture on Ben", "Dan, coup fourré")
    assert car.replies[-1].table["turn"] == "Dan"


@pytest.mark.parametrize("lines", [["back to spotting", "yes"], ["back to spotting"], ["undo"], []])
def test_play_goes_on_after_a_change_of_game_is_refused(car, lines):
    car.deal(Isla=["caravan"], Theo=[], Ann=[], Mum=[], Dad=[])
    game = car.conversation.game_id
    car.say("let's play Mille Bornes", *lines, "caravan", "mine")
    assert (car.conversation.game_id, car.conversation.setting_up, car.scores["Isla"]) == (game, False, 3)


def over_the_reply(car, text):
    proposal = car.conversation.grammar.propose(text, car.conversation.context)
    return car.conversation.receive(Utterance(proposal, after=car.replies[-1], over_reply=True))[-1]


def test_stop_over_a_long_reply_stops_it(spotting):
    spotting.say("how do you play")
    reply = over_the_reply(spotting, "Stop!")
    assert (reply.hush, reply.said) == (True, "")


def test_stop_over_a_long_reply_is_a_red_light_only_after_a_yes(mille):
    mille.say("how do you play")
    reply = over_the_reply(mille, "Stop!")
    assert reply.hush
    assert reply.said.startswith("Did you say")
    assert mille.say("yes") == "Red light on Theo or Mum?"


def test_stop_over_a_short_reply_is_the_card(mille):
    assert over_the_reply(mille, "Stop!").said == "Red light on Theo or Mum?"


def test_its_name_always_gets_a_reply(spotting):
    called = Proposal("Roadcall, are you listening?", addressed=True)
    assert spotting.hear(called).startswith("I'm listening")
    spotting.say("we're here")
    assert [spotting.hear(called) for _ in range(2)] == ["Finish the game?"] * 2
    spotting.say("pause")
    assert spotting.hear(called).startswith("Paused")
