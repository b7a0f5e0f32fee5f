"""Things that Roadcall has never heard of, and real cards that it has wrong."""

from collections import Counter
from pathlib import Path

import pytest

from roadcall.games.spotting.decks.reader import load_deck
from roadcall.storage.settings import load_settings, save_settings

HANDS = ("Alice has a tanker, a caravan, a motorbike and a red car 7", "Ben has a lorry, a tanker and a campervan")


@pytest.fixture
def table(car):
    car.start("spotting", cards="physical")
    car.say(*HANDS)
    return lambda player: car.referee.table["hands"][player]


@pytest.mark.parametrize(
    ("line", "name", "points"),
    [
        ("Ben has a gold tractor", "tractor", 3),
        ("a silver wind turbine", "wind turbine", 2),
        ("Ben's got a horse with a black border", "horse", 1),
    ],
)
def test_a_new_thing_is_checked_once_and_can_then_be_called_and_claimed(car, table, line, name, points):
    assert car.say(line) == f"{name.capitalize()}: that's new to me. Did I hear it right?"
    assert name not in table("Ben")
    car.say("yes")
    car.restart()
    assert car.say(f"there's a {name}") == f"{name.capitalize()}."
    car.say(f"I've got a {name}")
    assert car.scores["Ben"] == points
    assert "new to me" not in car.say(f"Ben has a {name}")
    assert name in table("Ben")


def test_a_word_that_was_misheard_is_not_learned(car, table):
    car.say("Ben has a gold trapdoor", "no")
    assert car.referee.things == {}


def test_talk_of_gold_things_is_no_card_once_hands_are_full(car, table):
    car.say("Ben has a bus 6")
    assert car.say("Ben has a gold tooth") == ""


def test_the_pack_is_kept_as_an_ordinary_deck_and_used_next_time(car, table, home):
    car.say("Ben has a gold tractor", "yes")
    assert car.say("we're here", "yes").endswith("Shall I keep your pack for next time?")
    car.say("yes")
    assert load_settings().deck == str(home / "our-pack.csv")
    kept = load_deck(home / "our-pack.csv").cards
    assert [card.border for card in kept if card.kind == "tractor"] == ["gold"]
    assert set(load_deck().cards) < set(kept)
    car.say("play again")
    assert "tractor" in car.referee.things


def test_keeping_a_pack_spares_another_and_can_be_undone(car, table, home):
    (home / "our-pack.csv").write_text("mine")
    assert "our-pack-2.csv" in car.say("keep the pack")
    car.say("undo")
    assert (load_settings().deck, (home / "our-pack.csv").read_text()) == (None, "mine")


def kept_cards():
    return Counter(card.kind for card in load_deck(Path(load_settings().deck)).cards)


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")])
def test_keeping_a_pack_loses_nothing_that_the_family_wrote_in_its_file(car, home, separator, encoding):
    def write(*rows):
        path.write_text("\n".join(["Our pack", "Kind,Border,Notes", *rows]).replace(",", separator), encoding)

    home.mkdir()
    path, rows = home / "our-pack.csv", [*["lorry,black,"] * 8, "car,black,Zoë's", "# tram,gold", "caravan,gold,"]
    write(*rows)
    save_settings({"deck": str(path)})
    car.start("spotting", seed=9, deck=str(path))
    write(*rows, "windmill,gold,by hand")
    written = path.read_bytes()
    car.restart()
    car.say("take the cars out", "add a gold card for tractors", "keep the pack")
    assert kept_cards() == {"lorry": 8, "caravan": 1, "windmill": 1, "tractor": 1}
    kept = Path(load_settings().deck).read_text("utf-8-sig")
    assert all(words in kept for words in ("Our pack", "Notes", "Zoë's", "# tram", "by hand"))
    car.say("undo")
    assert (load_settings().deck, path.read_bytes()) == (str(path), written)


def test_a_pack_that_could_not_be_read_back_is_not_kept(car, tmp_path, home):
    (tmp_path / "deck.csv").write_text("kind,border,count\nlorry,black,2000")
    car.start("spotting", deck=str(tmp_path / "deck.csv"))
    assert "too big to keep" in car.say("add a gold card for tractors", "keep the pack")
    assert (load_settings().deck, [*home.glob("*.csv")]) == (None, [])


@pytest.mark.parametrize(
    ("line", "gone", "came"),
    [
        ("Alice hasn't got a tanker, it's a lorry", "tanker", "lorry"),
        ("Alice has a lorry, not a tanker, you misheard", "tanker", "lorry"),
        ("Alice's red car seven is really a red car two", "red car seven", "red car two"),
    ],
)
def test_a_card_is_put_right_in_one_hand(car, table, line, gone, came):
    before = table("Alice"), table("Ben")
    assert car.say(line).startswith("Put right.")
    assert ({*table("Alice")}, table("Ben")) == ({*before[0], came} - {gone}, before[1])
    car.say("undo")
    assert table("Alice") == before[0]


@pytest.mark.parametrize(
    ("line", "kind", "call"),
    [
        ("add a gold card for tractors", "tractor", "two tractors"),
        ("add a gold card for sheep", "sheep", "loads of sheep in that field"),
        ("can we add a gold card for ice cream vans", "ice-cream-van", "there's an ice cream van"),
        ("add a gold Eddie Stobart card", "eddie-stobart", "Eddie Stobart lorry"),
        ("put a gold cement mixer in the pack", "cement-mixer", "cement mixer"),
    ],
)
def test_a_card_is_added_to_a_dealt_game_and_the_deck_is_offered(car, home, line, kind, call):
    car.start("spotting", seed=9)
    assert car.say(line) == f"Added: {kind.replace('-', ' ')}, 3 points."
    car.restart()
    car.say(call)
    assert car.referee.state.calls[-1].sighting.kind == kind
    assert car.say("we're here", "yes").endswith("Shall I keep your pack for next time?")
    car.say("yes")
    assert [card.kind for card in load_deck(home / "our-pack.csv").cards[70:]] == [kind]


def test_cards_are_taken_out_and_undo_puts_them_back(car):
    car.start("spotting", seed=9)
    before = car.referee.state
    assert car.say("take the lorries out").startswith("No more lorry cards. Alice, new card:")
    state = car.referee.state
    assert all(card.kind != "lorry" for card in (*state.pack, *state.seats[0].cards, *state.seats[1].cards))
    car.say("undo")
    assert car.referee.state == before
    assert car.say("take the buses out") == "No more bus cards."
    assert car.say("take the taxi cards out") == "No card shows a taxi."


@pytest.mark.parametrize("name", ["cement mixer", "taxi", "ice cream van", "Eddie Stobart", "Tesco lorry"])
def test_a_real_card_for_one_sort_of_vehicle_is_its_own(car, table, name):
    car.say(f"Ben has a gold {name}", "yes")
    assert name.lower() in table("Ben")


def test_any_lorry_is_no_eddie_stobart_but_an_eddie_stobart_is_a_lorry(car, tmp_path):
    (tmp_path / "deck.csv").write_text("kind,border\nEddie Stobart,gold\nlorry,black\ntanker,gold")
    stack = ["Eddie Stobart", "lorry", "tanker", "lorry"]
    car.start("spotting", stack=stack, rules=["auto-claim"], deck=str(tmp_path / "deck.csv"))
    car.say("lorry")
    assert car.scores == {"Alice": 0, "Ben": 1}
    car.say("Eddie Stobart")
    assert car.scores == {"Alice": 3, "Ben": 2}


def test_one_gold_lorry_changes_one_card_of_the_kept_pack(car, table, home):
    car.say("Ben has a gold lorry", "keep the pack")
    borders = [card.border for card in load_deck(home / "our-pack.csv").cards if card.face == ("lorry", None, None)]
    assert (borders.count("black"), borders.count("gold")) == (15, 1)


@pytest.mark.parametrize("line", ["Ben has a gold {}", "add a gold card for {}"])
def test_a_name_that_no_deck_could_hold_is_refused_when_it_is_said(car, table, line):
    assert "can't put that name on a card" in car.say(line.format("pneumonoultramicroscopicsilicovolcanoconiosis"))
    assert car.referee.things == {}


def test_undo_puts_a_kept_file_back_and_leaves_one_that_was_edited_since(car, home):
    car.start("spotting", seed=9)
    car.say("add a gold card for tractors", "keep the pack")
    path = home / "our-pack.csv"
    path.write_bytes(edited := path.read_bytes() + b"narrowboat,,,gold,2\r\n")
    car.restart()
    car.say("take the cars out", "keep the pack")
    kinds = {card.kind for card in load_deck(path).cards}
    assert {"narrowboat", "tractor"} <= kinds
    assert "car" not in kinds
    car.restart()
    car.say("undo")
    assert path.read_bytes() == edited
    assert "our-pack.csv has been changed since, so i've left it." in car.say("undo", "undo").lower()
    assert (path.read_bytes(), load_settings().deck) == (edited, None)


@pytest.mark.parametrize("between", [["keep the pack", "restart"], [], ["we're here", "yes"]])
def test_a_rematch_keeps_the_cards_that_were_added(car, between):
    car.start("spotting", seed=9)
    car.say("add a gold card for tractors")
    for line in between:
        car.restart() if line == "restart" else car.say(line)
    car.say("play again", "yes", "add a gold card for horses", "keep the pack")
    for deck in (car.referee.state.deck, load_deck(Path(load_settings().deck)).cards):
        assert [sum(card.kind == kind for card in deck) for kind in ("tractor", "horse")] == [1, 1]
