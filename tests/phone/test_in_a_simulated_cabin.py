"""The phone's Python with the real ear and a real voice, whose echo nothing cancels."""

from contextlib import closing

import pytest

from audio_fixtures import clip
from benchmarks.live.phone_simulation import PhoneSimulation
from benchmarks.live.simulation import Acoustics
from roadcall.conversation.conversation import Conversation
from roadcall.storage.settings import Settings
from tests.roadcall.hosts.devices.test_in_a_simulated_cabin import (
    SPOTTING,
    acted_on,
    voice,  # noqa: F401
)


@pytest.fixture
def drive(voice):  # noqa: F811
    with closing(Conversation(Settings(), SPOTTING)) as conversation:

        def drive(acoustics):
            car = PhoneSimulation(conversation, voice, acoustics)
            car.wait(0.1)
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


def test_a_reply_waits_for_a_claim_that_began_during_decoding(drive):
    car = drive(Acoustics(0.05))
    car.wait(car.talk(clip("There's a caravan.")))
    car.after(0.35, lambda: car.talk(clip("I've got a caravan!")))
    car.wait(4)
    assert car.conversation.scores["Alice"] == 3


def test_talk_in_the_car_does_not_count_against_a_typed_line(drive):
    car = drive(Acoustics(0.05))
    for turn in ("are we nearly there", "not for ages", "I need the loo", "you'll have to wait"):
        car.conversation.say(turn, car.now_s)
    car.type("help")
    assert acted_on(car) == ["help"]
