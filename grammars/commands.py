"""Utterances that are one whole phrase: questions and controls."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from grammars.meaning import Context, Intent, Meaning
from grammars.names import is_grown_up
from grammars.tagging import UNKNOWN, Piece, Utterance

_BRIEF = (Intent.YES, Intent.NO)
_SAID_TO_PEOPLE = (Intent.QUIET, Intent.REPEAT, Intent.CARRY_ON, Intent.HELP, Intent.ADJUST)  # "Be quiet, Ben"
_OWN = ("hand", "options", "hint")


def read_commands(utterance: Utterance, context: Context) -> list[Meaning]:
    """The commands said, if they and fillers account for every word."""

    def usable(piece: Piece) -> bool:
        if piece.section != "commands":
            return piece.section == "fillers"
        return (when := piece.get("when")) is None or context.expecting in when.split(",")

    pieces = utterance.cover(usable)
    if any(piece.section == UNKNOWN for piece in pieces):
        return []
    meanings: list[Meaning] = []
    for piece in pieces:
        if (
            piece.tag in ("no", "mend")
            and piece is not pieces[-1]
            and any(p.section == "commands" for p in pieces if p.start > piece.start)
        ):
            meanings.clear()  # "louder, no, slower"
        elif piece.section == "commands" and (meaning := meaning_of(piece.tag, dict(piece.slots))) not in meanings:
            meanings.append(meaning)
    addressed = [piece for piece in pieces if piece.tag in ("name", "told")]
    if addressed and all(meaning.intent in _SAID_TO_PEOPLE for meaning in meanings):
        return []
    if speaker := _speaker(utterance, pieces):
        meanings = [replace(m, player=speaker) if m.about in _OWN and not m.player else m for m in meanings]
    # "Yes, undo that" is no answer, and of "no, yes" the last word stands.
    return [meaning for meaning in meanings if meaning.intent not in _BRIEF] or meanings[-1:]


def _speaker(utterance: Utterance, pieces: list[Piece]) -> str | None:
    """Who "I" is, in "Ben here, what have I got?". A grown-up's name on its own is whoever is being asked."""
    for piece in pieces:
        if piece.get("speaker") or (piece.tag == "name" and not is_grown_up(utterance.said(piece))):
            return (piece.get("speaker") or piece.get("player")) if {"i", "my", "me"} & {*utterance.words} else None
    return None


def meaning_of(intent: str, slots: Mapping[str, str]) -> Meaning:
    keys: dict[str, Any] = {key: value for key, value in slots.items() if key != "when"}
    if "on" in keys:
        keys["on"] = keys["on"] == "true"
    if "count" in keys:
        keys["count"] = int(keys["count"])
    if "unrule" in keys:  # a rule named by its opposite: turning "plates" on turns `no-plates` off
        keys["rule"], keys["on"] = keys.pop("unrule"), not keys["on"]
    return Meaning(Intent(intent), **keys)
