"""What an utterance means, whoever said it and however it arrived."""

from dataclasses import KW_ONLY, dataclass, field, fields
from enum import StrEnum
from typing import Any


class Intent(StrEnum):
    """The intents of the trip and the built-in games. Each comment lists the keys of `Meaning` that it may carry."""

    NONE = "none"
    # Spotting
    SIGHTING = "sighting"  # kind, colour, digits, side, cones
    CLAIM = "claim"  # player, kind, colour, digits, border
    HOLDS = "holds"  # as a claim, but plainly naming a card just picked up from a real pack
    ALLOW = "allow"  # player, kind
    DISALLOW = "disallow"  # player, kind
    TAKE_BACK = "take-back"  # player, kind: the caller takes a banked card away
    ROAD = "road"  # road
    SWAP = "swap"  # player, kind, colour, digits
    PACK_EMPTY = "pack-empty"  # the family's own pack has run out
    CALLER = "caller"  # player
    KEEP_PACK = "keep-pack"  # save the family's own cards as a deck
    ADD_CARD = "add-card"  # kind, colour, digits, border: a card goes into the pack
    TAKE_OUT = "take-out"  # kind, colour: such cards leave the pack
    # Mille Bornes
    PLAY = "play"  # card, target, player
    DISCARD = "discard"  # card, player; about=any lets Roadcall choose
    COUP = "coup"  # card, player
    EXTENSION = "extension"
    OPEN_HAND = "open-hand"  # player: read their draws aloud again
    SKIP = "skip"  # player: a turn is missed; with about=to, it becomes theirs
    LEVEL = "level"  # adjust: how well the computer plays
    # Any game
    MEND = "mend"  # about (missed, slip or miles), player, the card as it really is, was, count
    POINTS = "points"  # player, count; about=head-start needs no count, and about=miles gives miles instead
    LENGTH = "length"  # about (points, minutes, miles, last-round or none), count
    ASK = "ask"  # about, player, card, kind, rule, count
    UNDO = "undo"  # count
    REPEAT = "repeat"
    QUIET = "quiet"
    NOT_YOU = "not-you"  # the last thing was not said to Roadcall
    PAUSE = "pause"
    CARRY_ON = "carry-on"
    HELP = "help"  # about=easier, with a player, asks for a way to help them
    ARRIVE = "arrive"  # about=game ends only the game, at once
    YES = "yes"
    NO = "no"
    ANSWER = "answer"  # whichever of player, kind, colour, digits, border and card an open question asked for
    # The trip
    GAME = "game"  # game, or none for "the other game"
    PLAY_AGAIN = "play-again"
    PLAYERS = "players"  # names
    SAME_PLAYERS = "same-players"
    JOIN = "join"  # player, who may be new or coming back
    SIT_OUT = "sit-out"  # player
    RULE = "rule"  # rule, on; with a player, it is help for them alone
    ADJUST = "adjust"  # adjust
    VOICES = "voices"  # player or about=all, and on: learn or forget
    SPEAKER = "speaker"  # player: it was they who spoke last


@dataclass(frozen=True, slots=True)
class Meaning:
    intent: Intent  # or the plain name of a game's own
    player: str | None = None
    kind: str | None = None
    colour: str | None = None  # black, blue, brown, green, grey, orange, pink, purple, red, silver, white, yellow
    digits: str | None = None
    side: str | None = None  # same, oncoming
    cones: int | None = None
    border: str | None = None  # black, silver, gold
    road: str | None = None  # single, dual, motorway
    card: str | None = None
    target: str | None = None
    about: str | None = None  # what is asked about, such as hand, score or last; the examples' headings list them
    game: str | None = None
    names: tuple[str, ...] | None = None
    rule: str | None = None
    on: bool | None = None
    adjust: str | None = None  # which way, such as louder, american or easier
    count: int | None = None  # of moves, points or miles
    was: tuple[str | None, ...] | None = None  # the card that Roadcall had wrong: its name, or kind, colour and digit
    _: KW_ONLY
    own: tuple[tuple[str, object], ...] = ()  # the slots that a game declared for itself
    part: str | None = field(default=None, compare=False)  # of an answer, if the rest was not asked for
    amends: bool = field(default=False, compare=False)  # it takes the place of the last meaning with this intent
    extends: "Meaning | None" = field(default=None, compare=False)  # that meaning, if this only finishes it

    def get(self, slot: str) -> Any:
        """The value of any slot, a game's own included, or None if it was not said."""
        return (self.as_json() | {"part": self.part}).get(slot)

    def as_json(self) -> dict[str, object]:
        """The keys that were said."""
        return {key: value for key in KEYS if (value := getattr(self, key)) is not None} | dict(self.own)


KEYS = tuple(each.name for each in fields(Meaning) if not each.kw_only)
NOTHING = Meaning(Intent.NONE)
COMPUTER = "Computer"  # the name of "the computer", as a player
ME = "me"  # among `names`: the speaker, who has not given theirs


class Expecting(StrEnum):
    """The question that Roadcall has left open. It lets a bare word count, and never stops a full phrase counting."""

    NOTHING = "nothing"
    YES_NO = "yes-no"  # "Finish the game?", or a claim put to the caller
    PLAYER = "player"  # "Alice or Ben?"
    DETAIL = "detail"  # "What was the plate?", "What colour?", "Fifteen or fifty?"
    CARD = "card"  # "What is your new card, Ben?"
    BORDER = "border"  # "Which border?"
    COUP = "coup"  # a hazard has just been played
    GAME = "game"  # "Which game?"
    NAMES = "names"  # "Who is playing?"


@dataclass(frozen=True, slots=True)
class Context:
    """What the game knows that helps in hearing the next utterance."""

    expecting: Expecting = Expecting.NOTHING
    held: frozenset[str] = frozenset()  # kinds or cards in open hands
    likely_cards: frozenset[tuple[str | None, ...]] = frozenset()  # kind, colour and digit, when a card is asked for
    last: Meaning | None = None  # what was last acted on, if that was only a moment ago
    paused: bool = False
    away: tuple[str, ...] = ()  # players who are sitting out
    new_things: bool = False  # a real card is to be named, and may show something that Roadcall has never heard of
    _: KW_ONLY
    earlier: tuple[Meaning, ...] = ()  # what was acted on just before `last`, the latest first

    @property
    def situation(self) -> frozenset[str]:
        """The open question and the state of play, in the words of a phrase file's `when`."""
        facts = {
            self.expecting.value: self.expecting is not Expecting.NOTHING,
            "paused": self.paused,
            "someone-away": bool(self.away),
            f"after-{self.last.intent}" if self.last else "": bool(self.last) and not self.paused,
        }
        return frozenset(fact for fact, holds in facts.items() if holds)
