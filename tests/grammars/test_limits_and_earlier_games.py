"""Which limit is lifted, and asking for a game that was left unfinished."""

import pytest

from benchmarks.phrases.labelled import grammar_for, templates_for
from grammars.meaning import Context, Expecting, Intent, Meaning
from tests.unseen import only_unseen_lines  # noqa: F401


@pytest.mark.parametrize(
    ("game", "said", "parts", "learned"),
    [
        ("mille", "no time limit", ["minutes"], False),
        ("mille", "forget the time limit", ["minutes"], False),
        ("mille", "stop the clock", ["minutes"], False),
        ("spotting", "stop the timer", ["minutes"], False),
        ("spotting", "no points limit", ["points"], False),
        ("mille", "no points target", ["points"], False),
        ("mille", "play the full distance", ["miles"], False),
        ("mille", "cancel the race", ["miles"], False),
        ("spotting", "no limit", [None], False),
        ("mille", "play with no limit", [None], False),
        ("mille", "I don't want a time limit on this game", ["minutes"], True),
        ("spotting", "scrap the thirty minutes limit and keep playing", ["minutes"], True),
        ("spotting", "we don't need a winning score", ["points"], True),
        ("mille", "we don't want a limit on the miles, forget the target distance", ["miles"], True),
        ("spotting", "no time limit or points limit", [None], False),
        ("spotting", "let's keep playing with no limit this time", [None], True),
    ],
)
def test_lifting_a_limit_says_which(game, said, parts, learned):
    reading = grammar_for(game).read(said)
    assert {*reading.meanings} == {Meaning(Intent.LENGTH, about="none")}
    assert ([meaning.part for meaning in reading.meanings], reading.learned) == (parts, learned)


@pytest.mark.parametrize("game", [None, "spotting", "mille"])
@pytest.mark.parametrize(
    ("said", "named"),
    [
        ("an earlier game", None),
        ("the earlier game", None),
        ("let's go back to an older game", None),
        ("the game before that", None),
        ("another unfinished game", None),
        ("the earlier game of spotting", "spotting"),
        ("resume the older Mille Bornes game", "mille"),
    ],
)
def test_an_earlier_game_can_be_asked_for(game, said, named):
    assert templates_for(game).read(said).meanings == (Meaning(Intent.GAME, about="earlier", game=named),)


@pytest.mark.parametrize(
    ("game", "expecting", "counts"),
    [
        (None, Expecting.GAME, True),
        (None, Expecting.YES_NO, True),
        ("spotting", Expecting.GAME, True),
        ("spotting", Expecting.YES_NO, False),
        ("spotting", Expecting.NOTHING, False),
    ],
)
def test_the_one_before_is_a_game_only_while_one_is_being_chosen(game, expecting, counts):
    meaning = templates_for(game).read("the one before", Context(expecting)).meaning
    assert (meaning == Meaning(Intent.GAME, about="earlier")) is counts
