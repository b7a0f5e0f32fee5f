"""Any call, claim or ruling of the last five minutes can be named, explained and put right."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from grammars.intents import split_key
from grammars.words import words_in
from tests.car import Meant

ISLA = ["caravan", "roadworks", "tanker", "red car 7"]
THEO = ["campervan", "motorbike", "tanker", "white van 2"]


@pytest.fixture(params=["Mum: ", ""], ids=["known voices", "unknown voices"])
def mum(request):
    return request.param


@pytest.fixture(params=["dealt", "real"])
def table(request, car):
    if request.param == "dealt":
        car.deal(Isla=ISLA, Theo=THEO, caller="Mum", rules=["count-cards"])
    else:
        car.start("spotting", ("Isla", "Theo"), rules=["count-cards"], cards="physical", caller="Mum")
        car.say(f"Isla has a {', a '.join(ISLA)}", f"Theo has a {', a '.join(THEO)}")
        assert not car.referee.state.owing
    return car


def win(car, player, kind, then_s):
    car.say(f"Mum: there's a {kind}", f"{player}: {player}'s got a {kind}")
    if car.referee.state.owing:
        car.say(f"{player} picked up a white lorry 2")
    car.wait(then_s)


def loosely(car, label, text, voice="Mum: "):
    """Say `text` to Roadcall, as if the learned reader had given it this label."""
    grammar, context = car.conversation.grammar, car.referee.context_for(None)
    line = grammar._tag(words_in(text))
    filled = grammar._fill(line, context, *split_key(label)).meanings
    meanings = tuple(grammar.book.quirks.settled(each, line, context) for each in filled)
    proposal = replace(Meant(text, meanings).proposal(grammar.book), addressed=True)
    return car.hear(proposal, voice.strip(": ") or None)


def won(car):
    return {seat.name: [win.held.card.kind for win in seat.bank] for seat in car.referee.state.seats if seat.bank}


@pytest.mark.parametrize("since", [(), ("Theo's got a tanker",), ("Theo's got a tanker", "Mum: disallowed")])
@pytest.mark.parametrize("ruling", ["give Theo the tanker", "Theo should have had that tanker"])
def test_a_card_is_given_for_an_earlier_call_and_opens_no_new_one(table, mum, since, ruling):
    table.say("Mum: there's a tanker")
    table.wait(30)
    table.say(*since, "Mum: there's a bus")
    table.wait(210)
    assert table.say(mum + ruling).startswith("Allowed. Theo, tanker.")
    table.say("Isla: Isla's got a tanker")
    assert won(table) == {"Theo": ["tanker"]}


@pytest.mark.parametrize("since", [(), ("Theo's got a tanker", "Mum: take back Theo's tanker")])
def test_a_claim_made_for_somebody_minutes_later_is_put_to_the_caller(table, mum, since):
    table.say("Mum: there's a tanker", *since)
    table.wait(200)
    assert table.say(f"{mum}Theo gets the tanker").endswith("Mum, allow it?")
    table.say(f"{mum}yes")
    assert won(table) == {"Theo": ["tanker"]}


def test_a_card_that_was_not_called_lately_is_asked_about(table, mum):
    table.say("Mum: there's a tanker")
    table.wait(310)
    assert table.say(f"{mum}give Theo the tanker") == "No tanker was called lately. Allow Theo's tanker?"
    assert won(table) == {}
    table.say(f"{mum}yes")
    assert won(table) == {"Theo": ["tanker"]}


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("take-back", "there wasn't a caravan, take that off her"),
        ("disallow", "I never allowed Isla's caravan"),
        ("take-back", "that caravan was really a campervan, it doesn't count"),
        ("take-back", "it was a campervan, so take the caravan away"),
        ("take-back", "take back the caravan call"),
        ("undo", "undo the caravan"),
        ("mend", "that caravan was really a van"),
    ],
)
def test_the_card_that_is_named_is_the_one_taken_back(table, mum, label, text):
    win(table, "Isla", "caravan", 200)
    win(table, "Theo", "campervan", 8)
    assert "Taken back: Isla's caravan." in loosely(table, label, text, mum)
    assert won(table) == {"Theo": ["campervan"]}
    table.restart()
    table.say("Mum: undo")
    assert won(table) == {"Isla": ["caravan"], "Theo": ["campervan"]}


def test_a_card_that_nobody_won_is_asked_about(table, mum):
    win(table, "Isla", "caravan", 8)
    assert table.say(f"{mum}Roadcall, take back the bus") == "Nobody has won a bus. Take back Isla's caravan?"
    table.say(f"{mum}no")
    table.wait(100)
    assert loosely(table, "take-back", "take it off", mum).startswith("Nothing has just been won.")
    assert table.say(f"{mum}Roadcall, take back the bus") == "Nobody has won a bus. Which card?"
    assert won(table) == {"Isla": ["caravan"]}
    table.say(f"{mum}caravan")
    assert won(table) == {}


def test_what_a_thing_really_was_is_not_the_card_to_take_back(table):
    win(table, "Theo", "campervan", 100)
    win(table, "Isla", "caravan", 3)
    assert loosely(table, "take-back", "sorry, it was a campervan") == "Take back Isla's caravan?"


def test_of_two_wins_that_fit_it_asks_which(table):
    win(table, "Isla", "tanker", 60)
    win(table, "Theo", "tanker", 60)
    assert table.say("Mum: Roadcall, take back the tanker") == "Theo's tanker or Isla's tanker?"
    table.say("Mum: Roadcall, Isla")
    assert won(table) == {"Theo": ["tanker"]}


def test_an_answer_that_mentions_another_card_takes_nothing_back_unasked(table):
    win(table, "Isla", "caravan", 60)
    table.say("Theo: there's a campervan")
    assert loosely(table, "disallow", "no, I only saw a caravan") == "Take back Isla's caravan?"


def test_a_call_that_is_put_right_pays_the_claim_that_it_refused(car, mum):
    car.deal(Isla=ISLA, Theo=THEO, caller="Mum")
    car.say("Mum: red car, plate 3", "Isla: Roadcall, I've got a red car 7")
    win(car, "Theo", "motorbike", 240)
    said = loosely(car, "sighting amends=last", "the red car was a seven, not a three", mum)
    assert said.startswith("Put right. Red car, seven. Isla, red car seven")
    assert won(car) == {"Isla": ["car"], "Theo": ["motorbike"]}


def test_only_the_caller_changes_a_call(table):
    win(table, "Isla", "caravan", 60)
    assert loosely(table, "mend", "that caravan was really a van", "Theo: ") == "Mum, change the call: caravan?"
    table.say("Theo: yes")
    assert won(table) == {"Isla": ["caravan"]}
    table.say("Mum: yes")
    assert won(table) == {}


def test_a_call_that_nobody_won_is_withdrawn_by_name(table):
    table.say("Mum: there's a caravan", "Mum: there's a motorbike")
    assert table.say("Mum: undo the caravan") == "Call taken back: caravan."
    table.say("Isla: Isla's got a caravan", "Theo: Theo's got a motorbike")
    assert won(table) == {"Theo": ["motorbike"]}


@pytest.mark.parametrize(
    ("before", "question", "answer"),
    [
        (
            ["caravan", "Isla: mine"],
            "who won the caravan",
            "Isla won the caravan, 2 minutes ago. The call was: caravan.",
        ),
        (["caravan"], "who won the caravan", "Called 2 minutes ago: caravan. Nobody claimed it in time."),
        (["caravan"], "was a bus called", "No bus was called lately."),
        (
            ["tanker", "Theo: mine"],
            "Isla: why didn't I get the tanker",
            "Called 2 minutes ago: tanker. Theo won it. I didn't hear Isla claim it in time.",
        ),
        (
            ["red car, plate 3", "Isla: Roadcall, I've got a red car 7"],
            "why didn't that count",
            "Isla's red car seven didn't count: the plate was three.",
        ),
        (["caravan", "Isla: mine", "undo the caravan"], "what happened to my caravan", "Mum took back Isla's caravan."),
        (["Isla: there's a caravan", "disallowed"], "was the caravan allowed", "Mum disallowed Isla's caravan."),
        (
            ["Isla: there's a caravan"],
            "was the caravan allowed",
            "Isla's caravan wasn't called. Mum didn't rule on it.",
        ),
        (
            ["Isla: there's a caravan", "allowed"],
            "why did Isla get the caravan",
            "Isla won the caravan, 2 minutes ago. Mum allowed it.",
        ),
    ],
)
def test_a_ruling_is_explained_from_the_history(car, before, question, answer):
    car.deal(Isla=ISLA, Theo=THEO, caller="Mum")
    car.say(*before)
    car.wait(120)
    assert car.say(question) == answer


@pytest.mark.parametrize("seed", range(8))
def test_a_ruling_that_names_a_thing_never_moves_a_card_of_another_kind(car, seed):
    rng, kinds, moved = random.Random(seed), ["caravan", "campervan", "motorbike", "tanker", "bus"], 0
    pack = [rng.choice(kinds[:-1]) for _ in range(60)]
    car.start("spotting", ("Isla", "Theo"), pack, caller="Mum")

    def banks():
        return Counter((player, kind) for player, cards in won(car).items() for kind in cards)

    for _ in range(40):
        player, kind = rng.choice(["Isla", "Theo"]), rng.choice(kinds)
        car.say(*rng.sample([f"Mum: there's a {kind}", f"{player}: I've got a {kind}"], rng.choice([1, 2, 2])))
        car.wait(rng.choice([1, 5, 45]))
        before, kind = banks(), rng.choice(kinds)
        label, text = rng.choice(
            [
                ("allow", f"give {player} the {kind}"),
                ("allow", f"the {kind} counts"),
                ("disallow", f"I never allowed {player}'s {kind}"),
                ("take-back", f"there wasn't a {kind}"),
                ("undo", f"undo the {kind}"),
                ("undo", f"undo the {kind} call"),
            ]
        )
        loosely(car, label, text, rng.choice(["Mum: ", ""]))
        changed = (before - banks()) + (banks() - before)
        assert {each for _, each in changed} <= {kind}, text
        moved += len(changed)
    assert moved
