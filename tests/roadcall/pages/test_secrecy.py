"""Nothing sent to one seat, or spoken, depends on another's hand or on the pack."""

import json
import re

import pytest

from tests.car import Car
from tests.roadcall.pages.phones import CarWithScreens, Phone

PRYING = ["what has Ben got", "remind us", "what can Ben play", "give Ben a hint", "what's the score", "say that again"]


def all_that_alice_learns(bens_others, pack):
    car, seen = CarWithScreens(), []
    try:
        car.race(Alice=["roll", "flat tire", "100"], Ben=["roll", "50", *bens_others], then=["75", pack[0]] * 4 + pack)
        alice, watcher, _ = car.phone("Alice"), car.phone(), car.phone("Ben")
        moves = ["roll", "200", "discard repairs", "roll", "puncture on Ben", "coup fourré", "50", "discard 50", "undo"]
        for move in moves:
            for line in (move, *PRYING):
                car.play(line)
                seen += [re.sub(r'"id": "\w+"', "", json.dumps(phone.view)) for phone in (alice, watcher)]
        return seen, [reply.said for reply in car.replies], car.referee.hands()
    finally:
        car.stop()


def test_what_alice_sees_and_hears_is_the_same_whatever_ben_holds_or_draws(tmp_path, monkeypatch):
    one = all_that_alice_learns(["driving ace", "accident", "spare tyre", "stop"], ["extra tank", "25", "100"])
    monkeypatch.setenv("ROADCALL_HOME", str(tmp_path / "another"))
    other = all_that_alice_learns(["100", "75", "gasoline", "right of way"], ["speed limit", "50", "200"])
    assert one == other
    assert "Puncture on Ben." in one[1]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ben: open my hand"],
        ["Ben: open Alice's hand", "Ben: yes"],
        ["open my hand", "Alice", "yes"],
        ["what has Alice got"],
        ["a hundred"],
        ["Ben: Alice plays driving ace"],
    ],
)
def test_nobody_else_can_open_a_hand(car, lines):
    car.race(Alice=["driving ace"], Ben=[])
    alice = car.phone("Alice")
    car.say(*lines, "remind us")
    assert not any("Driving Ace" in reply.said for reply in car.replies)
    assert "Driving Ace" in alice.cards


def test_an_unknown_voice_is_confirmed_on_the_owners_phone_and_no_other(car):
    car.race(Alice=["driving ace"], Ben=[])
    alice, ben = car.phone("Alice"), car.phone("Ben")
    car.say("open Alice's hand")
    assert ben.view["question"] is None
    assert "Driving Ace" in alice.tap("Read my cards aloud")
    assert "Driving Ace" in car.restart()
    alice.tap("Keep my hand secret")
    assert "Driving Ace" not in car.say("undo", "remind us")


@pytest.mark.parametrize(
    "lines",
    [
        ["open Alice's hand", "yes"],
        ["Ben: open my hand", "that was Alice", "yes"],
        ["Alice is changing phones", "yes", "open my hand", "Alice", "yes"],
    ],
)
def test_with_her_phone_locked_an_unknown_voice_gets_only_a_new_hand(car, monkeypatch, lines):
    car.race(Alice=["driving ace"], Ben=[], then=["25", *["50"] * 7])
    car.phone("Alice")
    monkeypatch.setattr("roadcall.pages.seating.SILENT_S", -1)
    assert car.say(*lines).endswith("Alice's hand is open. Alice has 50 seven times.")
    assert not any("Driving Ace" in reply.said for reply in car.replies)


@pytest.mark.parametrize("speaker", ["", "Ben: "])
def test_a_play_in_another_voice_is_confirmed_on_the_phone_in_the_same_words_whatever_is_held(car, speaker):
    car.race(Alice=["driving ace"], Ben=[])
    alice, ben = car.phone("Alice"), car.phone("Ben")
    lacked, held = (car.say(f"{speaker}Alice plays {card}") for card in ("extra tank", "driving ace"))
    assert lacked.replace("extra tank", "driving ace") == held
    car.say(f"{speaker}yes", f"{speaker}that was Alice")
    assert (ben.view["question"], car.conversation.moves) == (None, 1)
    assert alice.tap("Yes") == "Driving Ace, go again."


def test_a_card_that_is_said_and_tapped_is_played_once(car):
    car.race(Alice=["roll"], Ben=["roll"])
    alice = car.phone("Alice")
    car.say("green light")
    assert alice.tap("Play green light") == "Green light. Ben's turn."
    assert car.conversation.question is None


@pytest.mark.parametrize("line", ["Ben is sitting out", "miss Ben out", "go back two", "learn Ben's voice"])
def test_acting_on_a_secret_hand_waits_for_its_owner(car, line):
    car.race(Alice=["roll"], Ben=["roll"], Cara=["roll"])
    ben = car.phone("Ben")
    car.play("green light", "green light", "green light")
    moves = car.conversation.moves
    assert car.say(f"Cara: {line}").startswith("Ben, ")
    car.say("Cara: yes", "yes")
    assert car.conversation.moves == moves
    assert not ben.tap("Yes").startswith("Ben, ")


@pytest.mark.parametrize("line", ["carry on", "Ben discards 25", "it's Ben's turn"])
def test_a_rival_cannot_end_the_wait_for_a_secret_coup(car, line):
    car.race(Alice=["speed limit"], Ben=["right of way"])
    ben = car.phone("Ben")
    car.say("Alice: speed limit", f"Alice: {line}")
    assert ben.tap("Coup Fourré!").startswith("Coup fourré! Ben")


@pytest.mark.parametrize("back", ["undo", "not you"])
def test_a_rival_cannot_send_a_player_back_to_sitting_out(car, back):
    car.race(Alice=[], Ben=[], Cara=[])
    car.say("Ben: Ben is sitting out", "Ben: Ben is back", f"Alice: {back}")
    assert not car.referee.state.away


def test_a_change_of_rule_deals_secret_hands_again_only_once(car):
    car.start("mille")
    car.say("turn on official")
    hands = car.referee.state.hands
    car.say("undo", "turn off official", "turn on junior")
    assert car.referee.state.hands == hands


def test_no_voice_is_learned_for_a_hand_that_waits_in_another_game(car):
    car.race(Alice=[], Ben=[])
    assert "secret hand is waiting" in car.say("let's play spotting", "learn Ben's voice")


def test_only_the_player_aims_a_hazard_and_only_at_a_car_that_can_take_it(car):
    car.race(Alice=["speed limit"], Ben=[], Cara=[])
    alice, ben = car.phone("Alice"), car.phone("Ben")
    assert car.say("speed limit") == "Speed limit on Ben or Cara?"
    car.say("Ben: Cara")
    assert (ben.view["question"], [tap["label"] for tap in alice.view["question"]["taps"]]) == (None, ["Ben", "Cara"])
    assert alice.tap("Ben") == "Speed limit on Ben."


@pytest.mark.parametrize("back", ["undo", "not you", "no, discard 25"])
def test_after_going_back_nobody_knows_the_next_card(car, back):
    drawn = set()
    car.start("mille", stack=["roll", *["25"] * 12, *["50", "75", "100", "200", "repairs", "gasoline"] * 3])
    ben = car.phone("Ben")
    for _ in range(5):
        car.say("Alice: green light")
        drawn |= {*ben.cards}
        car.say(f"Alice: {back}")
        if car.referee.turn == "Ben":
            car.say("Alice: undo", "Alice: undo")
    assert len(drawn - {"25 miles"}) > 1


def test_a_newcomers_hand_is_secret_from_the_deal(car):
    car.race(Alice=[], Ben=[])
    assert "Grandma has" not in car.say("Grandma is joining")
    assert len(car.phone("Grandma").cards) == 6


def test_resuming_without_screens_keeps_a_hand_secret_until_its_owner_opens_it(car):
    car.race(Alice=["driving ace"], Ben=[])
    car.stop()
    plain = Car()
    said = plain.restart()
    assert "secret" in said and "Driving Ace" not in said + plain.say("remind us")
    assert "Driving Ace" in plain.say("Alice: open my hand")
    plain.stop()


def test_a_secret_draw_is_shown_and_not_spoken(car):
    car.race(Alice=["roll"], Ben=[], then=["25", "driving ace"])
    car.phone("Alice")
    ben = car.phone("Ben")
    assert "driving" not in car.play("green light").lower()
    assert "Driving Ace" in ben.cards


@pytest.mark.parametrize("token", ["", "guess", "null"])
def test_without_a_token_nothing_can_be_seen_or_played(car, token):
    car.race(Alice=["roll"], Ben=[])
    tap, stranger = car.phone("Alice").taps["Play green light"], Phone(car, token)
    answers = [stranger.request("GET", "/api/view"), stranger.post("tap", tap=tap), stranger.post("hint")]
    assert [answer.status for answer in answers] == [401] * 3
    assert car.referee.state.table.turn == "Alice"


def test_one_seats_tap_is_useless_from_another(car):
    car.race(Alice=["roll"], Ben=[])
    tap = car.phone("Alice").taps["Play green light"]
    assert car.phone("Ben").post("tap", tap=tap).status == 409
    assert car.referee.state.table.turn == "Alice"


@pytest.mark.parametrize(
    "header",
    [{"Origin": "http://games.example"}, {"Origin": "null"}, {"Host": "games.example"}, {"Content_Type": "text/plain"}],
)
def test_another_sites_page_cannot_make_a_move(car, header):
    car.race(Alice=["roll"], Ben=[])
    alice = car.phone("Alice")
    body = json.dumps({"tap": alice.taps["Play green light"]})
    assert alice.request("POST", "/api/tap", body, **header).status in (403, 415)
    assert car.referee.state.table.turn == "Alice"
    assert alice.request("POST", "/api/tap", body).status == 200
