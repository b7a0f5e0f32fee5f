"""What a household says at each moment, with the blanks filled in."""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from grammars.learned.examples import NOT_FOR_THE_GAME
from grammars.meaning import Meaning

HERE = Path(__file__).parent
_BOOK = tomllib.loads((HERE / "moments.toml").read_text("utf-8"))
LABELS = {
    f"{game}.{name}": moment.get("means") or f"{NOT_FOR_THE_GAME} about={moment['talk']}"
    for game, moments in _BOOK.items()
    for name, moment in moments.items()
}
BLANK = re.compile(r"{(\w+)}")
# Filling a blank can leave "a accident", "my a hundred" or "a roadworks".
_MENDS = (
    (re.compile(r"\b(a|an|the|my|your|his|her|that|this|another|no|any) (?:a|one) (hundred)", re.I), r"\1 \2"),
    (re.compile(r"\b(?:a|an) (roadworks|repairs|petrol(?! station))", re.I), r"\1"),
    (re.compile(r"\b(a)n? (?=(?!one)[aeiou])", re.I), r"\1n "),
    (re.compile(r"\b(a)n (?=[^aeiouh])", re.I), r"\1 "),
)


@dataclass(frozen=True, slots=True)
class Said:
    """One turn of speech, and its right effect."""

    speaker: str | None  # None for a voice that is nobody's in the family
    text: str
    label: str  # what the words are, as in grammars/examples
    meant: Meaning | None = None  # None for talk, which should get no reply and change nothing
    moment: str = ""
    blanks: Mapping[str, str] = field(default_factory=dict)


class Lines:
    """A moment's lines are dealt like a pack, so that each is said before any is said twice."""

    def __init__(self, files: Iterable[Path], draw: random.Random) -> None:
        self._draw = draw
        self.all: dict[str, list[str]] = defaultdict(list)
        self._unsaid: dict[str, list[str]] = defaultdict(list)
        for path in files:
            for moment, line in _read(path):
                self.all[moment].append(line)

    def say(self, moment: str, speaker: str, blanks: Mapping[str, str], meant: Meaning | None = None) -> Iterator[Said]:
        """One line, or none if the household has none for these blanks."""
        unsaid = self._unsaid[moment]
        if not any(fits(line, blanks) for line in unsaid):
            unsaid[:] = self._draw.sample(self.all[moment], len(self.all[moment]))
        if line := next((line for line in unsaid if fits(line, blanks)), ""):
            unsaid.remove(line)
            yield Said(speaker, filled(line, blanks), LABELS[moment], meant, moment, blanks)


def fits(line: str, blanks: Mapping[str, str]) -> bool:
    return {*BLANK.findall(line)} <= blanks.keys()


def filled(line: str, blanks: Mapping[str, str]) -> str:
    text = BLANK.sub(lambda found: blanks[found[1]], line)
    for slip, mend in _MENDS if text != line else ():
        text = slip.sub(mend, text)
    return text[0].upper() + text[1:]


def _read(path: Path) -> Iterator[tuple[str, str]]:
    moment = ""
    for number, line in enumerate(map(str.strip, path.read_text("utf-8").splitlines()), 1):
        if line.startswith("["):
            if (moment := line.strip("[]")) not in LABELS:
                raise ValueError(f"{path}, line {number}: there is no moment {line}. Add it to moments.toml.")
        elif line and not line.startswith("#"):
            yield moment, line
