"""The slots of a call, a claim or a ruling, once the learned reader has found one among other words."""

from dataclasses import replace

from grammars.games.phrases import Filled, Proposal
from grammars.games.spotting.calls import FEATURES, NUMBERED, Call, Gatherer
from grammars.games.spotting.meanings import LONGEST_PLATE, is_complete, is_vague
from grammars.games.spotting.retag import BORDERS, retag
from grammars.meaning import Context, Expecting, Intent, Meaning
from grammars.names import is_grown_up
from grammars.slots import FIRST_PERSON, is_the_wrong_one, players_meant
from grammars.tagging import UNKNOWN, Piece, Utterance

_RULINGS = (Intent.ALLOW, Intent.DISALLOW, Intent.TAKE_BACK)
_OF_CARDS = (Intent.CLAIM, Intent.HOLDS, Intent.SWAP)
_ABOUT_A_CARD = {
    "border",
    "bordered",
    "edge",
    "edged",
    "rim",
    "frame",
    "picture",
    "round",
    "around",
    "like",
    "sec",
    "look",
}
_OF_A_THING = ("needs", "points", "sides", "alike")
_OF_A_PLATE = ("plate", "numbered", "letter", "number")
_CLOSER_LOOK = (["lorry", "tanker"], ["van", "campervan"])  # "that lorry's a tanker" is one thing
_SLIGHT = ("um", "a", "the", "and", "it-is", "filler", "mend", "no")


def fill(proposal: Proposal, utterance: Utterance, pieces: list[Piece], context: Context) -> Filled | None:
    intent = proposal.intent
    if intent is Intent.MEND:
        return _mend(utterance, retag(utterance, pieces, Context(Expecting.CARD, new_things=True)))
    if intent is Intent.ASK and proposal.keys.get("about") in _OF_A_THING:
        kind, colour = (
            next((t.value for t in utterance.terms(*tags)), None) for tags in (("kind", "kinds"), ("colour",))
        )
        return Filled((Meaning(intent, kind=kind, colour=colour, about=proposal.keys["about"]),))
    answers = intent is Intent.ANSWER and context.expecting in (Expecting.DETAIL, Expecting.BORDER)
    if not (answers or intent in (Intent.SIGHTING, *_OF_CARDS, *_RULINGS)):
        return None
    if intent in (Intent.HOLDS, Intent.CLAIM) and context.new_things and (new := _new_thing(utterance, pieces)):
        return Filled((new,))
    # Said of cards, "gold" and "silver" may be borders.
    of_cards = Context(Expecting.CARD) if intent is Intent.HOLDS else context
    pieces = _without_stray_numbers(utterance, retag(utterance, pieces, of_cards))
    calls = [call for call in Gatherer(utterance, pieces).calls if len(call.values.get("digits", "")) <= LONGEST_PLATE]
    if not calls:
        return Filled()
    if answers:
        return _answer(calls[-1], utterance, context)
    if intent is Intent.SIGHTING:
        return _amended(calls, context) if proposal.keys else _sightings(calls, pieces)
    if intent in _RULINGS:
        return _ruling(intent, calls, utterance, context)
    return _cards(intent, calls, utterance, pieces)


def _without_stray_numbers(utterance: Utterance, pieces: list[Piece]) -> list[Piece]:
    """Among other talk, a number may be a count or a pronoun, and a word that sounds like one is only that word."""
    plated = any(piece.tag == "plate" for piece in pieces)
    kept = list(pieces)
    for at, piece in enumerate(pieces):
        if piece.tag == "number" and not _is_of_a_plate(utterance, pieces, at, plated):
            kept[at] = piece._replace(section=UNKNOWN, tag=UNKNOWN, slots=())
    return kept


def _is_of_a_plate(utterance: Utterance, pieces: list[Piece], at: int, plated: bool) -> bool:
    piece, words = pieces[at], utterance.words
    before = next((p.tag for p in reversed(pieces[:at]) if p.tag not in _SLIGHT), "")
    after = pieces[at + 1] if at + 1 < len(pieces) and not utterance.pause_at(piece.end) else None
    after_tag = after.tag if after else ""
    article = piece.start > 0 and words[piece.start - 1] in ("a", "an")
    if words[max(piece.start - 1, 0) : piece.end] in (["the", "one"], ["that", "one"]) and after_tag != "number":
        return plated and after_tag == "plate"
    if piece.get("doubtful"):
        return plated and pieces[at - 1].tag in _OF_A_PLATE
    if article or after_tag in _OF_A_PLATE or (at and pieces[at - 1].tag in _OF_A_PLATE):
        return True
    if after and (after.tag in ("kind", "colour") or (after.section == UNKNOWN and _is_counted(utterance, after))):
        return len(piece.get("digits") or "") > 1 and after.section != UNKNOWN  # "two lanes over"
    if utterance.said(piece) == "one":
        numbered = at > 0 and (pieces[at - 1].get("kind") or pieces[at - 1].get("make")) in NUMBERED
        return before == "plate" or (numbered and not after)
    return True


def _is_counted(utterance: Utterance, piece: Piece) -> bool:
    word = utterance.said(piece)
    return utterance.plain[piece.start] and (word.endswith("s") or word in ("more", "o'clock", "point"))


def _described(call: Call, intent: Intent) -> Meaning:
    values = {} if call.kind in FEATURES else call.values
    return Meaning(intent, kind=call.kind, colour=values.get("colour"), digits=values.get("digits"))


def _answer(call: Call, utterance: Utterance, context: Context) -> Filled:
    if context.expecting is Expecting.BORDER:
        borders = {term.value for term in utterance.terms("border")}
        return Filled((Meaning(Intent.ANSWER, border=borders.pop()),) if len(borders) == 1 else ())
    answer = _described(call, Intent.ANSWER)
    return Filled((answer,) if answer != Meaning(Intent.ANSWER) else ())


def _sightings(calls: list[Call], pieces: list[Piece]) -> Filled:
    meanings: list[Meaning] = []
    if [call.kind for call in calls] in _CLOSER_LOOK and not any(piece.tag in ("and", "another") for piece in pieces):
        calls = calls[1:]
    for call in calls:
        seen = replace(_described(call, Intent.SIGHTING), side=call.values.get("side"))
        if not seen.kind and seen.colour and seen.digits:
            seen = replace(seen, kind="car")  # "a red one, with a seven"
        if "cones" in call.values:
            seen = replace(seen, cones=int(call.values["cones"]))
        # A bare car is only the scenery of the call: "a lorry between those two cars".
        if seen.kind and (seen.kind != "car" or seen.colour or seen.digits) and seen not in meanings:
            meanings += [seen] * call.count
    return Filled(tuple(meanings), complete=not meanings or is_complete(meanings[-1], pieces, calls))


def _amended(calls: list[Call], context: Context) -> Filled:
    """The last call again, with whatever has just been put right."""
    last = context.last
    if last is None or last.intent is not Intent.SIGHTING:
        return Filled()
    said = [_described(call, Intent.SIGHTING) for call in calls]
    amended, inferred = last, False
    for key in ("kind", "colour", "digits"):
        new = list(
            dict.fromkeys(value for each in said if (value := getattr(each, key)) not in (None, getattr(last, key)))
        )
        if new:
            amended, inferred = replace(amended, **{key: new[-1]}), inferred or len(new) > 1
    return Filled((amended,) if amended != last else (), inferred)


def _new_thing(utterance: Utterance, pieces: list[Piece]) -> Meaning | None:
    """A card with a border and no known thing on it. The referee checks the word, so it need only be likely."""
    borders = utterance.meant("border")
    if len({term.value for term in borders}) != 1 or utterance.terms("kind", "kinds"):
        return None
    words, unknown = utterance.words, {piece.start for piece in pieces if piece.section == UNKNOWN}
    nouns = {at for at in unknown if utterance.plain[at] and words[at] not in _ABOUT_A_CARD}
    led = [at for at in sorted(nouns) if at and words[at - 1] in ("a", "an", "bordered", "edged", *BORDERS)]
    beside = [at for at in sorted(nouns) if at + 1 == borders[0].start and utterance.pause_at(at + 1)]
    if not (starts := led or beside):
        return None
    corrected = any(piece.tag in ("no", "mend") for piece in pieces if starts[0] < piece.start < starts[-1])
    start = starts[-1] if corrected else starts[0]
    two_words = start + 1 in nouns and not utterance.pause_at(start + 1) and start + 2 not in nouns
    kind = "-".join(words[start : start + 1 + two_words])
    return Meaning(Intent.HOLDS, _owner(utterance), kind, border=borders[0].value)


def _mend(utterance: Utterance, pieces: list[Piece]) -> Filled:
    """The card that Roadcall has, and the one that is on the table."""
    things: list[dict[str, str]] = []
    denied: list[bool] = []
    ended = -1
    for piece in _without_stray_numbers(utterance, pieces):
        values = {key: value for key, value in piece.slots if key in ("kind", "colour", "digits", "border")}
        if values and (piece.tag == "not" or not things or values.keys() & things[-1].keys() or piece.start > ended):
            things.append({})
            denied.append(piece.tag == "not" or is_the_wrong_one(utterance, piece.start))
        if values:
            things[-1].update(values)
        if values or (piece.start == ended and piece.tag in ("numbered", "plate")):
            ended = piece.end
    if len(things) == 1:
        wrong, right = (things[0], {}) if denied[0] else ({}, things[0])
    elif len(things) == 2:
        wrong, right = things[::-1] if denied == [False, True] else things
    else:
        return Filled()
    if right and "kind" not in right:  # "her red car seven is really a two"
        right = {**wrong, **right} if "kind" in wrong else {}
        if not right:
            return Filled()
    players = players_meant(utterance, optional=True)
    was = tuple(map(wrong.get, ("kind", "colour", "digits"))) if wrong else None
    card = (right.get("kind"), right.get("colour"), right.get("digits"))
    meaning = Meaning(Intent.MEND, players[0] if players else None, *card, border=right.get("border"), was=was)
    return Filled((meaning,), inferred=len(players) > 1)


def _ruling(intent: Intent, calls: list[Call], utterance: Utterance, context: Context) -> Filled:
    if context.expecting is Expecting.YES_NO:  # it is on the claim in question, whatever else is mentioned
        return Filled((Meaning(intent),))
    players, kinds = players_meant(utterance), {call.kind for call in calls if call.kind}
    if (last := context.last) and last.intent is Intent.CLAIM:
        if len(players) != 1:
            return Filled((Meaning(intent, last.player, last.kind),), inferred=bool(players))
        if "that" in utterance.words and last.kind not in kinds:  # "not that one, Sam, it was only a van"
            return Filled((Meaning(intent, players[0]),))
    ruling = Meaning(intent, players[0] if players else None, kinds.pop() if len(kinds) == 1 else None)
    return Filled((ruling,), inferred=len(players) > 1)


def _cards(intent: Intent, calls: list[Call], utterance: Utterance, pieces: list[Piece]) -> Filled:
    owner = next((call.player for call in calls if call.player), None) or _owner(utterance)
    named = [call for call in calls if call.kind and (call.kind != "car" or len(call.values) > 1)]
    if not named and intent is Intent.HOLDS:
        return Filled()
    cards = [
        replace(_described(call, intent), player=player, border=call.values.get("border"))
        for call in named or calls[-1:]
        for player in (call.player or owner, *filter(None, [call.also]))
    ]
    if intent is not Intent.HOLDS and len(cards) < 3:  # the thing may be named twice: "a tanker! I've got a tanker"
        cards = list(
            {(card.player, card.kind): card for card in sorted(cards, key=lambda c: len(c.as_json()))}.values()
        )
    tags = {piece.tag for piece in pieces}
    vague = not named and is_vague(replace(calls[-1], claimed=True), tags)
    return Filled(tuple(cards[:1] if intent is Intent.SWAP else cards), inferred=vague)


def _owner(utterance: Utterance) -> str | None:
    """Whose card it is, when no known phrase says so. Beside "I" or "mine", a name is somebody who is being told."""
    players = players_meant(utterance, optional=True)
    if len(players) != 1 or ("mine" in utterance.words and utterance.terms("player", "owner")[0].start > 0):
        return None
    if not FIRST_PERSON & {*utterance.words}:
        return players[0]
    term = utterance.terms("player", "owner")[0]
    told = is_grown_up(utterance.words[term.start]) or term.start > 0
    return (
        None
        if term.tag == "player" and told and (utterance.set_off(term) or term.end == len(utterance.words))
        else players[0]
    )
