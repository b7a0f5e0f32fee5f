"""How resuming, undoing and ruling scale with the journal, beside a bare SQLite commit on the same disk."""

import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.markdown import heading
from roadcall.conversation.conversation import Conversation
from roadcall.rules.lineup import Lineup
from roadcall.storage.settings import Settings

LONG_TRIP = 1500  # entries: a call or a claim every ten seconds for four hours
REPEATS = 7


def timed_ms(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def measure(entries: int, home: Path) -> list[float]:
    """One game holds them all, which is the worst case."""
    lineup = Lineup("spotting", ("Alice", "Ben"), stack=("caravan",) * 2000)
    with closing(Conversation(Settings(), lineup, saved_in=home)) as conversation:
        conversation.open()
        lines = ["caravan", "Ben has a caravan", *(f"blue car {plate}" for plate in range(50, 68))]
        rulings = [timed_ms(partial(conversation.say, lines[n % len(lines)], 10.0 * n)) for n in range(entries)]
    resumes, undos = [], []
    for _ in range(REPEATS):
        began = time.perf_counter()
        with closing(Conversation(Settings(), resume=True, saved_in=home)) as conversation:
            conversation.open()
            resumes.append(1000 * (time.perf_counter() - began))
            undos.append(timed_ms(partial(conversation.say, "undo")))
    with closing(sqlite3.connect(home / "bare.sqlite3", isolation_level=None)) as bare:
        bare.executescript("PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; CREATE TABLE t (body)")
        commits = [timed_ms(partial(bare.execute, "INSERT INTO t VALUES (?)", ["x" * 200])) for _ in range(200)]
    return [median(times) for times in (resumes, undos, rulings[-200:], commits)]


def main() -> None:
    print(*heading("Entries", "Resume, ms", "Undo, ms", "A ruling, ms", "A bare SQLite commit, ms"), sep="\n")
    for entries in (LONG_TRIP, 10 * LONG_TRIP):
        with tempfile.TemporaryDirectory() as home:
            print(f"| {entries:,} |", " | ".join(f"{ms:.1f}" for ms in measure(entries, Path(home))), "|")


if __name__ == "__main__":
    main()
