"""Real conversation and real commands, parted so that nothing is reported on that was trained or tuned on."""

import re
import zlib
from pathlib import Path
from typing import Literal, NamedTuple

Part = Literal["train", "tune", "test"]
MEANS = {"audio_volume_up": "adjust adjust=louder", "audio_volume_down": "adjust adjust=softer"}


class Turn(NamedTuple):
    speaker: str
    text: str


def part_of(name: str) -> Part:
    lot = zlib.crc32(name.encode()) % 10
    return "test" if lot < 2 else "tune" if lot < 4 else "train"


def turns(folder: Path, part: Part) -> list[Turn]:
    """Those of this part's households, in order."""
    found, wanted = [], False
    for row in (folder / "british.tsv").read_text("utf-8").splitlines():
        if row.startswith("#"):
            wanted = part_of(row.split()[1].partition("_")[0]) == part
        elif wanted:
            speaker, _, text = row.split("\t")
            found.append(Turn(speaker, text))
    return found


def commands(folder: Path, part: Part) -> list[tuple[str, str]]:
    """Each label and line. The file names no authors, so lines are parted one by one, and none is tuned on."""
    rows = [row.split("\t") for row in (folder / "commands.tsv").read_text("utf-8").splitlines()]
    return [(MEANS.get(label, label), text) for label, text in rows if (part_of(text) == "train") == (part == "train")]


def as_typed(turn: Turn) -> str:
    return " ".join(re.findall(r"[\w']+", turn.text.lower()))[:900]
