"""What the readers propose for a line. Nothing here is a verdict: `decision.decide` gives that."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grammars.intents import Declared
from grammars.meaning import Meaning

PLAUSIBLE = 0.4  # the chance at which words are worth treating as the game's, while they are still being heard
CLEAR = 0.68  # the chance at which the ear need not wait for more sound
CLOSE = 0.2  # unless a transcript that means something else is this likely
TALK_OVERWEIGHT = 6  # the network was shown this much more talk, for each line of the game, than a quiet car has


@dataclass(frozen=True, slots=True)
class Candidate:
    """One thing that a line may mean."""

    meanings: tuple[Meaning, ...]
    declared: Declared  # the entry of whichever meaning would cost most if it were wrong
    share: float = 1.0  # the chance that the words mean this, if they are for the game at all
    # The network's chance for each kind of talk, such as a wish. Empty if the words were too plain to need it.
    talk: Mapping[str, float] = field(default_factory=dict, hash=False)
    words: tuple[str, ...] = ()
    heard: float = 1.0  # the recogniser's chance that these were the words
    guessed: bool = False  # a slot was not plainly said
    learned: bool = False
    everyday: bool = False  # as common in other talk
    bare: bool = False  # it only names a thing, and does not say what of it
    asides: bool = False  # the templates passed over words that may show it to be talk: "wow, a hundred"
    complete: bool = True  # false when more is likely to follow

    @property
    def chance(self) -> float:
        """That the words mean this, before anything is known of the table."""
        talk = min(1.0, sum(self.talk.values())) if self.learned else 0.0
        return self.share * (1 - talk) / (1 - talk + talk / TALK_OVERWEIGHT)


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    candidates: tuple[Candidate, ...] = ()  # the likeliest, and any that the recogniser offered beside it
    why: str = ""  # why there is no candidate
    complete: bool = True  # the words sound finished, whatever they mean
    addressed: bool = False  # Roadcall was called by name
    learned: bool = False  # the templates did not cover it, so the learned reader was asked

    @property
    def likeliest(self) -> tuple[Meaning, ...]:
        """What the words would mean if they were for the game. Empty if they sound like other talk."""
        return next((each.meanings for each in self.candidates[:1] if each.chance >= PLAUSIBLE), ())

    @property
    def is_clear(self) -> bool:
        """Whether more sound could add little."""
        best, *others = self.candidates
        close = any(each.heard >= CLOSE and each.meanings[0] != best.meanings[0] for each in others)
        return best.chance * best.heard >= CLEAR and not (best.guessed or close)
