"""Turns with no silence between them, and at any level, through the real networks."""

import numpy as np
import pytest

from audio_fixtures import cabin, clip, in_noise
from audio_fixtures.crowd import PLACINGS, Placing, among, tight
from benchmarks.phrases.labelled import grammar_for
from grammars.meaning import Context, Meaning
from roadcall.listening.amending import joined
from roadcall.listening.ear import Ear
from roadcall.storage.settings import Settings
from voice.listening.recognizer import Transcript
from voice.samples import RATE

GRAMMAR = grammar_for("spotting")
RED_CAR = Meaning("sighting", kind="car", colour="red", digits="7")
WEATHER = "And now the weather, where heavy rain is spreading in from the west and will reach most places by tonight."


def ear(**options):
    return Ear(Settings(), lambda: (GRAMMAR, Context()), **options)


def meanings(sound):
    return [meaning for each in ear().hear_all([sound]) for meaning in GRAMMAR.as_if_quiet(each.proposal).meanings]


def crowded(call, placing, before=WEATHER, after="Are we nearly there yet?"):
    sound, start = among(tight(clip(call)), [clip(before), clip(after)], placing)
    return in_noise([sound], 15), 1 + start / RATE


@pytest.mark.parametrize("placing", PLACINGS)
def test_a_call_is_heard_among_other_peoples_turns(placing):
    assert meanings(crowded("Red car, plate seven.", PLACINGS[placing])[0]) == [RED_CAR]


def test_a_call_is_acted_on_when_it_ends_though_the_talk_goes_on():
    sound, start_s = crowded("Red car, plate seven.", Placing(None, 0.0), after=WEATHER)
    ended_s, listener = start_s + len(tight(clip("Red car, plate seven."))) / RATE, ear(hurried=True)
    [call] = listener.feed(sound[: round((ended_s + 0.8) * RATE)])
    assert call.proposal.likeliest == (RED_CAR,)
    assert (call.start_s, call.end_s) == pytest.approx((start_s, ended_s), abs=0.25)


@pytest.mark.parametrize("placing", ["after", "between"])
def test_one_persons_sentence_stays_whole(placing):
    heard = ear().hear_all([crowded("We should have bought a roof rack.", PLACINGS[placing])[0]])
    assert any("should have bought a roof rack" in each.proposal.text for each in heard)
    assert not any(each.proposal.likeliest for each in heard)


def test_a_claim_over_the_end_of_the_call_is_heard_after_it():
    sound, _ = crowded("There's a caravan.", Placing(None, -0.2), after="That's mine!")
    assert meanings(sound) == [Meaning("sighting", kind="caravan"), Meaning("claim")]


class SplitsAtABreath:
    """Takes the first pause for a change of speaker, whoever goes on."""

    marks_turns = True

    def __init__(self, next_s):
        self._next_s = next_s

    def transcribe(self, samples, hint):
        is_whole = len(samples) / RATE > self._next_s
        return [Transcript("Who is in", 0.0, next_s=self._next_s) if is_whole else Transcript("the lead so far", 0.0)]


@pytest.mark.parametrize(
    ("rest", "meant"), [("We're on the motorway.", [Meaning("ask", about="score")]), ("That's mine!", [])]
)
def test_a_change_of_speaker_is_overruled_only_where_the_voice_is_the_same(rest, meant):
    first = clip("We should have bought a roof rack.")
    listener = ear(recognizer=SplitsAtABreath(0.45 + len(first) / RATE))
    heard = listener.hear_all([in_noise([np.concatenate([first, clip(rest)])], 15)])
    assert [meaning for each in heard if "," in each.proposal.text for meaning in each.proposal.likeliest] == meant


def test_another_voice_does_not_finish_a_call():
    sound = in_noise([clip("Red car, plate seven."), clip("Blue car, fifty.")[-RATE // 2 :]], 15, gap_s=0.5)
    moves = [meaning for each in ear(hurried=True).hear_all([sound]) for meaning in each.proposal.likeliest]
    assert moves == [RED_CAR]


@pytest.mark.parametrize(
    ("rest", "whole"), [("seven four", "seven four"), ("Seven, four.", "seven four."), ("seven", "seven seven")]
)
def test_a_word_that_was_cut_in_two_is_not_heard_twice(rest, whole):
    assert joined("White lorry, seven", rest) == f"White lorry, {whole}"


@pytest.mark.parametrize("peak_db", [0, -32, -42, -52])
@pytest.mark.parametrize("snr_db", [10, 80])
def test_level_does_not_matter(peak_db, snr_db):
    sound = in_noise([clip("Red car, plate seven.")], snr_db)
    assert meanings(sound * np.float32(10 ** (peak_db / 20) / np.abs(sound).max())) == [RED_CAR]


def test_a_whisper_is_heard_soon_after_a_shout():
    shout, whisper = (clip(said) / cabin.level(clip(said)) for said in ("Mine!", "Red car, plate seven."))
    sound = np.pad(np.concatenate([0.15 * shout, np.zeros(2 * RATE), 0.0015 * whisper]), RATE)
    road = cabin.noise(len(sound) / RATE)
    assert meanings((sound + road * 0.0002 / cabin.level(road)).astype(np.float32)) == [Meaning("claim"), RED_CAR]


@pytest.mark.parametrize("late_s", [0.05, 0.2])
def test_two_people_who_claim_at_once_are_not_taken_for_one_of_them(late_s):
    one, other = (tight(clip(said)) for said in ("That's mine!", "Mine!"))
    sound, _ = among(one, [other, other], Placing(None, late_s - len(one) / RATE))
    [heard] = ear().hear_all([in_noise([sound], 15)])
    assert (heard.proposal.likeliest, heard.voice) == ((Meaning("claim"),), None)
    assert ear().hear_all([in_noise([one], 15)])[0].voice
