import pytest

THREE = {"Alice": "accident", "Ben": "100, green light", "Priya": "green light, driving ace"}


@pytest.fixture
def hit(car, deal):
    """Alice, holding `hand` as well, has just had a puncture. The next two cards are a 75 and a 100."""

    def hit(hand="puncture proof", **more):
        deal(Alice=f"green light, spare tyre, {hand}", Ben="puncture", then="25, 25, 75, 100", **more)
        return car.say("green light", "puncture on Alice")

    return hit


@pytest.mark.parametrize("hand", ["puncture proof", "50"])
def test_the_draw_is_held_for_four_seconds_whoever_holds_what(car, hit, hand):
    assert hit(hand) == "Puncture on Alice."
    assert car.wait(3.75) == ""
    hit(hand)
    assert car.wait(4) == "Alice draws 75."


@pytest.mark.parametrize(
    "call", ["coup fourré", "coo foo ray", "coupe foray", "puncture proof", "coup fourré, puncture proof"]
)
def test_the_call_alone_is_enough_and_so_is_the_safety(car, hit, call):
    hit()
    car.wait(3)
    assert car.say(call) == "Coup fourré! Alice blocks it, with Puncture-proof. Alice draws 75, and 100."
    assert car.say("100") == "100 miles. Ben draws 25. Discard."


def test_after_the_draw_it_is_too_late_and_the_safety_is_an_ordinary_one(car, hit):
    hit()
    car.wait(4)
    assert car.say("coup fourré").startswith("Too late")
    assert car.say("puncture proof") == "Puncture-proof, go again. No more puncture. Alice draws 100."
    assert car.referee.state.table.car("Alice").coups == ()


def test_the_next_player_speaking_ends_the_wait(car, hit):
    hit()
    assert car.say("spare tyre") == "Alice draws 75. Spare tyre. Ben draws 100. Discard."


@pytest.mark.parametrize("line", ["are we nearly there yet", "whose turn is it", "what's the score", "help"])
def test_neither_talk_nor_a_question_ends_the_wait(car, hit, line):
    hit()
    assert "draws" not in car.say(*[line] * 5)
    assert car.say("coup fourré").startswith("Coup fourré!")


@pytest.mark.parametrize("line", ["50", "carry on", ""])
def test_a_move_ends_the_wait_and_so_does_passing(car, hit, line):
    hit()
    assert car.say(line).startswith("Alice draws 75.")
    assert car.say("coup fourré").startswith("Too late")


def test_spoken_chatter_does_not_end_the_wait(car, hit):
    hit()
    car.wait(1)
    assert car.say("that's not fair") == ""
    assert car.say("coup fourré").startswith("Coup fourré!")


@pytest.mark.parametrize("question", ["what have I got", "what can I play", "give me a hint"])
def test_asking_about_the_hand_does_not_cost_the_coup(car, hit, question):
    hit()
    assert car.say(question).startswith("Alice")
    assert car.say("coup fourré").startswith("Coup fourré!")


def test_with_no_coup_to_call_asking_for_advice_ends_the_wait(car, hit):
    hit("50")
    assert car.say("what can I play") == "Alice draws 75. You can play spare tyre."


def test_a_call_without_the_safety_is_refused_and_play_goes_on(car, hit):
    hit("50")
    assert car.say("coup fourré") == "No coup fourré, that needs Puncture-proof. Alice draws 75."


def test_the_wrong_safety_can_be_put_right(car, hit):
    hit()
    assert car.say("coup fourré, driving ace") == "That doesn't block a puncture. It takes Puncture-proof."
    assert car.say("coup fourré").startswith("Coup fourré!")


def test_a_safety_drawn_after_the_hazard_is_no_coup(car, deal):
    deal(Alice="green light", Ben="puncture", then="25, 25, puncture proof")
    assert "Coup" not in car.say("green light", "puncture", "puncture proof")
    alice = car.referee.state.table.car("Alice")
    assert (alice.safeties, alice.coups) == (("puncture-proof",), ())


def test_the_coup_skips_the_player_between(car, deal):
    deal(**THREE)
    assert "Priya blocks it" in car.say("discard 25", "discard 25", "green light", "accident", "driving ace")
    assert car.say("25").startswith("25 miles. Alice draws")


def test_a_move_out_of_turn_does_not_end_the_wait(car, deal):
    deal(**THREE)
    car.say("discard 25", "discard 25", "green light", "accident")
    assert car.say("Alice plays 25") == "Wait a moment, for a coup fourré."
    assert car.say("Ben calls coup fourré") == "That was played on Priya, so nobody else can block it."
    assert "Priya blocks it" in car.say("coup fourré")


def test_the_next_player_may_be_the_one_who_holds_that_safety(car, deal):
    deal(Alice="speed limit", Ben="right of way", Priya="")
    assert "Right of Way, go again" in car.say("speed limit on Priya", "right of way")
    assert car.referee.state.table.car("Priya").limited


def test_the_partner_who_holds_the_safety_is_the_caller(car, deal):
    deal(Alice="speed limit", Ben="", Priya="", Mum="right of way", rules=["official"])
    assert "Mum blocks it" in car.say("speed limit on Ben", "coup fourré")


def test_the_wait_outlasts_a_restart(car, hit):
    hit()
    assert car.restart().endswith("Puncture on Alice. Waiting for a coup fourré, then it's Alice's turn.")
    assert car.say("coup fourré").startswith("Coup fourré!")


@pytest.mark.parametrize("victim", ["Ben", "Priya"])
@pytest.mark.parametrize("call", ["coup fourré", "right of way"])
def test_with_real_cards_a_coup_is_open_until_the_next_move(car, real, victim, call):
    real("Alice", "Ben", "Priya")
    assert car.say(f"speed limit on {victim}") == f"Speed limit on {victim}. Ben's turn."
    assert car.wait(70).startswith("Ben, it's your turn.")
    assert "green light" in car.say("a hundred miles")  # a move that is refused closes nothing
    car.restart()
    assert car.say(call) == f"Coup fourré! {victim} blocks it, with Right of Way. {victim}, draw until you hold seven."
    assert car.referee.turn == victim
    assert len(car.referee.state.hands[victim]) == 7


def test_the_next_players_move_closes_a_real_coup_and_undo_opens_it(car, real):
    real("Alice", "Ben", "Priya")
    assert car.say("speed limit on Priya", "green light").endswith("Priya's turn.")
    assert car.say("coup fourré").startswith("Too late")
    assert car.say("undo", "coup fourré").startswith("Coup fourré! Priya")


def test_the_dealt_draw_waits_for_the_wailing_to_stop_but_not_for_ever(car, hit):
    def wail(times):
        return "".join(car.wait(3) + car.say("that is so unfair, you always pick on me") for _ in range(times))

    hit()
    assert wail(5) == ""
    assert car.wait(5) == "Alice draws 75."
    hit()
    assert wail(20) == "Alice draws 75."


def test_a_real_safety_that_has_been_seen_makes_no_coup(car, real):
    real()
    assert "has been seen" in car.say("green light", "driving ace", "accident", "coup fourré")


def test_the_computer_calls_its_coup_at_once(car, deal):
    deal(Alice="speed limit", Robo="right of way", bots={"Robo": "easy"})
    assert car.say("speed limit").startswith("Speed limit on Robo. Coup fourré! Robo blocks it, with Right of Way.")


def test_nobody_waits_for_a_computer_that_has_no_coup(car, deal):
    deal(Alice="speed limit", Robo="green light", bots={"Robo": "hard"})
    assert car.say("speed limit") == "Speed limit on Robo. Robo plays green light. Alice draws 25. Discard."


def test_a_person_can_block_the_computer(car, deal):
    deal(Alice="green light, driving ace", Robo="accident", bots={"Robo": "hard"})
    assert car.say("green light") == "Green light. Robo plays accident on Alice."
    assert "Alice blocks it" in car.say("coup fourré")


def test_a_move_spoken_before_a_second_hazard_is_not_played(car, deal):
    deal(Alice="green light, puncture proof", Ben="speed limit", Robo="puncture", bots={"Robo": "hard"})
    said = car.say("green light", "speed limit on Alice", "25")
    assert said == "Robo plays puncture on Alice. That move wasn't played."
    assert "Alice blocks it" in car.say("coup fourré")


def test_a_discard_that_ends_the_wait_is_not_prompted_for(car, deal):
    deal(Alice="green light", Ben="puncture")
    car.say("green light", "puncture on Alice")
    assert car.say("discard 25").startswith("Alice draws 25. 25 discarded.")
