"""The phone's Python with the real ear and its recorded voice, and a modelled echo between them."""

from contextlib import closing

import pytest

from audio_fixtures import clip
from benchmarks.live.phone_simulation import PhoneSimulation
from benchmarks.live.simulation import Acoustics
from benchmarks.phone.built import voice_in
from roadcall.conversation.conversation import Conversation
from roadcall.storage.settings import Settings
from tests.roadcall.hosts.devices.test_in_a_simulated_cabin import SPOTTING, acted_on


@pytest.fixture
def drive(built):
    with closing(Conversation(Settings(offer_voices=False, teach=False), SPOTTING)) as conversation:

        def drive(acoustics):
            car = PhoneSimulation(conversation, voice_in(built), acoustics)
            car.wait_for_quiet()
            return car

        yield drive


@pytest.mark.parametrize("delay_s", [0.05, 0.4])
def test_its_own_voice_is_never_acted_on(drive, delay_s):
    car = drive(Acoustics(delay_s, echo_db=6))
    for line in ("bus", "red car plate seven", "a van", "we're here"):
        car.type(line)
        car.wait_for_quiet(1.5)
    assert acted_on(car) == ["sighting"] * 3 + ["arrive"]


def test_a_quick_answer_is_not_taken_for_the_echo(drive):
    car = drive(Acoustics(0.05))
    car.type("we're here")
    car.wait_for_quiet(0.25)
    car.wait(car.talk(clip("Yes.")) + 1.5)
    assert car.conversation.over


@pytest.mark.parametrize("gap_s", [0.35, 0.7, 1.0])
def test_a_claim_straight_after_the_call_counts(drive, gap_s):
    car = drive(Acoustics(0.05))
    car.wait(car.talk(clip("There's a caravan.")))
    car.after(gap_s, lambda: car.talk(clip("I've got a caravan!")))
    car.wait(5)
    assert car.conversation.scores["Alice"] == 3


def test_a_call_is_answered_at_once_and_amended(drive):
    car = drive(Acoustics(0.05))
    car.wait(car.talk(clip("Red car")))
    car.after(1.1, lambda: car.talk(clip("Plate seven.")))
    car.wait(4)
    assert [reply.said for reply in car.replies[1:] if reply.said] == ["Red car.", "Red car, seven."]


def test_a_reply_that_the_loudspeaker_lost_is_said_again(drive):
    car = drive(Acoustics(0.05))
    car.type("give Alice five points")
    car.host.answer("loudspeaker", False)
    car.wait(3)
    lost_at_s = car.last_sound_s
    car.host.answer("loudspeaker", True)
    car.wait(3)
    assert car.last_sound_s > lost_at_s + 4


def test_talk_in_the_car_does_not_count_against_a_typed_line(drive):
    car = drive(Acoustics(0.05))
    for turn in ("are we nearly there", "not for ages", "I need the loo", "you'll have to wait"):
        car.conversation.say(turn, car.now_s)
    car.type("help")
    assert acted_on(car) == ["help"]
