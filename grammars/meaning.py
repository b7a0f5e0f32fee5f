"""What an utterance means, whoever said it and however it arrived."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Intent(StrEnum):
    """The intents that every game shares, each with the slots that it may carry. A game declares its own moves."""

    NONE = "none"
    POINTS = "points"  # player, count; about=head-start needs no count, and about=none takes back what was given
    # about (points, minutes, miles or last-round), count and seconds; more or less changes a `part`, and none lifts it
    LENGTH = "length"
    ASK = "ask"  # about, player, and whatever a game lets it name
    OPEN_HAND = "open-hand"  # player: read their cards aloud; on=false keeps them secret
    UNDO = "undo"  # count
    REPEAT = "repeat"
    QUIET = "quiet"
    NOT_YOU = "not-you"  # the last thing was not said to Roadcall
    PAUSE = "pause"
    CARRY_ON = "carry-on"
    HELP = "help"  # about=easier, with a player, asks for a way to help them
    TEACH = "teach"  # on: explain the game as it is played, or stop
    ARRIVE = "arrive"  # about=game ends only the game, at once
    YES = "yes"
    NO = "no"
    ANSWER = "answer"  # whichever slot an open question asked for
    GAME = "game"  # game, or no slot for "the other game"; about=earlier asks for an unfinished one
    PLAY_AGAIN = "play-again"
    PLAYERS = "players"  # names
    SAME_PLAYERS = "same-players"
    JOIN = "join"  # player, who may be new or coming back
    SIT_OUT = "sit-out"  # player
    CALLER = "caller"  # player
    RULE = "rule"  # rule, on; with a player, it is help for them alone
    ADJUST = "adjust"  # adjust, such as louder or american; the volume's count is out of 100
    THANKS = "thanks"
    NEVER_MIND = "never-mind"
    LATER = "later"  # a request with a time or a condition; `words` would ask for it now
    MISSED = "missed"  # the `words` of half a line, which were not understood
    VOICES = "voices"  # player or about=all, and on: learn or forget
    SPEAKER = "speaker"  # player: it was they who spoke last


_SHARED = {intent.value: intent for intent in Intent}
SLOTS = ("player", "about", "game", "names", "rule", "on", "adjust", "count")  # of the shared intents


class Meaning:
    """An intent, and the slots that were said. It never changes, and two are equal if those are.

    The shared slots are attributes too. `part` narrows a request without making it another, as "whose turn?" does a
    question about the table. A meaning that `amends` takes the place of the last with its intent, and `extends` is
    that meaning if this one only finishes it. `others` are more things and players that the words name, any of which
    may be the one meant.
    """

    def __init__(
        self,
        intent: str,
        player: str | None = None,
        *,
        part: str | None = None,
        amends: bool = False,
        extends: "Meaning | None" = None,
        others: tuple[str, ...] = (),
        **slots: Any,
    ) -> None:
        self.intent: str = _SHARED.get(intent) or str(intent)
        self.slots = {name: value for name, value in {"player": player, **slots}.items() if value is not None}
        self.player, self.part, self.amends, self.extends = player, part, amends, extends
        self.others = others
        self.about: str | None = slots.get("about")
        self.game: str | None = slots.get("game")
        self.names: tuple[str, ...] | None = slots.get("names")
        self.rule: str | None = slots.get("rule")
        self.on: bool | None = slots.get("on")
        self.adjust: str | None = slots.get("adjust")
        self.count: int | None = slots.get("count")

    def get(self, slot: str) -> Any:
        """The value of any slot, or None if it was not said."""
        return self.slots.get(slot)

    def but(self, **changes: Any) -> "Meaning":
        """The same, with another intent or other slots."""
        marks: dict[str, Any] = {"part": self.part, "amends": self.amends, "extends": self.extends}
        marks["others"] = self.others
        return Meaning(**(self.as_json() | marks | changes))

    def as_json(self) -> dict[str, Any]:
        return {"intent": self.intent, **self.slots}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Meaning) and (self.intent, self.slots) == (other.intent, other.slots)

    def __hash__(self) -> int:
        return hash((self.intent, frozenset(self.slots.items())))

    def __repr__(self) -> str:
        return f"Meaning({str(self.intent)!r}{''.join(f', {name}={value!r}' for name, value in self.slots.items())})"


NOTHING = Meaning(Intent.NONE)
COMPUTER = "Computer"  # the name of "the computer", as a player
ME = "me"  # among `names`: the speaker, who has not given theirs


class Expecting(StrEnum):
    """The question that Roadcall has left open. It lets a bare word count, and never stops a full phrase counting.

    A game may give its own questions other names, for the `when` of its templates.
    """

    NOTHING = "nothing"
    YES_NO = "yes-no"  # "Finish the game?"
    PLAYER = "player"  # "Alice or Ben?"
    DETAIL = "detail"  # "Fifteen or fifty?"
    GAME = "game"  # "Which game?"
    NAMES = "names"  # "Who is playing?"


@dataclass(frozen=True, slots=True)
class Context:
    """What the game knows that helps in hearing the next utterance."""

    expecting: str = Expecting.NOTHING
    held: frozenset[str] = frozenset()  # the things in open hands, into which a mishearing is more readily repaired
    last: Meaning | None = None  # what was last acted on, if that was only a moment ago
    paused: bool = False
    setting_up: bool = False
    away: tuple[str, ...] = ()  # players who are sitting out
    new_things: bool = False  # the line may name something unheard of, so templates with `when=new-things` apply
    earlier: tuple[Meaning, ...] = ()  # what was acted on just before `last`, the latest first
    own: Any = None  # whatever else the game's `Quirks` need to know

    @property
    def situation(self) -> frozenset[str]:
        """The open question and the state of play, in the words of a phrase file's `when`."""
        facts = {
            str(self.expecting): self.expecting != Expecting.NOTHING,
            "paused": self.paused,
            "someone-away": bool(self.away),
            f"after-{self.last.intent}" if self.last else "": bool(self.last) and not self.paused,
        }
        return frozenset(fact for fact, is_so in facts.items() if is_so)
