"""Whose card it is, and which, when a move is made in loose words."""

from engines.mille.cards import HAZARDS
from grammars.line import Line, Term
from grammars.meaning import ME, Meaning


def with_its_card(move: Meaning, line: Line) -> Meaning:
    """A card that is named by itself beats an amount that no card shows: "the five, seventy-five"."""
    cards, said = line.meant("card"), str(move.get("card"))
    is_stray = said.isdecimal() and all(card.value != said for card in cards)
    apart = [card.value for card in cards if line.set_off(card)]
    return move.but(card=apart[-1]) if is_stray and apart else move


def with_its_player(move: Meaning, line: Line) -> tuple[Meaning, bool]:
    """Also gives whether somebody who is named with the card has been left without a part."""
    cards = [card for card in line.meant("card", "deed", "loose") if card.value == move.get("card")]
    people = line.meant("player", "owner")
    for person in people:
        if not any(_plays(person, card, line) for card in cards):
            continue
        if move.get("card") not in HAZARDS:
            return move.but(player=person.value), False
        # A hazard may be what they suffer, unless somebody else does: "Leo deserves a puncture".
        if (victim := _victim(person, people, line)) or _follows_from(person, line):
            return move.but(player=person.value, target=victim), False
    unplaced = (person for person in people if person.value not in (move.player, move.get("target")))
    involved = (each for each in unplaced if each.tag == "owner" or _follows_from(each, line) or _acts(each, line))
    return move, any(line.in_one_clause(person, card) for person in involved for card in cards)


def _plays(person: Term, card: Term, line: Line) -> bool:
    """ "Leo's petrol", "a fifty from Leo", "from Leo, a fifty" or "Leo presents a fifty"."""
    if person.tag == "owner":
        return person.end == card.start and not line.pause_at(card.start)
    if _follows_from(person, line):
        return card.end == person.start - 1 or (line.pause_at(person.start - 1) and line.pause_at(person.end))
    leads = person.end < card.start and "i" not in line.words[person.end : card.start]
    return leads and _acts(person, line) and line.in_one_clause(person, card)


def _follows_from(person: Term, line: Line) -> bool:
    return line.words[: person.start][-1:] == ["from"]


def _acts(person: Term, line: Line) -> bool:
    """Whether a verb follows, as far as its ending shows: "Leo slaps", and not "Leo it's" or "sorry Leo this"."""
    if line.pause_at(person.end) or line.term_at(person.end):
        return False
    word = line.words[person.end]
    return word.endswith("s") and not any(piece.end == person.end + 1 for piece in line.marked("no-deed"))


def _victim(attacker: Term, people: list[Term], line: Line) -> str | None:
    other = next((each.value for each in people if each.value != attacker.value and not line.set_off(each)), None)
    return other or (ME if "me" in line.words[attacker.end :] else None)
