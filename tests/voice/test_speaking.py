"""Both real speech engines."""
# ruff: noqa: RUF001

import os
import signal
from contextlib import closing

import numpy as np
import pytest
import soxr
from piper.phonemize_espeak import EspeakPhonemizer

from grammars.words import split
from tests.transcribing import transcribed
from voice.clauses import clauses
from voice.samples import RATE
from voice.speaking.engine import Engine
from voice.speaking.models import STANDARD, PiperModel
from voice.speaking.shaping import SPEECH_RATE
from voice.speaking.voice import Voice


def spoken(voice, text, **manner):
    return np.concatenate([clause.samples for clause in voice.speak(text, **manner)])


@pytest.fixture(scope="module")
def system():
    with closing(Voice("system")) as voice:
        voice.wait_until_ready()
        assert voice.name == "system"
        yield voice


def test_the_system_voice_speaks_fifty_sentences_in_a_row(system):
    assert all(len(spoken(system, f"Alice has {points} points.")) > SPEECH_RATE / 2 for points in range(50))
    assert system.name == "system"


def test_the_system_voices_numbers_can_be_understood(system):
    sound = soxr.resample(spoken(system, "Final scores. Alice, 12 points. Ben, 7 points."), SPEECH_RATE, RATE)
    words = split(transcribed(sound))
    assert {"alice", "twelve", "seven"} <= set(words)


def test_piper_says_a_clause_the_same_way_every_time_in_the_tests():
    with closing(Engine("piper", STANDARD)) as engine:
        assert np.array_equal(engine.render("Alice wins!"), engine.render("Alice wins!"))


def test_slower_and_louder(system):
    usual, changed = spoken(system, "Red car, six seven."), spoken(system, "Red car, six seven.", speed=0.8, volume=1.4)
    assert len(changed) / len(usual) == pytest.approx(1.25, abs=0.05)
    assert changed.std() > 1.2 * usual.std()


def test_an_engine_that_hangs_is_replaced(system):
    spoken(system, "Ready.")
    os.kill(system._engine._worker._process.pid, signal.SIGSTOP)
    assert spoken(system, "Still here.").any()


def test_the_system_voice_stands_in_for_a_missing_piper(monkeypatch, tmp_path):
    monkeypatch.setattr(PiperModel, "fetch", lambda self: None)
    monkeypatch.setenv("ROADCALL_MODELS", str(tmp_path))
    notices = []
    with closing(Voice("piper", notices.append)) as voice:
        voice.wait_until_ready()
        assert (voice.name, spoken(voice, "Caravan.").any()) == ("system", True)
    assert "using another" in notices[0]


def test_piper_stands_in_for_a_broken_system_voice(monkeypatch, tmp_path):
    (tmp_path / "pyttsx3.py").write_text("raise OSError('no speech engine')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(Voice("system")) as voice:
        voice.wait_until_ready()
        assert (voice.name, spoken(voice, "Caravan.").any()) == ("piper", True)


def test_a_name_is_never_speech_markup():
    assert clauses("<b>Al</b> [[h@loU]] \x01 wins!") == ["B Al b h loU wins!"]


def test_a_score_is_not_read_as_a_year_or_cut_at_its_comma():
    assert clauses("Ben, 1975. Alice, 2,300.") == ["Ben,", "1,975.", "Alice,", "2,300."]


def phonemes(text):
    return "".join(each for clause in clauses(text) for each in EspeakPhonemizer().phonemize("en", clause)[0])


@pytest.mark.parametrize(
    ("name", "sounds"),
    [
        ("Seán", "ʃɔːn"),
        ("Cerys", "kɛɹɪs"),
        ("Orlaith", "ɔːlə"),
        ("Aoibhinn", "iːvɪn"),
        ("Myfanwy", "mʌvanwiː"),
        ("Ieuan", "jaɪan"),
        ("Wojciech", "vɔɪtʃɛk"),
        ("Łukasz", "wʊkaʃ"),
        ("SIOBHÁN's", "ʃɪvɔːnz"),
        ("Ben Jr.", "bɛn dʒuːnjə"),
    ],
)
def test_a_name_gets_its_own_sounds(name, sounds):
    assert phonemes(name).translate(str.maketrans("", "", "ˈˌ.")) == sounds


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ben Jr. wins.", ["Ben Junior wins."]),
        ("Ben Jr.'s turn.", ["Ben Junior's turn."]),
        ("Well done, Ben Jr. Your turn.", ["Well done,", "Ben Junior.", "Your turn."]),
        ("Dr. Patel and Tom B. tie.", ["Dr Patel and Tom B tie."]),
        ("J.J. wins.", ["J-J wins."]),
        ("Sam A. wins. A lorry.", ["Sam Ay wins.", "A lorry."]),
    ],
)
def test_a_full_stop_in_a_name_does_not_end_the_sentence(text, said):
    assert clauses(text) == said


def test_the_familys_own_respellings_come_first_and_are_never_markup():
    own = [("sean", "Shan"), ("Xiǔ Lì", "Shoo [[lee]]"), ("Al.", "<b>Hal")]
    assert clauses("Seán's turn. Xiu Li and Al beat Alice.", own) == ["Shan's turn.", "Shoo lee and b Hal beat Alice."]


def test_a_respelling_changes_what_is_spoken():
    with closing(Voice("system", pronounce=[("Xiu", "Shoo")])) as voice:
        assert [clause.text for clause in voice.speak("Xiu wins.")] == ["Shoo wins."]
