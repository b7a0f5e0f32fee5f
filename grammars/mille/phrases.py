"""What can be said in Mille Bornes."""

from enum import StrEnum
from pathlib import Path

from grammars.phrase_files import read_table
from grammars.phrasebook import Phrases

HERE = Path(__file__).parent
PHRASES = Phrases((read_table("phrases", HERE),), HERE / "examples")
A_COUP = "coup"  # the game's own question, which is open once a hazard has been played


class Says(StrEnum):
    """Each intent, with the slots that it may carry."""

    PLAY = "play"  # card, target, player
    DISCARD = "discard"  # card, player; about=any lets Roadcall choose
    COUP = "coup"  # card, player
    EXTENSION = "extension"
    SKIP = "skip"  # player: a turn is missed; with about=to, it becomes theirs
    LEVEL = "level"  # adjust: how well the computer plays
    MEND = "mend"  # about (missed, slip or miles), player, the card as it really is, `was` what Roadcall had, count
