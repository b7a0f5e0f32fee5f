"""Turns, refusals and questions."""

import pytest

from engines.mille.bots.player import Level, choose
from engines.mille.cards import Card
from engines.mille.legality import Play
from engines.mille.state import Phase
from grammars.mille import sentences as words


def test_the_opening_reads_the_first_hand_and_the_first_draw(deal):
    assert deal(Alice="roll, flat tire, 100, 100", Ben="gasoline, stop", then="200") == (
        "Let's play Mille Bornes. The trip is 1,000 miles. Alice has 25 twice, 100 twice, green light, and puncture. "
        "Alice draws 200."
    )


def test_a_turn_gives_the_card_the_total_and_the_next_draw(car, deal):
    deal(Alice="green light, 100, 75", Ben="green light", then="25, 25, 25, 25, 25, repairs")
    assert car.say("green light", "roll", "a hundred") == "100 miles. Ben draws 25."
    assert car.say("25", "75") == "Makes 175. Ben draws repairs."


def test_fewer_words(car, deal):
    deal(Alice="green light, 100, 75", Ben="green light")
    assert car.say("fewer words", "green light", "roll", "100", "25", "75") == "175. Ben, 25."


@pytest.mark.parametrize(
    ("lines", "refusal"),
    [
        ("100", "You need a green light first."),
        ("roll, stop, 100", "You need a green light first."),
        ("roll, puncture, 100", "You have a puncture. You need a spare tyre first."),
        ("roll, out of gas, roll", "You're out of petrol. You need petrol first."),
        ("roll, speed limit, 75", "You have a speed limit. Play 25 or 50, or end of limit."),
        ("roll, discard, 200, discard, 200, discard, 200", "Only two 200s a round. Play a shorter distance."),
        ("roll, discard, roll", "You're already moving. Play a distance."),
        ("repairs", "You haven't had an accident. Keep it, or discard it."),
        ("end of limit", "You have no speed limit. Keep it, or discard it."),
        ("accident", "Ben isn't moving. Play another card, or discard."),
        ("driving ace, roll, accident", "Alice has Driving Ace. Play another card, or discard."),
        ("speed limit, discard, speed limit", "Ben already has a speed limit. Play another card, or discard."),
        ("accident on Alice", "It's Alice's turn, and hazards go on another car. If I'm out of step, say: skip Alice."),
        ("Ben plays green light", "It's Alice's turn."),
        ("coup fourré", "No hazard has just been played. Play a safety on your turn."),
        ("extension", "Extension is called on reaching 700, in the official game."),
        ("discard 200, discard 200, discard 200, discard 200, 200", "every 200 has been seen. Check the card."),
    ],
)
def test_a_refusal_gives_its_reason_and_the_way_out_and_costs_nothing(car, real, lines, refusal):
    real()
    *before, last = lines.split(", ")
    car.say(*before, "")
    state = car.referee.state
    assert car.say(last).endswith(refusal)
    assert car.referee.state == state


def test_passing_the_finish_names_what_is_needed(car, real):
    real()
    for card in ["green light", "200", "200", "100", "100", "100", "100", "100", "25"]:
        car.say(card, "discard")
    assert car.say("100") == "That passes 1,000. You need exactly 75."


def test_a_card_that_is_not_held_is_refused_with_what_could_be_played(car, deal):
    deal(Alice="green light", Ben="")
    assert car.say("right of way") == "Alice, you haven't got Right of Way. You can play green light."
    assert car.say("discard 200").startswith("Alice, you haven't got a 200. Alice has 25")


def test_with_two_targets_it_asks_and_a_name_answers(car, real):
    real("Alice", "Ben", "Priya")
    assert car.say("speed limit") == "Speed limit on Ben or Priya?"
    assert car.say("Priya") == "Speed limit on Priya. Ben's turn."
    assert car.say("speed limit") == "Speed limit on Alice. Priya's turn."


def test_a_refused_target_suggests_another(car, real):
    real("Alice", "Ben", "Priya")
    assert car.say("stop").startswith("Nobody can take a red light. Ben isn't moving. Priya isn't moving.")
    assert car.say("discard", "discard", "roll", "stop on Ben") == "Ben isn't moving. Try Priya."


@pytest.mark.parametrize("then", ["never mind", "green light", "undo", 21])
def test_a_question_about_the_target_can_be_dropped(car, real, then):
    real("Alice", "Ben", "Priya")
    car.say("discard", "speed limit")
    car.say(then) if isinstance(then, str) else car.wait(then)
    assert car.say("Alice") == ""


def test_a_dealt_discard_must_be_named_and_a_real_one_need_not(car, deal, real):
    deal(Alice="green light", Ben="")
    assert car.say("discard") == "Which card, Alice?"
    assert car.say("what have I got", "green light").startswith("Green light discarded.")
    real()
    assert car.say("discard") == "Discarded. Ben's turn."


def test_one_breath_is_one_player(car, real):
    real()
    assert car.say("right of way and 100") == "Right of Way, go again. 100 miles. Ben's turn."
    assert car.say("green light and 50") == "Green light. Alice's turn. Only one card a turn."


@pytest.mark.parametrize("line", ["stop it, Ben", "are we nearly there yet", "yes", "no", "Ben"])
def test_talk_is_no_move(car, deal, line):
    deal(Alice="green light", Ben="stop")
    car.say("green light")
    state = car.referee.state
    assert (car.say(line), car.referee.state) == ("", state)


def test_stop_is_a_card(car, deal):
    deal(Alice="green light", Ben="stop")
    assert car.say("green light", "stop") == "Red light on Alice."
    assert not car.conversation.finished


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("whose turn is it", "Alice's turn."),
        ("where is Ben", "Alice's turn. Ben, 0 miles, needs a green light. Protected by Extra Tank."),
        (
            "how far have I got",
            "Alice, 100 miles. 900 to go.",
        ),
        ("what have I got", "Alice has 25 four times, 50, 75, and end of limit."),
        ("what has Ben got", "Ben has 25 six times."),
        ("how many cards are left", "24 cards left to draw."),
        ("what's the score", "No rounds are scored yet. This round. Alice, 100 miles. Ben, 0 miles."),
        ("what were the bonuses", "No rounds are scored yet."),
    ],
)
def test_questions(car, deal, question, answer):
    deal(Alice="green light, 100, 50, 75, end of limit", Ben="extra tank, speed limit")
    car.say("green light", "extra tank", "discard 25", "100", "speed limit")
    car.wait(4)
    state = car.referee.state
    assert car.say(question) == answer
    assert car.referee.state == state


def test_what_can_i_play_gives_three_choices_at_most_and_each_can_be_played(car, deal):
    deal(Alice="green light, 50, 75, 100, 200, speed limit", Ben="")
    choices = car.say("green light", "discard 25", "what can I play")[len("You can play ") : -1].split(", ")
    assert len(choices) == 3
    for choice in choices:
        assert "Ben draws" in car.say(choice.removeprefix("or ")) + car.wait(4)
        car.say("undo")


def test_a_hint_is_a_move_that_can_be_said_back(car, deal):
    deal(Alice="green light, repairs", Ben="")
    assert car.say("give me a hint") == "Try green light."


def test_with_nothing_to_play_it_suggests_a_discard(car, deal):
    assert deal(Alice="100, 100, 100, 100, 100, 100", Ben="").endswith("Alice draws 25. No green light. Discard.")
    assert car.say("what can I play") == "Nothing to play. You could discard 25."
    assert car.say("give me a hint") == "Try discarding 25."


@pytest.mark.parametrize("card", Card)
def test_every_card_is_explained_and_understood_by_the_name_that_is_spoken(car, real, card):
    real()
    assert car.say(f"what does {words.name(card)} do") == words.does(card)
    assert car.say(f"discard {words.name(card)}").lower().startswith(f"{words.name(card).lower()} discarded")


def test_real_hands_are_never_asked_for_and_advice_comes_from_the_table(car, real):
    assert real() == "Let's play Mille Bornes. The trip is 1,000 miles. Shuffle, and deal six cards each. Alice's turn."
    assert car.say("what have I got") == "I can't see real cards."
    assert car.say("what can I play").startswith("You need a green light")
    assert car.say("roll", "speed limit", "discard", "discard", "give me a hint").startswith("You can play up to 50")


def test_the_last_card_of_the_pack_is_announced(car, deal):
    deal(Alice="", Ben="", rest=2)
    assert car.say("discard 25").endswith("That's the last of the pack.")
    assert car.say("how many cards are left") == "The pack is empty. Play out your hands."


def test_help_and_the_rules_in_three_sentences(car, real):
    real()
    assert "coup fourré" in car.say("help")
    assert car.say("how do you play").count(".") == 3


def test_undo_in_answer_to_a_question_drops_only_the_question(car):
    car.start("mille", ["Alice", "Ben", "Mum"], cards="physical")
    assert car.say("green light", "speed limit") == "Speed limit on Alice or Mum?"
    assert car.say("undo") == "All right. Ben's turn."
    assert car.referee.state.table.car("Alice").moving


def test_a_dealt_move_averages_seven_words_or_fewer_and_none_takes_over_forty(car):
    moves = 0
    for seed in range(5):
        car.start("mille", seed=seed)
        while moves < 200 * (seed + 1) and not car.over:
            state = car.referee.state
            if state.table.phase is Phase.PLAY:
                move, moves = choose(state.view(state.table.turn), Level.NORMAL, moves % 200), moves + 1
                car.say(f"{'play' if isinstance(move, Play) else 'discard'} {words.name(move.card)}")
            else:
                car.wait(10)
    lengths = [len(reply.said.split()) for reply in car.replies]
    assert 4 < sum(lengths) / moves <= 7
    assert max(lengths) <= 40
