"""Plays, discards and the Coup Fourré."""

from dataclasses import dataclass, replace
from itertools import takewhile

from grammars.games.phrases import Firmness, Phrases, Verdict
from grammars.meaning import Context, Expecting, Intent, Meaning
from grammars.phrasebook import read_table
from grammars.repair import likeness, sound
from grammars.tagging import UNKNOWN, Piece, Utterance, left_over, objection

STRAYS_IN_A_FIRM_MOVE = 3  # words of gloating that may follow "I play ..." or "... on Ben"
COUP_LIKENESS = 62  # out of 100; just after a hazard, little else sounds anything like it
COUP_LIKENESS_UNASKED = 80

_CURES = {
    "stop": ("roll", "right-of-way"),
    "speed-limit": ("end-of-limit", "right-of-way"),
    "out-of-gas": ("gasoline", "extra-tank"),
    "flat-tire": ("spare-tire", "puncture-proof"),
    "accident": ("repairs", "driving-ace"),
}
_SAFETIES = {safety for _, safety in _CURES.values()}
_ONLY_CARDS = ("driving-ace", "puncture-proof")  # names that talk has no other use for
_VERBS = {
    "play": Intent.PLAY,
    "do": Intent.PLAY,
    "discard": Intent.DISCARD,
    "discard-any": Intent.DISCARD,
    "actor": Intent.PLAY,
    "coup": Intent.COUP,
    "block": Intent.COUP,
}
_OPEN_ENDED = {"a", "and", "on", "play", "do", "um", "no", "mend", "have"}
_COUP_SOUNDS = [(way, sound(way)) for way in ("coofooray", "coupfourre", "kooforay", "coopfury")]


@dataclass(slots=True)
class _Move:
    intent: Intent | None = None
    card: str | None = None
    target: str | None = None
    player: str | None = None


def read(utterance: Utterance, pieces: list[Piece], context: Context) -> Verdict:
    verdict = _read_moves(utterance, pieces, context)
    needed = COUP_LIKENESS if context.expecting is Expecting.COUP else COUP_LIKENESS_UNASKED
    if not verdict.meanings and _likeness_to_coup(utterance, pieces) >= needed:
        safety = next((card for piece in pieces if (card := piece.get("card")) in _SAFETIES), None)
        return Verdict((Meaning(Intent.COUP, card=safety),))
    return verdict


def _read_moves(utterance: Utterance, pieces: list[Piece], context: Context) -> Verdict:
    if why := objection(utterance, pieces):
        return Verdict(why=why)
    tags = {piece.tag for piece in pieces}
    moves = _gather(pieces)
    mover = _mover(utterance, pieces)
    if mover and not (_is_attack(moves[0]) and moves[0].target == mover):
        moves = [replace(move, player=move.player or mover) for move in moves]
    last = pieces[-1]
    if not _strays_allowed(utterance, pieces, moves[-1], tags):
        return Verdict(why=left_over(utterance, pieces))
    if last.tag == "no" and not utterance.said(last).startswith("oh"):
        return Verdict(why="taken back", complete=False)
    if pieces[0].tag == "no" and len(pieces) > 1 and pieces[1].tag in ("card", "loose"):
        return Verdict(why="a denial ('no')")
    firm = tags & {*_VERBS, "target", "victim", "card", "the-card", "actor"}
    if "loose" in tags and not firm and (tags - {"loose", "um", "mend", "no"} or len(pieces) > 1 + ("um" in tags)):
        return Verdict(why="an everyday word, not said as a card")
    if "have" in tags and not tags & {*_VERBS, "target", "victim"} and context.expecting is not Expecting.COUP:
        return Verdict(why="holding a card is not playing it", complete=False)
    stated = any(piece.tag == "it-is" for piece in takewhile(lambda piece: not piece.get("card"), pieces))
    if stated and not tags & {*_VERBS, "target", "victim"} and context.expecting is Expecting.NOTHING:
        return Verdict(why="about the real road")
    if context.expecting is Expecting.DETAIL and len(moves) == 1 and moves[0].card and not tags & {*_VERBS, "target"}:
        return Verdict((Meaning(Intent.ANSWER, card=moves[0].card),))
    meanings = tuple(meaning for move in moves if (meaning := _meaning(move, tags, context)))
    trailing = last.tag in _OPEN_ENDED and not (meanings and last.tag in ("play", "do"))
    if not meanings:
        return Verdict(why="names no card", complete=not (trailing or "victim" in tags))
    final = meanings[-1]
    unaimed = final.intent is Intent.PLAY and final.card in _CURES and final.target is None
    unnamed = final.intent is Intent.DISCARD and final.card is None and len(utterance.words) < 3
    return Verdict(meanings, complete=not (trailing or unaimed or unnamed), firmness=_firmness(moves[-1], tags))


def _gather(pieces: list[Piece]) -> list[_Move]:
    moves = [_Move()]
    correcting = False
    named = None
    for at, piece in enumerate(pieces):
        move = moves[-1]
        if piece.tag in ("no", "mend", "not"):
            correcting = True
            if piece.tag == "not":
                move.card = None if move.card == piece.get("card") else move.card
                move.target = None if move.target == piece.get("target") else move.target
                continue
        verb, card = _VERBS.get(piece.tag), piece.get("card")
        later = card or next((other.get("card") for other in pieces[at:] if other.get("card")), None)
        if (verb or card) and move.card and later and not correcting and not _same_move(move.card, later):
            moves.append(move := _Move(player=move.player))  # a safety gives another turn
        # "I'll do a discard" and "coup fourré, I play driving ace" are not plays.
        if verb and (verb is not Intent.PLAY or move.intent is None or (correcting and piece.tag == "play")):
            move.intent = verb
        if card and (
            correcting
            or move.card is None
            or card in _CURES.get(move.card, ())
            or (move.card not in _CURES.get(card, ()) and card != "roll")
        ):
            if move.intent is Intent.DISCARD and card in _CURES.get(move.card or "", ()) and not correcting:
                move.intent = Intent.PLAY  # "get rid of my speed limit with end of limit"
            move.card, correcting = card, False
        if piece.tag == "name":
            named = piece.get("player")
            if correcting and move.target and at and pieces[at - 1].tag in ("no", "mend"):
                move.target = named
        else:
            move.player = piece.get("player") or move.player
        move.target = piece.get("target") or move.target
    if moves[-1].card in _CURES and moves[-1].intent is not Intent.DISCARD:
        moves[-1].target = moves[-1].target or named
    return moves


def _mover(utterance: Utterance, pieces: list[Piece]) -> str | None:
    """A name that opens a move says whose it is: "Theo, a hundred". Before "I", it is whoever is being told."""
    first = next((piece for piece in pieces if piece.tag not in ("um", "filler")), pieces[0])
    return first.get("player") if first.tag == "name" and not {"i", "my"} & {*utterance.words} else None


def _is_attack(move: _Move) -> bool:
    return move.card in _CURES and move.intent in (None, Intent.PLAY)


def _same_move(first: str, second: str) -> bool:
    """A hazard named beside its cure only explains it: "spare tyre for my puncture"."""
    return first == second or second in _CURES.get(first, ()) or first in _CURES.get(second, ())


def _firmness(move: _Move, tags: set[str]) -> Firmness:
    aimed = "target" in tags and move.card in _CURES and "loose" not in tags
    if (
        aimed
        or "coup" in tags
        or (move.card in _ONLY_CARDS and "card" in tags)
        or (tags & {"play", "discard", "discard-any"} and "card" in tags)
    ):
        return Firmness.FIRM
    return Firmness.PLAIN if "card" in tags or "target" in tags else Firmness.LOOSE


def _strays_allowed(utterance: Utterance, pieces: list[Piece], move: _Move, tags: set[str]) -> bool:
    strays = [at for at, piece in enumerate(pieces) if piece.section == UNKNOWN]
    if not strays:
        return True
    first = next((at for at, piece in enumerate(pieces) if piece.tag in (*_VERBS, "card", "target")), 0)
    # A subject before the move makes it a report: "he played a fifty".
    reported = any(at < first and not utterance.plain[pieces[at].start] for at in strays)
    # A stray word straight after the card makes it something else: "throw away the petrol receipt".
    runs_on = any(at and pieces[at - 1].tag in ("card", "loose") and utterance.plain[pieces[at].start] for at in strays)
    firm = _firmness(move, tags) is Firmness.FIRM
    return firm and len(strays) <= STRAYS_IN_A_FIRM_MOVE and not (runs_on or reported)


def _meaning(move: _Move, tags: set[str], context: Context) -> Meaning | None:
    card = move.card
    if move.intent is Intent.COUP:
        if card in _CURES:  # "coup fourré on that puncture" names the hazard, not the card played
            card = None
        if "coup" in tags or card in _SAFETIES or (card is None and context.expecting is Expecting.COUP):
            return Meaning(Intent.COUP, move.player, card=card)
        return Meaning(Intent.PLAY, move.player, card=card) if card else None
    if move.intent is Intent.DISCARD:
        return Meaning(Intent.DISCARD, move.player, card=card) if card or tags & {"discard-any", "the-card"} else None
    if card is None:
        return None
    if card in _CURES:
        return Meaning(Intent.PLAY, move.player, card=card, target=move.target)
    if "victim" in tags and "play" not in tags:
        return None  # "Ben has a spare tyre"
    return Meaning(Intent.PLAY, move.player or move.target, card=card)


def _likeness_to_coup(utterance: Utterance, pieces: list[Piece]) -> float:
    rest = [piece for piece in pieces if piece.section != "fillers" and piece.get("card") not in _SAFETIES]
    words = [word for piece in rest for word in utterance.said(piece).split()]
    heard = "".join(words)
    if not 0 < len(words) <= 4 or sound(heard)[:1] not in ("K", "T", "X"):
        return 0.0
    return max(likeness(heard, sound(heard), way, wanted) for way, wanted in _COUP_SOUNDS)


def read_card(utterance: Utterance, pieces: list[Piece]) -> Meaning | None:
    named = [piece for piece in pieces if piece.tag != "a"]
    if len(named) == 1 and named[0].tag in ("card", "loose"):
        return Meaning(Intent.HOLDS, card=named[0].get("card"))
    return None


PHRASES = Phrases((read_table("mille"),), read, read_card)
