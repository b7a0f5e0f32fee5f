"""Questions that no template foresaw, known by a key phrase among words that are all about the game."""

from grammars.meaning import Intent, Meaning
from grammars.tagging import UNKNOWN, Utterance

_LOOSE_WORDS = ("asking", "about-play", "person")


def read_gist(utterance: Utterance) -> Meaning | None:
    """Any other word rules it out, which keeps "who's winning the football" from being about the score."""
    if not any(piece.tag == "asking" for pieces in utterance.found for piece in pieces):
        return None
    pieces = utterance.cover(lambda piece: piece.section in ("gists", "fillers"))
    tags = {piece.tag for piece in pieces}
    keys = [piece for piece in pieces if piece.section == "gists" and piece.tag not in _LOOSE_WORDS]
    if UNKNOWN in tags or "asking" not in tags or not keys:
        return None
    key = min(keys, key=lambda piece: piece.cost)  # the first in the phrase files
    if key.get("of") == "someone" and not tags & {"person", "name"}:
        return None
    players = [player for piece in pieces if piece.tag == "person" and (player := piece.get("player"))]
    intent = Intent(key.tag)
    return Meaning(intent, players[-1] if players and intent is Intent.ASK else None, about=key.get("about"))
