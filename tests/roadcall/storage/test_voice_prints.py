"""Prints of four synthetic voices in cabin noise, and the file that keeps them."""

import os
import shutil
import stat
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from audio_fixtures import clip, in_noise
from roadcall.errors import RoadcallError
from roadcall.storage.voice_prints import Match, Voices
from voice.prints.printer import printer
from voice.samples import RATE

# Three lines to learn each voice from, and one to test it with.
LINES = {
    "Mum": ("We're on the motorway.", "Red car, plate seven.", "There's a caravan.", "White van, sixty eight."),
    "Dad": ("What's the score?", "Blue car, fifteen.", "Niamh has a lorry.", "Blue car, plate four two."),
    "Alice": ("I've got a caravan!", "Two hundred miles.", "Play a hundred.", "I've got a campervan!"),
    "Ben": ("Ben's got that.", "I play a green light.", "Puncture on Alice!", "Seventy five miles."),
}


@cache
def said(name, line=3):
    speech = clip(LINES[name][line])
    return printer()(in_noise([speech], 10 if line == 3 else 15, margin_s=0.25, seed=line), len(speech) / RATE)


def teach(voices, name, called=None):
    for line in range(3):
        voices.learn(called or name, said(name, line))


@pytest.fixture
def family(home):
    voices = Voices(home)
    for name in LINES:
        teach(voices, name)
    return voices


def test_each_of_a_family_is_named_on_the_next_trip(family, home):
    voices = Voices(home)
    assert [voices.match(said(name)).name for name in LINES] == list(LINES)
    assert (voices.names, voices.alike(), voices.notices) == (tuple(LINES), [], [])


def test_a_stranger_is_not_named(home):
    voices = Voices(home)
    assert voices.match(said("Dad")) == Match(None, stranger=False)
    teach(voices, "Alice")
    assert voices.match(said("Dad"), ["Alice"]) == Match(None, stranger=True)
    assert voices.match(said("Dad"), ["Alice", "Dad"]) == Match(None, stranger=False)


def test_with_one_voice_learned_the_other_players_are_not_taken_for_it(home):
    teach(voices := Voices(home), "Alice")
    assert [voices.match(said(name), list(LINES)).name for name in ("Mum", "Dad", "Ben")] == [None] * 3


def test_a_recording_of_somebody_else_is_noticed(family):
    assert [family.sounds_unlike("alice", said(name)) for name in ("Alice", "Dad")] == [False, True]
    assert not family.sounds_unlike("Gran", said("Dad"))


def test_a_name_is_spelled_as_the_game_spells_it(family):
    assert [family.match(said(name), ["ALICE", "Ben"]).name for name in ("Alice", "Mum")] == ["ALICE", "Mum"]


def test_too_little_speech_names_nobody(home):
    voices = Voices(home)
    voices.learn("Mum", said("Mum", 2))
    assert (voices.names, voices.match(said("Mum")).name) == ((), None)


def test_two_who_sound_alike_are_both_unknown_while_both_are_playing(family):
    teach(family, "Alice", called="Twin")
    assert family.alike() == [("Alice", "Twin")]
    assert family.match(said("Alice")) == Match(None, stranger=False)
    assert (family.alike(["Alice", "Ben"]), family.match(said("Alice"), ["Alice", "Ben"]).name) == ([], "Alice")


def test_a_long_trip_leaves_the_file_small_and_readable(family, home):
    for _ in range(60):
        family.learn("Mum", said("Mum", 0))
    assert Voices(home).match(said("Mum")).name == "Mum"
    assert (home / "voices.json").stat().st_size < 4000 * len(LINES)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_only_its_owner_can_read_the_file(family, home):
    assert stat.S_IMODE((home / "voices.json").stat().st_mode) == 0o600


def test_a_forgotten_voice_is_not_brought_back_by_a_game_in_play(family, home):
    assert Voices(home).forget("alice")
    family.learn("Alice", said("Alice"), only_if_known=True)
    assert not any(b"Alice" in path.read_bytes() for path in home.iterdir())
    assert [family.forget(name) for name in LINES] == [True, True, False, True]
    assert not (home / "voices.json").exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[:900], "damaged"),
        (lambda data: b"\xff" + data, "damaged"),
        (lambda data: b"[" * 100_000, "damaged"),
        (lambda data: data.replace(b"Mum", b"M\xffm"), "damaged"),
        (lambda data: data.replace(b'"vector":[', b'"vector":[0.1,'), "damaged"),
        (lambda data: data.replace(b'"seconds":', b'"seconds":-'), "damaged"),
        (lambda data: data.replace(b'"model":"', b'"model":"other-'), "another model"),
    ],
)
def test_a_file_that_cannot_be_used_is_announced_and_replaced(family, home, spoil, cause):
    (home / "voices.json").write_bytes(spoil((home / "voices.json").read_bytes()))
    voices = Voices(home)
    assert (voices.names, voices.match(said("Mum"))) == ((), Match())
    assert cause in voices.notices[0]
    teach(voices, "Ben")
    assert Voices(home).names == ("Ben",)


def test_a_newer_file_is_left_as_it_is(home):
    home.mkdir()
    (home / "voices.json").write_text('{"version": 2}')
    voices = Voices(home)
    assert "newer Roadcall" in voices.notices[0]
    with pytest.raises(RoadcallError, match="newer Roadcall"):
        teach(voices, "Ben")
    assert (home / "voices.json").read_text() == '{"version": 2}'


def test_a_full_disk_loses_nothing(family, home, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(RoadcallError, match="No space left"):
        teach(family, "Ben", called="Theo")
    assert family.names == Voices(home).names == tuple(LINES)


def test_the_saved_sample_still_names_its_voices(home):
    """This also fails if the network changes and `MODEL` does not."""
    shutil.copytree(Path(__file__).with_name("formats") / "1", home)
    assert [Voices(home).match(said(name)).name for name in ("Mum", "Ben")] == ["Mum", "Ben"]


def test_the_store_loads_without_numpy():
    check = "import sys, roadcall.storage.voice_prints; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
