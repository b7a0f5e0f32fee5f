"""From the things in a line to meanings, by the slots that an intent declares."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from grammars.intents import Declared, meaning_of, split_key
from grammars.line import UNKNOWN, Line, Piece, Term
from grammars.meaning import Context, Intent, Meaning
from grammars.names import is_grown_up
from grammars.phrasebook import MARKS, Phrasebook
from grammars.roster import names_among_talk, newcomers
from grammars.things import Gatherer, Thing

MOST_ALIKE = 4  # "three motorbikes" is three things; "twenty motorbikes" need not be twenty
OF_ANY_THING = ("times", "also")  # slots of every intent: how many there are, and a second player


class Filled(NamedTuple):
    """What was filled. It has no meanings if the words lack something that the intent needs."""

    meanings: tuple[Meaning, ...] = ()
    inferred: bool = False  # a slot was guessed
    complete: bool = True


class Filler:
    """Fills one intent from one line. `keys` are the values that the reader has already settled.

    The words are `loose` if no template covers them, and slots may then be filled from terms anywhere in the line.
    """

    def __init__(
        self, line: Line, book: Phrasebook, context: Context, intent: str, keys: Mapping[str, str], loose: bool
    ) -> None:
        self._line, self._book, self._context, self._intent, self._loose = line, book, context, intent, loose
        self._keys = {key: value for key, value in keys.items() if key not in (*MARKS, "amends")}
        self._amends = "amends" in keys
        self._declared: Declared = book.declared_for(intent, keys)
        skipped = {name for name, facts in self._declared.skips.items() if loose and context.situation & {*facts}}
        self._slots = {name: book.slot(name) for name in (*self._declared.slots, *OF_ANY_THING) if name not in skipped}
        self._gatherer = Gatherer(line, book, self._slots)
        self._main = self._gatherer.main
        self._guessed = False

    def fill(self, pieces: Sequence[Piece]) -> Filled:
        if self._intent == Intent.PLAYERS:
            return Filled(names_among_talk(self._line), complete=False)
        if self._intent == Intent.CALLER and "names" in self._context.situation and names_among_talk(self._line)[1:]:
            return Filled(names_among_talk(self._line), complete=False)  # the players were named with the caller
        if self._amends and self._declared.by_name and (earlier := self._mend_of_another(pieces)):
            return earlier
        if any(piece.section == UNKNOWN for piece in pieces):  # amid other talk, nothing counts as a mishearing
            pieces = [piece._replace(slots=()) if piece.get("doubtful") else piece for piece in pieces]
        return self.fill_things(self._gatherer.things(pieces), pieces)

    def fill_things(self, things: list[Thing], pieces: Sequence[Piece]) -> Filled:
        if "was" in self._slots and "was" not in self._keys:
            things = self._wrong_and_right(things)
        elif self._amends:
            things = self._amended(things)
        things = [thing for thing in things if self._names_something(thing)] or things[-1:]
        if not self._declared.several:
            things = self._the_one_meant(things)
        things.sort(key=lambda thing: thing.tags.isdisjoint(self._book.parts.get("put-first", ())))
        said = [values for thing in things if (values := self._values(thing, pieces)) is not None]
        meanings = [meaning for values in said for meaning in self._meanings(values)]
        if self._loose:
            checked = [self._book.quirks.loosely(meaning, self._line, self._context) for meaning in meanings]
            meanings = [meaning for meaning, _ in checked]
            self._guessed |= any(is_a_guess for _, is_a_guess in checked)
        finished = any(piece.tag in self._book.parts.get("finished", ()) for piece in pieces[-1:])
        return Filled(tuple(meanings), self._guessed, finished or not (said and self._awaited(said[-1])))

    def _names_something(self, thing: Thing) -> bool:
        """An `assumed` value with nothing to describe it is only scenery: "a lorry between those two cars"."""
        if not self._main:
            return bool(thing.values)
        main, values = self._slots[self._main], thing.values
        if values.get(self._main, main.assumed) != main.assumed:
            return True
        described = [key in values for key in main.assumed_from]
        return any(described) if self._main in values else bool(described) and all(described)

    def _the_one_meant(self, things: list[Thing]) -> list[Thing]:
        wanted = self._keys.get(self._main)
        cued = [thing for thing in things if thing.cues & {*self._declared.cues}]
        named = [thing for thing in things if wanted and thing.values.get(self._main) == wanted]
        firm = [thing for thing in named or cued or things if not thing.weak] or named or cued or things
        self._guessed |= any(thing.values.get(self._main) != firm[0].values.get(self._main) for thing in firm)
        return firm[:1]

    def _values(self, thing: Thing, pieces: Sequence[Piece]) -> dict[str, Any] | None:
        values: dict[str, Any] = {
            key: value for key, value in thing.values.items() if key in self._slots or key == "was"
        }
        if self._main and (assumed := self._slots[self._main].assumed):
            if self._names_something(thing):
                values.setdefault(self._main, assumed)
            elif self._main in self._declared.needs or self._loose:
                values.pop(self._main, None)
        if wanted := self._keys.get(self._main):  # a card that was only described is a guess
            self._guessed |= values.get(self._main) != wanted and not self._gatherer.refines(
                wanted, values.get(self._main)
            )
            values[self._main] = wanted
        for name, slot in self._slots.items():
            main, only = values.get(self._main), self._declared.only if slot.main else slot.only_for
            if main in slot.not_for or (only and main not in only):
                if (value := values.pop(name, None)) and slot.otherwise:
                    values.setdefault(slot.otherwise, value)
                    self._guessed |= self._loose  # words may have been lost: "... petrol on Ben"
            elif (
                name not in values and (self._loose or self._main) and (found := self._from_terms(name, values, pieces))
            ):
                values[name] = found
        for key, value in self._keys.items():
            sign = "-" if value == "-1" and key in values else ""
            values[key] = sign + values.get(key, value)
        # A move that is aimed at somebody may be only a remark, if it has no cue and names nobody.
        unaimed = any("player" in self._slots[name].terms for name in self._awaited(values))
        self._guessed |= self._loose and bool(self._declared.cues) and not thing.cues and unaimed
        # So may one that takes only a few cards, if it has no cue and names none of them.
        self._guessed |= self._loose and bool(self._declared.only) and not thing.cues and self._main not in values
        self._guessed |= self._book.quirks.is_vague(values, thing.tags)
        lacking = any(not {name, self._book.slot(name).key} & values.keys() for name in self._declared.needs)
        return None if lacking or (self._intent == Intent.ANSWER and not values) else values

    def _from_terms(self, name: str, values: Mapping[str, Any], pieces: Sequence[Piece]) -> str | None:
        slot, line = self._slots[name], self._line
        taken = {at for p in pieces if self._accounts_for(p, name) for at in range(p.start, p.end)}
        wider = ["duration"] if "amount" in slot.terms else []  # the ten of "ten minutes" counts nothing else
        terms = [term for term in line.meant(*slot.terms, *wider) if term.start not in taken and term.tag not in wider]
        if "player" in slot.terms:
            placed = (*values.values(), *self._keys.values())
            terms = [term for term in terms if term.value not in placed and self._is_meant(term, name, terms)]
        said = list(dict.fromkeys(term.value for term in terms))
        if "newcomer" in slot.terms:
            said = newcomers(line) or said
            if not said and len(self._context.away) == 1 and name in self._declared.needs:  # "he's woken up"
                said, self._guessed = [*self._context.away], True
        if self._keys.get(name) in said:
            return None
        self._guessed |= len(said) > 1
        return said[-1 if slot.last else 0] if said else None

    def _accounts_for(self, piece: Piece, name: str) -> bool:
        spoken_to = piece.tag == "told" and self._declared.own and name == "player"
        fills = piece.tag != "name" and any(key in self._slots for key, _ in piece.slots)
        return fills or spoken_to or piece.tag in ("pronoun", "aside")

    def _is_meant(self, person: Term, name: str, people: list[Term]) -> bool:
        """Whether somebody who is named is meant, and not only spoken to: "Mum, Theo's asleep", "Ben, I've won"."""
        line = self._line
        if self._declared.opening and name == "player":
            return line.opens(person) and not line.in_first_person
        if person.tag == "owner":
            return True
        grown_up = is_grown_up(line.words[person.start])
        if grown_up and line.stands_apart(person) and any(other.value != person.value for other in people):
            return False
        told = not line.is_in_a_clause(person) and line.in_first_person and (grown_up or person.start > 0)
        return not (self._declared.own and name == "player" and (told or (grown_up and line.set_off(person))))

    def _meanings(self, values: dict[str, Any]) -> list[Meaning]:
        times, also = min(int(values.pop("times", 1)), MOST_ALIKE) or 1, values.pop("also", None)
        keys: dict[str, Any] = {}
        if duration := values.pop("duration", None):
            minutes, seconds = divmod(int(duration), 60)
            values["count"], keys["seconds"] = str(minutes), seconds or None
        for name, value in values.items():
            slot = self._book.slot(name)
            if len(value) > (slot.joins or len(value)) or (slot.most and not _is_within(value, slot.most)):
                return []
            keys[slot.key or name] = int(value) if slot.most else value
        meaning = meaning_of(self._intent, keys | {"amends": self._amends})
        return [meaning, meaning_of(self._intent, keys | {"player": also})] if also else [meaning] * times

    def _awaited(self, values: Mapping[str, Any]) -> list[str]:
        main = values.get(self._main)
        return [name for name, slot in self._slots.items() if main in slot.awaited_for and name not in values]

    def _wrong_and_right(self, things: list[Thing]) -> list[Thing]:
        """One thing, with the card that Roadcall has as `was`: "not a tanker, a lorry", "the 75 was really a 50"."""
        face = self._book.face
        whole = Thing(values={key: value for thing in things[::-1] for key, value in thing.values.items()})
        runs, ended = [Thing()], 0
        for piece in (piece for thing in things for piece in thing.pieces):
            said = {key: value for key, value in piece.slots if key in face}
            if said and (said.keys() & runs[-1].values.keys() or piece.start > ended):
                runs.append(Thing())
            if said or (piece.start == ended and piece.tag in ("with", "a", *self._book.parts["trailing"])):
                ended = piece.end
            runs[-1].pieces.append(piece)
            runs[-1].values.update(said)
        runs = [run for run in runs if run.values]
        denied = [
            self._line.is_denied(next(p.start for p in run.pieces if dict(p.slots).keys() & face)) for run in runs
        ]
        cards = [run.values for run, _ in sorted(zip(runs, denied, strict=True), key=lambda pair: not pair[1])]
        cards = [card for at, card in enumerate(cards) if card not in cards[:at]]
        if len(cards) == 3 and self._main not in cards[0] | cards[2]:  # "the red car was a three, not a seven"
            cards = [cards[1] | cards[0], cards[2]]
        if not 0 < len(cards) <= 2:
            return []
        wrong, right = cards if cards[1:] else (cards[0], {}) if any(denied) else ({}, cards[0])
        right = right if self._main in right or not right else wrong | right  # "her red car seven is really a two"
        values: dict[str, Any] = {key: value for key, value in whole.values.items() if key not in face} | right
        return [Thing(values=values | ({"was": tuple(map(wrong.get, face))} if wrong else {}))]

    @property
    def _last(self) -> Meaning | None:
        done = (self._context.last, *self._context.earlier)
        return next((each for each in done if each and each.intent == self._intent), None)

    def _mend_of_another(self, pieces: Sequence[Piece]) -> Filled | None:
        """ "The tanker was a lorry" amends what was last done only if that was a tanker."""
        filled = Filler(self._line, self._book, self._context, *split_key(self._declared.by_name), True).fill(pieces)
        was = dict(zip(self._book.face, filled.meanings[0].get("was") or (), strict=False)) if filled.meanings else {}
        fits = self._last and all(said in (self._last.get(key) or said) for key, said in was.items() if said)
        return filled if not fits and (was.get(self._main) or any(each.player for each in filled.meanings)) else None

    def _amended(self, things: list[Thing]) -> list[Thing]:
        """What was last done, with whatever has just been put right."""
        if (last := self._last) is None:
            return []
        before = {key: str(value) for key, value in last.as_json().items() if key in self._slots}
        new = {key: value for thing in things for key, value in thing.values.items() if value != before.get(key)}
        main = (before | new).get(self._main)
        kept = {key: value for key, value in before.items() if main in (self._slots[key].only_for or [main])}
        return [Thing(values=kept | new, cues={*self._declared.cues})] if new else []


def _is_within(value: str, most: int) -> bool:
    return value.removeprefix("-").isdecimal() and abs(int(value)) <= most
