"""Questions that the conversation asks on its own account, outside any game's rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grammars import Expecting, Grammar, Intent, Meaning, Reading
from grammars.sentences import joined
from grammars.sentences.trip import SAY

EXPECTING_FOR = {
    "digits": Expecting.DETAIL,
    "colour": Expecting.DETAIL,
    "kind": Expecting.CARD,
    "card": Expecting.CARD,
    "player": Expecting.PLAYER,
    "target": Expecting.PLAYER,
}


@dataclass(frozen=True, slots=True)
class Confirmation:
    """A yes or no, before something that ends a game."""

    yes: Callable[[], str]
    no: Callable[[], str]
    expecting: Expecting = Expecting.YES_NO

    def answer(self, meaning: Meaning) -> str | None:
        if meaning.intent is Intent.YES:
            return self.yes()
        return self.no() if meaning.intent in (Intent.NO, Intent.CARRY_ON) else None


@dataclass(frozen=True, slots=True)
class Doubt:
    """The sound could have been either of two meanings."""

    text: str
    expecting: Expecting
    likelier: Meaning
    rival: Meaning
    rest: tuple[Meaning, ...]
    key: str | None  # the one thing that differs, or None when the question wants a yes or no

    def resolve(self, answer: Meaning) -> Sequence[Meaning] | None:
        """What was meant after all, or None if this is no answer."""
        if answer.intent is Intent.NO:
            return ()
        if answer.intent is Intent.YES and self.key is None:
            return (self.likelier, *self.rest)
        if self.key is None or answer.intent not in (Intent.ANSWER, Intent.HOLDS):
            return None
        given = getattr(answer, "player" if self.key == "target" else self.key)
        return next(((m, *self.rest) for m in (self.likelier, self.rival) if getattr(m, self.key) == given), None)


def doubt_about(reading: Reading, grammar: Grammar) -> Doubt | None:
    if reading.rival is None or not reading.meanings:
        return None
    one, other, rest = reading.meaning, reading.rival, reading.meanings[1:]
    first, second = one.as_json(), other.as_json()
    keys = [key for key in first | second if first.get(key) != second.get(key)]
    if len(keys) == 1 and (key := keys[0]) in EXPECTING_FOR and key in first and key in second:
        names = [_name(key, getattr(meaning, key), grammar) for meaning in (one, other)]
        return Doubt(joined(SAY("either", one=names[0], other=names[1])), EXPECTING_FOR[key], one, other, rest, key)
    phrase = next(iter(grammar.phrasings(one)), reading.text.strip(" .?!"))
    return Doubt(SAY("did-you-say", phrase=phrase), Expecting.YES_NO, one, other, rest, None)


def _name(key: str, value: str, grammar: Grammar) -> str:
    if key in ("player", "target"):
        return value
    answer = {
        "digits": Meaning(Intent.ANSWER, digits=value),
        "colour": Meaning(Intent.ANSWER, colour=value),
        "kind": Meaning(Intent.ANSWER, kind=value),
        "card": Meaning(Intent.ANSWER, card=value),
    }[key]
    return next(iter(grammar.phrasings(answer)), value.replace("-", " "))
