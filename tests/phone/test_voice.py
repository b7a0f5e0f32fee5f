"""The recorded pieces."""

from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.phone.built import index_in, voice_in
from benchmarks.phone.voice import longest_gap_ms
from phone.script import script
from roadcall.storage.settings import Settings
from tests.phone.building import DRAWS, whole_games
from voice.clauses import clauses
from voice.speaking.models import SMALL
from voice.speaking.pieces import UNCUT, Piece, Span, cover, in_words, plain_words
from voice.speaking.shaping import SPEECH_RATE
from voice.speaking.voice import Voice


def unrecorded(built, texts):
    every = (clause for text in texts for clause in clauses(text, Settings().respellings, UNCUT))
    return {(word, clause) for clause in every for word, span in cover(clause, index_in(built)) if not span}


def test_whole_games_need_nothing_but_the_recorded_pieces(built):
    assert len({*whole_games()}) > 200
    assert unrecorded(built, whole_games()) == set()


def test_common_names_are_in_the_script_in_each_form():
    pieces = script()
    for name in ("olivia", "muhammad", "neeve", "grandad"):
        assert {Piece(name, ","), Piece(name, ""), Piece(f"{name}'s", "")} <= pieces.keys()


def test_only_a_rare_word_is_left_to_espeak(built):
    assert unrecorded(built, ["Zebulon has a caravan."]) == {("zebulon", "Zebulon has a caravan.")}
    assert (
        len(voice_in(built).sound_of("Zebulon has a caravan."))
        > len(voice_in(built).sound_of("Has a caravan.")) + 0.3 * SPEECH_RATE
    )


def test_a_joined_clause_has_no_longer_a_gap_than_a_whole_one(built):
    with closing(Voice("piper", piper=SMALL)) as whole:
        more_ms = [
            longest_gap_ms(voice_in(built).sound_of(each)) - longest_gap_ms(whole.sound_of(each)) for each in DRAWS
        ]
    assert np.median(more_ms) <= 25


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,975 points.", "one thousand nine hundred and seventy five points"),
        ("Zoë's 2,005,", "zoe's two thousand and five"),
    ],
)
def test_numbers_are_spelt_out(text, words):
    assert plain_words(text) == words.split()


@given(st.integers(0, 10**9 - 1), st.integers(0, 10**9 - 1))
def test_no_two_numbers_sound_alike(one, other):
    assert (in_words(one) == in_words(other)) == (one == other)


@given(st.text())
def test_any_text_is_covered_word_for_word(text):
    index = {"a": {"": Span(0, 1)}, "a b": {".": Span(1, 1)}}
    for clause in clauses(f"a b {text} a b"):
        assert " ".join(words for words, _ in cover(clause, index)).split() == plain_words(clause)
