"""Plays, discards and the Coup Fourré."""

from dataclasses import dataclass, replace

from grammars.games.phrases import Filled, Phrases, Proposal, Verdict
from grammars.learned.examples import FOLDER
from grammars.meaning import Context, Expecting, Intent, Meaning
from grammars.phrasebook import read_table
from grammars.repair import likeness, sound
from grammars.slots import amounts, is_the_wrong_one, players_meant
from grammars.tagging import Piece, Term, Utterance, left_over

COUP_LIKENESS = 62  # out of 100; just after a hazard, little else sounds anything like it
COUP_LIKENESS_UNASKED = 80
SHORTEST_CARD = 25

_CURES = {
    "stop": ("roll", "right-of-way"),
    "speed-limit": ("end-of-limit", "right-of-way"),
    "out-of-gas": ("gasoline", "extra-tank"),
    "flat-tire": ("spare-tire", "puncture-proof"),
    "accident": ("repairs", "driving-ace"),
}
_SAFETIES = {safety for _, safety in _CURES.values()}
_VERBS = {
    "play": Intent.PLAY,
    "do": Intent.PLAY,
    "discard": Intent.DISCARD,
    "discard-any": Intent.DISCARD,
    "actor": Intent.PLAY,
    "coup": Intent.COUP,
}
_OPEN_ENDED = {"a", "and", "on", "play", "do", "um", "no", "mend"}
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
    if why := left_over(utterance, pieces):
        return Verdict(why=why)
    tags = {piece.tag for piece in pieces}
    if {"card", "loose"} <= tags and any(utterance.said(piece) == "go" for piece in pieces):
        return Verdict(why='"go" beside a card may be a turn')
    moves = _gather(pieces)
    mover = _mover(utterance, pieces)
    if mover and not (_is_attack(moves[0]) and moves[0].target == mover):
        moves = [replace(move, player=move.player or mover) for move in moves]
    last = pieces[-1]
    if last.tag == "no" and not utterance.said(last).startswith("oh"):
        return Verdict(why="taken back", complete=False)
    if pieces[0].tag == "no" and not tags & {*_VERBS, "target"}:
        return Verdict(why="a denial ('no')")
    firm = tags & {*_VERBS, "target", "victim", "card", "the-card", "actor"}
    if "loose" in tags and not firm and (tags - {"loose", "um", "mend", "no"} or len(pieces) > 1 + ("um" in tags)):
        return Verdict(why="an everyday word, not said as a card")
    if (
        "a" in tags
        and _is_attack(moves[-1])
        and not (moves[-1].target or tags & {*_VERBS} or context.expecting is Expecting.DETAIL)
    ):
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
    return Verdict(meanings, complete=not (trailing or unaimed or unnamed), everyday=tags == {"loose"})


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


def fill(proposal: Proposal, utterance: Utterance, pieces: list[Piece], context: Context) -> Filled | None:
    """The card and players of a move that the learned reader has found among other words."""
    intent = proposal.intent
    if intent is Intent.MEND:
        return _mend(proposal.keys["about"], utterance, pieces)
    if proposal.keys.get("about") == "card" and not utterance.terms("card"):  # "what fixes a flat"
        return Filled((Meaning(intent, about="card", card=next((t.value for t in _cards_named(utterance)), None)),))
    if intent not in (Intent.PLAY, Intent.DISCARD, Intent.COUP):
        return None
    plainly = any(piece.get("card") for piece in pieces if piece.tag != "loose")
    pieces = [piece for piece in pieces if piece.tag != "loose" or (not plainly and _said_as_a_card(utterance, piece))]
    had = [piece for piece in pieces if not (piece.get("card") and _is_lacked(utterance, piece))]
    moves = _gather(had)
    move = next((move for move in moves if move.intent is intent), moves[0])
    actor = move.player or (_mover(utterance, had) if had else None)
    if intent is Intent.COUP:
        safety = next((card for piece in pieces if (card := piece.get("card")) in _SAFETIES), None)
        return Filled((Meaning(intent, move.player, card=safety),))
    several = len({each.card for each in moves}) > 1
    if intent is Intent.DISCARD:
        return Filled((Meaning(intent, move.player, card=move.card),), inferred=several)
    # Of a hazard and a distance, the distance only describes it: "you can only go fifty, speed limit".
    card = proposal.keys.get("card") or next((each.card for each in moves if each.card in _CURES), move.card)
    if card in _CURES and (cure := _CURES[card][0]) in {term.value for term in utterance.terms("loose")}:
        card = move.card = cure  # "that's my puncture mended with the spare"
    if card is None:
        return Filled()
    # A card that was only described is checked, unless it is the one cure for a hazard that was named.
    inferred = several or (card != move.card and card not in _CURES.get(move.card or "", ()))
    if card not in _CURES:
        aimed = move.target not in (None, actor)  # only a hazard is, so words may be lost: "... petrol on Ben"
        return Filled((Meaning(intent, actor, card=card),), inferred or aimed or _beside_a_number(utterance, card))
    others = [player for player in players_meant(utterance) if player != move.player]
    target = move.target or (others[0] if others else None)
    unaimed = target is None and move.intent is None
    inferred |= unaimed or (len(others) > 1 and not move.target)
    return Filled((Meaning(intent, move.player, card=card, target=target),), inferred, complete=target is not None)


def _mend(about: str, utterance: Utterance, pieces: list[Piece]) -> Filled:
    target = next((piece.get("target") for piece in pieces if piece.tag == "target" and piece.get("target")), None)
    players = [player for player in players_meant(utterance, optional=True) if player != target]
    mend = Meaning(Intent.MEND, players[0] if players else None, about=about)
    if about == "miles":
        denied = any(is_the_wrong_one(utterance, term.start) for term in utterance.terms("number")[1:])
        said = [miles for miles in amounts(utterance) if miles >= SHORTEST_CARD]
        named = mend.player or target or next((term.value for term in utterance.terms("player", "owner")), None)
        meant = [replace(mend, player=named, count=miles) for miles in (said[:1] if denied else said[-1:])]
        return Filled(tuple(meant), inferred=len(players) > 1 or len(said) > 2)
    terms = sorted(_cards_named(utterance), key=lambda term: not is_the_wrong_one(utterance, term.start))
    cards = list(dict.fromkeys(term.value for term in terms))
    inferred = len(players) > 1 or any(_beside_a_number(utterance, card) for card in cards)
    if about == "slip":
        if not 0 < len(cards) <= 2 or (len(cards) == 1 and is_the_wrong_one(utterance, terms[0].start)):
            return Filled()
        mend = replace(mend, card=cards[-1], was=tuple(cards[:-1]) or None)
    elif cards or about == "missed":
        if not cards:
            return Filled()
        mend, inferred = replace(mend, card=cards[0]), inferred or len(cards) > 1
    aimed = mend.card in _CURES
    return Filled(
        (replace(mend, player=mend.player or (None if aimed else target), target=target if aimed else None),), inferred
    )


def _cards_named(utterance: Utterance) -> list[Term]:
    """By their everyday names, if by no others."""
    return utterance.terms("card") or [term for term in utterance.terms("loose") if utterance.words[term.start] != "go"]


def _said_as_a_card(utterance: Utterance, piece: Piece) -> bool:
    """ "My spare" and "a flat" are cards, but "my go" is a turn."""
    before = utterance.words[piece.start - 1] if piece.start else ""
    return utterance.said(piece) != "go" or before in ("a", "the", "play", "playing")


def _is_lacked(utterance: Utterance, card: Piece) -> bool:
    """As in "still no green light, so I'll bin one"."""
    return utterance.is_denied(card.start) or utterance.words[: card.start][-2:] in (["still", "no"], ["got", "no"])


def _beside_a_number(utterance: Utterance, card: str) -> bool:
    """Whether a distance may be only part of the number that was said: "a hundred and fifty"."""
    named = [term for term in utterance.terms("card") if term.value == card and card.isdigit()]
    numbers = [term for term in utterance.terms("number") if term.value != "1"]
    return any(number.end == term.start or number.start == term.end for term in named for number in numbers)


PHRASES = Phrases((read_table("mille"),), read, read_card, FOLDER / "mille", fill)
