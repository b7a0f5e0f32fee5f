"""What can be said in the spotting game."""

from enum import StrEnum
from pathlib import Path

from grammars.phrase_files import read_table
from grammars.phrasebook import Phrases

HERE = Path(__file__).parent
PHRASES = Phrases((read_table("phrases", HERE), read_table("things", HERE)), HERE / "examples")
KINDS: tuple[str, ...] = tuple(read_table("things", HERE)["terms"]["kind"])
COLOURS: tuple[str, ...] = tuple(read_table("things", HERE)["terms"]["colour"])
A_CARD, A_BORDER = "card", "border"  # the game's own questions: "What is your new card?", "Which border?"


class Says(StrEnum):
    """Each intent, with the slots that it may carry."""

    SIGHTING = "sighting"  # kind, colour, digits, side, cones
    CLAIM = "claim"  # player, kind, colour, digits, border
    HOLDS = "holds"  # as a claim, but plainly naming a card just picked up from a real pack
    ALLOW = "allow"  # player, kind
    DISALLOW = "disallow"  # player, kind
    TAKE_BACK = "take-back"  # player, kind: the caller takes a banked card away
    ROAD = "road"  # road
    SWAP = "swap"  # player, kind, colour, digits
    PACK_EMPTY = "pack-empty"  # the family's own pack has run out
    KEEP_PACK = "keep-pack"  # save the family's own cards as a deck
    ADD_CARD = "add-card"  # kind, colour, digits, border: a card goes into the pack
    TAKE_OUT = "take-out"  # kind, colour: such cards leave the pack
    MEND = "mend"  # player, a real card as it really is, and `was`: the kind, colour and digit that Roadcall had
