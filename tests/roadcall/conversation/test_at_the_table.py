"""A family talks about the cards while it plays. Lines are three seconds apart."""

import pytest

from grammars.meaning import Intent, Meaning
from tests.car import Meant

NUDGING = ("Dad: Alfie, are you awake back there?", "Alfie: what?", "Dad: have a look at your hand, pal")
TALK = ("Alfie: how much further is it to the seaside", "Dad: about an hour, I should think")


class Table:
    def __init__(self, car, knows_voices):
        self.car, self.knows_voices = car, knows_voices

    def spotting(self):
        self.car.deal(["bus 6"], ["count-cards"], "Mum", Poppy=["red car 7", "caravan", "roadworks"], Alfie=["tanker"])
        self.car.wait(20)

    def mille(self, *moves):
        self.car.start("mille", ["Poppy", "Alfie", "Mum"], cards="physical")
        self.say("Poppy: green light", "Alfie: green light", "Mum: green light", *moves)

    def say(self, *lines):
        """The reply to the last."""
        for line in lines:
            self.car.wait(3)
            said = self.car.say(line if self.knows_voices else line.partition(": ")[2])
        return said

    def lets_pass(self, line):
        self.car.wait(3)
        before = self.car.referee.state
        said = self.car.say(line if self.knows_voices else line.partition(": ")[2])
        return (said, self.car.referee.state) == ("", before)


@pytest.fixture(params=[True, False], ids=["known voices", "unknown voices"])
def table(car, request):
    return Table(car, request.param)


@pytest.mark.parametrize(
    ("line", "reply"),
    [("Caravan!", "Caravan."), ("Sainsbury's lorry", "Lorry."), ("pause", "Paused"), ("undo", "Undone")],
)
def test_a_word_or_two_counts_straight_after_talk(table, line, reply):
    table.spotting()
    assert table.say("Mum: there's a motorbike", *TALK, f"Mum: {line}").startswith(reply)


def test_and_so_does_a_discard(table):
    table.mille(*TALK, "Poppy: discard")
    assert table.car.referee.turn == "Alfie"


@pytest.mark.parametrize("shout", ["Red seven!", "Red car!", "Red car seven"])
def test_a_child_claims_by_shouting_her_card(table, shout):
    table.spotting()
    table.say("Mum: red car, plate 17", f"Poppy: {shout}")
    assert table.car.scores == {"Poppy": 1, "Alfie": 0}


@pytest.mark.parametrize("call", ["another red car, 17", "red car, 27", "red car, plate 7"])
def test_a_second_call_is_no_claim(table, call):
    table.spotting()
    assert table.say("Mum: red car, plate 17", f"Mum: {call}").startswith("Red car")
    assert table.car.scores == {"Poppy": 0, "Alfie": 0}


def test_a_claim_counts_after_some_nudging(table):
    table.spotting()
    table.say("Mum: tanker", *NUDGING, "Alfie: that's mine!")
    assert table.car.scores == {"Poppy": 0, "Alfie": 1}


@pytest.mark.parametrize(
    "line",
    [
        "Alfie: Yes! And now I've got a bus six",
        "Alfie: I've got a bus six",
        "Alfie: I got the tanker!",
        "Poppy: I've got a caravan",
        "Poppy: any time now, roadworks",
        "Poppy: he has all the luck with tankers",
    ],
)
def test_talk_after_a_win_gets_silence(table, line):
    table.spotting()
    table.say("Mum: tanker", "Alfie: mine")
    assert table.lets_pass(line)


@pytest.mark.parametrize("line", ["I've got a caravan, and there's one over there", "Roadcall, I've got a caravan"])
def test_a_card_goes_to_the_caller_if_it_was_seen_or_roadcall_is_told(table, line):
    table.spotting()
    said = table.say(f"Poppy: {line}")
    assert "allow it?" in said.lower() or said.startswith("Caravan.")


@pytest.mark.parametrize("line", ["Alfie: Yes! I'm winning!", "Mum: well done, mate", "Poppy: cheat"])
def test_only_a_ruling_settles_a_claim(table, line):
    table.spotting()
    assert "allow it?" in table.say("Alfie: Roadcall, Alfie's got a tanker")
    table.say(line)
    assert table.car.scores["Alfie"] == 0
    table.say("Mum: allowed")
    assert table.car.scores["Alfie"] == 1


@pytest.mark.parametrize("line", ["no more lorries, please", "this is boring, can we do something else?"])
def test_a_moan_changes_nothing(table, line):
    table.spotting()
    referee, before = table.car.referee, table.car.referee.state
    table.say(f"Poppy: {line}")
    assert (table.car.referee, referee.state) == (referee, before)


@pytest.mark.parametrize(
    "meaning",
    [
        Meaning("take-out", kind="lorry"),
        Meaning("add-card", kind="tanker"),
        Meaning(Intent.RULE, rule="first-claim", on=True),
        Meaning(Intent.POINTS, "Poppy", count=2),
        Meaning(Intent.GAME, game="mille"),
    ],
)
def test_loose_words_are_put_to_the_caller_however_sure_they_are(car, meaning):
    Table(car, True).spotting()
    before = car.referee.state
    for _ in range(2):
        car.hear(Meant("blah blah blah", (meaning,), learned=True), "Poppy")
        assert (car.conversation.question.who, car.referee.state) == ("Mum", before)
    car.say("Poppy: yes")
    assert car.referee.state == before
    car.say("Mum: yes")
    assert car.referee.state != before


@pytest.mark.parametrize(
    ("move", "line"),
    [
        ("a hundred miles", "Alfie: wow, a hundred"),
        ("a hundred miles", "Alfie: next turn I'll play a hundred"),
        ("a hundred miles", "Alfie: if I get a seventy five I'll play it"),
        ("a hundred miles", "Dad: turn left after the trash can"),
        ("puncture on Alfie", "Alfie: wish I had puncture-proof"),
    ],
)
def test_talk_about_a_card_plays_none(table, move, line):
    table.mille(f"Poppy: {move}")
    table.say(line)
    shown = table.car.referee.table
    assert (shown["turn"], shown["miles"]["Alfie"], shown["safeties"]["Alfie"]) == ("Alfie", 0, ())


@pytest.mark.parametrize("line", ["a hundred miles", "I'll play a hundred too"])
def test_the_next_player_may_play_the_same_card(table, line):
    table.mille("Poppy: a hundred miles", f"Alfie: {line}")
    assert table.car.referee.table["miles"] == {"Poppy": 100, "Alfie": 100, "Mum": 0}


def test_a_list_of_players_is_taken_at_the_read_back(car):
    table = Table(car, True)
    car.switch_on()
    table.say("Dad: spotting", "Leo: Me! Me!", "Dad: Ruby and Leo, and I'll be the caller. Mum's driving")
    table.say("Dad: yes", "Dad: no")
    assert (car.referee.players, car.referee.current_lineup.caller) == (("Ruby", "Leo"), "Dad")


def test_a_secret_hand_makes_no_difference_to_what_is_let_pass(car):
    verdicts = []
    for seed in range(4):
        car.start("mille", ["Poppy", "Alfie"], seed=seed)
        car.conversation.hide_hands(["Poppy", "Alfie"])
        car.say("Roadcall, whose turn is it")
        lines = ("ooh, a green light", "come on, green light", "wow, fifty", "puncture? no way", "oh, green light then")
        for line in lines:
            car.wait(3)
            reading = car.conversation.say(line, car.now, speaker="Poppy").reading
            verdicts.append((line, reading.meanings, reading.sureness))
            if reading.meanings:
                break
    assert len({*verdicts}) == len({line for line, *_ in verdicts})


def test_a_line_typed_on_a_page_is_always_for_roadcall(car):
    Table(car, True).spotting()
    assert car.conversation.tell("carvan").said == "Caravan."
    assert car.conversation.tell("the quick brown fox").said
    car.say("only answer to your name")
    assert car.conversation.tell("tanker").said == "Tanker."
