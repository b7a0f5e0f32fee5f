"""The reader behind the templates, with the real encoder and the shipped heads."""

import json
import subprocess
import sys

import pytest

from benchmarks.phrases.labelled import PLAYERS, grammar_for
from grammars import Context, Expecting, Grammar, Intent, Meaning
from grammars.learned import examples
from grammars.learned.head import head_file, load_head
from roadcall import sentence_model
from training.reader.fitting import trained
from training.reader.rows import examples_folder, examples_for, games_with_examples, rows_for


@pytest.mark.parametrize("game", games_with_examples())
def test_the_shipped_head_knows_every_label_in_the_examples(game):
    head = load_head(head_file(examples_folder(game)))
    assert {*head.labels} == {each.label for each in examples_for(game)}, "Run: python -m training.reader"


@pytest.mark.parametrize(
    ("game", "said", "meant"),
    [
        ("spotting", "Ben's nodded off", Meaning(Intent.SIT_OUT, "Ben")),
        ("spotting", "hang on, we're stopping for fuel", Meaning(Intent.PAUSE)),
        ("spotting", "who's ahead?", Meaning(Intent.ASK, about="score")),
        ("spotting", "what's Ben, I mean Priya, looking for?", Meaning(Intent.ASK, "Priya", about="hand")),
        ("mille", "I haven't got a fifty, so it'll have to be twenty five", Meaning(Intent.PLAY, card="25")),
        ("mille", "I'm popping Priya's tyre", Meaning(Intent.PLAY, card="flat-tire", target="Priya")),
    ],
)
def test_a_familys_own_words_are_understood(game, said, meant):
    reading = grammar_for(game).read(said)
    assert (reading.meanings, reading.sureness is not None) == ((meant,), True)
    assert not Grammar(game, PLAYERS).read(said).meanings


def test_what_the_templates_read_never_reaches_the_encoder():
    asked = []
    grammar = Grammar("spotting", PLAYERS, encoder=asked.append)
    assert grammar.read("red car, plate 7").meaning.digits == "7"
    assert asked == []


def test_the_same_words_mean_what_the_moment_makes_them():
    read, claim = grammar_for("spotting").read, Meaning(Intent.CLAIM, "Ben", "tanker")
    assert read("nice try, buddy", Context(Expecting.YES_NO, last=claim)).meaning.intent in (Intent.DISALLOW, Intent.NO)
    assert not read("nice try, buddy").meanings


def test_a_card_that_was_only_described_is_checked_before_it_is_played(car):
    car.start("mille", cards="physical")
    car.say("green light", "green light")
    assert car.say("I'm bursting Ben's tyre") == "Do you mean: puncture on Ben?"
    assert car.referee.table["hazard"]["Ben"] is None
    car.say("yes")
    assert car.referee.table["hazard"]["Ben"] == "flat-tire"


def test_a_remedy_that_is_aimed_at_somebody_is_not_played_unchecked():
    reading = grammar_for("mille").read("Out petrol on Ben")
    assert reading.unsure or reading.meaning.card != "gasoline"


def test_its_name_gets_a_reply_unless_it_is_only_being_talked_of(car):
    car.deal(Alice=[], Ben=[])
    assert car.say("Roadcall, what's the capital of Peru?").startswith("I'm listening")
    assert car.say("I was telling Jo about Roadcall and she laughed") == ""


def test_saying_again_that_we_are_here_is_a_yes(car):
    car.deal(Alice=[], Ben=[])
    car.say("we're here", "we've arrived")
    assert car.over


def test_a_line_that_is_added_is_learned(tmp_path):
    lines = {"pause": ["bananas in pyjamas", "bananas wearing pyjamas"], "none": ["apples in trees", "a long road"]}
    text = "".join(
        f"[{label}]\n" + "".join(f"{line} {n}\n" for line in each for n in range(40)) for label, each in lines.items()
    )
    (tmp_path / "lines.txt").write_text(text)
    rows, encode = list(rows_for(None, list(examples.read_examples(tmp_path)), variants=1)), sentence_model.encoder()
    rows *= 4
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("training.reader.fitting.COMMON_CUES", 10)
        head, _ = trained(rows, {row.sentence: encode(row.sentence) for row in rows})
    assert head.probabilities(encode("pyjamas on bananas"), ())["pause"] > 0.6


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
