"""What the conversation needs from a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

from engines.length import Length
from grammars.games import book_of
from grammars.intents import Declared
from grammars.meaning import Context, Expecting, Meaning
from grammars.sentences import Book, joined
from grammars.sentences.trip import SAY
from roadcall.rules.lineup import Lineup
from roadcall.rules.questions import Question, Response

State = TypeVar("State")
Event = TypeVar("Event")


@dataclass(frozen=True, slots=True)
class Engine:
    start: object  # the state before any event; states are immutable
    events: tuple[type, ...]  # frozen dataclasses, stored under their class names
    # Takes an event as fact, without judging it, so that old games open after a rule is corrected.
    apply: Callable[[Any, Any], Any]


class Declaration(Protocol):
    """What a referee needs of its `Game`."""

    @property
    def name(self) -> str: ...

    @property
    def engine(self) -> Engine: ...

    @property
    def sentences(self) -> Book: ...


class Referee(ABC, Generic[State, Event]):
    """Turns meanings into an engine's moves, and their events into sentences.

    All that must outlast an undo or a restart lives in `state`, which is immutable and changes only through `record`.
    The conversation stores the recorded events before anything is said, and puts back an earlier state to undo.
    """

    has_rounds: ClassVar[bool] = False

    def __init__(self, declaration: Declaration, lineup: Lineup) -> None:
        self.declaration, self.lineup = declaration, lineup
        self.state = cast("State", self.declaration.engine.start)
        self.history: tuple[Event, ...] = ()  # every event that led to `state`
        self.unsaved: list[Event] = []
        self.played_s = 0.0  # not counting pauses, and not put back by an undo
        self.folder = Path()
        self.fewer_words = False
        self.read_backs = True
        self.secret: set[str] = set()  # players whose cards may not be told

    def record(self, events: Sequence[Event]) -> None:
        for event in events:
            self.state = self.declaration.engine.apply(self.state, event)
        self.history += tuple(events)
        self.unsaved.extend(events)

    def rewind(self, kept: int) -> None:
        """Go back to just after so many events. What is recorded next takes the place of the rest, as one step."""
        engine, self.history = self.declaration.engine, self.history[:kept]
        self.state = cast("State", reduce(engine.apply, self.history, engine.start))

    @abstractmethod
    def begin(self) -> str:
        """Deal a new game, or raise `RoadcallError` if the lineup cannot play it."""

    @abstractmethod
    def rule_on(self, meanings: Sequence[Meaning], now: float, speaker: str | None = None) -> Response:
        """Rule on the meanings of one utterance. Those that are not for this game get silence."""

    @abstractmethod
    def finish(self) -> str:
        """End the game early, and give the closing summary."""

    @abstractmethod
    def standing(self) -> str:
        """Where things stand, for a family coming back to the game."""

    @property
    @abstractmethod
    def scores(self) -> Mapping[str, int]:
        """Of everyone in the game now, sitting out or not."""

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    def length(self) -> Length | None:
        """None unless the engine takes a `Length` as an event."""
        return None

    def objection_to(self, length: Length) -> str:
        return ""

    def at_time_up(self) -> str:
        return self.finish()

    def as_said_by(self, meaning: Meaning, speaker: str) -> Meaning:
        """The meaning with the speaker as its player, if it names nobody and is theirs to mean: "mine"."""
        own = self.declared(meaning).own and not meaning.player
        return meaning.but(player=speaker) if own else meaning

    def declared(self, meaning: Meaning) -> Declared:
        return book_of(self.declaration.name).declared(meaning)

    def expects(self, meaning: Meaning, now: float) -> bool | None:
        """True if this is just the moment for it, and False if it makes no sense now. No secret hand may count."""
        return None

    def questions(self, now: float) -> Iterable[Question]:
        """Those that follow from the state, in the order to ask them. They come back after an undo or a restart."""
        return ()

    def parting_question(self) -> Question | None:
        """To ask once the game is over."""
        return None

    def context_for(self, question: Question | None) -> Context:
        return Context(question.expecting if question else Expecting.NOTHING)

    def is_minor(self, events: Sequence[Event]) -> bool:
        """Whether these events are too slight for "undo" to stop at."""
        return False

    def rewound(self, undone: Sequence[Event]) -> str:
        """What to say once an undo has put `state` back."""
        return joined(SAY("undone"), self.standing())

    def describe(self, undone: Sequence[Event]) -> str:
        """A few words for what these events did, to put on an undo button."""
        return SAY("last-move")

    def prompt(self) -> str:
        """Whose move it is, after an interruption."""
        return ""

    def reminder(self) -> str:
        """The open hands, or what else gets a stalled game going."""
        return self.prompt()

    def fragments(self) -> Iterable[str]:
        """Clauses likely to be said soon, the likeliest first, to render while idle."""
        return ()

    def hands(self) -> Mapping[str, Sequence[str]]:
        """What the terminal shows beside each player. Nothing secret."""
        return {}

    def hint(self, player: str) -> str:
        """For this player's own screen. Empty if there is none."""
        return ""

    def who_could_mean(self, meaning: Meaning, now: float) -> set[str]:
        """The players for whom these words, which name nobody, would be a good move out of turn."""
        return set()

    @property
    def turn(self) -> str | None:
        """Whose it is, in a game that has turns."""
        return None

    @property
    def awaited(self) -> tuple[str, ...]:
        """Those whom the game is waiting for."""
        return (self.turn,) if self.turn else ()

    @property
    def table(self) -> Mapping[str, object]:
        """What everyone in the car may know, as JSON."""
        return {"turn": self.turn}

    @property
    def has_secret_hands(self) -> bool:
        return False

    @property
    def secret_hands(self) -> set[str]:
        return self.secret & {*self.people} if self.has_secret_hands else set()

    @property
    def resting(self) -> tuple[str, ...]:
        """People who were in the trip's earlier games, and may come back."""
        return tuple(name for name in self.lineup.resting if name not in self.names)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.scores)

    @property
    def winners(self) -> tuple[str, ...]:
        scores = self.scores if self.over else {}
        return tuple(name for name, score in scores.items() if score == max(scores.values()))

    @property
    def current_lineup(self) -> Lineup:
        """The lineup as play has changed it, for the next game."""
        return self.lineup

    @property
    def names(self) -> tuple[str, ...]:
        """Every name to listen for."""
        return self.players

    @property
    def people(self) -> tuple[str, ...]:
        """Those of `names` who have a voice, as the computer has not."""
        return tuple(name for name in self.names if name not in dict(self.current_lineup.bots))

    @property
    def things(self) -> Mapping[str, tuple[str, ...]]:
        """Kinds of thing from the family's own deck, each with its other names."""
        return {}


AnyReferee = Referee[Any, Any]
