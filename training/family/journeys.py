"""Whole journeys of the simulated family: the table, the pace, and the time at which each line is said."""

import random
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from grammars.meaning import Intent, Meaning
from grammars.proposal import Candidate, Proposal
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.inbox import Utterance
from roadcall.conversation.reply import Reply
from roadcall.rules.lineup import Cards, Lineup
from roadcall.storage.settings import Settings
from training.family import mille, spotting
from training.family.family import PARENT, Family
from training.family.lines import Lines, Said

GAMES = {"spotting": spotting.play, "mille": mille.play}
CHILDREN = ("Sam", "Ella", "Alice", "Ben", "Priya")
UNTAUGHT = Settings(teach=False)
QUICK = (".claim", ".coup", ".missed-it", ".overrule", ".allow", ".disallow")  # moments that follow hard on the last
IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None  # or most of the time goes on saving


class Mood(NamedTuple):
    gap_s: float  # between turns, on average; 0 for lines that are typed, with no time passing
    chatty: float
    digressions: float


QUIET, CALM, LIVELY, DISTRACTED, TYPED = (
    Mood(12, 0.2, 0.05),
    Mood(8, 0.5, 0.25),
    Mood(3.5, 0.7, 0.2),
    Mood(3, 0.3, 0.9),
    Mood(0, 0.06, 0.0),
)


@dataclass(frozen=True, slots=True)
class Turn:
    """A line that is about to be said. Whoever runs the journey says it, or something in its place."""

    said: Said
    car: Conversation
    at: float | None
    knows_voices: bool

    def say(self, text: str = "") -> Reply:
        return self.car.say(text or self.said.text, self.at, speaker=self.speaker)

    def agrees(self, meaning: Meaning) -> bool:
        """Whether this comes to what was meant, as far as both say."""
        meant, book = self.said.meant, self.car.grammar.book
        if meant is None or not (meaning.intent == meant.intent or book.are_alike(meaning.intent, meant.intent)):
            return bool(meant and {meaning.intent, meant.intent} <= {Intent.ASK, Intent.HELP, Intent.REPEAT})
        return all(
            meant.get(slot) == meaning.get(slot) for slot in book.face[:1] if meant.get(slot) and meaning.get(slot)
        )

    def settle(self) -> None:
        """Give the line its right effect, as if the family had said it again until Roadcall understood."""
        if meant := self.said.meant:
            sure = Candidate((meant,), self.car.grammar.book.declared(meant))
            self.car.receive(Utterance(Proposal(self.said.text, (sure,), addressed=True), self.speaker, self.at))

    @property
    def speaker(self) -> str | None:
        return self.said.speaker if self.knows_voices else None


def journeys(
    lines: Lines,
    real_turns: Iterator[str],
    draw: random.Random,
    moods: tuple[Mood, ...],
    longest: int = 250,
    request: Callable[[Family], Iterator[Said]] = Family.request,
    settings: Settings = UNTAUGHT,
) -> Iterator[Turn]:
    """Game after game, each until it is over or has had the `longest` number of lines."""
    for number in count():
        game, known = list(GAMES)[number % 2], bool(number // 2 % 2)
        mood, (children, lineup) = moods[number // 4 % len(moods)], seated(game, draw)
        with tempfile.TemporaryDirectory(dir=IN_MEMORY) as home:
            car = Conversation(settings, lineup, saved_in=Path(home))
            try:
                car.open()
                car.step_s = 2.0
                family = Family(car, children, lines, draw, mood.chatty, real_turns, mood.digressions, known, request)
                for said in islice(GAMES[game](family), longest):
                    car.wait(_gap_s(said, mood, draw))
                    yield Turn(said, car, car.elapsed_s if mood.gap_s else None, known and draw.random() < 0.9)
            finally:
                car.close()


def seated(game: str, draw: random.Random) -> tuple[list[str], Lineup]:
    """The children, and the game that they sit down to, with real cards or dealt ones."""
    real, children = draw.random() < (0.5 if game == "mille" else 0.2), draw.sample(CHILDREN, 2)
    return children, Lineup(
        game,
        (*children, *([PARENT] if game == "mille" else [])),
        caller=PARENT if game == "spotting" else None,
        cards=Cards.PHYSICAL if real else Cards.DEALT,
        rules=("count-cards",) if real and game == "spotting" else (),
        stack=spotting.varied_pack(draw) if game == "spotting" and not real and draw.random() < 0.8 else None,
        seed=draw.getrandbits(32),
    )


def _gap_s(said: Said, mood: Mood, draw: random.Random) -> float:
    if not mood.gap_s:
        return 0.0
    reacts = said.label.endswith("reaction") or any(moment in said.moment for moment in QUICK)
    lull_s = draw.uniform(10, 45) if not reacts and said.moment != "real" and draw.random() < 0.08 else 0.0
    return lull_s + 1 + draw.expovariate(1 / (min(mood.gap_s, 3) if reacts else mood.gap_s - 1))
