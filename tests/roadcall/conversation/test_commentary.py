"""Sounds, remarks, and looking back."""

from itertools import pairwise

import numpy as np
import pytest
import soxr

from audio_fixtures import in_noise
from roadcall import games
from roadcall.listening.ear import Ear
from roadcall.rules.hosting import LONGEST_TUNE_S
from roadcall.storage.settings import Settings
from voice.samples import RATE
from voice.speaking.chimes import chime
from voice.speaking.shaping import SPEECH_RATE

RACE = {"Alice": ["lorry", "tanker", "bus 6", "campervan"], "Ben": ["caravan", "motorbike", "roadworks", "roof rack"]}


def win(car, kind):
    return car.say(kind, f"I've got a {kind}")


def test_a_line_names_its_sound_until_sounds_are_turned_off(car):
    car.deal(**RACE)
    sounds = [win(car, kind) and car.replies[-1].as_json().get("sound") for kind in ("lorry", "caravan")]
    car.say("no sound effects")
    car.restart()
    assert (sounds, win(car, "tanker") and car.replies[-1].as_json().get("sound")) == (["card-won", "gold-card"], None)


def test_mille_bornes_has_a_sound_for_a_hazard_for_moving_again_and_for_a_coup(car):
    car.start("mille", cards="physical")
    lines = ("green light", "red light on Alice", "green light", "puncture on Alice", "coup fourré")
    sounds = [car.say(line) and car.replies[-1].sound for line in lines]
    assert sounds[1:] == ["hazard", "moving-again", "hazard", "coup"]


@pytest.mark.parametrize("game", ["spotting", "mille"])
def test_every_sound_is_short_dies_away_and_is_not_taken_for_words(car, game):
    car.start(game)
    sounds = [chime(tune, 1.0) for tune in games.named(game).sounds.values()]
    assert all(len(each) < LONGEST_TUNE_S * SPEECH_RATE and np.abs(each[-100:]).max() < 0.05 for each in sounds)
    ear = Ear(Settings(), lambda: (car.conversation.grammar, car.conversation.context))
    cabin = in_noise([soxr.resample(each, SPEECH_RATE, RATE) for each in sounds], 10, gap_s=2)
    assert [heard.proposal.text for heard in (*ear.feed(cabin), *ear.flush()) if heard.proposal.likeliest] == []


def remarks(car, gap_s):
    """What follows the new card, as the lead goes to and fro."""
    said = []
    for kind in ("lorry", "caravan", "tanker", "motorbike", "campervan"):
        car.wait(gap_s)
        said.append(win(car, kind).partition("white lorry two.")[2].strip())
    return [*filter(None, said)]


def test_a_new_leader_is_noticed_in_other_words_each_time(car):
    car.deal(**RACE)
    said = remarks(car, 70)
    wordings = [each.replace("Alice", "Ben") for each in said]
    assert len(said) == 4
    assert all(len(each.split()) <= 5 for each in said)
    assert all(one != other for one, other in pairwise(wordings))


def test_remarks_are_a_minute_apart_and_fewer_words_stops_them(car):
    car.deal(**RACE)
    assert len(remarks(car, 5)) == 1
    car.deal(**RACE)
    car.say("fewer words")
    assert remarks(car, 70) == []


def test_a_near_miss_and_a_first_win_after_a_long_wait_are_noticed(car):
    car.deal(Alice=["red car 7"], Ben=["caravan"])
    assert "digit" in car.say("red car plate 6")
    car.wait(300)
    assert win(car, "caravan").endswith("Ben!")


def test_a_family_record_is_noticed_once(car):
    car.deal(**RACE)
    car.say("lorry", "mine", "we're here", "yes")
    car.deal(**RACE)
    assert "family record" in win(car, "caravan")
    car.wait(70)
    assert "family record" not in win(car, "motorbike")


def test_where_were_we_gives_the_scores_and_what_is_next(car):
    car.deal(**RACE)
    win(car, "caravan")
    said = car.say("pause", "where were we")
    assert ("Ben, 3 points" in said, "tanker" in said, car.conversation.paused) == (True, True, False)
    car.start("mille", cards="physical")
    said = car.say("green light", "discard", "a hundred", "pause", "where were we")
    assert ("100" in said, "Ben's turn" in said) == (True, True)


def test_the_closing_summary_has_a_good_moment_for_everybody(car):
    car.deal(**RACE)
    win(car, "caravan")
    assert car.say("we're here", "yes").endswith("Alice kept looking, right to the end. Ben found the gold caravan.")
