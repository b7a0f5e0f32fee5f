"""The real detector, recogniser and voice, driven from the command line."""

import json
import re
from contextlib import closing

import numpy as np
import pytest
import soundfile

from audio_fixtures import clip, demo, demo_in_noise, in_noise, path_of
from grammars.words import split
from tests.transcribing import transcribed
from voice import recordings
from voice.samples import RATE
from voice.speaking.shaping import SPEECH_RATE
from voice.speaking.voice import Voice

HEAR = ["hear", "--game", "spotting", "--players", "Alice,Ben"]


@pytest.fixture
def offline(tmp_path):
    """An environment in which any attempt to reach the network fails."""
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "def refuse(event, _):\n"
        "    if event in ('socket.connect', 'socket.getaddrinfo'): raise OSError(101, 'Network is unreachable')\n"
        "sys.addaudithook(refuse)\n"
    )
    return {"PYTHONPATH": str(tmp_path)}


@pytest.mark.parametrize("game", ["spotting", "mille"])
def test_a_whole_game_in_10_db_of_cabin_noise_ends_with_the_right_scores(roadcall, tmp_path, game):
    script = demo(game)
    soundfile.write(tmp_path / "game.flac", demo_in_noise(game, 10, seed=7), RATE)
    (tmp_path / "stack.txt").write_text("\n".join(script["stack"]))
    rules = "".join(f" --rule {rule}" for rule in script["rules"])
    lines = roadcall(
        f"play {game} --players Alice,Ben --stack stack.txt --input game.flac --output none --json{rules}"
    ).json
    assert (lines[-1]["scores"], lines[-1]["over"]) == (script["scores"], True)


def test_the_demo_runs_offline_and_its_spoken_summary_can_be_understood(roadcall, tmp_path, offline):
    result = roadcall("demo --speaker none-of-that-name", env=offline)
    assert re.search(r"Heard: +I've got a caravan\W*\nRoadcall: Alice, caravan, 3 points", result.stdout)
    written = re.search("There is no loudspeaker. The spoken replies are in (.*)", result.stdout)[1]
    summary = "Final scores." + re.search("Final scores.(.*)", result.stdout)[1]
    with closing(Voice("piper")) as voice:
        seconds = sum(len(clause.samples) for clause in voice.speak(summary)) / SPEECH_RATE
    heard = " ".join(split(transcribed(recordings.read(written)[-round(seconds * RATE) :])))
    assert re.search("alice two cards five points ben one card two points alice wins", heard)
    assert "No games yet" in roadcall("history").stdout


def test_the_mille_bornes_demo(roadcall):
    lines = roadcall("demo mille --output none --json").json
    assert "coup" in [line["meaning"]["intent"] for line in lines]
    assert lines[-1]["scores"] == demo("mille")["scores"]


def test_with_no_models_and_no_network_the_message_gives_the_cure(roadcall, tmp_path, offline):
    result = roadcall("demo --output none", env=offline | {"ROADCALL_MODELS": str(tmp_path / "empty")})
    assert result.returncode == 1
    assert re.search("no network.*roadcall setup", result.stderr)


@pytest.mark.parametrize(
    ("source", "cause"),
    [("lost.wav", "does not exist"), ("hush.wav", "is silent"), ("mic", "(?i)microphone|PortAudio")],
)
def test_a_source_that_gives_no_sound_is_named_and_starts_no_game(roadcall, tmp_path, source, cause):
    soundfile.write(tmp_path / "hush.wav", np.zeros(RATE), RATE)
    result = roadcall(f"play spotting --players Al --output none --input {source} --microphone none-of-that-name")
    assert result.returncode == 1
    assert re.search(cause, result.stderr)
    assert "No games yet" in roadcall("history").stdout


def test_hear_gives_each_files_first_meaning_and_can_save_what_it_heard(roadcall, tmp_path):
    talk = ["Are we nearly there yet?", "There's a caravan.", "Undo."]
    soundfile.write(tmp_path / "three.wav", in_noise([clip(line) for line in talk], 20), RATE)
    first, second = roadcall(
        [*HEAR, "three.wav", path_of("I haven't got a caravan."), "--save-utterances", "kept"]
    ).json
    assert first["meaning"] == {"intent": "sighting", "kind": "caravan"}
    assert second["why"] == "not for the game: sounds like talk"
    kept = [json.loads(line) for line in (tmp_path / "kept" / "utterances.jsonl").read_text().splitlines()]
    assert [line["means"]["intent"] for line in kept] == ["none", "sighting", "undo", "none"]
    assert roadcall([*HEAR, tmp_path / "kept" / kept[1]["file"]]).json[0]["meaning"] == first["meaning"]
