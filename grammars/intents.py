"""What the phrase files declare: each intent, and how each slot is filled."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from msgspec import Struct

from grammars.meaning import Meaning


class Cost(StrEnum):
    """What is lost by acting on an intent wrongly, the least first."""

    NOTHING = "nothing"  # a check would be worse than the mistake
    REPLY = "reply"
    MOVE = "move"
    SETTING = "setting"
    SCORE = "score"
    GAME = "game"  # it ends
    FOR_GOOD = "for-good"  # no undo brings it back


class Who(StrEnum):
    """Who may say it. A voice that is not known may say anything, so that doubt locks nobody out."""

    ANYONE = "anyone"  # even a voice that is surely nobody's yet
    PASSENGER = "passenger"
    CALLER = "caller"  # anybody else's word is put to the caller
    SPOTTER = "spotter"  # as `CALLER`, but the game's referee does the asking
    TURN = "turn"  # whoever's turn it is, unless it names a player
    HOLDER = "holder"  # a card from a hand. If that is secret, the referee waits for its owner
    OWNER = "owner"  # it opens a secret hand, which takes proof


class AmidTalk(StrEnum):
    """What other talk does to a line."""

    STANDS = "stands"  # a move, which counts even in the middle of other talk
    WEAKENS = "weakens"  # the more talk there is, the clearer it must be
    NEEDS_NAME = "needs-name"  # people say such things to each other all day


class Declared(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """An intent, or one use of it such as "ask about=hand", which starts from the intent's own entry."""

    slots: tuple[str, ...] = ()
    who: Who = Who.PASSENGER
    cost: Cost = Cost.SCORE
    amid_talk: AmidTalk = AmidTalk.WEAKENS
    needs: tuple[str, ...] = ()  # the slots without which it means nothing
    own: bool = False  # with no player named, it is the speaker's
    opening: bool = False  # a name on its own is that player's only at the start of the line
    only: tuple[str, ...] = ()  # the values of the main slot that it takes, if not all
    several: bool = False  # loose words may hold more than one
    answers: tuple[str, ...] = ()  # the open questions to which it is a reply
    despite: tuple[str, ...] = ()  # "pause" or "wake-word", if it is heard all the same
    alike: tuple[str, ...] = ()  # intents or uses with much the same effect, which are no reason for doubt
    follows_on: bool = False  # it is about Roadcall's last reply, so it is due only if nobody has spoken since
    due_after: str = ""  # just after this intent, a sound that may be its plain words is likelier to be them
    else_a_remark: bool = False  # where it makes no sense, it is only a remark, unless it is said to Roadcall
    a_remark_if_loose: bool = False  # the same, but its plain words always get a reply
    asks_if_loose: bool = False  # in any but the plain words, it is put to the caller first
    by_name: str = ""  # the use that puts right an earlier one of these, which the words name
    in_passing: bool = False  # what was last done is still the topic afterwards
    skips: Mapping[str, tuple[str, ...]] = {}  # for a slot, the situations in which loose words do not fill it
    # The templates give a thing the first intent that has a cue among its pieces, or else the first that is `bare`.
    cues: tuple[str, ...] = ()  # the tags of the pieces that signal this intent
    bare: tuple[str, ...] = ()  # "always", or the open questions in which a thing's name alone means this
    unless: tuple[str, ...] = ()  # a piece with one of these tags leaves the line to the learned reader
    sounds: tuple[str, ...] = ()  # anything that sounds much like one of these is a cue


class Slot(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """A piece fills the slot that it names. For the learned reader, a slot still empty is filled from its `terms`."""

    terms: tuple[str, ...] = ()
    key: str = ""  # its name in the meaning, if that is different
    most: int = 0  # if given, the value is a whole number up to this
    joins: int = 0  # if given, its values run together, to so many characters
    either: bool = False  # a doubt between two of its values is put as a choice: "Fifteen, or fifty?"
    last: bool = False  # of several terms the last is meant, and not the first
    spelled: bool = False  # a number, which may be said digit by digit
    samples: tuple[str, ...] = ()  # values for the recogniser's usual sentences, if it is no term
    # The main slot says what a thing is, so a second value is a second thing.
    main: bool = False
    refines: Mapping[str, tuple[str, ...]] = {}  # for a value, the broader ones that it only makes more exact
    assumed: str = ""  # the value when only `assumed_from` are said; it names nothing without one of them
    assumed_from: tuple[str, ...] = ()
    only_for: tuple[str, ...] = ()  # the values of the main slot to which this one applies, if not all
    not_for: tuple[str, ...] = ()  # those to which it does not
    awaited_for: tuple[str, ...] = ()  # those with which more is likely to follow while this one is empty
    otherwise: str = ""  # the slot that takes the value where this one does not apply


def split_key(key: str) -> tuple[str, dict[str, str]]:
    """The tag of a key in a phrase file, and the values that it sets."""
    parts = key.split()
    return " ".join(part for part in parts if "=" not in part), dict(part.split("=") for part in parts if "=" in part)


def meaning_of(intent: str, values: Mapping[str, Any]) -> Meaning:
    keys = dict(values)
    if "on" in keys:
        keys["on"] = keys["on"] == "true"
    if isinstance(keys.get("was"), str):  # a template gives only the main slot of the mistaken thing
        keys["was"] = (keys["was"],)
    if "unrule" in keys:  # a rule named by its opposite: turning "jokers" on would turn `no-jokers` off
        keys["rule"], keys["on"] = keys.pop("unrule"), not keys["on"]
    return Meaning(intent, **keys)
