"""Damage each byte of the journal's header and schema in turn: `python -m benchmarks.damage`"""

import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from roadcall.conversation.conversation import Conversation
from roadcall.errors import RoadcallError
from roadcall.rules.lineup import Lineup
from roadcall.storage.journal.journal import Addition, Journal
from roadcall.storage.journal.schema import PAGE_BYTES
from roadcall.storage.settings import Settings

CHANGES = (0xFF, 0x01, 0x20)  # each is combined with the byte by exclusive or
HARMLESS, MENDED = "made no difference", "was announced, kept and salvaged whole"


def sample() -> bytes:
    """A journal of one game, in which Alice has 3 points."""
    with tempfile.TemporaryDirectory() as home:
        lineup = Lineup("spotting", ("Alice", "Ben"), stack=("caravan", *["lorry"] * 12))
        with closing(Conversation(Settings(), lineup, saved_in=Path(home))) as conversation:
            conversation.open()
            for line in (*["blue car 66"] * 30, "caravan", "mine"):
                conversation.say(line)
        return Path(home, "journal.sqlite3").read_bytes()


def places(whole: bytes) -> list[int]:
    """The bytes of the file's header, of the first page's header, and of the schema at the end of that page."""
    return [*range(120), *range(int.from_bytes(whole[105:107]), PAGE_BYTES)]


def outcome(whole: bytes, place: int, change: int) -> str:
    damaged = whole[:place] + bytes([whole[place] ^ change]) + whole[place + 1 :]
    with tempfile.TemporaryDirectory() as home:
        Path(home, "journal.sqlite3").write_bytes(damaged)
        try:
            with closing(Journal(Path(home))) as journal:
                scores = [record.standing.scores for record in journal.games()]
                entries = journal.entries(1)
                journal.save([Addition(1, entries, entries[-1:])], (), {})
        except RoadcallError as error:
            return f"was refused: {str(error).replace(home, '')[:60]}"
        if scores != [{"Alice": 3, "Ben": 0}]:
            return "lost the game"
        if not journal.notices:
            return HARMLESS
        return MENDED if Path(home, "damaged-1-journal.sqlite3").read_bytes() == damaged else "was not kept"


def main() -> None:
    whole = sample()
    found = Counter(outcome(whole, place, change) for place in places(whole) for change in CHANGES)
    for result, count in found.most_common():
        print(f"{count:5} {result}")


if __name__ == "__main__":
    main()
