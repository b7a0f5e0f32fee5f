"""Roadcall from a Python program."""

import math
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import roadcall
from audio_fixtures import clip, in_noise, path_of
from roadcall.games import GAMES
from roadcall.storage.settings import save_settings

STACK = ["caravan", "tanker", *["lorry"] * 10]


def test_the_readmes_example_prints_what_it_says(capsys):
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", example)


def test_a_game_is_played_waited_on_and_resumed(tmp_path):
    with roadcall.play("mille", ["Isla", "Theo"], cards="physical", saved_in=tmp_path / "own") as game:
        assert game.opening.table["turn"] == "Isla"
        game.say("green light")
        assert game.say("puncture on Isla", speaker="theo").speaker == "Theo"
        assert [reply.said for reply in game.wait(5)] == ["Isla's turn."]
    with roadcall.resume(saved_in=tmp_path / "own") as game:
        assert game.opening.table["hazard"] == {"Isla": "flat-tire", "Theo": None}


def test_sound_is_heard_from_a_file_or_from_samples():
    with roadcall.play("spotting", ["Alice", "Ben"], stack=STACK) as game:
        game.wait(100)
        assert [reply.said for reply in game.listen(path_of("There's a caravan."))] == ["Caravan."]
        game.listen(in_noise([clip("I've got a caravan!")], 20))
        assert game.scores == {"Alice": 3, "Ben": 0}
        for bad in ("no-such-file.wav", [[0.0, 0.0]], [1, 2, 3]):
            with pytest.raises(roadcall.RoadcallError):
                game.listen(bad)


@pytest.mark.parametrize(
    ("game", "players", "options", "cure"),
    [
        ("snap", ["Alice"], {}, "Choose spotting or mille"),
        ("spotting", "Alice", {}, "as a list"),
        ("spotting", ["Alice"], {"cards": "real"}, "dealt or physical"),
        ("mille", ["Alice", "Ben"], {"rules": ["auto-claim"]}, "Choose from official"),
        (None, ["Alice"], {}, "game as a string"),
        ("spotting", None, {}, "players as a list"),
        ("spotting", ["Alice", 7], {}, "players as a string"),
        *(("spotting", ["Alice"], {"seed": seed}, "seed as a whole number") for seed in (1.5, "7", True, [7])),
        ("mille", ["Alice"], {"bots": ["Robo"]}, "name with its level"),
        ("mille", ["Alice"], {"bots": {"Robo": 3}}, "level as a string"),
        ("mille", ["Alice", "Ben"], {"rules": "gentle"}, "rules as a list"),
        ("mille", ["Alice", "Ben"], {"race_to": "200"}, "race_to as a whole number"),
        ("spotting", ["Alice"], {"first_to": 0}, "first_to as a whole number from 1"),
        ("spotting", ["Alice"], {"minutes": 2.5}, "minutes as a whole number"),
        ("spotting", ["Alice"], {"caller": 1}, "caller as a string"),
        ("spotting", ["Alice"], {"stack": [None]}, "stack as a string"),
        ("spotting", ["Alice"], {"deck": "a\0b"}, "deck as a path"),
        ("spotting", ["Alice"], {"saved_in": b"games"}, "saved_in as a path"),
        ("spotting", ["Alice"], {"saved_in": 3}, "saved_in as a path"),
        ("spotting", ["Alice"], {"sead": 3}, 'no option called "sead"'),
    ],
)
def test_a_bad_request_names_its_cure_and_saves_nothing(game, players, options, cure, home):
    with pytest.raises(roadcall.RoadcallError, match=cure):
        roadcall.play(game, players, **options)
    assert not home.exists()


def test_any_iterable_or_kind_of_number_will_do():
    with roadcall.play("spotting", np.array(["Alice", "Ben"]), rules=set(), stack=iter(STACK), seed=2**70) as game:
        game.wait(np.float32(1))
        game.say("caravan", 2)
        game.say("mine", np.int64(3), speaker="Alice")
    with roadcall.resume() as game:
        assert game.scores == {"Alice": 3, "Ben": 0}


def test_a_bad_call_harms_no_later_one():
    with roadcall.play("spotting", ["Alice", "Ben"], stack=STACK) as game:
        for method, *given in [
            ("say", None),
            ("say", "mine", ["Ben"]),
            ("say", "mine", math.inf),
            ("wait", "5"),
            ("wait", math.nan),
            ("wait", math.inf),
            ("listen", None),
            ("listen", [[0.0], [0.0, 0.0]]),
            ("listen", [0.0], "16000"),
            ("subscribe", None),
        ]:
            with pytest.raises(roadcall.RoadcallError, match="Give"):
                getattr(game, method)(*given)
        game.say("tanker")
        assert game.say("mine", "Ben").speaker == "Ben"
        assert game.scores["Ben"]


def test_a_closed_journey_saves_nothing(home):
    with roadcall.play("spotting", ["Alice"], stack=STACK, minutes=5) as game:
        pass
    before = (home / "journal.sqlite3").read_bytes()
    for method, given in (("say", "caravan"), ("wait", 0), ("listen", [0.0])):
        with pytest.raises(roadcall.RoadcallError, match="closed"):
            getattr(game, method)(given)
    game.close()
    assert (home / "journal.sqlite3").read_bytes() == before


def test_a_game_saved_elsewhere_leaves_the_familys_folder_alone(home, tmp_path):
    save_settings({"speed": 1.2})
    before, own = {path: path.read_bytes() for path in home.iterdir()}, tmp_path / "own"
    with roadcall.play("spotting", ["Alice"], cards="physical", saved_in=own) as game:
        for line in ("Roadcall, louder", "Alice has a gold tractor", "keep the pack"):
            game.say(line)
    assert {path: path.read_bytes() for path in home.iterdir()} == before
    with roadcall.resume(saved_in=own) as game:
        assert (game.settings.speed, game.settings.volume, game.settings.deck) == (1.2, 1.4, str(own / "our-pack.csv"))


@pytest.mark.parametrize("part", [{"rules": "gentle"}, {"helps": None}, {"partners": ()}, {"cards": []}])
def test_a_game_with_a_part_of_the_wrong_type_is_not_registered(part):
    with pytest.raises(roadcall.RoadcallError, match=next(iter(part))):
        roadcall.register(replace(GAMES["mille"], referee=type("Copy", (GAMES["mille"].referee,), {}), **part))
