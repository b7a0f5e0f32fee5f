"""Sentence in, meaning out. The phrases are model-written and model-labelled."""

import re
from pathlib import Path

import pytest

from benchmarks.phrases.labelled import BATCHES, GAMES, grammar_for, read_phrases, templates_for
from grammars.decision import LOOSE
from grammars.games import book_of
from grammars.grammar import Grammar
from grammars.meaning import Context, Expecting, Intent, Meaning

HERE = Path(__file__).parent
FILES = sorted([*HERE.glob("*phrases/*.jsonl"), *BATCHES.iterdir()])


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_the_templates_misread_nothing_and_no_line_for_the_game_goes_unread(path):
    """The learned reader was trained on these lines, so this guards against slipping back, and measures nothing."""
    phrases = read_phrases(path)
    assert [reading for phrase in phrases if (reading := phrase.misreading(templates_for)) and reading.meanings] == []
    misread = [reading for phrase in phrases if phrase.means and (reading := phrase.misreading())]
    assert all(reading.meanings for reading in misread)
    assert len(misread) <= len(phrases) // 50, misread


@pytest.mark.parametrize(
    ("said", "held", "key", "meant"),
    [
        ("I've got a carry van", "caravan", "kind", "caravan"),
        ("I've got a motorbick", "motorbike", "kind", "motorbike"),
        ("I've got a campervan", "caravan", "kind", "campervan"),
        ("I've got a caravan", "campervan", "kind", "caravan"),
        ("green car seventeen", "car", "colour", "green"),
        ("grey car seventy", "car", "digits", "70"),
    ],
)
def test_a_mishearing_is_mended_but_one_game_word_never_becomes_another(said, held, key, meant):
    assert grammar_for("spotting").read(said, Context(held=frozenset({held}))).meaning.get(key) == meant


@pytest.mark.parametrize("said", ["coup fourré", "coo foo ray", "coupe foray", "Koo for A!", "cou fouree"])
def test_coup_fourre_survives_english_mouths(said):
    assert grammar_for("mille").read(said, Context("coup")).meaning == Meaning("coup")


@pytest.mark.parametrize(
    ("players", "game", "said", "key", "meant"),
    [
        (("Niamh", "Siobhan"), "spotting", "Neve has a lorry", "player", "Niamh"),
        (("Niamh", "Siobhan"), "mille", "puncture on Shivon", "target", "Siobhan"),
        (("Ben", "Jen"), "spotting", "Jen's got it", "player", "Jen"),
        (("Ruby", "Miles"), "spotting", "Ruby has a red car seven", "player", "Ruby"),
        (("Ruby", "Miles"), "spotting", "ruby car, plate seven", "colour", "red"),
        (("Ruby", "Miles"), "mille", "puncture on Miles", "target", "Miles"),
        (("Ruby", "Miles"), "mille", "fifty miles", "card", "50"),
        (("Zoë", "Mary Jane"), "spotting", "zoe has a tanker", "player", "Zoë"),
    ],
)
def test_awkward_names(players, game, said, key, meant):
    assert grammar_for(game, players).read(said).meaning.get(key) == meant


def test_with_a_wake_word_only_what_carries_it_counts_apart_from_quiet_and_answers():
    read = Grammar("spotting", ["Ben"], wake_word="Roadcall").read
    assert read("road call, there's a tanker").meaning.get("kind") == "tanker"
    assert "no wake word" in read("there's a tanker").why
    assert read("quiet").meaning.intent is Intent.QUIET
    assert read("yes", Context(Expecting.YES_NO)).meaning.intent is Intent.YES


@pytest.mark.parametrize(("said", "complete"), [("red car", False), ("red car plate", False), ("red car 7", True)])
def test_an_unfinished_call_is_known_for_one(said, complete):
    assert grammar_for("spotting").propose(said).complete is complete


def test_everything_in_the_list_of_what_to_say_means_what_the_list_says():
    """Each table row is `| "phrase" "phrase" | what it does | `intent` |`, under a heading that names the game."""
    scenes = {"Spotting": ["spotting"], "Mille Bornes": ["mille"], "Setting up": [None]}
    games, intents = [], set()
    for line in (HERE.parents[1] / "docs" / "what-to-say.md").read_text("utf-8").splitlines():
        if line.startswith("## "):
            games = scenes.get(line[3:], ["spotting", "mille"])
        elif row := re.fullmatch(r"\| (\".*\") \|.*\| `([\w-]+)` \|", line):
            for said, game in ((said, game) for said in re.findall('"(.*?)"', row[1]) for game in games):
                asked = {*Expecting, *(each for intent in book_of(game).intents.values() for each in intent.answers)}
                heard = {grammar_for(game).read(said, Context(expecting)).meaning.intent for expecting in asked}
                unasked = (reading := grammar_for(game).read(said)).meaning.intent
                assert reading.why != LOOSE or not game, (said, game)
                assert row[2] in ({unasked} if unasked is not Intent.NONE else heard), (said, game)
            intents.add(row[2])
    declared = {label.split()[0] for game in GAMES for label in book_of(game).intents}
    assert intents == declared - {Intent.MISSED, "suggested"}  # the second half of a line, and what "okay" comes to
