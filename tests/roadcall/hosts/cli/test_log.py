"""Errors get their true causes, aloud and in the log."""

import sqlite3
from contextlib import closing

from roadcall.hosts import log
from roadcall.storage.journal import schema


def test_a_worker_that_cannot_start_gives_its_own_cause(roadcall, home, tmp_path):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "sounddevice.py").write_text("import _no_such_backend\n")
    result = roadcall("play spotting --players Isla --output none", env={"PYTHONPATH": str(tmp_path / "broken")})
    assert result.returncode == 1
    assert "No module named '_no_such_backend'" in result.stderr
    assert "connected" not in result.stderr
    assert "sounddevice.py" in (home / log.FILE_NAME).read_text()


def test_a_busy_journal_is_not_blamed_on_the_disk(car, home, monkeypatch):
    monkeypatch.setattr(schema, "BUSY_WAIT_S", 0.05)
    log.keep_in(home)
    car.deal(Isla=["caravan"])
    with closing(sqlite3.connect(home / "journal.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "Another program is using the saved games" in car.say("caravan")
    assert "database is locked" in (home / log.FILE_NAME).read_text()
    assert car.say("caravan") == "Caravan."


def test_the_log_stays_small(home):
    home.mkdir()
    log.keep_in(home)
    for number in range(3000):
        log.logging.getLogger("voice.test").error("%s %s", number, "x" * 300)
    assert 0 < sum(path.stat().st_size for path in home.iterdir()) <= 2 * log.LARGEST_BYTES
