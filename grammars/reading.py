"""What the readers propose for a line, and what is made of it."""

from dataclasses import KW_ONLY, dataclass, field

from grammars.intents import Declared
from grammars.meaning import NOTHING, Meaning


@dataclass(frozen=True, slots=True)
class Candidate:
    """One thing that a line may mean."""

    meanings: tuple[Meaning, ...]
    declared: Declared  # of the meaning that would cost most
    chance: float  # that these words mean this, wherever they are said
    talk: float  # that they are not for the game at all
    heard: float = 1.0  # the recogniser's chance that these were the words
    guessed: bool = False  # a slot was not plainly said
    learned: bool = False
    everyday: bool = False  # as common in other talk
    complete: bool = True
    lone: bool = False  # it is one word


@dataclass(frozen=True, slots=True)
class Reading:
    """One utterance and what it meant. Speech that is not for the game has no meanings."""

    text: str
    meanings: tuple[Meaning, ...] = ()
    why: str = ""  # why it was ignored
    complete: bool = True  # false when more is likely to follow: "red car ..."
    rival: Meaning | None = None  # what the first meaning could as well have been, when the sound left doubt
    unsure: bool = False  # likely, but to be checked with a yes or no before it is acted on
    addressed: bool = False  # Roadcall was called by name, so it must reply even if it did not understand
    sureness: float | None = None  # from 0 to 1 if the learned reader answered, and None if the templates did
    everyday: bool = False  # a lone word, such as "go", that is as often part of other talk
    _: KW_ONLY
    reason: str = field(default="", compare=False)  # why it is acted on, or checked first
    # The likeliest, and any that the recogniser offered beside it. A conversation weighs them with all that it knows.
    candidates: tuple[Candidate, ...] = field(default=(), compare=False, repr=False)

    @property
    def meaning(self) -> Meaning:
        return self.meanings[0] if self.meanings else NOTHING
