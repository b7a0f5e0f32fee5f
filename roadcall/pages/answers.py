"""The open question, as buttons on the page of whoever may answer it."""

from collections.abc import Iterator, Sequence

from grammars.meaning import Expecting, Intent, Meaning
from grammars.sentences import joined
from roadcall.games import GAMES, title
from roadcall.rules.onlooker import Json, Offers
from roadcall.rules.questions import Question


def question_on_page(question: Question, people: Sequence[str], offer: Offers) -> Json:
    """Each button is tied to this question, so a late tap cannot answer the next one."""
    taps = [
        tap
        for label, answer, style in _answers(question, people)
        if answer.intent is Intent.GAME or question.takes(answer) is not None
        for tap in offer(label, answer, question, style)
    ]
    return {"wording": question.wording, "taps": taps, "ruling": question.for_caller}


def _answers(question: Question, people: Sequence[str]) -> Iterator[tuple[str, Meaning, str]]:
    yield from ((label, answer, "plain") for label, answer in question.choices)
    match question.expecting:
        case Expecting.YES_NO if question.buttons:
            yield question.buttons[0], Meaning(Intent.YES), "go"
            yield question.buttons[1], Meaning(Intent.NO), "plain"
        case Expecting.PLAYER if not question.choices:
            yield from ((name, Meaning(Intent.ANSWER, name), "plain") for name in people)
        case Expecting.GAME:
            yield from ((joined(title(game)), Meaning(Intent.GAME, game=game), "plain") for game in GAMES)
