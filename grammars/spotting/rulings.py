"""A ruling carries every kind and player that its words name, even one that is denied: "there wasn't a caravan"."""

from grammars.line import Line, Term
from grammars.meaning import Intent, Meaning

TAKING = ("take-back", "disallow", Intent.UNDO)


def with_all_named(ruling: Meaning, line: Line) -> Meaning:
    """What a thing really was ("it was a lorry") is never the card that is meant, so it is only ever in `others`."""
    kept = {piece.end for piece in line.marked("kept")} if ruling.intent in TAKING else set()
    kinds = [term for term in line.terms("kind", "kinds") if term.end not in kept]
    really = {piece.end for pieces in line.found for piece in pieces if piece.tag == "it-was"}
    meant = [term for term in kinds if term.start not in really]
    if meant:
        first = next((term for term in meant if term.value == ruling.get("kind")), meant[0])
        ruling = ruling.but(kind=first.value, **_details(first, line))
    elif kinds or kept:
        ruling = ruling.but(kind=None, colour=None, digits=None)
    people = line.terms if ruling.intent is Intent.ASK else line.meant  # "why didn't Ben", but "Ben, not Alice"
    named = [term.value for term in (*people("owner", "player"), *(meant or kinds))]
    if ruling.intent in TAKING and len(losers := line.marked("loser")) == 1:  # "take that off Isla"
        ruling, named = ruling.but(player=losers[0].get("player")), [term.value for term in meant or kinds]
    return ruling.but(others=tuple(name for name in dict.fromkeys(named) if name not in ruling.slots.values()))


def _details(kind: Term, line: Line) -> dict[str, str | None]:
    """Only those right beside it, since "one point for that tanker" names no number."""
    colours = (term.value for term in line.terms("colour") if term.end == kind.start)
    numbers = (term.value for term in line.terms("number") if term.start == kind.end and not line.pause_at(term.start))
    return {"colour": next(colours, None), "digits": next(numbers, None)}
