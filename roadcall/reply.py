"""What the conversation hands to the loudspeaker, the terminal and the screens."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from grammars import Reading


class Urgency(IntEnum):
    """When replies queue up, the most urgent is spoken first."""

    READ_BACK = 0  # repeats a call, and may be dropped once stale
    RULING = 1  # never dropped, and kept in order


@dataclass(frozen=True, slots=True)
class Reply:
    """The outcome of one utterance, or of time passing. It is on disk before anyone sees it."""

    reading: Reading | None
    said: str
    scores: Mapping[str, int]
    over: bool = False
    urgency: Urgency = Urgency.RULING
    hush: bool = False  # stop speaking now, and drop what is waiting

    def as_json(self) -> dict[str, object]:
        return {**heard_as_json(self.reading), "said": self.said, "scores": dict(self.scores), "over": self.over}


def heard_as_json(reading: Reading | None) -> dict[str, object]:
    if reading is None:
        return {"heard": None, "meaning": {"intent": "none"}}
    line: dict[str, object] = {"heard": reading.text, "meaning": reading.meaning.as_json()}
    if not reading.meanings:
        line["why"] = reading.why
    if len(reading.meanings) > 1:
        line["meanings"] = [meaning.as_json() for meaning in reading.meanings]
    if reading.rival:
        line["rival"] = reading.rival.as_json()
    return line
