"""Settle the words whose part depends on the rest of the utterance."""

from itertools import groupby, zip_longest

from grammars.meaning import Context, Expecting
from grammars.phrasebook import ordinary_words
from grammars.tagging import UNKNOWN, Piece, Utterance

MOST_LETTERS = 3
LONGEST_THING = 3  # words
BORDERS = ("gold", "silver", "black")

_CARD_TALK = {"claim", "has", "holds"}
_LEADS_A_THING = ("a", "the", "colour", "adjective", "there", "another", "claim", "has", "holds", "swap", "it-is")


def retag(utterance: Utterance, pieces: list[Piece], context: Context) -> list[Piece]:
    for step in (_with_names, _with_letters, _with_unknown_models, _without_also):
        pieces = step(utterance, pieces)
    return with_borders(utterance, _with_new_things(utterance, pieces) if context.new_things else pieces, context)


def _with_new_things(utterance: Utterance, pieces: list[Piece]) -> list[Piece]:
    """A few plain words beside a border are the thing on a card: "a gold tractor", "a horse with a black border"."""
    result: list[Piece] = []
    runs = [list(run) for _, run in groupby(pieces, lambda piece: _may_name_a_thing(utterance, piece))]
    for run, after in zip_longest(runs, runs[1:]):
        before, following = result[-1] if result else None, after[0].tag if after else ""
        led = before and (before.tag == "bordered" or utterance.said(before) in BORDERS)
        bordered = led or (following == "bordered" and before and before.tag in ("a", "colour"))
        ends = following in ("", "a", "and", "bordered", "chat") or utterance.pause_at(run[-1].end)
        if _may_name_a_thing(utterance, run[0]) and bordered and ends and len(run) <= LONGEST_THING:
            kind = "-".join(utterance.words[run[0].start : run[-1].end])
            run = [Piece("pieces", "kind", (("kind", kind),), run[0].start, run[-1].end, run[0].cost)]
        result += run
    return result


def _may_name_a_thing(utterance: Utterance, piece: Piece) -> bool:
    return piece.section == UNKNOWN and utterance.plain[piece.start] and utterance.said(piece).isalpha()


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


def _with_letters(utterance: Utterance, pieces: list[Piece]) -> list[Piece]:
    """A few letters beside a plate's digits are the rest of it: "ABC 1234"."""
    return [
        piece._replace(section="pieces", tag="letter")
        if piece.section == UNKNOWN
        and "number" in (_tag(pieces, at - 1), _tag(pieces, at + 1))
        and len(utterance.said(piece)) <= MOST_LETTERS
        and (_is_strange(utterance, piece) or _in_capitals(utterance, piece))
        else piece
        for at, piece in enumerate(pieces)
    ]


def _in_capitals(utterance: Utterance, piece: Piece) -> bool:
    written, whole = utterance.written(piece.start, piece.end), utterance.written(0, len(utterance.words))
    return written.isupper() and not whole.isupper()


def _with_unknown_models(utterance: Utterance, pieces: list[Piece]) -> list[Piece]:
    """No list holds every car. In a call with a plate, a word after a make is a model, as is a strange one after a
    colour."""
    tags = {piece.tag for piece in pieces}
    if not ("plate" in tags or (pieces[0].tag != UNKNOWN and pieces[-1].tag in ("number", "letter"))):
        return pieces
    result = list(pieces)
    for at, piece in enumerate(pieces):
        if at and piece.section == UNKNOWN and utterance.plain[piece.start]:
            if pieces[at - 1].get("make"):
                result[at] = piece._replace(section="pieces", tag="adjective")
            elif pieces[at - 1].tag == "colour" and "kind" not in tags and _is_strange(utterance, piece):
                result[at] = piece._replace(section="pieces", tag="kind", slots=(("make", "car"),))
    return result


def _is_strange(utterance: Utterance, piece: Piece) -> bool:
    return utterance.plain[piece.start] and utterance.said(piece) not in ordinary_words()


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
        if piece.tag == "colour" and word in BORDERS:
            before_colour = after is not None and after.tag == "colour"
            colourless = after is not None and after.get("kind") not in (None, "car", "van", "lorry")
            asked_for = context.expecting is Expecting.BORDER and "kind" not in tags
            if word == "gold" or before_colour or colourless or asked_for:
                piece = piece._replace(tag="colour" if before_colour else "border", slots=(("border", word),))
        result.append(piece)
    return result


def _tag(pieces: list[Piece], at: int) -> str:
    return pieces[at].tag if 0 <= at < len(pieces) else ""
