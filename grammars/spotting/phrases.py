"""What can be said in the spotting game."""

from collections.abc import Callable, Collection, Iterable
from enum import StrEnum
from pathlib import Path

from grammars.line import Line, Term
from grammars.meaning import Context, Intent, Meaning
from grammars.phrase_files import read_table
from grammars.phrasebook import Phrases
from grammars.quirks import Quirks, Values
from grammars.spotting import own_things
from grammars.spotting.own_things import THINGS
from grammars.spotting.rulings import with_all_named

HERE = Path(__file__).parent
KINDS = own_things.KINDS
COLOURS: tuple[str, ...] = tuple(THINGS["terms"]["colour"])
# `Context.own` holds the faces that a card which is asked for is likely to have, or this once calling has begun.
NONE_LIKELY: frozenset[tuple[str | None, ...]] = frozenset({()})
SEEN = "seen"  # the `part` of a call or claim whose words say that the thing is there, or was
A_CARD, A_BORDER = "card", "border"  # the game's own questions: "What is your new card?", "Which border?"


class Says(StrEnum):
    """Each intent, with the slots that it may carry."""

    SIGHTING = "sighting"  # kind, colour, digits, side, cones
    CLAIM = "claim"  # player, kind, colour, digits, border
    HOLDS = "holds"  # as a claim, but plainly naming a card just picked up from a real pack
    ALLOW = "allow"  # player, kind, colour, digits
    DISALLOW = "disallow"  # as allow
    TAKE_BACK = "take-back"  # as allow: the caller takes a banked card away
    ROAD = "road"  # road
    SWAP = "swap"  # player, kind, colour, digits
    PACK_EMPTY = "pack-empty"  # the family's own pack has run out
    KEEP_PACK = "keep-pack"  # save the family's own cards as a deck
    ADD_CARD = "add-card"  # kind, colour, digits, border: a card goes into the pack
    TAKE_OUT = "take-out"  # kind, colour: such cards leave the pack
    MEND = "mend"  # player, a real card or a call as it really is, and `was`: the kind, colour and digits that it had


RULINGS = (Says.ALLOW, Says.DISALLOW, Says.TAKE_BACK)
OF_A_CARD = (Says.HOLDS, Says.SWAP, Says.ADD_CARD, Says.TAKE_OUT)  # just after one, "undo the caravan" is about that


class SpottingQuirks(Quirks):
    def is_vague(self, values: Values, tags: Collection[str]) -> bool:
        # "I've got a red one" may be a sweet.
        return {"a", "colour", "pronoun"} <= {*tags} and not {"kind", "digits"} & values.keys()

    def is_an_answer(self, values: Values, tags: Collection[str], context: Context) -> bool:
        # With no "a", "blue car 3" is how the caller speaks, so it is an answer only if the pack is likely to have one.
        face, digits = tuple(map(values.get, ("kind", "colour", "digits"))), values.get("digits", "")
        if context.own == NONE_LIKELY:
            return not digits[1:] and ("a" in tags or "border" in values)
        return not digits or (not digits[1:] and ("a" in tags or face in (context.own or {face})))

    def is_finished(self, values: Values, last_tag: str) -> bool:
        return last_tag == "plate" and "digits" in values  # "red car, sixty seven plate"

    def own_terms(self, names: Values, terms_in: Callable[[str], Line]) -> Iterable[tuple[str, str, str]]:
        return own_things.ways_to_say(names, terms_in)

    def stand_in(self, term: Term) -> str | None:
        return None if term.value in KINDS else {"kind": "caravan", "kinds": "caravans"}.get(term.tag)

    def settled(self, meaning: Meaning, line: Line, context: Context) -> Meaning:
        if meaning.intent in (Says.CLAIM, Says.SIGHTING) and any(p.tag == SEEN for each in line.found for p in each):
            meaning = meaning.but(part=SEEN)
        if meaning.intent == Says.ROAD:
            return _as_the_road_is_named(meaning, line)
        for_the_deck = meaning.intent in (Says.ADD_CARD, Says.TAKE_OUT)
        a_real_card = context.new_things and meaning.intent in (Says.HOLDS, Says.CLAIM, Says.MEND)
        # With a number and no border, "a red Fiesta 7" is only another way to say a car.
        is_a_name = for_the_deck or (a_real_card and (meaning.get("border") or not meaning.get("digits")))
        if is_a_name and meaning.get("kind"):
            return own_things.as_named(meaning, line, for_the_deck)
        return _in_a_dispute(meaning, line, context)


def _as_the_road_is_named(meaning: Meaning, line: Line) -> Meaning:
    """The one kind of road that the words name beats any other, unless the car is leaving it."""
    named = {piece.get("road") for piece in line.marked("a-road")}
    # An A road may be a dual carriageway, but it is no motorway.
    is_an_a_road = any(line.written(each.start, each.start + 1) == "A" for each in line.marked("numbered-a"))
    if not named and is_an_a_road and meaning.get("road") == "motorway":
        named = {"single"}
    return meaning.but(road=named.pop()) if len(named) == 1 and not line.marked("leaving") else meaning


def _in_a_dispute(meaning: Meaning, line: Line, context: Context) -> Meaning:
    marks = {piece.tag for pieces in line.found for piece in pieces}
    if meaning.intent is Intent.ASK and meaning.about in ("why", "missing"):
        return with_all_named(meaning.but(about="missing") if "my-own" in marks else meaning, line)
    if meaning.intent not in RULINGS and meaning != Meaning(Intent.UNDO):
        return meaning
    ruling, last = with_all_named(meaning, line), context.last
    kind = ruling.get("kind")
    if meaning.intent is Intent.UNDO:
        if not kind or (last and last.intent in OF_A_CARD and last.get("kind") == kind):
            return meaning
        ruling = ruling.but(intent=Says.TAKE_BACK)
    if ruling.intent == Says.TAKE_BACK and "the-call" in marks:
        return Meaning(Says.MEND, was=(kind, ruling.get("colour"), ruling.get("digits")), about="call")
    return ruling


PHRASES = Phrases((read_table("phrases", HERE), THINGS), HERE / "examples", SpottingQuirks())
