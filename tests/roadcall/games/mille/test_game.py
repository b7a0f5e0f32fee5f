"""Rounds, undo, arriving, the official game, and changes at the table."""

import pytest

from roadcall.errors import RoadcallError
from roadcall.games.mille import GAME
from roadcall.rules.lineup import Cards, Lineup

HOME = ["green light", "200", "200", "100", "100", "100", "100", "100", "100"]


def drive(car, cards, others=1):
    """The player on turn plays these while the others discard. Returns the answer to the last."""
    for card in cards[:-1]:
        car.say(card, *["discard"] * others)
    return car.say(cards[-1])


def test_a_whole_game_to_5000(car, real):
    real()
    assert drive(car, HOME) == (
        "100, makes 1,000. Alice made it! Totals. Alice, 1,900. Ben, 0. "
        "Round 2. Shuffle, and deal six cards each. Ben's turn."
    )
    car.say("discard")
    assert "Totals. Alice, 3,800." in drive(car, HOME)
    assert not car.over
    assert "Alice, 5,700. Ben, 0. Alice wins!" in drive(car, HOME)
    assert (car.over, car.referee.winners) == (True, ("Alice",))
    assert car.say("green light") == "The game is over. Say: play again."
    assert car.say("what's the score") == "Final scores. Alice, 5,700. Ben, 0. Alice wins!"


def test_undo_goes_back_a_turn_at_a_time_and_the_same_cards_are_drawn(car, deal):
    deal(Alice="green light", Ben="green light", then="50, 75, 100")
    start = car.referee.state
    first, second = car.say("green light"), car.say("green light")
    assert car.say("undo") == (
        "Undone: Ben's green light. Alice puts back 100. Ben takes back green light. "
        "Ben, 0 miles, needs a green light. Ben's turn."
    )
    assert car.say("undo").startswith("Undone: Alice's green light. Alice takes back green light.")
    assert car.referee.state == start
    assert (car.say("green light"), car.say("green light")) == (first, second)


@pytest.mark.parametrize("then", [4, "what's the score", "200"])
def test_undo_takes_back_a_hazard_with_the_draw_that_followed(car, deal, then):
    deal(Alice="green light", Ben="accident")
    car.say("green light")
    before = car.referee.state
    car.say("accident")
    car.say(then) if isinstance(then, str) else car.wait(then)
    drawn = "" if then == "what's the score" else "Alice puts back 25. "
    moved = f"{drawn}Alice, 0 miles, moving. Ben takes back accident."
    assert car.say("undo") == f"Undone: Ben's accident. {moved} Ben's turn."
    assert car.referee.state == before


def test_undo_takes_back_a_coup_and_leaves_the_hazard(car, real):
    real()
    said = car.say("green light", "accident", "coup fourré", "undo")
    assert said.startswith("Undone: Alice's coup fourré. Alice, 0 miles, accident.")
    assert said.endswith("Alice's turn.")
    assert car.say("coup fourré").startswith("Coup fourré!")


def test_undo_takes_back_the_computers_reply_too(car, deal):
    deal(Alice="green light", Robo="green light", bots={"Robo": "hard"})
    start = car.referee.state
    assert car.say("green light", "undo") == (
        "Undone: Alice's green light. Alice takes back green light, and puts back 25. "
        "Alice, 0 miles, needs a green light. Robo, 0 miles, needs a green light. Alice's turn."
    )
    assert car.referee.state == start


@pytest.mark.parametrize("rules", [[], ["one-round"]])
def test_undo_crosses_the_end_of_a_round_or_a_game_even_after_a_restart(car, real, rules):
    real(rules=rules)
    drive(car, HOME)
    if not rules:
        car.restart()
    assert car.say("undo") == "Undone: Alice's 100. The round is not over. " + (
        "Alice, 900 miles, moving. Alice now has 0. Alice's turn."
    )
    assert (car.scores, car.over) == ({"Alice": 0, "Ben": 0}, False)
    assert car.say("75").startswith("75, makes 975.")


def test_a_stack_is_for_the_first_round_and_undo_cannot_fish_for_another_deal(car, deal):
    deal(Alice="", Ben="", rest=0)
    second_deal = car.say(*["discard 25"] * 12)
    assert "All the cards are played." in second_deal
    assert len(car.referee.state.dealt) == 106
    assert car.say("undo", "discard 25") == second_deal


def test_arriving_gives_the_standings_and_the_game_can_be_kept(car, real):
    real()
    drive(car, HOME)
    drive(car, ["green light", "75"])
    state = car.referee.state
    assert car.say("we're here", "yes") == (
        "Final scores. Alice, 1,900. Ben, 75. Alice wins! "
        "Alice crossed the line. Ben drove 75 miles in one go. Keep this game for the way home?"
    )
    assert car.over
    car.say("yes")
    assert "Alice, 1,900. Ben, 0. Alice, 0 miles, needs a green light. Ben, 75 miles, moving." in car.restart()
    assert car.referee.state == state


TO_700 = HOME[:6]


@pytest.mark.parametrize("answer", ["yes", "extension"])
def test_extension_is_offered_at_700(car, real, answer):
    assert "The trip is 700 miles. Take out one of each hazard." in real(rules=["official"])
    assert drive(car, TO_700) == "100, makes 700. Alice, Extension to 1,000?"
    assert car.say("what's the score").endswith("Extension to 1,000?")
    assert car.say(answer) == "Alice calls Extension. The trip is now 1,000 miles. Ben's turn."
    car.say("discard")
    drive(car, HOME[6:])
    assert car.scores == {"Alice": 2100, "Ben": 0}


@pytest.mark.parametrize("then", ["no", "green light", 15, ("we're here", "yes")])
def test_without_extension_the_round_is_scored(car, real, then):
    real(rules=["official"])
    drive(car, TO_700)
    car.wait(then) if then == 15 else car.say(*([then] if isinstance(then, str) else then))
    assert car.scores == {"Alice": 1600, "Ben": 0}


def test_pairs_are_named_and_score_together(car, real):
    said = real("Alice", "Ben", "Mum", "Dad", rules=["official", "one-round"])
    assert "Alice and Mum are partners. Ben and Dad are partners." in said
    assert "Alice and Mum, 1,900. Ben and Dad, 0. Alice and Mum win!" in drive(car, HOME)


def test_a_newcomer_is_dealt_in_at_once_if_no_card_has_been_played(car, deal):
    deal(Alice="", Ben="")
    assert car.say("Priya wants to play").startswith("Priya joins. New deal. Alice has")
    assert [len(hand) for hand in car.referee.state.hands.values()] == [7, 6, 6]


def test_a_newcomer_otherwise_waits_for_the_next_round(car, real):
    real()
    car.say("green light", "discard")
    assert car.say("Priya wants to play") == "Priya joins, from the next round."
    assert car.say("Priya plays green light") == car.say("stop on Priya") == "Priya isn't playing this round."
    drive(car, HOME[1:])
    assert car.say("discard") == "Discarded. Priya's turn."
    assert car.scores == {"Alice": 1900, "Ben": 0, "Priya": 0}


def test_a_fourth_player_needs_the_official_rules(car, real):
    real("Alice", "Ben", "Priya")
    assert "4 or 6 under the official rules" in car.say("Mum wants to play")
    assert "Ben and Mum are partners" in car.say("official rules", "Mum wants to play")
    assert "That would be 4 players" in car.say("turn off official rules")


def test_the_computer_can_be_asked_to_join_a_dealt_game(car, deal, real):
    deal(Alice="", Ben="")
    assert "Computer has" not in car.say("the computer is playing too")
    car.restart()
    assert car.referee.computers == {"Computer"}
    assert car.referee.current_lineup.bots == (("Computer", "normal"),)
    real()
    assert "can't hold real cards" in car.say("the computer is playing too")


def test_the_computer_minds_a_sleepers_hand_and_gives_it_back(car, deal):
    deal(Alice="green light", Ben="green light, 200")
    assert car.say("Ben is sitting out") == "Ben sits out, and I'll mind the hand."
    assert car.say("green light") == "Green light. Ben plays green light. Alice draws 25."
    assert car.say("Ben plays 200") == "Ben is sitting out. Say: Ben is back."
    assert car.say("Alice is sitting out").startswith("That leaves too few")
    assert car.say("Ben is back") == "Ben is back. Ben has 25 five times, and 200. Alice's turn."
    assert car.say("25") == "25 miles. Ben draws 25."


def test_a_sleeper_with_real_cards_is_skipped_and_left_alone(car, real):
    real("Alice", "Ben", "Priya")
    assert car.say("green light", "Ben is sitting out") == "Ben sits out, and misses turns until back. Priya's turn."
    assert car.say("speed limit") == "Speed limit on Alice. Alice's turn."
    assert car.say("Priya is sitting out").startswith("That leaves too few")
    assert "Leave out Ben. Priya's turn." in drive(car, ["end of limit", *HOME[1:]])
    assert car.scores["Alice"] == 1900  # one Shut-out
    assert car.say("Ben is back", "discard", "discard") == "Discarded. Ben, draw 7 cards."


def test_house_rules_change_by_voice(car, real):
    real()
    assert car.say("green light", "speed limit", "discard", "turn on gentle") == "Gentle play is on."
    assert car.say("stop").startswith("Not two hazards in a row on Alice.")
    assert car.say("undo") == "Undone: the change of rule. Ben's turn."
    assert car.say("stop") == "Red light on Alice. Alice's turn."
    assert car.say("official rules").startswith("The official game is on. That starts next round")
    assert car.say("turn on auto claim").startswith("That's not a Mille Bornes rule.")
    assert car.referee.current_lineup.rules == ("official",)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": ["Alice"]}, "add a computer player"),
        ({"players": ["Alice", "Ben", "Mum", "Dad"]}, "--rule official"),
        ({"players": ["Alice", "Ben", "Mum", "Dad", "Gran"]}, "not 5"),
        ({"players": [], "bots": {"Robo": "easy", "Hal": "easy"}}, "at least one person"),
        ({"bots": {"Robo": "genius"}}, "easy, normal or hard"),
        ({"bots": {"Robo": "easy"}, "cards": "physical"}, "cannot hold real cards"),
        ({"stack": ["100", "caravan"]}, "Line 2 of the stack, 'caravan'"),
        ({"stack": ["100"] * 11}, "the deal alone takes 12"),
        ({"deck": "mine.csv"}, "no deck file in Mille Bornes"),
    ],
)
def test_a_game_that_cannot_be_dealt_says_why(car, options, message):
    with pytest.raises(RoadcallError, match=message):
        car.start("mille", **options)


def test_a_lineup_given_by_voice_is_fitted_to_the_game():
    def fitted(*players, **more):
        return GAME.for_family(Lineup("mille", players, **more))

    assert fitted("Alice", caller="Mum") == Lineup("mille", ("Alice", "Computer"), bots=(("Computer", "normal"),))
    assert fitted("Alice", "Ben", "Mum", "Dad").rules == ("official",)
    for players, more in [("ABCDE", {}), (["Computer"], {}), (["Alice"], {"cards": Cards.PHYSICAL})]:
        with pytest.raises(RoadcallError) as error:
            fitted(*players, **more)
        assert "--" not in str(error.value)
