"""The computer's hand, and hands that are on a phone."""

import pytest

from engines.mille.cards import Card
from grammars.mille import sentences as words

QUESTIONS = ["what have I got", "what has Ben got", "remind us", "what can I play", "give me a hint", "where is Ben"]


def all_that_shows(car):
    said = [car.say(question) for question in QUESTIONS]
    referee = car.referee
    return said, referee.standing(), referee.hands(), referee.context_for(None), list(referee.fragments())


def test_the_computers_cards_are_never_spoken_or_shown(car, deal):
    shown = []
    for hand, draw in [("driving ace, 200", "repairs"), ("100, petrol", "75")]:
        opening = deal(Alice="green light", Ben=f"green light, {hand}", then=f"25, {draw}", bots={"Ben": "hard"})
        shown.append((opening, car.say("green light"), all_that_shows(car)))
    assert shown[0] == shown[1]
    assert car.say("what has Ben got") == "Ben's cards are secret."
    assert car.say("Ben plays 100") == "Ben is the computer, and plays for itself."


@pytest.mark.parametrize("move", ["discard 25", "speed limit"])
def test_nothing_said_depends_on_a_secret_hand(car, deal, move):
    shown = []
    for hand, draw in [("right of way, 200, accident", "repairs"), ("100, petrol", "75")]:
        deal(Alice="speed limit", Ben=hand, then=f"25, {draw}", secret=["Ben"])
        said = [car.say(move), all_that_shows(car), car.wait(5)]
        shown.append([*said, *(car.say(line) for line in ("200", "100", "accident", "petrol", "repairs"))])
    assert shown[0] == shown[1]
    assert shown[0][3] == "You need a green light first."


def test_a_card_missing_from_a_secret_hand_is_refused_without_a_word_about_the_rest(car, deal):
    deal(Alice="100", Ben="speed limit", secret=["Alice"])
    for line in ("green light", "discard 200"):
        assert car.say(f"Alice: {line}") == "That can't be played. Alice, check your phone."
    assert (
        car.say("Alice: discard 25", "speed limit", "Alice: coup fourré")
        == "That can't be played. Alice, check your phone."
    )


def test_a_hand_goes_back_to_open_by_voice(car, deal):
    deal(Alice="", Ben="", then="25, 75", secret=["Alice", "Ben"])
    assert car.say("open my hand") == "Whose hand?"
    assert car.say("Ben").startswith("Ben, I can't be sure it's you.")
    assert car.say("Ben: yes") == "Ben's hand is open. Ben has 25 six times."
    assert car.conversation.secret == {"Alice"}
    assert "Ben draws 75" in car.say("Alice: discard 25")
    assert car.say("my phone has died") == "Whose phone?"


def test_the_computers_hand_cannot_be_opened(car, deal):
    deal(Alice="", Robo="", bots={"Robo": "easy"})
    assert car.say("open Robo's hand") == "Robo's cards are secret."


def test_a_phone_is_told_what_each_card_can_do(car, deal):
    deal(Alice="green light, speed limit, 100", Ben="right of way", Priya="", secret=["Alice", "Ben"])
    cards = {held.card: held for held in car.referee.held_cards("Alice")}
    assert [card for card, held in cards.items() if held.playable] == [Card.ROLL, Card.SPEED_LIMIT]
    assert cards[Card.SPEED_LIMIT].targets == ("Ben", "Priya")
    assert (cards[Card.MILES_100].reason, cards[Card.MILES_100].discardable) == ("You need a green light first.", True)
    assert {held.reason for held in car.referee.held_cards("Ben")} == {"It's Alice's turn."}
    assert car.referee.hint("Alice").startswith(("Try green light", "Try speed limit on"))
    car.say("Alice: speed limit on Ben")
    assert [held.name for held in car.referee.held_cards("Ben") if held.coup] == [words.name(Card.RIGHT_OF_WAY)]
