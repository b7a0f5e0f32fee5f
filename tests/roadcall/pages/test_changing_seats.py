"""A seat with no secret is free, the caller's takes her word, and a secret hand takes proof."""

import shutil
from pathlib import Path

import pytest

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.host import Host
from roadcall.errors import RoadcallError
from roadcall.hosts.http.server import serve
from roadcall.pages.seats import Hand, load_seats
from roadcall.storage.journal.journal import Journal
from roadcall.storage.settings import load_settings

MARKED = ["driving ace", "extra tank"]


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("roadcall.pages.seating.monotonic", lambda: now[0])
    return now


@pytest.fixture
def ben(car, clock):
    """Ben's phone, with a marked hand. It has been locked for a minute."""
    car.race(Alice=["roll"], Ben=MARKED, then=["25", *["50"] * 7, *["75"] * 7])
    phone = car.phone("Ben")
    clock[0] += 60
    return phone


def sit(phone, player, taps=1):
    return [phone.post("seat", player=player) for _ in range(taps)][-1]


def all_said(car):
    car.conversation.flush()
    return " ".join(reply.said for reply in car.replies)


def test_a_spare_with_no_proof_gets_a_new_hand(car, ben):
    spare = car.phone()
    assert "tap again" in sit(spare, "Ben").json["error"]
    assert spare.view["hand"] is None
    assert sit(spare, "Ben").status == 200
    assert spare.cards == ["50 miles"] * 6
    assert all_said(car).endswith("Ben is on another phone. Ben has a new hand. The old cards go back unseen.")
    assert ben.view["hand"] is None
    car.restart()
    assert spare.cards == ["50 miles"] * 6


def test_one_tap_will_do_for_a_phone_that_is_said_to_have_died(car, ben):
    assert ben.cards
    assert car.say("Ben's phone has died") == "A spare phone can take Ben's seat. With no phone, say: open Ben's hand."
    assert car.say("yes") == ""
    assert car.phone("Ben").cards == ["50 miles"] * 6


def test_a_phone_that_is_said_to_have_died_keeps_its_seat_by_getting_in_touch(car, ben):
    car.say("Ben's phone has died")
    assert ben.cards
    assert sit(car.phone(), "Ben", taps=3).status == 409
    assert car.say("yes").startswith("Ben, answer on the phone that has your cards.")
    assert "Driving Ace" in ben.cards


@pytest.mark.parametrize("proof", ["voice", "tap"])
def test_with_proof_the_hand_moves_as_it_is(car, ben, proof):
    car.say("Ben: my phone has died")
    sit(spare := car.phone(), "Ben")
    car.say("Alice: yes")
    assert spare.view["hand"] is None
    assert (
        car.say("Ben: yes") if proof == "voice" else ben.tap("Move to the other phone")
    ) == "Ben is on another phone."
    assert "Driving Ace" in spare.cards
    assert (ben.view["hand"], sit(ben, "Ben", taps=2).status) == (None, 409)


def test_a_yes_goes_to_neither_of_two_phones_that_ask_together(car, ben):
    spare, rival = car.phone(), car.phone()
    sit(spare, "Ben"), sit(rival, "Ben")
    car.say("Ben: yes")
    assert (spare.view["hand"], rival.view["hand"]) == (None, None)


def test_a_player_takes_his_seat_back_from_whoever_took_it_while_his_phone_was_locked(car, ben):
    sit(rival := car.phone(), "Ben", taps=2)
    assert rival.cards
    assert sit(ben, "Ben", taps=2).status == 200
    assert (rival.view["hand"], ben.cards.count("75 miles")) == (None, 5)


def test_new_hands_cannot_be_had_again_and_again(car, ben, clock):
    sit(car.phone(), "Ben", taps=2)
    clock[0] += 60
    assert sit(car.phone(), "Ben", taps=2).status == 409
    assert car.say("yes").startswith("Ben has had a new hand this round.")
    assert "stays open" in car.say("open Ben's hand", "yes")
    assert car.say("hide Ben's hand") == "Ben's hand stays open until the next deal."
    held = car.phone("Ben").cards
    assert (car.conversation.secret, car.phone("Ben").cards) == ({"Alice"}, held)


@pytest.mark.parametrize("back", ["undo", "not you", "go back three"])
def test_nothing_brings_back_a_hand_that_was_given_up(car, ben, back):
    car.say("Alice: green light")
    sit(spare := car.phone(), "Ben", taps=2)
    car.say(f"Alice: {back}")
    assert car.say(f"Alice: {back}") in ("I can't go back past Ben's new hand.", "Sorry.")
    assert "Driving Ace" not in spare.cards


def test_a_new_hand_that_cannot_be_saved_moves_no_seat(car, ben, monkeypatch):
    def full(*_):
        raise RoadcallError("The disk is full.")

    monkeypatch.setattr(Journal, "save", full)
    sit(spare := car.phone(), "Ben", taps=2)
    assert (spare.view["hand"], "Driving Ace" in ben.cards) == (None, True)


def test_the_computer_plays_the_hand_out_if_the_pack_has_no_other(car, clock):
    car.start("mille", stack=["25", "driving ace"] + ["25"] * 14)
    car.phone("Ben")
    clock[0] += 60
    sit(spare := car.phone(), "Ben", taps=2)
    assert "I'll play Ben's cards until the next deal" in all_said(car)
    assert (spare.cards, spare.post("hint").status) == ([], 409)
    while not car.referee.state.sheets:
        assert "Undone" not in car.say("Alice: discard 25")
    assert len(spare.cards) == 7


def test_two_who_took_each_others_secret_hands_sit_where_they_belong_with_new_ones(car, clock):
    car.race(Alice=["right of way"], Ben=MARKED)
    alices, bens = car.phone("Ben"), car.phone("Alice")
    sit(bens, None)
    sit(alices, "Alice", taps=2), sit(bens, "Ben", taps=2)
    assert (alices.view["me"], bens.view["me"], {*alices.cards, *bens.cards}) == ("Alice", "Ben", {"25 miles"})


def test_in_spotting_two_children_change_seats_with_a_tap_each(car):
    car.deal(Alice=["caravan"], Ben=["tanker"], caller="Mum")
    one, other = car.phone("Ben"), car.phone("Alice")
    assert (sit(one, "Alice").status, sit(other, "Ben").status) == (200, 200)
    assert all_said(car).endswith("Alice is on another phone. Ben is on a phone.")
    assert (one.cards[0], other.cards[0]) == ("Caravan", "Tanker")


def test_seats_are_free_at_the_result_but_give_no_sight_of_the_old_hands(car):
    car.race(Alice=[], Ben=MARKED)
    one, other = car.phone("Alice"), car.phone("Ben")
    car.say("we're here", "yes", "no")
    assert (sit(one, "Ben").status, sit(other, "Alice").status) == (200, 200)
    car.say("open Ben's hand", "yes", "undo")
    assert (car.over, one.view["hand"], "Driving Ace" in all_said(car)) == (False, None, False)
    car.say("play again", "yes")
    assert (one.view["me"], len(one.cards)) == ("Ben", 6)


def test_whoever_takes_a_seat_at_the_result_can_neither_undo_for_it_nor_keep_it_nor_look_ahead(car):
    car.race(Alice=[], Ben=[])
    ben, rival = car.phone("Ben"), car.phone()
    car.play("discard 25", "discard 25")
    car.say("we're here", "yes", "no")
    sit(rival, "Ben")
    car.say("Alice: go back two")
    rival.tap("Yes")
    assert car.over
    car.say("no", "play again")
    seen = car.referee.state.dealt
    car.say("undo", "play again")
    assert car.referee.state.dealt != seen
    assert (sit(ben, "Ben", taps=2).status, rival.view["hand"]) == (200, None)


def test_a_player_whose_dead_phones_seat_was_grabbed_plays_on_aloud(car, ben):
    sit(rival := car.phone(), "Ben", taps=2)
    for line in ("Ben's phone has died", "open Ben's hand", "yes"):
        assert rival.view
        said = car.say(line)
    assert "Ben's hand is open." in said


def test_a_seat_taken_in_spotting_gives_no_sight_of_a_waiting_hand(car, ben):
    car.say("let's play spotting")
    rival = car.phone("Ben")
    car.say("back to Mille Bornes")
    assert rival.view["hand"] is None
    assert (sit(ben, "Ben").status, "Driving Ace" in ben.cards) == (200, True)


@pytest.mark.parametrize("lines", [[], ["Cara is joining"], ["Ben is sitting out"], ["Mum is joining"]])
def test_the_callers_page_is_given_only_when_she_agrees(car, clock, lines):
    car.deal(Alice=[], Ben=[], caller="Mum")
    mum, child = car.phone(calling=True), car.phone()
    car.say(*(f"Mum: {line}" for line in ["caravan", *lines]))
    clock[0] += 60
    assert child.post("seat", player=None, calling=True).json["error"] == "Mum must say yes."
    car.say("Ben: yes")
    assert (child.view["caller"]["mine"], mum.view["caller"]["mine"]) == (False, True)


def test_she_can_always_take_it_back(car):
    car.deal(Alice=[], caller="Mum")
    child, mum = car.phone(calling=True), car.phone()
    mum.post("seat", player=None, calling=True)
    assert child.view["question"]["taps"] == []
    assert car.say("Mum: yes") == "Mum has the caller's page."
    assert (child.view["caller"]["mine"], mum.view["caller"]["mine"]) == (False, True)


def test_she_keeps_it_on_joining_and_through_another_game(car):
    car.deal(Alice=[], Ben=[], caller="Mum")
    mum = car.phone(calling=True)
    car.say("Mum: Mum is joining")
    assert (mum.view["me"], len(mum.cards), mum.view["caller"]["mine"]) == ("Mum", 4, True)
    car.say("Mum: Mum is sitting out", "Mum: let's play Mille Bornes")
    assert sit(car.phone(), "Mum").status == 409
    car.say("Mum: no", "Mum: back to spotting")
    assert mum.view["caller"]["mine"]


def test_she_keeps_it_through_a_resume_with_the_pages_polling_while_the_models_load(car, clock):
    car.deal(Alice=["caravan"], caller="Mum")
    mum, alice = car.phone(calling=True), car.phone("Alice")
    car.say("caravan")
    car.stop()
    car.conversation = Conversation(load_settings(), resume=True)
    with serve(car.conversation, None, False, "127.0.0.1") as (_, phones):
        for _ in range(3):
            clock[0] += 15
            assert (mum.view["caller"]["mine"], alice.view["me"]) == (True, "Alice")
        assert (sit(alice, "Alice").status, alice.post("tap", tap=alice.taps["Claim caravan"]).status) == (409, 409)
        car.conversation.open(Host(phones=phones))
        assert (mum.view["caller"]["mine"], alice.view["me"]) == (True, "Alice")


def test_the_callers_page_follows_the_caller(car):
    car.deal(Alice=[], Ben=[], caller="Mum")
    mum, ben = car.phone(calling=True), car.phone("Ben")
    car.say("Ben is the caller")
    assert (mum.view["caller"]["mine"], ben.view["caller"]["mine"]) == (False, True)
    car.say("Alice is the caller")
    assert not ben.view["caller"]["mine"]
    assert car.phone(calling=True).view["me"] == "Alice"


def test_somebody_who_sits_out_keeps_their_seat_in_the_next_game(car):
    car.deal(Alice=[], Ben=[])
    ben = car.phone("Ben")
    car.say("Ben is sitting out", "we're here", "yes")
    ben.tap("Play again")
    assert ben.view["me"] == "Ben"
    ben.tap("I'm back")
    assert len(ben.cards) == 4


@pytest.mark.parametrize(
    ("sample", "player"), [("1/screens.json", "Alice"), ("77815e1/screens.json", None), ("2/screens.json", "Alice")]
)
def test_saved_seats_open_with_the_hands_that_they_kept(tmp_path, sample, player):
    shutil.copy(Path(__file__).parents[1] / "storage" / "formats" / sample, tmp_path)
    seats = load_seats(tmp_path)
    [phone] = seats.phones
    assert (seats.code, phone.player, seats.hands) == ("7358", player, {4: {"Alice": Hand(phone.key, phone.key)}})
