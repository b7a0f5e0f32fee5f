"""The question to ask when the sound, or the words, left doubt about what was meant."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from grammars.grammar import Grammar
from grammars.intents import Cost
from grammars.meaning import Expecting, Intent, Meaning
from grammars.reading import Reading
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from roadcall.rules.questions import Question, Response, Step, never_mind


def doubt_about(
    reading: Reading, grammar: Grammar, act: Callable[[tuple[Meaning, ...]], Response], caller: str | None = None
) -> Question:
    """`act` is given the meanings once they are settled. With a `caller`, only she can settle them."""
    one, other, rest = reading.meaning, reading.rival, reading.meanings[1:]
    first, second = one.as_json(), other.as_json() if other else {}
    keys = [key for key in first | second if first.get(key) != second.get(key)]
    key = keys[0] if len(keys) == 1 and keys[0] in first.keys() & second else ""
    of_a_name = "player" in grammar.book.slot(key).terms
    key = key if of_a_name or grammar.book.slot(key).either else ""

    def takes(answer: Meaning) -> Sequence[Step] | None:
        answer = as_yes_or_no(answer, grammar) if caller else answer
        if answer.intent is Intent.NO and one.intent is not Intent.NO:
            return [never_mind]
        for meant in filter(None, (one, other)):
            chosen = answer.intent is (Intent.ANSWER if key else Intent.YES)
            if key:
                chosen &= answer.get("player" if of_a_name else key) == meant.get(key)
            if chosen or (answer == meant and not caller and grammar.book.declared(meant).cost is not Cost.FOR_GOOD):
                return [partial(act, (meant, *rest))]
        return [] if answer.intent is Intent.NO else None

    if not key:
        stake = grammar.book.declared(one).cost
        wording = "for-good" if stake is Cost.FOR_GOOD else "do-you-mean" if reading.learned else "did-you-say"
        phrase = all_of(reading.meanings, grammar) or reading.text.strip(" .?!")
        return Question(
            joined(SAY("put-to-caller" if caller else wording, who=caller, phrase=phrase)),
            Expecting.YES_NO,
            takes,
            who=caller,
            stake=stake,
            checks=True,
        )
    names = [side[key] if of_a_name else _name(key, side[key], grammar) for side in (first, second)]
    wording = joined(SAY("either", one=names[0], other=names[1]))
    return Question(wording, Expecting.PLAYER if of_a_name else Expecting.DETAIL, takes, checks=True)


def plainly(meaning: Meaning, grammar: Grammar) -> str:
    """The plainest words for a meaning, or for as much of it as has any."""
    intent, details = meaning.intent, {name for slot in grammar.book.slots.values() for name in slot.assumed_from}
    plainest = (meaning, meaning.but(**dict.fromkeys(details)), Meaning(intent, meaning.player), Meaning(intent))
    return next((way for each in plainest for way in grammar.phrasings(each)), "")


def as_yes_or_no(answer: Meaning, grammar: Grammar) -> Meaning:
    """The caller's "allowed" is as good as a yes."""
    alike = grammar.book.declared(answer).alike if answer == Meaning(answer.intent) else ()
    return next((Meaning(intent) for intent in (Intent.YES, Intent.NO) if intent in alike), answer)


def all_of(meanings: Sequence[Meaning], grammar: Grammar) -> str:
    """A yes agrees to every request in the line, so each is named. The first of several moves stands for them all."""
    first, *rest = meanings
    more = (each for each in rest if each.intent != first.intent or not grammar.book.declared(each).several)
    return ", and ".join(filter(None, (plainly(each, grammar) for each in (first, *more))))


def _name(key: str, value: str, grammar: Grammar) -> str:
    said: dict[str, Any] = {key: value}
    return next(iter(grammar.phrasings(Meaning(Intent.ANSWER, **said))), value.replace("-", " "))
