"""Sightings, claims and the caller's rulings."""

from dataclasses import replace

from grammars.games.calls import FEATURES, Call, Gatherer
from grammars.games.reader import Reader, Verdict
from grammars.meaning import Context, Expecting, Intent, Meaning
from grammars.names import is_grown_up
from grammars.phrasebook import ordinary_words
from grammars.tagging import UNKNOWN, Piece, Utterance, left_over, objection

LONGEST_PLATE = 4  # digits
# How many stray words a call may carry: more when it has a colour, a kind and a plate, which talk seldom does.
STRAYS_IN_A_FULL_CALL = 4
STRAYS_IN_A_FIRM_CALL = 2

_RULINGS = {"allow": Intent.ALLOW, "disallow": Intent.DISALLOW, "take-back": Intent.TAKE_BACK, "swap": Intent.SWAP}
_BARE_CLAIMS = {"claim-it", "shout", "mine", "has-it", "whose"}
_OWNING = {*_RULINGS, "claim", "shout"}
_OPEN_ENDED = {"a", "the", "and", "with", "claim", "has", "holds", "it-is", "no", "mend", "um", "there", "another"}
_PADDING = {"um", "filler", "a", "the", "it-is", "and", "no", "mend", "with", "plate", "letter"}


def read(utterance: Utterance, pieces: list[Piece], context: Context) -> Verdict:
    if why := objection(utterance, pieces):
        return Verdict(why=why)
    if any(piece.tag == "owner" for piece in pieces) and not any(piece.tag in _OWNING for piece in pieces):
        return Verdict(why="about somebody's own things")
    pieces = _with_borders(utterance, _with_unknown_models(utterance, pieces), context)
    tags = {piece.tag for piece in pieces}
    calls = Gatherer(utterance, pieces).calls
    if answer := _answer(calls, tags, context):
        return Verdict((answer,))
    strays = _strays(pieces)
    if strays > max(_strays_allowed(call, tags) for call in calls):
        return Verdict(why=left_over(utterance, pieces))
    last = pieces[-1]
    if utterance.said(last).split()[-1] == "no" and last.tag == "no" and "oh" not in utterance.said(last):
        return Verdict(why="taken back", complete=False)
    if pieces[0].tag == "no" and len(pieces) > 1 and pieces[1].tag in ("kind", "colour") and "number" not in tags:
        return Verdict(why="a denial ('no')")
    _name_the_claimant(utterance, pieces, calls, tags)
    meanings = [meaning for call in calls for meaning in _meanings(call, tags, context)]
    trailing = last.tag in _OPEN_ENDED or (last.tag == "plate" and "digits" not in calls[-1].values)
    if not meanings:
        started = trailing or bool(calls[-1].values.keys() & {"colour", "side", "border"}) or "plate" in tags
        return Verdict(why="names nothing to spot or claim", complete=not started)
    final = meanings[-1]
    wants_plate = final.kind in ("car", "van", "bus") or (final.kind == "lorry" and final.colour is not None)
    unfinished = wants_plate and final.digits is None and "no-plate" not in tags and last.tag != "whose"
    return Verdict(tuple(meanings), complete=not (trailing or unfinished))


def _with_unknown_models(utterance: Utterance, pieces: list[Piece]) -> list[Piece]:
    """No list holds every car, so a strange word between a colour and a plate is taken for one."""
    if any(piece.tag == "kind" for piece in pieces) or not any(piece.tag == "plate" for piece in pieces):
        return pieces
    return [
        piece._replace(section="pieces", tag="kind", slots=(("make", "car"),))
        if piece.section == UNKNOWN
        and at
        and pieces[at - 1].tag == "colour"
        and utterance.said(piece) not in ordinary_words()
        else piece
        for at, piece in enumerate(pieces)
    ]


def _with_borders(utterance: Utterance, pieces: list[Piece], context: Context) -> list[Piece]:
    """Gold, silver and black are borders before another colour, and on a card that shows no colour."""
    tags = {piece.tag for piece in pieces}
    of_cards = bool(tags & {"claim", "has", "holds", "swap"}) or context.expecting in (Expecting.CARD, Expecting.BORDER)
    result = []
    for piece, after in zip(pieces, [*pieces[1:], None], strict=True):
        word = utterance.said(piece)
        if piece.tag == "colour" and word in ("gold", "silver", "black"):
            before_colour = after is not None and after.tag == "colour"
            colourless = after is not None and after.get("kind") not in (None, "car", "van", "lorry")
            plainly_called = bool(tags & {"plate", "there"}) and not tags & {"claim", "has", "holds"}
            is_border = (
                word == "gold"
                or before_colour
                or colourless
                or (context.expecting is Expecting.BORDER and "kind" not in tags)
            )
            if is_border and of_cards and not plainly_called:
                piece = piece._replace(tag="colour" if before_colour else "border", slots=(("border", word),))
        result.append(piece)
    return result


def _answer(calls: list[Call], tags: set[str], context: Context) -> Meaning | None:
    """A bare colour, plate or border, when that was asked for."""
    values = calls[0].values
    if len(calls) > 1 or not values:
        return None
    if (
        context.expecting is Expecting.BORDER
        and values.keys() == {"border"}
        and tags <= _PADDING | {"border", "bordered", "number"}
    ):
        return Meaning(Intent.ANSWER, border=values["border"])
    if context.expecting is Expecting.DETAIL and tags <= _PADDING | {"colour", "number", "kind", "was"}:
        # A kind with anything more is a call in its own right.
        if (calls[0].kind and len(values) > 1) or len(values.get("digits", "")) > LONGEST_PLATE:
            return None
        return Meaning(Intent.ANSWER, kind=calls[0].kind, colour=values.get("colour"), digits=values.get("digits"))
    return None


def _strays(pieces: list[Piece]) -> int:
    """Words left over, but for one that describes a vehicle from just before it: "a Tesco lorry"."""
    strays = sum(piece.section == UNKNOWN for piece in pieces)
    for at, piece in enumerate(pieces[:-1]):
        after = pieces[at + 1]
        led = at == 0 or pieces[at - 1].tag in ("a", "colour", "adjective", "there", "um", "filler", "another", "side")
        if piece.section == UNKNOWN and led and after.get("kind") in ("van", "lorry", "bus", "tanker"):
            return strays - 1
    return strays


def _strays_allowed(call: Call, tags: set[str]) -> int:
    if not call.kind:
        return 0
    details = call.values.keys() & {"colour", "digits", "side"}
    if {"colour", "digits"} <= details or (call.plated and "digits" in details):
        return STRAYS_IN_A_FIRM_CALL if call.claimed else STRAYS_IN_A_FULL_CALL
    return 1 if "side" in details and not call.claimed else 0


def _name_the_claimant(utterance: Utterance, pieces: list[Piece], calls: list[Call], tags: set[str]) -> None:
    """A name on its own may be the claimant ("Priya, snap") or whoever is being told ("Dad, Dad, I've got it")."""
    named = [piece for piece in pieces if piece.tag == "name"]
    if len(named) != 1 or any(call.player for call in calls) or "mine" in tags:
        return
    player = named[0].get("player")
    grown_up = is_grown_up(utterance.said(named[0]))
    if tags & _RULINGS.keys() or "shout" in tags:
        is_claimant = True
    elif tags & {"claim", "claim-it", "holds"}:
        is_claimant = not grown_up
    else:
        values = calls[0].values
        like_a_call = tags & {"there", "plate", "side", "adjective"} or len(values.get("digits", "")) > 1
        pet_name = grown_up and (utterance.said(named[0]).endswith("y") or tags & {"a", "filler"})
        is_claimant = bool(calls[0].kind) and not like_a_call and not pet_name
    if is_claimant:
        for call in calls:
            call.player, call.claimed = player, True


def _meanings(call: Call, tags: set[str], context: Context) -> list[Meaning]:
    values, kind = call.values, call.kind
    colour, digits = (None, None) if kind in FEATURES else (values.get("colour"), values.get("digits"))
    if len(digits or "") > LONGEST_PLATE or (kind in FEATURES and "digits" in values):
        return []
    card = Meaning(Intent.CLAIM, call.player, kind, colour, digits, border=values.get("border"))
    if ruling := next((intent for tag, intent in reversed(_RULINGS.items()) if tag in tags), None):
        if ruling is Intent.SWAP:
            return [replace(card, intent=ruling, border=None)] if kind or "card" in tags else []
        return [Meaning(ruling, call.player, kind)] if kind or call.player or ruling is not Intent.TAKE_BACK else []
    plainly_called = call.plated or len(digits or "") > 1 or "side" in values or "there" in tags
    if kind and (
        "holds" in tags or (context.expecting is Expecting.CARD and not plainly_called and not tags & _BARE_CLAIMS)
    ):
        return [replace(card, intent=Intent.HOLDS)]
    if call.claimed:
        if kind == "car" and not (colour or digits or tags & {"the", *_BARE_CLAIMS}):
            return []  # no card is just "a car"
        described = kind or ((colour or digits) and (tags & {"a", "the"} or (colour and digits)))
        return [card] * call.count if described or (tags & _BARE_CLAIMS and "holds" not in tags) else []
    if not kind and colour and digits and (call.plated or (len(digits) == 2 and tags & {"a", "there", "another"})):
        kind = "car"  # "there's a red one, sixty seven"
    if not kind or ("the" in tags and not (digits or "side" in values or tags & {"there", "mend", "no"})):
        return []
    cones = int(values["cones"]) if "cones" in values else None
    return [Meaning(Intent.SIGHTING, None, kind, colour, digits, values.get("side"), cones)] * call.count


def read_card(utterance: Utterance, pieces: list[Piece]) -> Meaning | None:
    if not {piece.tag for piece in pieces} <= {"a", "kind", "colour", "number", "plate", "with", "bordered"}:
        return None
    pieces = _with_borders(utterance, pieces, Context(Expecting.CARD))
    keys = [key for piece in pieces for key, _ in piece.slots]
    values = {key: value for piece in pieces for key, value in piece.slots}
    if len(keys) != len(values) or "kind" not in values or not values.keys() <= {"kind", "colour", "digits", "border"}:
        return None
    return Meaning(
        Intent.HOLDS, None, values["kind"], values.get("colour"), values.get("digits"), border=values.get("border")
    )


READER = Reader(("spotting", "things"), read, read_card)
