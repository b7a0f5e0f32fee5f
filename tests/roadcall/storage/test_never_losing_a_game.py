"""Kills, full disks, damage, and other Roadcalls."""

import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from benchmarks import damage
from benchmarks.kills import kill_and_resume
from roadcall.errors import RoadcallError
from roadcall.rules.referee import STATES_KEPT
from roadcall.storage.journal import schema
from roadcall.storage.journal.journal import Journal
from tests.car import Car


@pytest.fixture
def journal(car, home):
    """A stopped game, many pages long, in which Alice scored 3 at the start and Ben 3 at the end."""
    car.deal(Alice=["caravan"], Ben=["tanker"])
    car.say("caravan", "mine", *(f"blue car {plate}" for plate in range(10, 99)), "tanker", "mine")
    car.stop()
    return home / "journal.sqlite3"


@pytest.mark.parametrize(("game", "seed"), [("spotting", 0), ("mille", 1), ("spotting", 2), ("mille", 3)])
def test_a_killed_game_resumes_with_every_ruling_once(game, seed):
    kill_and_resume(game, seed)  # raises otherwise


def test_a_ruling_is_on_disk_before_it_is_spoken(car, home):
    car.deal(Alice=["caravan"])
    on_disk = []

    def look(reply):
        with closing(sqlite3.connect(home / "journal.sqlite3")) as other:
            on_disk.append(other.execute("SELECT body FROM entries ORDER BY id DESC").fetchone()[0])

    car.conversation.subscribe(look)
    car.say("caravan", "mine")
    assert '"scores":{"Alice":3}' in on_disk[-1]


def test_resume_says_where_things_stand_and_undo_reaches_back_to_the_deal(car, journal):
    assert car.restart().startswith("Back to spotting. Alice, 3 points. Ben, 3 points.")
    undos = 0
    while car.say("undo") != "Nothing to undo.":
        undos += 1
    assert undos == 93 > STATES_KEPT
    car.restart()
    assert car.scores == {"Alice": 0, "Ben": 0}


def test_a_second_roadcall_on_the_same_game_is_refused(car):
    car.deal(Alice=["caravan"])
    with pytest.raises(RoadcallError, match="Another Roadcall"):
        Car().restart()
    assert "3 points" in car.say("caravan", "mine")


def test_a_journal_from_a_newer_version_is_refused_untouched(car, journal):
    with closing(sqlite3.connect(journal)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = journal.read_bytes()
    with pytest.raises(RoadcallError, match="newer Roadcall"):
        car.restart()
    assert journal.read_bytes() == before


def test_a_lost_header_is_announced_the_file_is_kept_and_nothing_is_lost(car, journal):
    damaged = bytes(4096) + journal.read_bytes()[4096:]
    journal.write_bytes(damaged)
    assert "were damaged" in car.restart()
    assert car.scores == {"Alice": 3, "Ben": 3}
    assert journal.with_name("damaged-1-journal.sqlite3").read_bytes() == damaged
    assert "damaged" not in car.restart()


def test_a_file_cut_short_gives_the_game_up_to_the_cut(car, journal):
    journal.write_bytes(journal.read_bytes()[:-9000])
    assert "were damaged" in car.restart()
    assert car.scores == {"Alice": 3, "Ben": 0}


def test_an_altered_entry_is_never_believed(car, journal):
    journal.write_bytes(journal.read_bytes().replace(b'"Ben":3', b'"Ben":9'))
    assert "were damaged" in car.restart()
    assert car.replies[-1].scores == {"Alice": 3, "Ben": 0}


def test_after_any_damage_a_new_game_can_be_played(car, journal):
    whole, rng = journal.read_bytes(), random.Random(0)
    for _ in range(25):
        at, size = rng.randrange(100, len(whole)), rng.choice([1, 50, 5000])
        journal.write_bytes(whole[:at] + rng.randbytes(size) + whole[at + size :])
        car.deal(Alice=["caravan"])
        car.say("caravan", "mine")
        car.restart()
        assert car.scores == {"Alice": 3}
        car.stop()


def test_a_journal_deleted_in_mid_game_is_written_again(car, home):
    car.deal(Alice=["caravan"])
    car.say("caravan")
    (home / "journal.sqlite3").unlink()
    car.say("mine")
    car.restart()
    assert car.scores == {"Alice": 3}


def test_on_a_full_disk_a_move_is_not_made_and_play_goes_on_once_there_is_room(car):
    car.deal(Alice=["caravan"])
    database = car.conversation._store.journal._db
    database.execute("PRAGMA max_page_count = 1")  # SQLite then fails exactly as on a full disk
    for _ in range(50):
        before = car.referee.state
        if "The disk is full" in (said := car.say("blue car 66")):
            break
    assert "doesn't count" in said
    assert car.referee.state == before
    database.execute("PRAGMA max_page_count = 1000000")
    car.say("caravan", "mine")
    car.restart()
    assert car.scores == {"Alice": 3}


def test_no_damaged_byte_of_the_header_or_schema_loses_a_game_or_gets_a_false_cause():
    whole = damage.sample()
    places = [18, 60, 61, 62, 63, whole.index(b"PRIMARY") + 2, *random.Random(0).sample(damage.places(whole), 60)]
    assert {damage.outcome(whole, place, 0xFF) for place in places} <= {damage.HARMLESS, damage.MENDED}
    assert {damage.outcome(whole, place, 0x04) for place in places[:4]} == {damage.MENDED}


def rewrite(home, game, number, old, new):
    """Change an entry and its checksum, as if it had been saved so."""
    with closing(schema.connect(home / "journal.sqlite3")) as db:
        (body,) = db.execute("SELECT body FROM entries WHERE game = ? AND number = ?", (game, number)).fetchone()
        assert old in body
        update = "UPDATE entries SET body = ?3, checksum = ?4 WHERE game = ?1 AND number = ?2"
        db.execute(update, schema.row(game, number, body.replace(old, new)))


@pytest.mark.parametrize("seed", [b"1798527318.25", b'"7"', b"true", b"null", b"[7]"])
def test_a_game_that_was_saved_with_a_bad_seed_opens_whole(car, home, seed):
    car.deal(Alice=["caravan"])
    car.say("caravan", "mine")
    stored = b'"seed":%d' % car.referee.lineup.seed
    car.stop()
    rewrite(home, 1, 0, stored, b'"seed":' + seed)
    assert car.restart().startswith("Back to spotting. Alice, 3 points.")


@pytest.mark.parametrize(
    ("number", "old", "new"),
    [
        (0, b'"players":', b'"people":'),
        (0, b'"game":"spotting"', b'"game":"snap"'),
        (1, b'"events":[["', b'"events":[["New'),
        (2, b'"standing":', b'"sitting":'),
    ],
)
def test_one_unreadable_game_never_stops_the_others(car, home, number, old, new):
    for player in ("Alice", "Ben"):
        car.deal(**{player: ["caravan"]})
        car.say("caravan", "mine")
        car.stop()
    rewrite(home, 2, number, old, new)
    car.restart()
    assert car.scores == {"Alice": 3}
    car.deal(Cy=["caravan"])
    assert car.conversation.game_id == 3


@pytest.mark.parametrize("still_open", [False, True])
@pytest.mark.parametrize("sql", ["ANALYZE", "PRAGMA journal_mode = WAL", "CREATE VIEW mine AS SELECT 1", "VACUUM"])
def test_another_programs_housekeeping_is_no_damage(car, home, sql, still_open):
    car.deal(Alice=["caravan"])
    car.stop()
    with closing(schema.connect(home / "journal.sqlite3")) as other:
        other.executescript(f"{sql}; SELECT count(*) FROM entries")
        if not still_open:
            other.close()
        assert "damaged" not in car.restart()
        assert "3 points" in car.say("caravan", "mine")


def test_opening_a_second_journal_keeps_the_first_ones_locks(home):
    write = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with closing(Journal(home)) as first:
        first._db.execute("BEGIN IMMEDIATE")
        Journal(home).close()
        other = subprocess.run([sys.executable, "-c", write, first.path], capture_output=True, text=True, check=False)
    assert "database is locked" in other.stderr


def test_a_file_cut_to_nothing_is_announced(car, journal):
    journal.write_bytes(b"")
    assert "were damaged" in car.switch_on()


@pytest.mark.parametrize("line", ["who's won the most", "let's play Mille Bornes", "red car 7"])
@pytest.mark.parametrize("harm", [lambda whole: b"", lambda whole: b"\xff" * 100 + whole[100:]])
def test_damage_in_mid_game_is_announced_whatever_finds_it_and_the_game_is_written_again(car, home, line, harm):
    car.deal(Alice=["caravan"], Ben=[])
    car.say("caravan", "mine")
    path = home / "journal.sqlite3"
    path.write_bytes(harm(path.read_bytes()))
    assert "were damaged" in car.say(line)
    car.say("back to spotting")
    car.restart()
    assert car.scores == {"Alice": 3, "Ben": 0}


@pytest.mark.parametrize("line", ["who's won the most", "let's play Mille Bornes", "red car 7"])
def test_a_locked_journal_is_named_as_the_cause(car, home, line, monkeypatch):
    monkeypatch.setattr("roadcall.storage.journal.schema.BUSY_WAIT_S", 0.01)
    car.deal(Alice=["caravan"], Ben=[])
    with closing(sqlite3.connect(home / "journal.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "Another program is using the saved games" in car.say(line)
    assert "3 points" in car.say("caravan", "mine")
