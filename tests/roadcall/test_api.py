"""Roadcall from a Python program."""

import math
import re
import runpy
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from typer.testing import CliRunner

import roadcall
from audio_fixtures import clip, in_noise, path_of
from grammars.games import PHRASES
from roadcall.api import OPTIONS
from roadcall.games import GAMES
from roadcall.hosts.cli import app
from roadcall.storage.settings import save_settings

STACK = ["caravan", "tanker", *["lorry"] * 10]


@pytest.fixture(scope="module")
def example():
    """Pub cricket as it was last released, which declares no options."""
    return runpy.run_path(str(Path(__file__).parents[2] / "tests/roadcall/pages/released/pub_cricket.py"))["GAME"]


@pytest.fixture
def cricket(example):
    with patch.dict(GAMES), patch.dict(PHRASES):
        roadcall.register(example)
        yield example


def test_the_readmes_example_prints_what_it_says(capsys):
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", example)


def test_a_game_is_played_waited_on_and_resumed(tmp_path):
    with roadcall.play("mille", ["Isla", "Theo"], cards="physical", saved_in=tmp_path / "own") as game:
        assert game.opening.table["turn"] == "Isla"
        game.say("green light")
        reply = game.say("puncture on Isla", speaker="theo")
        assert (reply.speaker, "Isla's turn." in reply.said, game.wait(5)) == ("Theo", True, [])
        assert len(game.wait(600)) == 1  # what to do next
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


@pytest.mark.parametrize("array", [np.array(1), np.array([]), np.zeros((2, 2)), np.array([["a", "b"], ["c", "d"]])])
@pytest.mark.parametrize("name", ["game", "players", "saved_in", *OPTIONS])
def test_an_array_that_holds_no_names_is_refused_as_any_argument(name, array, home):
    if name == "rules" and not array.size:
        array = np.ones(2)  # an empty one is as good as an empty list
    with pytest.raises(roadcall.RoadcallError):
        roadcall.play(**{"game": "spotting", "players": ["Alice"], name: array})
    assert not home.exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deck": __file__}, "no deck file in pub cricket. Leave that out"),
        ({"deck": "lost.csv"}, "no deck file in pub cricket"),
        ({"caller": "Mum"}, "no caller in pub cricket"),
        ({"cards": "physical"}, "no choice of real cards in pub cricket"),
        ({"bots": {"Robo": "easy"}}, "no computer player in pub cricket"),
        ({"stack": []}, "no stacked pack in pub cricket"),
        ({"race_to": 200}, "no distance to race in pub cricket"),
        ({"rules": ["gentle"]}, "no rule called"),
        *(({"players": list("ABCDEFGHIJKLM"[:n])}, f"{n} people cannot .* 1 to 6 players") for n in (0, 7, 12, 13)),
    ],
)
def test_what_a_game_does_not_offer_is_refused(cricket, options, cause, home):
    with pytest.raises(roadcall.RoadcallError, match=cause):
        roadcall.play(**{"game": "pub-cricket", "players": ["Ida", "Bo"], **options})
    assert not home.exists()


def test_a_game_declares_what_it_offers(cricket, home):
    roadcall.register(replace(cricket, takes_a_deck=True, most_players=8))
    with pytest.raises(roadcall.RoadcallError, match=r"Cannot read .*lost.csv.*Check the name"):
        roadcall.play("pub-cricket", ["Ida"], deck="lost.csv")
    with pytest.raises(roadcall.RoadcallError, match="1 to 8 players"):
        roadcall.play("pub-cricket", list("ABCDEFGHI"))
    assert not home.exists()
    with roadcall.play("pub-cricket", list("ABCDEFGH"), deck=__file__) as game:
        assert len(game.scores) == 8


def test_a_family_with_a_caller_and_real_cards_can_change_to_a_game_with_neither(cricket):
    with roadcall.play("spotting", ["Ida", "Bo"], caller="Mum", cards="physical") as game:
        assert game.say("let's play pub cricket").said.endswith("Ida is batting.")


def test_the_deck_command_serves_any_game_that_declares_its_decks(cricket, tmp_path):
    class Signs(list):
        def rows(self):
            return [(sign,) for sign in self]

        def describe(self):
            return [f"{len(self)} signs."]

    decks = roadcall.Decks(["sign"], lambda path, _: Signs(path.read_text().split(",") if path else ["Swan"]))
    roadcall.register(replace(cricket, takes_a_deck=True, decks=decks))
    (ours := tmp_path / "signs.csv").write_text("Red Lion,Fox")

    def deck(*arguments):
        return CliRunner().invoke(app, ["deck", "--game", "pub-cricket", *arguments], catch_exceptions=False).stdout

    assert re.findall(r"\w+", deck()) == ["Sign", "Swan", "1", "signs"]
    assert deck("check", str(ours)) == "The deck is good. 2 signs.\n"
    with pytest.raises(roadcall.RoadcallError, match="cannot be printed"):
        deck("print")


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


@pytest.mark.parametrize(
    "part", [{"rules": "gentle"}, {"helps": None}, {"partners": ()}, {"cards": []}, {"decks": ()}, {"most_players": 0}]
)
def test_a_game_with_a_part_of_the_wrong_type_is_not_registered(part):
    with pytest.raises(roadcall.RoadcallError, match=next(iter(part))):
        roadcall.register(replace(GAMES["mille"], referee=type("Copy", (GAMES["mille"].referee,), {}), **part))
