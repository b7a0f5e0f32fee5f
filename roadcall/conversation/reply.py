"""What the conversation hands to the loudspeaker, the terminal and the screens."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grammars.reading import Reading
from roadcall.rules.hosting import Tune
from roadcall.rules.questions import Question, Urgency


@dataclass(frozen=True, slots=True)
class Reply:
    """The outcome of one utterance, or of time passing. It is on disk before anyone sees it."""

    reading: Reading | None
    said: str
    scores: Mapping[str, int]
    over: bool = False
    urgency: Urgency = Urgency.RULING
    hush: bool = False  # stop speaking now, and drop what is waiting
    speaker: str | None = None  # who said what this replies to
    table: Mapping[str, object] = field(default_factory=dict)  # what everyone in the car may know
    question: Question | None = None  # the one that is open afterwards
    tick: bool = False  # a soft sound stands in for a read-back
    sound: str | None = None  # the name of the game's sound that comes before the words
    tune: Tune = ()  # its notes

    def as_json(self) -> dict[str, object]:
        line = {**heard_as_json(self.reading, self.speaker), "said": self.said, "scores": dict(self.scores)}
        sounds = {key: value for key, value in (("tick", self.tick), ("sound", self.sound)) if value}
        return {**line, "over": self.over, "table": dict(self.table), **sounds}


def heard_as_json(reading: Reading | None, speaker: str | None = None) -> dict[str, object]:
    if reading is None:
        return {"heard": None, "speaker": None, "meaning": {"intent": "none"}}
    line: dict[str, object] = {"heard": reading.text, "speaker": speaker, "meaning": reading.meaning.as_json()}
    if not reading.meanings or reading.unsure or reading.rival:
        line["why"] = reading.why
    if len(reading.meanings) > 1:
        line["meanings"] = [meaning.as_json() for meaning in reading.meanings]
    line["reader"] = "learned" if reading.learned else "templates"
    if reading.learned:
        line["sureness"] = round(reading.sureness, 3)
    if reading.meaning.amends:
        line["amends"] = True
    if reading.unsure:
        line["unsure"] = True
    if reading.rival:
        line["rival"] = reading.rival.as_json()
    return line
