"""The grammar for models that lack one word or another."""

import pytest

from benchmarks.vosk_words import faults
from grammars.grammar import Grammar
from grammars.meaning import Context, Expecting
from roadcall.listening.hints import hint_for
from voice.listening.recognizer import Hint
from voice.listening.vosk_grammar import VoskGrammar, sound_alikes


def model(grammar, lacks, has=""):
    """Knows each of the game's words but these, and a few more."""
    return ((grammar.words - set(lacks.split())) | set(has.split())).__contains__


@pytest.mark.parametrize(
    ("game", "lacks", "has"),
    [
        ("mille", "speedlimit punctureproof", ""),
        ("mille", "mum's zoë zoë's fourré fourre", "mums foure"),
        ("spotting", "campervan roofrack roadworks mum's zoë's", "'s"),
    ],
)
def test_no_usual_sentence_is_lost_or_changed(game, lacks, has):
    grammar = Grammar(game, ["Mum", "Zoë"])
    assert list(faults(grammar, model(grammar, lacks, has))) == []


def test_a_sentence_that_cannot_be_heard_is_reported():
    grammar = Grammar("mille", ["Ben", "Qxzzt"])
    assert "lost: where is qxzzt" in faults(grammar, model(grammar, "qxzzt"))


def test_a_stand_in_never_takes_over_words_that_are_in_use():
    hint = Hint(words=frozenset(["carry", "on"]), sentences=("carry on", "karry wins"), names=("karry",))
    grammar = VoskGrammar(hint, {"carry", "on", "wins", "kerry"}.__contains__)
    assert grammar.spelled("karry wins") == "kerry wins"
    assert grammar.restored("kerry wins carry on") == "karry wins carry on"


def test_a_wake_word_outside_the_model_is_listened_for():
    grammar = Grammar("mille", ["Ben"], wake_word="Zoomer")
    vosk = VoskGrammar(hint_for(grammar, Context()), model(grammar, "zoomer", "zoomar"))
    assert "zoomar" in vosk.phrases
    assert grammar.read(vosk.restored("zoomar green light")).meanings


@pytest.mark.parametrize("game", [None, "spotting"])
def test_common_names_are_listened_for_when_it_asks_who_is_playing(game):
    names = {"olivia", "muhammad", "isla", "noah", "evelyn", "mateo", "harriet"}
    hint = hint_for(Grammar(game, []), Context(expecting=Expecting.NAMES))
    assert names <= set(VoskGrammar(hint, names.__contains__).phrases)


@pytest.mark.parametrize(
    ("word", "alike"),
    [
        ("tyre", "tire"),
        ("campervan", "camper van"),
        ("lorrey", "lorry"),
        ("mum's", "mums"),
        ("lorrey's", "lorry 's"),
        ("orlaith", "orla"),
        ("oluwaseun", "olloo was hay oon"),
    ],
)
def test_a_word_outside_the_model_gets_a_sound_alike(word, alike):
    known = {"tire", "camper", "van", "lorry", "mum", "mums", "'s", "orla", "olloo", "was", "hay", "oon"}
    assert next(sound_alikes(word, known.__contains__)) == alike
