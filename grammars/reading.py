"""What is made of a line, once the verdict is in."""

from dataclasses import dataclass

from grammars.meaning import NOTHING, Meaning


@dataclass(frozen=True, slots=True)
class Reading:
    """One utterance and what it meant. Speech that is not for the game has no meanings."""

    text: str
    meanings: tuple[Meaning, ...] = ()
    why: str = ""  # it was ignored, checked first or acted on
    rival: Meaning | None = None  # what the first meaning could as well have been, when the sound left doubt
    unsure: bool = False  # likely, but to be checked with a yes or no before it is acted on
    addressed: bool = False  # Roadcall was called by name, so it must reply even if it did not understand
    learned: bool = False  # the learned reader proposed it, and not the templates
    sureness: float = 1.0  # of the verdict, from 0 to 1

    @property
    def meaning(self) -> Meaning:
        return self.meanings[0] if self.meanings else NOTHING
