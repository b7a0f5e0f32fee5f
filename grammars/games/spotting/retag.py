"""Settle the words whose part depends on the rest of the utterance."""

from itertools import zip_longest

from grammars.meaning import Context, Expecting
from grammars.phrasebook import ordinary_words
from grammars.tagging import UNKNOWN, Piece, Utterance

_CARD_TALK = {"claim", "has", "holds"}
_LEADS_A_THING = ("a", "the", "colour", "adjective", "there", "another", "claim", "has", "holds", "swap", "it-is")


def retag(utterance: Utterance, pieces: list[Piece], context: Context) -> list[Piece]:
    for step in (_with_names, _with_unknown_models, _with_adjectives, _without_also):
        pieces = step(utterance, pieces)
    return with_borders(utterance, pieces, context)


def _with_names(utterance: Utterance, pieces: list[Piece]) -> list[Piece]:
    """A player called Ruby, Harley or Charlie is a colour, a kind or a letter only where one belongs."""
    result = list(pieces)
    for at, piece in enumerate(pieces):
        name = next((p for p in utterance.found[piece.start] if p.tag == "name" and p.end == piece.end), None)
        if name is None or piece.tag == "name":
            continue
        before, after = _tag(pieces, at - 1), _tag(pieces, at + 1)
        if piece.tag == "colour":
            belongs = before in _LEADS_A_THING or "plate" in (before, after) or _shows_a_colour(pieces, at)
        elif piece.tag == "kind":
            others = {other.tag for other in pieces if other is not piece}
            belongs = before in _LEADS_A_THING or not others & {"kind", "shout", "claim-it", "claim"}
        elif piece.tag in ("letter", "number"):
            belongs = bool({before, after} & {"letter", "number", "plate"}) or (piece.tag, before) == ("number", "kind")
        else:
            belongs = piece.tag not in ("adjective", "chat", "filler")
        if not belongs:
            result[at] = name
    return result


def _shows_a_colour(pieces: list[Piece], at: int) -> bool:
    """Whether this colour is beside a thing that has no other, and whose cards have one."""
    if any(piece.tag == "colour" for piece in pieces if piece is not pieces[at]) and _tag(pieces, at + 1) != "kind":
        return False
    beside = pieces[max(at - 1, 0) : at + 2]
    return any((piece.get("kind") or piece.get("make")) in ("car", "van") for piece in beside) or (
        any(piece.tag == "kind" for piece in beside) and any(piece.tag == "number" for piece in pieces)
    )


def _with_unknown_models(utterance: Utterance, pieces: list[Piece]) -> list[Piece]:
    """No list holds every car, so a strange word after a colour, in a call with a plate, is taken for one."""
    tags = {piece.tag for piece in pieces}
    plated = "plate" in tags or (pieces[0].tag != UNKNOWN and len(pieces[-1].get("digits") or "") == 2)
    if "kind" in tags or not plated:
        return pieces
    return [
        piece._replace(section="pieces", tag="kind", slots=(("make", "car"),))
        if piece.section == UNKNOWN and _tag(pieces, at - 1) == "colour" and _is_strange(utterance, piece)
        else piece
        for at, piece in enumerate(pieces)
    ]


def _is_strange(utterance: Utterance, piece: Piece) -> bool:
    return utterance.plain[piece.start] and utterance.said(piece) not in ordinary_words()


def _with_adjectives(utterance: Utterance, pieces: list[Piece]) -> list[Piece]:
    """Up to two unknown words just before a thing describe it: "a Tesco lorry", "a really smelly old bus"."""
    result = list(pieces)
    for at, piece in enumerate(pieces):
        if piece.tag != "kind":
            continue
        start = at
        while start and (
            pieces[start - 1].tag in ("adjective", "colour")
            or (pieces[start - 1].section == UNKNOWN and utterance.plain[pieces[start - 1].start])
        ):
            start -= 1
        unknown = [place for place in range(start, at) if pieces[place].section == UNKNOWN]
        led = _tag(pieces, start - 1) in ("a", "there", "another", "side") or pieces[start].section != UNKNOWN
        # Other words go before these two for other reasons: "clean car", "pine cones".
        opens = all(earlier.section == "fillers" for earlier in pieces[:start])
        unmistakable = piece.get("kind") not in (None, "car", "roadworks")
        if len(unknown) <= 2 and (opens or led) and (unmistakable or (led and utterance.said(piece) != "cones")):
            for place in unknown:
                result[place] = pieces[place]._replace(section="pieces", tag="adjective")
    return result


def _without_also(utterance: Utterance, pieces: list[Piece]) -> list[Piece]:
    """ "White van too" is a misheard plate, but "I've got a white van too" is not."""
    if not any(piece.tag in (*_CARD_TALK, "a", "and", "there") for piece in pieces):
        return pieces
    return [
        piece for at, piece in enumerate(pieces) if utterance.said(piece) != "too" or _tag(pieces, at - 1) == "plate"
    ]


def with_borders(utterance: Utterance, pieces: list[Piece], context: Context) -> list[Piece]:
    """Gold, silver and black are borders before another colour, and on a card that shows no colour."""
    tags = {piece.tag for piece in pieces}
    of_cards = bool(tags & {*_CARD_TALK, "swap"}) or context.expecting in (Expecting.CARD, Expecting.BORDER)
    if not of_cards or (tags & {"plate", "there"} and not tags & _CARD_TALK):
        return pieces
    result = []
    for piece, after in zip_longest(pieces, pieces[1:]):
        word = utterance.said(piece)
        if piece.tag == "colour" and word in ("gold", "silver", "black"):
            before_colour = after is not None and after.tag == "colour"
            colourless = after is not None and after.get("kind") not in (None, "car", "van", "lorry")
            asked_for = context.expecting is Expecting.BORDER and "kind" not in tags
            if word == "gold" or before_colour or colourless or asked_for:
                piece = piece._replace(tag="colour" if before_colour else "border", slots=(("border", word),))
        result.append(piece)
    return result


def _tag(pieces: list[Piece], at: int) -> str:
    return pieces[at].tag if 0 <= at < len(pieces) else ""
