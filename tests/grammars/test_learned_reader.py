"""The reader behind the templates, with the real encoder and the shipped heads."""

import json
import shutil
import subprocess
import sys
from unittest.mock import Mock

import pytest
from safetensors import safe_open

from benchmarks.phrases.labelled import PLAYERS, grammar_for, read_phrases
from benchmarks.phrases.scenes import HERE
from grammars.games import PHRASES, book_of, compiled
from grammars.grammar import Grammar
from grammars.intents import split_key
from grammars.learned import examples
from grammars.learned.reader import TUNED
from grammars.meaning import Context, Expecting, Intent, Meaning
from grammars.phrasebook import Phrases
from roadcall.conversation.reader import sentence_model
from roadcall.conversation.reader.stock import REPO
from tests.unseen import benchmark_lines, is_unseen, only_unseen_lines, plain, taught  # noqa: F401
from training.family.lines import LABELS
from training.reader.rows import all_examples
from voice.downloads import hub_folder


def test_the_shipped_reader_knows_every_label_in_the_examples_and_each_is_an_intent():
    with safe_open(TUNED, "numpy") as tuned:
        labels = json.loads(tuned.metadata()["names"])["labels"]
    taught = {*(example.label for _, example in all_examples()), *LABELS.values()} - {Intent.NONE}
    assert {*labels} == taught, "See docs/training.md"
    assert {split_key(label)[0] for label in labels} <= {
        Intent.NONE,
        *(name for game in PHRASES for name in book_of(game).intents),
    }


def test_no_line_that_it_is_measured_on_was_trained_on():
    measured = benchmark_lines("tune") + benchmark_lines("test")
    assert len(measured) > 2000
    assert [line for line in measured if plain(line) in taught()] == []


def test_nine_in_ten_calls_claims_and_plays_that_it_never_met_are_read_rightly():
    phrases = [each for each in read_phrases(HERE / "test" / "phrases.jsonl") if is_unseen(each.say)]
    assert len(phrases) > 150
    assert sum(phrase.misreading() is None for phrase in phrases) > 0.9 * len(phrases)


@pytest.mark.parametrize(
    ("game", "said", "meant"),
    [
        ("spotting", "hang on, we're stopping for fuel", Meaning(Intent.PAUSE)),
        ("spotting", "who's ahead?", Meaning(Intent.ASK, about="score")),
        ("spotting", "what's Ben, I mean Priya, looking for?", Meaning(Intent.ASK, "Priya", about="hand")),
        ("mille", "I haven't got a fifty, so it'll have to be twenty five", Meaning("play", card="25")),
        ("mille", "time to pop a tyre on Priya's car", Meaning("play", card="flat-tire", target="Priya")),
    ],
)
def test_a_familys_own_words_are_understood(game, said, meant):
    reading = grammar_for(game).read(said)
    assert (reading.meanings, reading.learned) == ((meant,), True)
    assert not Grammar(game, PLAYERS).read(said).meanings


def test_what_the_templates_read_never_reaches_the_network():
    network = Mock(spec=["chances"])
    assert Grammar("spotting", PLAYERS, encoder=network).read("red car, plate 7").meaning.get("digits") == "7"
    assert not network.chances.called


def test_the_same_words_mean_what_the_moment_makes_them():
    read, claim = grammar_for("spotting").read, Meaning("claim", "Ben", kind="tanker")
    assert read("nice try, buddy", Context(Expecting.YES_NO, last=claim)).meaning.intent in ("disallow", Intent.NO)
    assert not read("nice try, buddy").meanings


def test_a_card_that_was_only_described_is_checked_before_it_is_played(car):
    car.start("mille", cards="physical")
    car.say("green light", "green light")
    assert car.say("I think I'll burst one of Ben's tyres") == "Do you mean: puncture on Ben?"
    assert car.referee.table["hazard"]["Ben"] is None
    car.say("yes")
    assert car.referee.table["hazard"]["Ben"] == "flat-tire"


def test_a_remedy_that_is_aimed_at_somebody_is_not_played_unchecked():
    reading = grammar_for("mille").read("hard luck, petrol on Ben")
    assert (reading.meaning.get("card"), reading.unsure) == ("gasoline", True)


def test_its_name_gets_a_reply_unless_it_is_only_being_talked_of(car):
    car.deal(Alice=[], Ben=[])
    assert car.say("Roadcall, what's the capital of Peru?").startswith("I'm listening")
    assert car.say("I was telling Jo about Roadcall and she laughed") == ""


def test_saying_again_that_we_are_here_is_a_yes(car):
    car.deal(Alice=[], Ben=[])
    car.say("we're here", "we've arrived")
    assert car.over


def test_one_template_line_teaches_a_phrasing_with_no_training(monkeypatch):
    assert not grammar_for("mille").read("bananas in pyjamas").meanings
    taught = Phrases([*PHRASES["mille"].tables, {"commands": {"pause": "bananas in pyjamas"}}])
    monkeypatch.setattr("grammars.grammar.book_of", lambda game: compiled(taught, tuple(PHRASES.values())))
    monkeypatch.setattr("grammars.grammar.PHRASES", {"mille": taught})
    grammar = Grammar("mille", PLAYERS, encoder=sentence_model.encoder())
    assert grammar.read("Bananas in pyjamas!").meanings == (Meaning(Intent.PAUSE),)


def test_after_an_upgrade_it_is_prepared_from_what_was_fetched_before_with_no_network(tmp_path, monkeypatch):
    shutil.copytree(hub_folder(REPO), tmp_path / hub_folder(REPO).name)
    monkeypatch.setenv("ROADCALL_MODELS", str(tmp_path))
    monkeypatch.setenv("HF_ENDPOINT", "http://127.0.0.1:9")
    assert Grammar("spotting", PLAYERS, encoder=sentence_model.encoder()).read("who's ahead?").meaning.about == "score"


def test_a_slip_in_the_examples_is_pointed_out(tmp_path):
    (tmp_path / "lines.txt").write_text("a line\n")
    with pytest.raises(ValueError, match=r"lines.txt, line 1: put a heading"):
        examples.read_examples(tmp_path)


def run(*arguments, typed):
    command = [sys.executable, "-m", "roadcall", *arguments, "--json"]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def test_hear_says_which_reader_answered_and_how_sure_it_was():
    (plain, own), _ = run("hear", "--game", "spotting", "--players", "Ben", "--text", typed="caravan\nwho's ahead?\n")
    assert (plain["reader"], own["reader"]) == ("templates", "learned")
    assert "sureness" not in plain
    assert 0.6 < own["sureness"] <= 1


def test_with_no_model_the_templates_still_play_and_setup_is_mentioned_once(tmp_path, monkeypatch):
    monkeypatch.setenv("ROADCALL_MODELS", str(tmp_path / "none"))
    arguments = "play", "spotting", "--players", "Alice,Ben", "--input", "text", "--output", "none"
    lines, warnings = run(*arguments, typed="caravan\nwho's ahead?\nBen's nodded off\n")
    assert [line["said"] for line in lines[1:]] == ["Caravan.", "", ""]
    assert warnings.count("roadcall setup") == 1
