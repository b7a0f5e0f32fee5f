"""Roadcall from a Python program."""

import importlib
import re
from pathlib import Path

import pytest

import roadcall
from audio_fixtures import clip, in_noise, path_of
from grammars import Expecting, Intent, Meaning
from roadcall.lineup import Lineup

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
    ],
)
def test_a_bad_request_names_its_cure(game, players, options, cure):
    with pytest.raises(roadcall.RoadcallError, match=cure):
        roadcall.play(game, players, **options)


RELEASED = """
engines Refusal
engines.mille EVENTS Car Card Coup Discard Event Extend Game Move Pass Phase Play Reason Rule Sheet
engines.mille Table View apply deal legal_moves make replay start
engines.mille.bots Level choose ranked
engines.spotting Border Card Claim Description Holding Reason Road Rule Sighting State Thing allow apply
engines.spotting arrive call change_caller change_road change_rule claim claimable declare detail disallow
engines.spotting empty_real_pack events join sit_out start swap take_back tell_border
grammars COLOURS KINDS Context Expecting Grammar Intent Meaning Reading
grammars.sentences Book counted joined listed
roadcall.art FONT Face car_token mille_face spotting_face
roadcall.cli main
roadcall.conversation Conversation
roadcall.decks Deck load_deck read_deck
roadcall.hearing Ear Heard fetch_models models_present
roadcall.journal GameRecord Journal NotSaved SavedGame Standing
roadcall.paper Printed write_deck
roadcall.referees.mille HeldCard MilleReferee
roadcall.referees.spotting SpottingReferee could_claim
roadcall.screens Invitation serve
roadcall.screens.views Json Onlooker colours of_game
roadcall.sound Check checks fetch_voice has_microphone has_speaker run
voice VoiceError
voice.listening Hint Recognizer Tape Transcript
voice.listening.whisper SIZES Whisper fetch folder_of pace_s
voice.speaking SPEECH_RATE Clause Voice
"""


@pytest.mark.parametrize("line", RELEASED.strip().splitlines(), ids=lambda line: line.split()[0])
def test_every_released_name_can_still_be_imported(line):
    module, *names = line.split()
    assert [name for name in names if not hasattr(importlib.import_module(module), name)] == []


def test_a_released_referee_still_asks_and_waits_by_itself():
    from roadcall.referees.mille import MilleReferee
    from roadcall.referees.spotting import SpottingReferee

    assert (SpottingReferee.game, SpottingReferee.takes_a_deck, "gentle" in MilleReferee.rules) == (
        "spotting",
        True,
        True,
    )
    spotting = SpottingReferee(Lineup("spotting", ("Alice", "Ben"), stack=tuple(STACK)))
    spotting.begin()
    assert spotting.hear([Meaning(Intent.CLAIM, kind="caravan")], 0).text.endswith("allow it?")
    assert spotting.context.expecting is Expecting.YES_NO
    spotting.hear([Meaning(Intent.YES)], 1)
    assert spotting.scores["Alice"] == 3
    mille = MilleReferee(Lineup("mille", ("Alice", "Ben"), stack=("speed limit",) * 20))
    mille.begin()
    mille.hear([Meaning(Intent.PLAY, card="speed-limit")], 0)
    assert (mille.tick(1, 1), mille.tick(5, 5).endswith("Ben draws speed limit.")) == ("", True)
