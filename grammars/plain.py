"""The template reader. It proposes a meaning only where known phrases account for every word."""

from collections.abc import Sequence

from grammars.filling import OF_ANY_THING, Filled, Filler
from grammars.intents import Cost, Declared
from grammars.line import CORRECTING, UNKNOWN, Line, Piece
from grammars.meaning import Context, Expecting, Intent, Meaning
from grammars.phrasebook import Phrasebook
from grammars.proposal import Candidate
from grammars.repair import sounds_like
from grammars.roster import read_names
from grammars.things import JOINING, SLIGHT, Gatherer, Thing

MANGLED, MANGLED_WHEN_DUE = 80, 62  # out of 100: how like an intent's `sounds` a line must be
FULL_CALL = 3  # the slots that a thing must fill for a `doubtful` piece to count
ASIDES = ("and", "chat", "the")  # as well as fillers
BRIEF = (Intent.YES, Intent.NO)


def pieces_of(line: Line, context: Context, intent: str = "") -> list[Piece]:
    facts = context.situation | {intent} | ({"new-things"} if context.new_things else set())
    return line.cover(lambda p: p.section in ("pieces", "fillers") and not p.tag.startswith("roster") and p.fits(facts))


def costliest(book: Phrasebook, meanings: Sequence[Meaning]) -> Declared:
    return max(map(book.declared, meanings), key=lambda declared: list(Cost).index(declared.cost))


def proposed(book: Phrasebook, line: Line, filled: Filled, pieces: Sequence[Piece] = ()) -> Candidate:
    """`pieces` are those that cover the line, if any do."""
    telling = [piece for piece in pieces if piece.section != "fillers" and piece.tag not in (*SLIGHT, *JOINING)]
    return Candidate(
        filled.meanings,
        costliest(book, filled.meanings),
        words=tuple(line.words),
        guessed=filled.inferred,
        everyday=bool(pieces) and _is_everyday(pieces),
        bare=bool(telling)
        and all(piece.section == "pieces" and {*book.face} & {*dict(piece.slots)} for piece in telling),
        asides=any(_is_an_aside(piece) for piece in pieces),
        complete=filled.complete,
    )


def _is_an_aside(piece: Piece) -> bool:
    """Going back on a slip is none: "fifty, no, seventy-five"."""
    return piece.tag in ASIDES or (piece.section == "fillers" and not (piece.tag in CORRECTING and piece.start))


def is_taken_back(line: Line, book: Phrasebook, context: Context) -> bool:
    """Whether a move is withdrawn in the same breath: "I've got a caravan, no wait, I haven't"."""
    *said, last = pieces_of(line, context)
    while said and said[-1].section == "fillers":
        said.pop()
    return last.tag == "taken-back" and bool(said and _moves(line, said, book, context).meanings)


def read_plainly(line: Line, book: Phrasebook, context: Context) -> Candidate | None:
    facts = context.situation
    commands = line.cover(
        lambda piece: piece.section == "fillers" or (piece.section == "commands" and piece.fits(facts))
    )
    if meanings := _commands(line, commands, book, context):
        return proposed(book, line, Filled(meanings), commands)
    if names := read_names(line, context):
        return proposed(book, line, Filled(tuple(names), complete=False))
    pieces = pieces_of(line, context)
    if (filled := _moves(line, pieces, book, context)).meanings:
        return proposed(book, line, filled, pieces)
    filled = _mangled(line, pieces, book, context)
    return proposed(book, line, filled) if filled.meanings else None


def trails_off(pieces: Sequence[Piece], book: Phrasebook) -> bool:
    """Whether this is the start of something for the game: "I've got a ..."."""
    last, values = pieces[-1].tag, {key: value for piece in pieces for key, value in piece.slots}
    leads_on = last in book.parts["unfinished"] and not book.quirks.is_finished(values, last)
    return leads_on and all(piece.section != UNKNOWN for piece in pieces)


def _is_everyday(pieces: Sequence[Piece]) -> bool:
    telling = (piece for piece in pieces if piece.section != "fillers" and piece.tag not in (*SLIGHT, *JOINING, "with"))
    return all(piece.get("everyday") for piece in telling)


def _commands(line: Line, pieces: list[Piece], book: Phrasebook, context: Context) -> tuple[Meaning, ...]:
    if any(piece.section == UNKNOWN for piece in pieces):
        return ()
    meanings: list[Meaning] = []
    tags, speakers = {piece.tag for piece in pieces}, [piece for piece in pieces if piece.tag == "speaker"]
    for at, piece in enumerate(pieces):
        if piece.tag in CORRECTING and any(later.section == "commands" for later in pieces[at + 1 :]):
            meanings.clear()  # "louder, no, slower"
        elif piece.section == "commands":
            keys = dict(piece.slots)
            if tags & {*book.declared_for(piece.tag, keys).unless}:
                return ()
            joined = {key: "".join(v for k, v in piece.slots if k == key) for key in keys if book.slot(key).joins}
            own = [each for each in speakers if each.section == "fillers" and "player" not in keys]
            filler = Filler(line, book, context, piece.tag, keys | joined, loose=False)
            meanings += (meaning for meaning in filler.fill(own).meanings if meaning not in meanings)
    # "Yes, undo that" is no answer, and of "no, yes" the last word stands.
    return tuple([meaning for meaning in meanings if meaning.intent not in BRIEF] or meanings[-1:])


def _moves(line: Line, pieces: list[Piece], book: Phrasebook, context: Context) -> Filled:
    if _is_not_plain(pieces, book, context):
        return Filled()
    slots = {name: book.slot(name) for each in book.intents.values() if each.cues or each.bare for name in each.slots}
    gatherer = Gatherer(line, book, slots | {name: book.slot(name) for name in OF_ANY_THING})
    things, filled = gatherer.things(pieces), []
    if not any(piece.tag in JOINING for piece in pieces):  # said again for emphasis
        things = [now for at, now in enumerate(things) if not at or now.cues or now.values != things[at - 1].values]
    for thing in sorted(things, key=lambda thing: thing.tags.isdisjoint(book.parts.get("put-first", ()))):
        intent = _intent_of(thing, gatherer.main, book, context)
        if not intent or (any(piece.get("doubtful") for piece in thing.pieces) and len(thing.values) < FULL_CALL):
            return Filled()
        filled.append(Filler(line, book, context, intent, {}, loose=False).fill_things([thing], pieces))
    if not all(each.meanings and not each.inferred for each in filled):
        return Filled()
    meanings = tuple(meaning for each in filled for meaning in each.meanings)
    return Filled(meanings, complete=filled[-1].complete and not trails_off(pieces, book))


def _is_not_plain(pieces: list[Piece], book: Phrasebook, context: Context) -> bool:
    """Denials, and words that are taken back, are left to the learned reader."""
    tags = [piece.tag for piece in pieces]
    first = next((at for at, piece in enumerate(pieces) if piece.section != "fillers"), 0)
    # After a yes-or-no question, an opening "no" may be the answer, unless a fuller answer follows it.
    answering = {cue for each in book.intents.values() if Expecting.YES_NO in each.answers for cue in each.cues}
    may_answer = context.expecting == Expecting.YES_NO and tags[0] == "no" and tags[first] not in answering
    named = [at for at, piece in enumerate(pieces) if piece.slots and piece.section != "fillers"]
    denies = len(named) == 1 and tags[: named[0]][-1:] == ["no"] and not pieces[named[0]].get("everyday")
    in_talk = _is_everyday(pieces) and bool({"name", "told", "please"} & {*tags} or tags[-1] == "filler")
    return (
        bool({UNKNOWN, "not", "aside", "amount", "taken-back"} & {*tags})
        or may_answer
        or denies
        or in_talk
        or tags[-1] == "no"
    )


def _intent_of(thing: Thing, main: str, book: Phrasebook, context: Context) -> str | None:
    cued = [name for name, declared in book.intents.items() if thing.cues & {*declared.cues}]
    bare = [name for name, declared in book.intents.items() if _may_be_bare(thing, declared, book, context)]
    for name in cued[:1] or (bare if main in thing.values else ()):
        declared = book.intents[name]
        # With nothing named, a cue must be whole in itself, as "mine" is and "I've got" is not.
        whole = main in thing.values or thing.cues - {*book.parts["unfinished"]}
        if whole and not thing.tags & {*declared.unless}:
            return name
    return None


def _may_be_bare(thing: Thing, declared: Declared, book: Phrasebook, context: Context) -> bool:
    if context.expecting not in declared.bare:
        return "always" in declared.bare
    return book.quirks.is_an_answer(thing.values, thing.tags, context)


def _mangled(line: Line, pieces: list[Piece], book: Phrasebook, context: Context) -> Filled:
    """The first intent that has `sounds` much like the words of the line.

    With a condition, or with other words beside a cue that was heard rightly, it is left to the learned reader.
    """
    tags = {piece.tag for piece in pieces}
    for intent, declared in book.intents.items():
        if not declared.sounds or (UNKNOWN in tags and tags & {*declared.cues}) or line.marked("later", "hearsay"):
            continue
        rest = (piece for piece in pieces if piece.section != "fillers" and not piece.slots)
        words = [word for piece in rest for word in line.said(piece).split()]
        if sounds_like(words, declared.sounds) >= (
            MANGLED_WHEN_DUE if context.expecting in declared.answers else MANGLED
        ):
            return Filler(line, book, context, intent, {}, loose=True).fill(pieces)
    return Filled()


def read_card(line: Line, book: Phrasebook) -> Meaning | None:
    """The one card that a line names, with nothing else in it."""
    (intent,) = book.parts.get("names-a-card") or [""]
    context = Context(intent)
    pieces = line.cover(lambda piece: piece.tag in book.parts.get("of-a-card", ()) and piece.fits(context.situation))
    keys = [key for piece in pieces for key, _ in piece.slots]
    if len(keys) != len({*keys}) or any(p.section == UNKNOWN or p.get("doubtful") or p.get("misheard") for p in pieces):
        return None
    meanings = Filler(line, book, context, intent, {}, loose=False).fill(pieces).meanings if pieces else ()
    return meanings[0] if len(meanings) == 1 else None
