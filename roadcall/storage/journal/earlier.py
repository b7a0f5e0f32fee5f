"""What the first release kept outside the journal."""

from pathlib import Path

import msgspec

from roadcall.storage.journal.entries import GameRecord


class _Seats(msgspec.Struct):
    open_hands: set[str] = set()
    games: list[int] = []


def secret_hands(folder: Path, record: GameRecord) -> set[str]:
    """In a game that was played with phones, every hand but those that were opened."""
    try:
        seats = msgspec.json.decode((folder / "screens.json").read_bytes(), type=_Seats)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return set()
    return record.standing.scores.keys() - seats.open_hands if record.id in seats.games else set()
