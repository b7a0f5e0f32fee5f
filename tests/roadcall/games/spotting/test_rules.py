"""Each rule of the spotting game, as it is played in the car."""

import pytest

from engines.spotting.state import CALLS_BEFORE_SWAP
from roadcall.errors import RoadcallError


def hand(car, player):
    return [" ".join(filter(None, (c.colour, c.kind, c.digit))) for c in car.referee.state.seat(player).cards]


def test_the_caller_holds_no_cards_unless_they_also_play(car):
    assert "Mum is calling" in car.start("spotting", ["Alice", "Ben"], caller="Mum")
    assert car.scores == {"Alice": 0, "Ben": 0}
    car.start("spotting", ["Alice", "Mum"], caller="Mum")
    assert len(hand(car, "Mum")) == 4


def test_four_cards_each_are_dealt_round_the_table_and_read_out(car):
    stack = ["caravan", "lorry", "tanker", "motorbike", "red car 7", "bus 6", "roadworks", "campervan", "roof rack"]
    said = car.start("spotting", stack=stack)
    assert "Alice: caravan, tanker, red car seven, roadworks. … Ben: lorry, motorbike, bus six, campervan." in said


def test_the_seed_decides_the_shuffle(car):
    assert car.start("spotting", seed=1) == car.start("spotting", seed=1) != car.start("spotting", seed=2)


@pytest.mark.parametrize(("card", "points"), [("lorry", 1), ("roof rack", 2), ("caravan", 3)])
def test_a_claim_banks_the_border_and_names_the_new_card(car, card, points):
    car.deal(Alice=[card], Ben=[], then=["motorbike"])
    car.say(card)
    said = car.say(f"I've got a {card}")
    assert car.scores == {"Alice": points, "Ben": 0}
    assert f"Alice, {card}, {points} point" in said
    assert "New card: motorbike" in said


def test_a_call_is_read_back_and_scores_nothing_until_claimed(car):
    car.deal(Alice=["red car 7"])
    assert car.say("red car, plate 67") == "Red car, six seven."
    assert car.scores == {"Alice": 0}


@pytest.mark.parametrize(
    ("road", "call", "counts"),
    [
        ("we're on a single carriageway", "caravan coming the other way", True),
        ("we're on a single carriageway", "we just overtook a caravan", True),
        ("we're on a dual carriageway", "caravan on the other side", False),
        ("we're on the motorway", "caravan on the other side", False),
        ("we're on the motorway", "caravan on our side", True),
        ("we're on the motorway", "caravan", True),
    ],
)
def test_which_side_counts(car, road, call, counts):
    car.deal(Alice=["caravan"])
    assert ("doesn't count: oncoming, on a" in car.say(road, call)) is not counts
    assert ("doesn't count: oncoming, on a" in car.say("I've got a caravan")) is not counts
    assert car.scores["Alice"] == (3 if counts else 0)


@pytest.mark.parametrize(
    ("card", "call"), [("petrol station",) * 2, ("roadworks",) * 2, ("emergency vehicle", "ambulance")]
)
def test_roadside_features_and_emergency_vehicles_count_on_either_side(car, card, call):
    car.deal(Alice=[card])
    car.say("we're on the motorway", f"{call} on the other side", "mine")
    assert car.scores["Alice"] > 0


@pytest.mark.parametrize(
    ("card", "call", "wins"),
    [
        ("roadworks", "roadworks", True),
        ("roadworks", "three cones", True),
        ("roadworks", "two cones", False),
        ("red car 7", "red car plate 71", True),
        ("red car 7", "red car plate 17", True),
        ("red car 7", "red car plate 16", False),
        ("red car 7", "blue car plate 17", False),
        ("red car 7", "red van plate 17", False),
        ("red car 7", "red car, plate AB67 CDE", True),
        ("white van 6", "white van 68", True),
        ("white van 6", "white campervan 68", False),
        ("white lorry 7", "white lorry 57", True),
        ("white lorry 7", "blue lorry 57", False),
        ("lorry", "blue lorry", True),
        ("lorry", "tanker", True),
        ("tanker", "lorry", False),
        ("bus 6", "green bus, plate 61", True),
        ("bus 6", "coach, plate 16", True),
        ("bus 6", "bus, plate 12", False),
        ("bus 6", "the number 6 bus", False),
        ("campervan", "motorhome", True),
        ("campervan", "caravan", False),
        ("motorbike", "moped", True),
        ("roof rack", "car with a roof box", True),
        ("red car 7", "red car with a roof rack, plate 7", True),
        ("grey car 1", "silver car 15", True),
    ],
)
def test_what_matches_a_card(car, card, call, wins):
    car.deal(Alice=[card, "caravan" if card != "campervan" else "motorbike"], caller="Mum")
    assert car.say(call)
    car.say(f"I've got a {card}")
    assert (car.scores["Alice"] > 0) is wins


def test_oh_nine_has_a_nought(car):
    car.start("spotting", ["Alice"], cards="physical")
    car.say("Alice has a gold red car 0, a lorry, a caravan and a tanker", "red car, plate oh nine", "mine")
    assert car.scores["Alice"] == 3


def test_strict_colours_parts_silver_from_grey(car):
    car.deal(Alice=["grey car 1"], rules=["strict-colours"])
    car.say("silver car 15", "mine")
    assert car.scores["Alice"] == 0


@pytest.mark.parametrize(("answer", "points"), [("allowed", 3), ("yes", 3), ("disallowed", 0), ("no", 0)])
def test_a_claim_that_was_not_called_is_put_to_the_caller(car, answer, points):
    car.deal(Alice=["caravan"], caller="Mum")
    assert "Mum, allow it?" in car.say("I've got a caravan")
    assert car.scores["Alice"] == 0
    assert car.say(answer).startswith("Allowed." if points else "Disallowed")
    assert car.scores["Alice"] == points


def test_an_allowed_claim_counts_as_a_sighting_for_the_others(car):
    car.deal(Alice=["caravan"], Ben=["caravan"])
    car.say("Alice has a caravan", "allowed", "Ben has a caravan")
    assert car.scores == {"Alice": 3, "Ben": 3}


def test_an_unanswered_claim_lapses(car):
    car.deal(Alice=["caravan"], caller="Mum")
    car.say("I've got a caravan")
    car.wait(21)
    assert car.say("allowed") == "No claim is waiting."
    assert car.scores["Alice"] == 0


def test_the_caller_can_allow_what_was_refused(car):
    car.deal(Alice=["caravan"])
    car.say("we're on the motorway", "caravan on the other side", "I've got a caravan")
    assert car.say("allowed").startswith("Allowed.")
    assert car.scores["Alice"] == 3


@pytest.mark.parametrize("words", ["disallowed", "take back Alice's caravan"])
def test_the_caller_can_take_back_what_was_won(car, words):
    car.deal(Alice=["caravan"], then=["motorbike"])
    before = car.referee.state
    car.say("caravan", "mine")
    assert "Taken back: Alice's caravan" in car.say(words)
    assert car.scores["Alice"] == 0
    assert (car.referee.state.pack, hand(car, "Alice")[0]) == (before.pack, "caravan")
    assert "disallowed" in car.say("I've got a caravan")


def test_play_goes_on_until_every_hand_is_empty(car):
    car.start("spotting", stack=["caravan", "lorry", "motorbike"])
    car.say("caravan", "mine", "lorry", "mine")
    assert not car.over
    assert "Alice wins!" in car.say("motorbike", "mine")
    assert (car.over, car.scores) == (True, {"Alice": 6, "Ben": 1})


def test_cards_in_hand_score_nothing_at_the_destination(car):
    car.deal(Alice=["caravan", "tanker"], Ben=["roof rack", "lorry"])
    car.say("roof rack", "mine", "we're here")
    assert car.say("yes").startswith("Final scores. Ben, 1 card, 2 points. Alice, 0 cards, 0 points. Ben wins!")
    assert car.over


def test_a_tie_is_shared(car):
    car.deal(Alice=["caravan"], Ben=["motorbike"])
    assert "tie between Alice and Ben" in car.say("caravan", "mine", "motorbike", "mine", "we're here", "yes")
    assert car.referee.winners == ("Alice", "Ben")


def test_count_cards_ignores_borders(car):
    car.deal(Alice=["caravan"], Ben=["blue car 1", "blue car 2"], rules=["count-cards"])
    car.say("caravan", "mine", "blue car 1", "mine", "blue car 2", "mine")
    assert car.scores == {"Alice": 1, "Ben": 2}
    assert "Ben wins!" in car.say("we're here", "yes")


def test_one_to_six_players(car):
    car.start("spotting", ["Alice"])
    car.start("spotting", list("ABCDEF"))
    assert "Six players is the most" in car.say("Priya is joining")
    with pytest.raises(RoadcallError, match="1 to 6"):
        car.start("spotting", list("ABCDEFG"))


@pytest.mark.parametrize(("delay", "points"), [(19.5, 3), (20.5, 0)])
def test_a_sighting_can_be_claimed_for_twenty_seconds(car, delay, points):
    car.deal(Alice=["caravan"], caller="Mum")
    car.say("caravan")
    car.wait(delay)
    assert ("too late" in car.say("I've got a caravan")) is not bool(points)
    assert car.scores["Alice"] == points


def test_a_bare_mine_means_the_newest_that_anyone_can_claim(car):
    car.deal(Alice=["caravan"], Ben=["roof rack"])
    car.say("caravan", "roof rack", "green van 55", "mine")
    assert car.scores == {"Alice": 0, "Ben": 2}
    car.say("mine")
    assert car.scores == {"Alice": 3, "Ben": 2}


def test_several_sightings_in_one_breath_each_count(car):
    car.deal(Alice=["caravan"], Ben=["red car 7"])
    assert car.say("red car 67, and a caravan") == "Red car, six seven. Caravan."
    car.say("Ben's got it", "I've got a caravan")
    assert car.scores == {"Alice": 3, "Ben": 2}


def test_one_card_a_sighting_and_the_most_valuable_unless_named(car):
    car.deal(Alice=["lorry", "tanker"])
    car.say("tanker", "mine")
    assert "one card for each sighting" in car.say("I've got a lorry")
    assert car.scores["Alice"] == 3
    car.deal(Alice=["lorry", "tanker"])
    car.say("tanker", "I've got a lorry")
    assert car.scores["Alice"] == 1


def test_a_card_drawn_after_the_sighting_cannot_claim_it(car):
    car.deal(Alice=["motorbike"], then=["caravan"])
    car.say("caravan", "motorbike", "mine")
    assert "came after the call" in car.say("I've got a caravan")
    assert car.scores["Alice"] == 3


@pytest.mark.parametrize(
    ("claim", "scores"),
    [("Ben's got it", (0, 3)), ("mine", (3, 3)), ("no Ben, that's mine", (3, 3)), ("Alice has a caravan", (3, 0))],
)
def test_who_claimed(car, claim, scores):
    car.deal(Alice=["caravan"], Ben=["caravan"])
    assert ("Alice and Ben both have it" in car.say("caravan", claim)) is all(scores)
    assert tuple(car.scores.values()) == scores


def test_a_named_player_without_the_card_is_refused(car):
    car.deal(Alice=["caravan"], Ben=["campervan"])
    assert car.say("caravan", "Ben has a caravan") == "Ben hasn't got a caravan."
    assert car.scores == {"Alice": 0, "Ben": 0}


def test_a_card_that_nobody_holds_is_never_bent_to_one_that_is_held(car):
    car.deal(Alice=["campervan"])
    assert car.say("campervan", "I've got a caravan") == "Nobody has a caravan."


def test_first_claim_asks_who_once_and_only_the_first_wins(car):
    car.deal(Alice=["caravan"], Ben=["caravan"], rules=["first-claim"])
    assert car.say("caravan", "mine") == "Alice or Ben?"
    assert car.say("mine") == ""
    car.say("Ben")
    assert "claimed it first" in car.say("Alice has a caravan")
    assert car.scores == {"Alice": 0, "Ben": 3}


@pytest.mark.parametrize(
    ("call", "question", "answer", "points"),
    [
        ("red car", "what was the plate on Alice's car?", "seventeen", 2),
        ("red car", "what was the plate on Alice's car?", "plate 52", 0),
        ("red car", "what was the plate on Alice's car?", "red car 17", 2),
        ("car, plate 17", "what colour was Alice's car?", "red", 2),
        ("car, plate 17", "what colour was Alice's car?", "blue", 0),
    ],
)
def test_the_caller_is_asked_for_what_a_call_lacked(car, call, question, answer, points):
    car.deal(Alice=["red car 7"])
    assert question in car.say(call, "mine")
    assert car.say(answer)
    assert car.scores["Alice"] == points


def test_auto_claim_awards_on_the_call_alone(car):
    car.deal(Alice=["caravan"], Ben=["caravan"], rules=["auto-claim"])
    car.say("caravan")
    assert car.scores == {"Alice": 3, "Ben": 3}


def test_no_plates_deals_only_cards_without_numbers(car):
    car.start("spotting", rules=["no-plates"])
    state = car.referee.state
    cards = [*state.pack, *(card for seat in state.seats for card in seat.cards)]
    assert len(cards) == 31
    assert not any(card.digit for card in cards)


def test_a_card_can_be_swapped_after_twenty_calls(car):
    car.deal(Alice=["tanker"], then=["caravan"])
    car.say(*["green van"] * (CALLS_BEFORE_SWAP - 1))
    assert "Keep looking for it a bit longer" in car.say("swap my tanker")
    assert "New card: caravan" in car.say("green van", "swap my tanker")
    assert car.referee.state.pack[-1].kind == "tanker"


def test_questions_about_hands_and_scores(car):
    car.deal(Alice=["caravan"], Ben=["tanker", "bus 6", "lorry", "motorbike"])
    assert car.say("what has Ben got") == "Ben has a tanker, a bus six, a lorry, and a motorbike."
    assert "Alice: caravan" in car.say("remind us")
    assert car.say("caravan", "mine", "what's the score") == "Alice, 3 points. Ben, 0 points."
    assert car.say("how do you play").count(".") == 3
    assert "undo" in car.say("help")


def test_players_join_sit_out_and_return(car):
    car.deal(Alice=["caravan"], Ben=["caravan"], then=["tanker"])
    assert "Priya has a tanker" in car.say("Priya is joining")
    car.say("Ben is sitting out", "caravan", "mine")
    assert car.scores == {"Alice": 3, "Ben": 0, "Priya": 0}
    assert "Ben has a caravan" in car.say("Ben is back")


def test_the_caller_and_house_rules_change_by_voice(car):
    car.deal(Alice=["caravan"], Ben=["tanker"])
    assert car.say("Dad is the caller") == "Dad is calling."
    assert "Dad, allow it?" in car.say("I've got a tanker")
    car.say("turn on auto claim", "caravan")
    assert car.scores["Alice"] == 3
    assert "other game" in car.say("turn on gentle")


def test_the_caller_can_award_an_open_sighting_that_nobody_has_claimed(car):
    car.deal(Alice=["caravan"], Ben=["caravan"])
    car.say("caravan", "let Ben have that one")
    assert car.scores == {"Alice": 0, "Ben": 3}
