"""The question to ask when the sound, or the words, left doubt about what was meant."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from grammars import Expecting, Grammar, Intent, Meaning, Reading
from grammars.intents import Cost
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from roadcall.questions import Question, Response, Step, never_mind

NAMES = ("player", "target")
DETAILS = ("digits", "colour", "kind", "card")


def doubt_about(reading: Reading, grammar: Grammar, act: Callable[[tuple[Meaning, ...]], Response]) -> Question:
    """`act` is given the meanings once they are settled."""
    one, other, rest = reading.meaning, reading.rival, reading.meanings[1:]
    first, second = one.as_json(), other.as_json() if other else {}
    keys = [key for key in first | second if first.get(key) != second.get(key)]
    key = keys[0] if len(keys) == 1 and keys[0] in NAMES + DETAILS and keys[0] in first.keys() & second else None

    def takes(answer: Meaning) -> Sequence[Step] | None:
        if answer.intent is Intent.NO and one.intent is not Intent.NO:
            return [never_mind]
        for meant in filter(None, (one, other)):
            chosen = answer.intent is (Intent.ANSWER if key else Intent.YES)
            if key:
                chosen &= getattr(answer, "player" if key in NAMES else key) == getattr(meant, key)
            if chosen or (answer == meant and grammar.book.declared(meant).cost is not Cost.FOR_GOOD):
                return [partial(act, (meant, *rest))]
        return [] if answer.intent is Intent.NO else None

    if key is None:
        stake = grammar.book.declared(one).cost
        wording = "for-good" if stake is Cost.FOR_GOOD else "did-you-say" if reading.sureness is None else "do-you-mean"
        return Question(
            joined(SAY(wording, phrase=plainly(one, grammar) or reading.text.strip(" .?!"))),
            Expecting.YES_NO,
            takes,
            stake=stake,
            checks=True,
        )
    names = [_name(key, str(side[key]), grammar) for side in (first, second)]
    wording = joined(SAY("either", one=names[0], other=names[1]))
    return Question(wording, Expecting.PLAYER if key in NAMES else Expecting.DETAIL, takes, checks=True)


def plainly(meaning: Meaning, grammar: Grammar) -> str:
    """The plainest words for a meaning, or for as much of it as has any."""
    intent = meaning.intent
    plainest = (meaning, replace(meaning, colour=None, digits=None), Meaning(intent, meaning.player), Meaning(intent))
    return next((way for each in plainest for way in grammar.phrasings(each)), "")


def _name(key: str, value: str, grammar: Grammar) -> str:
    if key in NAMES:
        return value
    said: dict[str, Any] = {key: value}
    return next(iter(grammar.phrasings(Meaning(Intent.ANSWER, **said))), value.replace("-", " "))
