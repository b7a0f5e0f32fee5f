"""What the conversation needs from a game."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar, cast

from engines.length import Length
from grammars.games import book_of
from grammars.intents import Declared
from grammars.meaning import Context, Expecting, Meaning
from grammars.sentences import Book, joined
from grammars.sentences.trip import SAY
from roadcall.rules.hosting import Lesson, Nudge, Remark
from roadcall.rules.lineup import Lineup
from roadcall.rules.questions import Question, Response

State = TypeVar("State")
Event = TypeVar("Event")

STATES_KEPT = 64  # going back this many events is instant, and going further replays the game


@dataclass(frozen=True, slots=True)
class Engine:
    start: object  # the state before any event; states are immutable
    events: tuple[type, ...]  # frozen dataclasses, stored under their class names
    # Takes an event as fact, without judging it, so that old games open after a rule is corrected.
    apply: Callable[[Any, Any], Any]


class Gift(NamedTuple):
    """Points that the family gave, or took off if they are negative."""

    players: tuple[str, ...]  # partners share them
    points: int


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
        self.played_s = 0.0  # not counting pauses, and not put back by an undo
        self._states: deque[State] = deque(maxlen=STATES_KEPT)  # before each of the latest events
        # The store keeps these up to date, and a referee only reads them.
        self.folder, self.usual_deck = Path(), cast("str | None", None)
        self.fewer_words, self.read_backs = False, True
        self.secret: frozenset[str] = frozenset()  # players whose cards may not be told
        self.proved: str | None = None  # whose phone or known voice this line came from

    def record(self, events: Sequence[Event]) -> None:
        states = deque([self.state], maxlen=STATES_KEPT + 1)
        for event in events:
            states.append(self.declaration.engine.apply(states[-1], event))
        self.state = states.pop()
        self._states += states
        self.history += tuple(events)

    def rewind(self, kept: int) -> None:
        """Go back to just after so many events. What is recorded next takes the place of the rest, as one step."""
        events, dropped = self.history[:kept], len(self.history) - kept
        if dropped <= len(self._states):
            for _ in range(dropped):
                self.state = self._states.pop()
            self.history = events
        else:
            self._states.clear()
            self.state, self.history = cast("State", self.declaration.engine.start), ()
            self.record(events)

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

    @property
    def gifts(self) -> Sequence[Gift]:
        """The head starts, bonuses and penalties so far, in order."""
        return ()

    def objection_to(self, length: Length) -> str:
        """Why the game cannot be given this length now. Empty if it can."""
        return ""

    @property
    def is_at_limit(self) -> bool:
        """Whether the time is up or the points have been reached. The game then ends as soon as it `is_settled`."""
        length = self.length or Length()
        return length.left_s(self.played_s) <= 0 or any(map(length.is_reached_by, self.scores.values()))

    def is_settled(self, now: float) -> bool:
        """Whether everybody has had the turns and claims that are due to them."""
        return True

    def last_chance(self) -> str:
        """What to say if the time runs out while the game is not settled."""
        return ""

    def at_the_table(self, meaning: Meaning, speaker: str | None, now: float) -> Meaning:
        """What words mean at this moment, if that is not what they usually mean. No secret hand may count."""
        return meaning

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

    def is_about(self, events: Sequence[Event], named: Sequence[str]) -> bool:
        """Whether these events are the move that an undo names, in its `others`."""
        return False

    def rewound(self, undone: Sequence[Event]) -> str:
        """What to say once an undo has put `state` back."""
        return joined(SAY("undone"), self.standing())

    def moved(self, before: State, after: State, player: str) -> str:
        """How this player's cards stand after a reversal. Empty if they are as before. No secret card may be told."""
        return ""

    def corrected(self, before: State, rewound: State, player: str) -> str:
        """As `moved`, for a correction that went back to `rewound` and has been ruled on again."""
        return self.moved(before, self.state, player)

    def without_old_news(self, said: str, undone: Sequence[Event]) -> str:
        """The reply to a correction, less whatever it says of these events, which were told when they first came."""
        return said

    def describe(self, undone: Sequence[Event]) -> str:
        """A few words for what these events did, to put on an undo button."""
        return SAY("last-move")

    def prompt(self) -> str:
        """Whose move it is, after an interruption."""
        return ""

    def reminder(self) -> str:
        """The open hands, or what else gets a stalled game going."""
        return self.prompt()

    def recap(self) -> str:
        """The scores and what comes next, after a stop."""
        return self.standing()

    def lessons(self, events: Sequence[Event]) -> Iterable[Lesson]:
        """What a beginner needs to know just after these events, the most pressing first. No events is the start."""
        return ()

    def nudges(self, now: float) -> Iterable[Nudge]:
        return ()

    def remarks(self, events: Sequence[Event], now: float) -> Iterable[Remark]:
        """What was notable in these events, besides a new leader or a record."""
        return ()

    def good_moment(self, player: str) -> str:
        """For the closing summary."""
        return ""

    @property
    def progress(self) -> Mapping[str, int]:
        """What shows who is ahead just now."""
        return self.scores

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
    def secret_hands(self) -> frozenset[str]:
        return self.secret & {*self.people} if self.has_secret_hands else frozenset()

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

    def carried_over(self) -> tuple[Event, ...]:
        """The events that hold for a rematch too. They reach its `begin` as `lineup.carried`."""
        return ()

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


def shared(one: tuple[object, ...], other: tuple[object, ...]) -> int:
    """How many items two histories have in common, from the start."""
    most = min(len(one), len(other))
    if one is other or one[:most] == other[:most]:
        return most
    return next(at for at in range(most) if one[at] is not other[at] and one[at] != other[at])
