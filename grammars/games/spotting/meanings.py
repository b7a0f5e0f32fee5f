"""Decide whether the things described are sighted, claimed, ruled on, or only talked about."""

from dataclasses import replace

from grammars.games.phrases import Verdict
from grammars.games.spotting.calls import FEATURES, Call, Gatherer
from grammars.games.spotting.retag import retag, with_borders
from grammars.meaning import Context, Expecting, Intent, Meaning
from grammars.names import is_grown_up
from grammars.tagging import Piece, Utterance, left_over

LONGEST_PLATE = 9  # digits, as in Ireland

_RULINGS = {"allow": Intent.ALLOW, "disallow": Intent.DISALLOW, "take-back": Intent.TAKE_BACK, "swap": Intent.SWAP}
_BARE_CLAIMS = {"claim-it", "shout", "mine", "has-it", "whose", "owner", "both"}
_OWNING = {*_RULINGS, "claim", "shout"}
_OPEN_ENDED = {
    "numbered",
    "a",
    "the",
    "and",
    "with",
    "claim",
    "has",
    "holds",
    "it-is",
    "no",
    "mend",
    "um",
    "there",
    "another",
}
_PADDING = {
    "um",
    "filler",
    "a",
    "the",
    "it-is",
    "and",
    "no",
    "mend",
    "with",
    "plate",
    "letter",
    "chat",
    "numbered",
    "please",
}


def read(utterance: Utterance, pieces: list[Piece], context: Context) -> Verdict:
    tags = {piece.tag for piece in pieces}
    if "owner" in tags and not tags & _OWNING and not (tags & {"no", "mend"} and "kind" not in tags):
        return Verdict(why="about somebody's own things")
    if context.expecting is Expecting.YES_NO and pieces[0].tag == "no" and not tags & _RULINGS.keys():
        return Verdict(why="may be the answer to the question")
    pieces = retag(utterance, pieces, context)
    tags = {piece.tag for piece in pieces}
    calls = Gatherer(utterance, pieces).calls
    if answer := _answer(calls, tags, context):
        return Verdict((answer,))
    if why := left_over(utterance, pieces) or _doubt(pieces, calls, tags):
        return Verdict(why=why)
    last = pieces[-1]
    if utterance.said(last).split()[-1] == "no" and last.tag == "no" and "oh" not in utterance.said(last):
        return Verdict(why="taken back", complete=False)
    if _is_denied(pieces):
        return Verdict(why="a denial ('no')")
    name_the_claimant(utterance, pieces, calls, tags)
    meanings = [meaning for call in calls for meaning in _meanings(call, tags, context)]
    if not meanings:
        started = bool(calls[-1].values.keys() & {"colour", "side", "border", "kind", "make"}) or "plate" in tags
        return Verdict(why="names nothing to spot or claim", complete=not (started or _trails_off(pieces, calls)))
    everyday = tags == {"shout"} and not (context.last and context.last.intent is Intent.SIGHTING)
    return Verdict(tuple(meanings), complete=is_complete(meanings[-1], pieces, calls), everyday=everyday)


def is_complete(final: Meaning, pieces: list[Piece], calls: list[Call]) -> bool:
    wants_plate = final.kind in ("car", "van", "bus") or (final.kind == "lorry" and final.colour is not None)
    given_up = pieces[-1].tag == "whose" or any(piece.tag == "no-plate" for piece in pieces)
    return not (_trails_off(pieces, calls) or (wants_plate and final.digits is None and not given_up))


def _trails_off(pieces: list[Piece], calls: list[Call]) -> bool:
    return pieces[-1].tag in _OPEN_ENDED or (pieces[-1].tag == "plate" and "digits" not in calls[-1].values)


def _doubt(pieces: list[Piece], calls: list[Call], tags: set[str]) -> str:
    """Why the templates should not be trusted with these pieces, though they cover every word."""
    doubtful = sum(bool(piece.get("doubtful")) for piece in pieces)
    if doubtful and (not any(map(_is_full, calls)) or (doubtful > 1 and "plate" not in tags)):
        return "everyday words that only sound like a call"
    if "please" in tags and not any(call.claimed or _is_full(call) for call in calls) and not tags & _RULINGS.keys():
        return "a request, not a call"
    if any(is_vague(call, tags) for call in calls):
        return "could be about anything of that colour"
    return ""


def is_vague(call: Call, tags: set[str]) -> bool:
    """ "I've got a red one" may be a sweet."""
    return call.claimed and call.values.keys() == {"colour"} and "the" not in tags


def _is_denied(pieces: list[Piece]) -> bool:
    """Whether a "no" comes straight before the first thing named, with nothing before it to correct."""
    first = next((at for at, piece in enumerate(pieces) if piece.tag in ("kind", "colour")), 0)
    return first > 0 and pieces[first - 1].tag == "no" and not any(piece.tag == "number" for piece in pieces)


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


def _is_full(call: Call) -> bool:
    return bool(call.kind) and "digits" in call.values and (call.plated or "colour" in call.values)


def name_the_claimant(utterance: Utterance, pieces: list[Piece], calls: list[Call], tags: set[str]) -> None:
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
    # With no "a", "blue car 3" is how the caller speaks, so it names a card only if the pack is likely to have one.
    if digits and "a" not in tags and context.likely_cards:
        plainly_called |= (kind, colour, digits) not in context.likely_cards
    # Only the referee can tell whether "I've got a caravan" is the new card, or somebody else's claim.
    bare_answer = context.expecting is Expecting.CARD and not (plainly_called or call.claimed)
    if kind and ("holds" in tags or bare_answer):
        return [replace(card, intent=Intent.HOLDS)]
    # No card shows two digits, so "I've got a blue car, twenty two plate" is the caller speaking.
    spotted = call.plated and len(digits or "") > 1 and not call.player and "claim" in tags and "the" not in tags
    if call.claimed and not spotted:
        if kind == "car" and not (colour or digits or tags & {"the", *_BARE_CLAIMS}):
            return []  # no card is just "a car"
        described = kind or ((colour or digits) and (tags & {"a", "the", "numbered"} or (colour and digits)))
        cards = [card, replace(card, player=call.also)] if call.also else [card] * call.count
        return cards if described or (tags & _BARE_CLAIMS and "holds" not in tags) else []
    if not kind and colour and digits and (call.plated or (len(digits) == 2 and tags & {"a", "there", "another"})):
        kind = "car"  # "there's a red one, sixty seven"
    if not kind or (call.definite and not (digits or "side" in values or tags & {"there", "mend", "no"})):
        return []
    if kind == "car" and values.keys() <= {"kind", "make"} and "there" not in tags:
        return []  # a car can win nothing without a colour or a plate, and "car" is said all day
    cones = int(values["cones"]) if "cones" in values else None
    return [Meaning(Intent.SIGHTING, None, kind, colour, digits, values.get("side"), cones)] * call.count


def read_card(utterance: Utterance, pieces: list[Piece]) -> Meaning | None:
    if any(piece.get("doubtful") or piece.get("misheard") for piece in pieces):
        return None
    if not {piece.tag for piece in pieces} <= {
        "a",
        "kind",
        "colour",
        "number",
        "plate",
        "with",
        "numbered",
        "bordered",
    }:
        return None
    pieces = with_borders(utterance, pieces, Context(Expecting.CARD))
    keys = [key for piece in pieces for key, _ in piece.slots]
    values = {key: value for piece in pieces for key, value in piece.slots}
    if len(keys) != len(values) or "kind" not in values or not values.keys() <= {"kind", "colour", "digits", "border"}:
        return None
    return Meaning(
        Intent.HOLDS, None, values["kind"], values.get("colour"), values.get("digits"), border=values.get("border")
    )
