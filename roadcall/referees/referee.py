"""What the conversation needs from a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from grammars import Context, Meaning
from roadcall.lineup import Lineup
from roadcall.reply import Urgency

State = TypeVar("State")
Event = TypeVar("Event")


@dataclass(frozen=True, slots=True)
class Answer:
    """What to say. Empty text is silence."""

    text: str = ""
    urgency: Urgency = Urgency.RULING


class Referee(ABC, Generic[State, Event]):
    """Turns meanings into an engine's moves, and their events into sentences.

    All that must outlast an undo or a restart lives in `state`, which is immutable and changes only through `record`.
    The conversation stores the recorded events before anything is said, and puts back an earlier state to undo.
    """

    game: ClassVar[str]
    rules: ClassVar[tuple[str, ...]]
    events: ClassVar[tuple[type, ...]]  # frozen dataclasses, stored under their class names
    lasts_beyond_a_trip: ClassVar[bool] = False  # on arriving, offer to keep it for the way home
    takes_a_deck: ClassVar[bool] = False

    def __init__(self, lineup: Lineup, state: State) -> None:
        self.lineup = lineup
        self.state = state
        self.unsaved: list[Event] = []
        self.fewer_words = False
        self.secret: set[str] = set()  # players who see their hand on a phone

    @classmethod
    def for_family(cls, lineup: Lineup) -> Lineup:
        """Fit a lineup that was put together by voice to this game, or raise a `RoadcallError` that can be spoken."""
        return lineup

    def record(self, events: Sequence[Event]) -> None:
        for event in events:
            self.state = self.apply(self.state, event)
        self.unsaved.extend(events)

    @staticmethod
    @abstractmethod
    def apply(state: State, event: Event) -> State:
        """Take an event as fact, without judging it, so that old games open after a rule is corrected."""

    @abstractmethod
    def begin(self) -> str:
        """Deal a new game, or raise `RoadcallError` if the lineup cannot play it."""

    @abstractmethod
    def hear(self, meanings: Sequence[Meaning], now: float) -> Answer:
        """Rule on the meanings of one utterance. Those that are not for this game get silence."""

    def tick(self, now: float, quiet_s: float) -> str:
        """Let time pass. `quiet_s` is how long ago Roadcall stopped speaking."""
        return ""

    def is_minor(self, events: Sequence[Event]) -> bool:
        """Whether these events are too slight for "undo" to stop at."""
        return False

    def prompt(self) -> str:
        """What the game is waiting for, if anything, after an interruption."""
        return ""

    def drop_question(self) -> bool:
        """Forget a move that is waiting for an answer, which is all that "undo" means just then. False if none is."""
        return False

    def fragments(self) -> Iterable[str]:
        """Clauses likely to be said soon, the likeliest first, to render while idle."""
        return ()

    @abstractmethod
    def finish(self) -> str:
        """End the game early, and give the closing summary."""

    @abstractmethod
    def rewound(self, undone: Sequence[Event]) -> str:
        """`state` has been put back: drop any open question, and say what was undone."""

    @abstractmethod
    def standing(self) -> str:
        """Where things stand, for a family coming back to the game. It repeats any question still to be answered."""

    @abstractmethod
    def reminder(self) -> str:
        """The open hands, or what else gets a stalled game going."""

    @abstractmethod
    def hands(self) -> Mapping[str, Sequence[str]]:
        """What the terminal shows beside each player. Nothing secret."""

    @property
    @abstractmethod
    def players(self) -> tuple[str, ...]:
        """Everyone in the game now, sitting out or not."""

    @property
    @abstractmethod
    def scores(self) -> Mapping[str, int]: ...

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def winners(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def context(self) -> Context: ...

    @property
    def current_lineup(self) -> Lineup:
        """The lineup as play has changed it, for the next game."""
        return self.lineup

    @property
    def names(self) -> tuple[str, ...]:
        """Every name to listen for."""
        return self.players

    @property
    def things(self) -> Mapping[str, tuple[str, ...]]:
        """Kinds of thing from the family's own deck, each with its other names."""
        return {}
