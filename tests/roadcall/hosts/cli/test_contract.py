"""The command line, as scripts rely on it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from roadcall.storage.settings import save_settings

TYPED = "--input text --output none --json"
STACK = ["caravan", "tanker", *["white lorry 2"] * 6, "red car 7", "motorbike"]


@pytest.fixture
def spotting(tmp_path):
    (tmp_path / "stack.txt").write_text("\n".join(STACK))
    save_settings({"teach": False})
    return f"play spotting --players Alice,Ben --stack stack.txt {TYPED}"


def test_each_utterance_gets_one_line_and_the_game_is_saved_at_the_end_of_input(roadcall, spotting):
    result = roadcall(spotting, "caravan", "are we there yet", "I've got a caravan")
    deal, call, chatter, claim = result.json
    assert (result.returncode, deal["heard"]) == (0, None)
    assert call["meaning"] == {"intent": "sighting", "kind": "caravan"}
    assert (chatter["heard"], chatter["meaning"], chatter["said"]) == ("are we there yet", {"intent": "none"}, "")
    assert claim.pop("table")["hands"]["Alice"][-1] == "red car seven"
    assert claim == {
        "heard": "I've got a caravan",
        "speaker": None,
        "reader": "templates",
        "meaning": {"intent": "claim", "kind": "caravan"},
        "said": "Alice, caravan, 3 points. New card: red car seven.",
        "sound": "gold-card",
        "scores": {"Alice": 3, "Ben": 0},
        "over": False,
    }
    last = roadcall(f"resume {TYPED}", "we're here", "yes").json[-1]
    assert (last["scores"], last["over"]) == ({"Alice": 3, "Ben": 0}, True)


def test_typed_play_loads_no_model_sound_library_or_server(roadcall, spotting):
    imported = roadcall(spotting, "caravan", python=["-X", "importtime"]).stderr
    assert "roadcall.conversation" in imported
    assert not re.search("onnxruntime|numpy|sounddevice|uvicorn|requests", imported)


def test_a_seed_repeats_the_deal(roadcall):
    save_settings({"teach": False})
    deals = [roadcall(f"play mille --players Al --bot Robo:hard --seed {seed} {TYPED}").stdout for seed in (1, 1, 2)]
    assert deals[0] == deals[1] != deals[2]


def test_hear_gives_a_line_for_each_line_and_says_why_it_ignored_one(roadcall):
    lines = roadcall(
        "hear --game mille --players Alice,Ben --text", "puncture on Ben", "", "stop it, Ben", "x" * 5000
    ).json
    assert [line["meaning"]["intent"] for line in lines] == ["play", "none", "none", "none"]
    assert lines[0]["meaning"] == {"intent": "play", "card": "flat-tire", "target": "Ben"}
    assert "longer than 1,000" in lines[3]["why"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play spotting --players Alice,alice", "repeated. Give each player a different name"),
        ("play spotting --players Alice,,Ben", "empty. Put one name"),
        (f"play spotting --players {'A' * 41}", "longer than 40"),
        ("play spotting --players A,B,C,D,E,F,G", "1 to 6 players"),
        ("play mille --players Alice", "add a computer player"),
        ("play chess --players Alice", "Choose spotting or mille"),
        ("play spotting --players Alice --rule gentle", "no rule called"),
        ("play spotting --players Alice --deck lost.csv", "Cannot read .*lost.csv"),
        ("play mille --players Alice,Ben --stack stack.txt", "Line 1 of the stack"),
        ("play mille --players Alice,Ben --caller Mum", "no caller in Mille Bornes. Leave that out"),
        ("play spotting --players Alice --bot Robo", "no computer player in spotting"),
        ("resume", "no unfinished game"),
    ],
)
def test_bad_input_names_the_cause_and_starts_no_game(roadcall, spotting, command, cause):
    result = roadcall(f"{command} {TYPED}")
    assert (result.returncode, result.stdout) == (1, "")
    assert re.search(cause, result.stderr)


def test_history_lists_exports_and_deletes(roadcall, spotting, tmp_path):
    roadcall(spotting.replace("Alice", "=Al"), "caravan", "mine", "we're here", "yes")
    assert "=Al has won the most: 1 game." in roadcall("history").stdout
    assert json.loads(roadcall("history --json").stdout)["games"][0]["scores"] == {"=Al": 3, "Ben": 0}
    roadcall("history export games.csv")
    assert ",'=Al,3,yes" in (tmp_path / "games.csv").read_text("utf-8")
    assert "exists already" in roadcall("history export games.csv").stderr
    assert roadcall("history delete 1", "n").returncode == 1
    assert roadcall("history delete 1", "y").stdout.endswith("Deleted 1 game.\n")
    assert "No games yet" in roadcall("history").stdout


def test_a_deck_is_exported_edited_checked_and_printed(roadcall, tmp_path):
    roadcall("deck export ours.csv")
    with (tmp_path / "ours.csv").open("a") as file:
        file.write("tractor,,,gold,2\n")
    checked = roadcall("deck check ours.csv").stdout
    assert checked == "The deck is good. 72 cards, worth 113 points.\nIt adds or describes: tractor.\n"
    roadcall("settings deck ours.csv")
    assert "tractor" in roadcall("deck").stdout
    assert "72 cards on 9 pages" in roadcall("deck print").stdout
    assert "'a4', 'letter'" in roadcall("deck print --page a5").stderr
    assert "cannot read a deck for Mille Bornes" in roadcall("deck --game mille").stderr
    assert (tmp_path / "roadcall-deck.pdf").read_bytes().startswith(b"%PDF")


def test_version_and_completion(roadcall):
    assert re.fullmatch(r"roadcall \d+\.\d+\.\d+\n", roadcall("--version").stdout)
    typing = {"_ROADCALL_COMPLETE": "complete_bash", "COMP_WORDS": "roadcall play m", "COMP_CWORD": "2"}
    assert roadcall("", env=typing).stdout.split() == ["mille"]


def test_the_exchange_in_the_readme_is_real(roadcall, spotting):
    readme = (Path(__file__).parents[4] / "README.md").read_text("utf-8")
    exchange = re.findall(r"^(?!Roadcall:)\w+: +(.+)\n(?:Roadcall: +(.+))?", readme.split("```")[1], re.MULTILINE)
    assert len(exchange) > 3
    assert [
        (line["heard"], line["said"]) for line in roadcall(spotting, *(s for s, _ in exchange)).json[1:]
    ] == exchange


@pytest.mark.parametrize("name", ["wake_word", "save_utterances", "deck", "pronounce"])
def test_none_clears_a_setting(roadcall, name):
    assert f"{name} = (not set)" in roadcall(f"settings {name} none").stdout


def test_a_closed_output_is_a_quiet_exit():
    result = subprocess.run(f"{sys.executable} -m roadcall history --csv >&-", shell=True, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
