"""Help for one player, points given by the family, and playing alone."""

import pytest

from grammars.spotting.sentences import card_name


def test_claiming_is_done_for_one_player_only_and_again_next_game(car):
    car.deal(Alice=["caravan"], Ben=["caravan"])
    assert car.say("do Ben's claiming for him") == "I'll claim for Ben."
    car.say("caravan")
    assert car.scores == {"Alice": 0, "Ben": 3}
    assert "I'll claim for Ben." in car.say("play again", "yes")


def test_one_player_gets_cards_without_plates(car):
    car.start("spotting", seed=3)
    car.say("give Ben cards without plates", "yes")
    for _ in range(8):
        alice, ben = car.referee.state.seats
        assert len(ben.cards) == 4 and not any(card.digit for card in ben.cards)
        car.say(card_name(ben.cards[0]), "Ben's got it")
    assert len(car.referee.state.seat("Ben").bank) == 8
    assert any(card.digit for card in alice.cards)


def test_one_player_has_longer_to_claim(car):
    car.deal(Alice=["caravan"], Ben=["caravan"])
    car.say("give Ben longer to claim", "caravan")
    car.wait(45)
    car.say("I've got a caravan")
    assert car.scores == {"Alice": 0, "Ben": 3}


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        (["Ben gets a bonus point"], 1),
        (["take one off Ben"], -1),
        (["give Ben a head start"], 5),
        (["give Ben a three point head start", "yes"], 3),
        (["give him a bonus point", "yes", "Ben"], 1),
        (["Ben: Ben gets a bonus point"], 0),
    ],
)
def test_the_caller_gives_and_takes_points(car, lines, points):
    car.deal(Alice=[], Ben=[], caller="Mum")
    assert car.say(*lines)
    car.restart()
    assert car.scores == {"Alice": 0, "Ben": points}
    car.say("undo")
    assert car.scores == {"Alice": 0, "Ben": 0}


def test_the_computer_says_why_it_cannot_join(car):
    car.switch_on()
    assert "can't look out of the window" in car.say("spotting", "Alice and the computer")
    car.deal(Alice=[], Ben=[])
    assert "can't look out of the window" in car.say("the computer is joining")
    assert car.referee.players == ("Alice", "Ben")


def play_alone(car, wins, minutes):
    car.deal(Ben=["caravan"], then=["caravan"] * 9)
    for _ in range(wins):
        car.wait(60 * minutes / wins - 1)
        assert "Ben, caravan, 3 points" in car.say("caravan, that's mine")
    return car.say("we're here", "yes")


def test_somebody_alone_plays_against_their_best_for_as_long_a_trip(car):
    assert "score to beat" in play_alone(car, 4, minutes=8)
    assert "beats your best for a trip this long, which was 6" in play_alone(car, 3, minutes=4.2)
    assert "Your best for a trip this long is 12" in play_alone(car, 1, minutes=9)
    assert "score to beat" in play_alone(car, 4, minutes=30)
