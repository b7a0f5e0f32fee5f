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
        line: dict[str, object] = {
            "heard": self.reading.text if self.reading else None,
            "meaning": self.reading.meaning.as_json() if self.reading else {"intent": "none"},
            "said": self.said,
            "scores": dict(self.scores),
            "over": self.over,
        }
        if self.reading and len(self.reading.meanings) > 1:
            line["meanings"] = [meaning.as_json() for meaning in self.reading.meanings]
        return line
