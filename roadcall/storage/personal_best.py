"""Somebody who plays alone is measured against their own earlier games, over the same length of trip."""

from contextlib import suppress

from grammars.sentences.trip import SAY
from roadcall.rules.lineup import as_spoken
from roadcall.storage.journal.entries import GameRecord, Unreadable, decode
from roadcall.storage.journal.journal import Journal

LONGEST_GAP_S = 600.0  # a longer one is a stop, and no part of the trip
LEAST_SHARE = 0.75  # of this trip's length, which an earlier game must have lasted to compare


def spoken(journal: Journal, current: GameRecord, now: float) -> str:
    """For a game with one player. Its latest step need not have been saved yet."""
    records = {record.id: record for record in journal.games()}
    saved = records.pop(current.id, current)
    length_s, score = _progress(journal, saved, now)[-1][0], sum(current.standing.scores.values())
    earlier = []
    for record in records.values():
        if _contest(record) == _contest(current):
            with suppress(Unreadable):
                earlier.append(_progress(journal, record))
    scores = [
        [points for at, points in progress if at <= length_s][-1]
        for progress in earlier
        if progress[-1][0] >= LEAST_SHARE * length_s and progress[-1][1]
    ]
    if not scores:
        return SAY("best.first") if current.standing.over else ""
    best = max(scores)
    return SAY("best.beaten" if score > best else "best.equalled" if score == best else "best.stands", best=best)


def _contest(record: GameRecord) -> tuple[str, ...]:
    return record.lineup.game, *map(as_spoken, record.standing.scores)


def _progress(journal: Journal, record: GameRecord, now: float = 0.0) -> list[tuple[float, int]]:
    """The score after each step and at `now`, with the seconds of play until then."""
    entries = [(entry.at, sum(entry.standing.scores.values())) for entry in map(decode, journal.entries(record.id))]
    progress, played_s, before = [], 0.0, 0.0
    for at, points in [*entries, (0.0 if record.standing.over else now, sum(record.standing.scores.values()))]:
        played_s, before = played_s + min(max(at - before, 0.0), LONGEST_GAP_S), max(at, before)
        progress.append((played_s, points))
    return progress
