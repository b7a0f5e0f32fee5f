"""What can be said in Mille Bornes."""

from enum import StrEnum
from pathlib import Path

from grammars.line import Line
from grammars.meaning import Context, Intent, Meaning
from grammars.mille.loose_moves import with_its_card, with_its_player
from grammars.phrase_files import read_table
from grammars.phrasebook import Phrases
from grammars.quirks import Quirks

HERE = Path(__file__).parent
A_COUP = "coup"  # the game's own question, which is open once a hazard has been played


class Says(StrEnum):
    """Each intent, with the slots that it may carry."""

    PLAY = "play"  # card, target, player
    DISCARD = "discard"  # card, player; about=any lets Roadcall choose
    COUP = "coup"  # card, player
    EXTENSION = "extension"
    SKIP = "skip"  # player: a turn is missed; with about=to, it becomes theirs
    SUGGESTED = "suggested"  # player: make the move that Roadcall has suggested
    LEVEL = "level"  # adjust: how well the computer plays
    MEND = "mend"  # about (missed, slip or miles), player, the card as it really is, `was` what Roadcall had, count


class MilleQuirks(Quirks):
    def loosely(self, meaning: Meaning, line: Line, context: Context) -> tuple[Meaning, bool]:
        if meaning.intent not in (Says.PLAY, Says.DISCARD, Says.COUP):
            return meaning, False
        move, unplaced = with_its_player(with_its_card(meaning, line), line)
        is_another = context.last and move.player not in (None, context.last.player)
        if move.amends and is_another and not line.marked("looks-back"):  # it is their own play, and mends nothing
            move = move.but(amends=False)
        return move, unplaced or (move.intent == Says.COUP and bool(line.marked("hearsay")))

    def settled(self, meaning: Meaning, line: Line, context: Context) -> Meaning:
        """A correction, an undo or a question about a move is about the cards and players that it names."""
        if meaning == Meaning(Intent.UNDO):
            return meaning.but(others=tuple(term.value for term in line.terms("card", "owner")))
        if meaning.rule == "count-cards":  # "the easy game", which in spotting is the one with no borders
            return meaning.but(rule="junior")
        if meaning.about == "last":
            return meaning.but(others=tuple(term.value for term in line.terms("card", "player", "owner")))
        if meaning.amends and (owners := line.meant("owner")):
            return meaning.but(player=owners[0].value)
        cards = {term.end: term.value for term in line.terms("card")}
        aimed = [card for end, card in cards.items() if line.words[end : end + 2] == ["was", "on"]]
        if meaning.about == "slip" and aimed and not meaning.get("was"):  # only the target was wrong
            return meaning.but(was=(aimed[0],))
        return meaning


PHRASES = Phrases((read_table("phrases", HERE),), HERE / "examples", MilleQuirks())
