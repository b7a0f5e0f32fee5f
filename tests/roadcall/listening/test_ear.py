"""Recorded voices in cabin noise, through the real detector and Whisper."""

import numpy as np
import pytest
import soxr

from audio_fixtures import HERE, cabin, clip, in_noise
from benchmarks.phrases.labelled import GAMES, grammar_for
from grammars.meaning import Context, Meaning
from roadcall.listening.ear import Ear
from roadcall.storage.settings import Settings
from voice import recordings
from voice.listening.speech_buffer import LONGEST_S
from voice.samples import RATE

RED_CAR = Meaning("sighting", kind="car", colour="red", digits="7")
WEATHER = next((HERE / "nothing").glob("and-now-the-weather*"))


def hear(sound, game="spotting", players=("Alice", "Ben"), held=()):
    ear = Ear(Settings(), lambda: (grammar_for(game, players), Context(held=frozenset(held))))
    return [grammar_for(game, players).as_if_quiet(each.proposal) for each in ear.hear_all([sound])]


def meanings(*arguments, **options):
    return [meaning for heard in hear(*arguments, **options) for meaning in heard.meanings]


def test_fifteen_and_fifty_are_told_apart():
    sound = in_noise([clip("Blue car, fifteen."), clip("Blue car, fifty.")], 10)
    assert [meaning.get("digits") for meaning in meanings(sound)] == ["15", "50"]


def test_a_card_that_is_not_held_is_never_bent_to_one_that_is():
    [claim] = meanings(in_noise([clip("I've got a campervan!")], 5), held=["caravan"])
    assert claim.get("kind") == "campervan"


def test_a_call_with_a_seconds_pause_is_one_call():
    assert meanings(in_noise([clip("Red car"), clip("Plate seven.")], 10, gap_s=1.0)) == [RED_CAR]


def test_a_whole_call_is_acted_on_within_half_a_second_of_sound():
    ear = Ear(Settings(), lambda: (grammar_for("spotting"), Context()))
    sound = in_noise([clip("Red car, plate seven.")], 20)[: -RATE // 2]
    assert [heard.proposal.likeliest for heard in ear.feed(sound)] == [(RED_CAR,)]


def test_a_number_that_could_go_on_is_waited_for_longer_than_one_that_could_not():
    def waited_s(said):
        ear = Ear(Settings(), lambda: (grammar_for("spotting"), Context()))
        return next(ear.settled_s - heard.end_s for heard in ear.feed(in_noise([clip(said)], 20)))

    assert waited_s("White van, sixty eight.") + 0.1 < waited_s("Blue car, fifty.")


@pytest.mark.parametrize(("said", "card"), [("Go!", "roll"), ("Stop!", "stop")])
def test_a_clear_single_word_is_played_without_a_question(said, card):
    [heard] = hear(in_noise([clip(said)], 20), "mille")
    assert (heard.meaning, heard.unsure) == (Meaning("play", card=card), False)


def test_a_shouted_mine_is_a_claim():
    assert meanings(in_noise([clip("Mine!")], 10)) == [Meaning("claim")]


def test_names_that_are_not_spelt_as_they_sound():
    sound = in_noise([clip("Niamh has a lorry."), clip("Siobhan has a tanker.")], 10)
    assert [meaning.player for meaning in meanings(sound, players=("Niamh", "Siobhan"))] == ["Niamh", "Siobhan"]


def test_telephone_quality_is_enough():
    narrow = soxr.resample(soxr.resample(in_noise([clip("Red car, plate seven.")], 10), RATE, 8000), 8000, RATE)
    assert meanings(narrow) == [RED_CAR]


@pytest.mark.parametrize("game", GAMES)
def test_talk_keeps_its_words_and_means_nothing(game):
    heard = hear(in_noise([recordings.read(path) for path in sorted((HERE / "nothing").iterdir())], 10), game)
    assert [each for each in heard if each.meanings] == []
    assert any("bought a roof rack" in each.text for each in heard)


def test_noise_and_broken_samples_are_not_heard_at_all():
    assert hear(np.concatenate([cabin.noise(30), np.full(RATE, np.nan, np.float32)])) == []


def test_a_radio_that_never_pauses_neither_blocks_a_call_nor_makes_an_endless_utterance():
    radio, call = np.tile(recordings.read(WEATHER), 5), clip("Red car, plate seven.")
    radio *= 0.25 / cabin.level(radio)
    radio[8 * RATE : 8 * RATE + len(call)] += call / cabin.level(call)
    grammar = grammar_for("spotting")
    heard = Ear(Settings(), lambda: (grammar, Context())).hear_all([in_noise([radio], 20)])
    readings = [grammar.as_if_quiet(each.proposal) for each in heard]
    assert [meaning for each in readings if not each.unsure for meaning in each.meanings] == [RED_CAR]
    assert max(each.end_s - each.start_s for each in heard) <= LONGEST_S
