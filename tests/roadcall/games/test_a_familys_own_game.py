"""Games from other packages: their own intents, their mistakes, and finding them when they are installed."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest

import roadcall
from grammars.games import PHRASES
from roadcall.games import GAMES
from tests import numbers_race

EXAMPLE = Path(roadcall.__file__).parents[1] / "examples" / "pub-cricket"


@pytest.fixture(autouse=True)
def _registry():
    with patch.dict(GAMES), patch.dict(PHRASES):
        yield


@pytest.fixture
def installed(tmp_path):
    """Runs the command with the example installed, beside a package whose game is broken."""
    site = tmp_path / "site"
    offered = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]["roadcall.games"]
    for name, target in {**offered, "broken": "no_such_module:GAME"}.items():
        (folder := site / f"{name.replace('-', '_')}-1.0.dist-info").mkdir(parents=True)
        (folder / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
        (folder / "entry_points.txt").write_text(f"[roadcall.games]\n{name} = {target}\n")
    shutil.copytree(EXAMPLE / "pub_cricket", site / "pub_cricket")

    def run(*arguments, typed=None):
        flags = [] if typed is None else ["--input", "text", "--output", "none", "--json"]
        command, environment = (
            [sys.executable, "-m", "roadcall", *arguments, *flags],
            {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (site, EXAMPLE.parents[1])))},
        )
        done = subprocess.run(command, input=typed, env=environment, capture_output=True, text=True, check=True)
        assert 'The game "broken" could not be loaded. ModuleNotFoundError' in done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout if typed is None else [json.loads(line) for line in done.stdout.splitlines()]

    return run


def test_an_installed_game_is_played_resumed_listed_and_chosen_by_voice(installed):
    typed = "four legs\nno legs\ntwenty two legs\nso which of us is ahead\nundo\n"
    _, four, out, _, score, _ = installed("play", "pub-cricket", "--players", "Ida,Bo", typed=typed)
    assert (four["meaning"], out["said"]) == ({"intent": "pub", "legs": 4}, "Ida is out. Bo is batting.")
    assert score["said"].startswith("Ida, 4. Bo, 22.")
    assert installed("resume", typed="two legs\n")[-1]["scores"] == {"Ida": 4, "Bo": 2}
    assert "pub-cricket: pub cricket." in installed("games")
    lines = installed(typed="no\npub cricket\nAl and Jo\nyes\nsix legs\n")
    assert lines[-1]["scores"] == {"Al": 6, "Jo": 0}


def race_with(**tables):
    return replace(numbers_race.GAME, phrases=roadcall.Phrases([numbers_race.PHRASES | tables]))


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"commands": {"hop": "hop"}}, "'hop' is no intent"),
        ({"commands": {"add": "add {number:hops}"}}, "fills 'hops'"),
        ({"commands": {"add": "add {animal}"}}, "{animal}, which is no term"),
        ({"commands": {"add": "add (one|two"}}, "Missing '\\)'"),
        ({"commands": {"add": "<adding> one"}}, "no macro called <adding>"),
        ({"commands": {"add": ["add one"]}}, "misshapen"),
        ({"comands": {}}, "no table called 'comands'"),
        ({"intents": {"hop": {"cost": "dear"}}}, "'hop' is declared wrongly"),
        ({"intents": {"hop": {"slot": ["hops"]}}}, "unknown field `slot`"),
        ({"intents": {"hop": {"needs": ["hops"]}}}, "needs 'hops'"),
        ({"intents": {"undo": {}}}, "is the trip's"),
        ({"anywhere": {"commands": {"add": "hop"}}}, "'add' is no intent"),
    ],
)
def test_a_mistake_in_the_phrases_is_refused_when_the_game_is_registered(tables, cause):
    with pytest.raises(roadcall.RoadcallError, match=cause):
        roadcall.register(race_with(**tables))
    assert "race" not in GAMES


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"sentences": roadcall.Book({"title": "a race"})}, "Add rules and help"),
        ({"name": "Race"}, "lower case"),
        ({"phrases": numbers_race.PHRASES}, "roadcall.Phrases in place of the dict"),
        ({"phrases": roadcall.Phrases([numbers_race.PHRASES], examples=Path("nowhere"))}, "are no folder"),
        ({"referee": type("Idle", (roadcall.Referee,), {})}, "with begin, finish"),
        ({"script": Path("nowhere.js")}, "Its script, nowhere.js, is no file"),
        ({"style": "p { color: red }"}, "Give the pathlib.Path of one"),
    ],
)
def test_so_is_a_mistake_in_its_other_parts(change, cause):
    with pytest.raises(roadcall.RoadcallError, match=cause):
        roadcall.register(replace(numbers_race.GAME, **change))


def test_who_may_say_a_games_own_intent_is_declared(car):
    roadcall.register(race_with(intents={"add": {"slots": ["step"], "who": "turn"}}))
    car.start("race")
    assert [car.say(f"{name}: add two") for name in ("Ben", "Alice")] == ["It's Alice's turn.", "That's 2. Ben's turn."]


def test_a_games_examples_are_understood(car, tmp_path):
    (tmp_path / "moves.txt").write_text("[add step=1]\njust a tiny step\n")
    phrases = roadcall.Phrases([numbers_race.PHRASES], examples=tmp_path)
    roadcall.register(replace(numbers_race.GAME, phrases=phrases))
    car.start("race")
    assert car.say("Just a tiny step!").startswith("That's 1.")
    assert car.say("hang on, we're stopping for fuel").startswith("Paused")
