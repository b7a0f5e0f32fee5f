"""What loose words hold besides the meaning that was found in them: a time, a condition, an amount or a question."""

from collections.abc import Callable
from dataclasses import replace

from grammars.filling import Filled
from grammars.line import UNKNOWN, Line, Piece
from grammars.meaning import ME, Intent, Meaning
from grammars.phrasebook import Phrasebook
from grammars.phrasings import phrasings
from grammars.plain import BRIEF, proposed
from grammars.proposal import PLAUSIBLE, Candidate
from grammars.words import Word

TIMELESS = (Intent.ASK, Intent.HELP, Intent.THANKS, *BRIEF)  # these change nothing, whenever they are meant
TAKE_A_TIME = (*TIMELESS, Intent.LENGTH, Intent.RULE)
COUNTED = (Intent.LENGTH, Intent.POINTS, Intent.ADJUST, Intent.UNDO)  # any number beside these is likely to matter
MOMENT_S = 60  # "hang on a minute" names no time


def accounted_for(
    found: Candidate | None,
    line: Line,
    book: Phrasebook,
    addressed: bool,
    plainly: Callable[[list[Word]], Candidate | None],
) -> Candidate | None:
    """What is safe to propose, given what the learned reader `found`."""
    likely = found.meanings if found and found.chance >= PLAUSIBLE else ()
    if addressed and (courtesy := _courtesy(line, likely)):
        return proposed(book, line, Filled((courtesy,)))
    if found and found.meanings[0].intent is Intent.THANKS and not addressed:
        return None
    when = time_in(line)
    rest = [*line.part(0, when.start), *line.part(when.end)] if when else []
    plain = plainly(rest) if rest else None
    is_a_request = plain and not plain.everyday and isinstance(plain.meanings[0].intent, Intent)
    is_put_off = plain and is_a_request and plain.meanings[0].intent not in (*TAKE_A_TIME, Intent.ARRIVE)
    if when and (is_put_off or not _has_its_own_time(found, addressed)) and not _ends_an_aside(line, when, plainly):
        if not (addressed or (is_a_request and when.tag == "timed")):
            return None  # a plan
        nearest = next((way for each in (plain.meanings if plain else likely) for way in phrasings(book, each)), None)
        return proposed(book, line, Filled((Meaning(Intent.LATER, words=nearest),)))
    if found and found.meanings[0].intent is Intent.POINTS and any(piece.start == 0 for piece in line.marked("asks")):
        asked = Meaning(Intent.ASK, found.meanings[0].player, about="given")
        return replace(found, meanings=(asked,), declared=book.declared(asked))
    if found and found.meanings[0].about == "given" and (wish := next(iter(line.marked("asks-for")), None)):
        about = wish.get("about")
        wanted = Meaning(Intent.POINTS, wish.get("player") or ME, about=about, count=None if about else 1)
        found = replace(found, meanings=(wanted,), declared=book.declared(wanted))
    return replace(found, guessed=True) if found and _drops_an_amount(line, found.meanings) else found


def _courtesy(line: Line, likely: tuple[Meaning, ...]) -> Meaning | None:
    """Thanks or "never mind", and nothing else. Just after a call, "forget it" takes that back."""
    if not (said := line.marked(Intent.THANKS, Intent.NEVER_MIND)) or Meaning(Intent.UNDO) in likely:
        return None
    pieces = line.cover(lambda piece: piece.section == "fillers" or piece in said)
    return Meaning(said[0].tag) if all(piece.section != UNKNOWN for piece in pieces) else None


def time_in(line: Line) -> Piece | None:
    """The first time or condition that the line names."""
    return next((piece for piece in line.marked("later", "timed", "no-time") if piece.tag != "no-time"), None)


def _ends_an_aside(line: Line, when: Piece, plainly: Callable[[list[Word]], Candidate | None]) -> bool:
    """Whether the time belongs to a remark before the move: "we'll talk about it later, black van fifteen"."""
    rest = line.part(when.end)
    return bool(rest and line.pause_at(when.end) and not line.pause_at(when.start) and plainly(rest))


def _has_its_own_time(found: Candidate | None, addressed: bool) -> bool:
    if not found or (addressed and found.chance < PLAUSIBLE):
        return False
    return all(meaning.intent in TAKE_A_TIME for meaning in found.meanings)


def _drops_an_amount(line: Line, meanings: tuple[Meaning, ...]) -> bool:
    meanings = tuple(each for each in meanings if each.intent not in TIMELESS)
    if not meanings or any(each.about == "none" for each in meanings):  # that amount only names what is to go
        return False
    times = {60 * (each.count or 0) + (each.get("seconds") or 0) for each in meanings if each.intent is Intent.LENGTH}
    counts = {1, *(abs(value) for each in meanings for value in each.slots.values() if isinstance(value, int))}
    counted = all(each.intent in COUNTED for each in meanings)
    of_sound = any(each.intent is Intent.ADJUST for each in meanings)
    asides = {at for piece in line.marked("no-amount") for at in range(piece.start, piece.end)}
    for term in line.meant("duration", *(["share"] if of_sound else ["amount", "number"])):
        used = {MOMENT_S, *times} if term.tag == "duration" else counts
        matters = term.tag == "duration" or (counted and line.words[term.start : term.end] != ["one"])
        if matters and term.start not in asides and int(term.value) not in used:
            return True
    return False
