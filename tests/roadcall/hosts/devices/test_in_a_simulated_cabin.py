"""The real ear, voice and canceller on a virtual clock, with a modelled echo between them."""

from contextlib import closing
from dataclasses import replace

import pytest

from audio_fixtures import clip
from benchmarks.live.simulation import Acoustics, Simulation
from grammars.decision import ECHO
from grammars.meaning import Meaning
from roadcall.conversation.conversation import Conversation
from roadcall.rules.lineup import Cards, Lineup
from roadcall.storage.settings import Settings
from voice.speaking.voice import Voice

STACK = ("caravan", "tanker", *["white lorry 2"] * 6, "caravan", *["motorbike"] * 9)
SPOTTING = Lineup("spotting", ("Alice", "Ben"), stack=STACK)
MILLE = Lineup("mille", ("Alice", "Ben"), cards=Cards.PHYSICAL)


@pytest.fixture(scope="module")
def voice():
    with closing(Voice("piper")) as voice:
        voice.wait_until_ready()
        yield voice


@pytest.fixture
def drive(voice):
    opened = []

    def drive(acoustics, lineup=SPOTTING, voice=voice, **settings):
        opened.append(Conversation(Settings(offer_voices=False, teach=False, **settings), lineup))
        car = Simulation(opened[-1], voice, acoustics)
        car.wait_for_quiet()
        return car

    yield drive
    opened[-1].close()


def acted_on(car):
    return [reply.reading.meaning.intent for reply in car.replies if reply.reading and reply.reading.meanings]


@pytest.mark.parametrize("talk_over", [True, False])
@pytest.mark.parametrize("delay_s", [0.05, 0.4])
def test_its_own_voice_is_never_acted_on(drive, delay_s, talk_over):
    car = drive(Acoustics(delay_s, echo_db=6), talk_over=talk_over)
    for reply in ("Red car, seven.", "Caravan.", "Alice has a caravan.", "Undo.", "Right, yes."):
        car.conversation.announce(reply)
        car.wait_for_quiet(1.5)
    assert acted_on(car) == []


def test_a_claim_made_over_the_read_back_counts(drive):
    car = drive(Acoustics())
    car.conversation.say("a caravan and a blue car sixty seven", car.now_s)
    car.wait(0.4)
    car.wait(car.talk(clip("I've got a caravan!")) + 1)
    assert car.conversation.referee.scores["Alice"] == 3


def test_a_yes_is_taken_over_the_end_of_its_question(drive):
    car = drive(Acoustics(decoding_s=(0.1, 0.1)))
    car.conversation.say("we're here", car.now_s)
    car.wait(0.7)
    car.wait(car.talk(clip("Yes.")) + 1)
    assert car.conversation.over


@pytest.mark.parametrize("gap_s", [0.3, 0.7, 1.1])
def test_a_call_is_answered_at_once_and_amended_if_its_plate_follows(drive, gap_s):
    car = drive(
        Acoustics(decoding_s=(0.05, 0.05)), replace(SPOTTING, stack=("red car 7", *STACK), rules=("auto-claim",))
    )
    car.wait(car.talk(clip("Red car")) + gap_s)
    early = [reply.said for reply in car.replies[1:]]
    car.wait(car.talk(clip("Plate seven.")) + 1)
    line = car.replies[-1].as_json()
    assert (line["meaning"]["digits"], line["scores"]["Alice"], car.conversation.referee.state.calls_made) == (
        "7",
        2,
        1,
    )
    assert gap_s < 0.5 or (early, line["amends"]) == (["Red car."], True)
    car.conversation.say("undo")
    assert (car.conversation.scores["Alice"], car.conversation.referee.state.calls_made) == (0, 0)


def test_the_next_call_does_not_amend_the_last(drive):
    car = drive(Acoustics(decoding_s=(0.05, 0.05)))
    for call in ("White van, sixty eight.", "Campervan."):
        car.wait(car.talk(clip(call)) + 1)
    assert [reply.said for reply in car.replies[1:]] == ["White van, six eight.", "Campervan."]


def test_calls_that_keep_coming_over_the_replies_are_not_taken_for_echo(drive):
    car = drive(Acoustics(decoding_s=(0.05, 0.05)))
    for call in ("Red car, plate seven.", "White van, sixty eight.", "Blue car, plate four two.") * 8:
        car.wait(car.talk(clip(call)) + 0.5)
    car.wait(1)
    assert not [reply for reply in car.replies if reply.reading and reply.reading.why == ECHO]
    assert car.conversation.referee.state.calls_made in (23, 24)  # one may be misheard under the reply


def test_quiet_stops_a_long_reply(drive):
    car = drive(Acoustics(decoding_s=(0, 0)))
    car.conversation.say("remind us")
    car.wait(1.5)
    ended_s = car.now_s + car.talk(clip("Quiet!"))
    car.wait(4)
    assert car.last_sound_s < ended_s + 0.5


def test_nor_is_it_where_cancellation_fails(drive):
    car = drive(Acoustics(0.2, echo_db=10, overdrive=8, wander_s=0.25))
    while car.now_s < 40:  # not every echo is taken for speech
        car.conversation.announce("Alice has a caravan.")
        car.wait_for_quiet(1.5)
    assert acted_on(car) == []


def test_on_a_busy_road_a_ruling_goes_first_and_stale_read_backs_are_dropped(drive):
    car = drive(Acoustics())
    before = len(car.announcer.queue.spoken)
    for line in ("caravan", *(f"blue car {plate}" for plate in range(60, 66)), "I've got a caravan"):
        car.conversation.say(line, car.now_s)
    car.wait_for_quiet()
    spoken = [clause.text for clause in car.announcer.queue.spoken[before:] if clause.text]
    assert spoken[0] == "Alice,"
    assert spoken.count("Blue car,") <= 2


@pytest.mark.parametrize("decoding_s", [0.2, 2.6])
@pytest.mark.parametrize("tap_s", [0.4, 0.9])
def test_a_play_said_and_tapped_counts_once_however_slow_the_transcript(drive, decoding_s, tap_s):
    car = drive(Acoustics(decoding_s=(decoding_s, decoding_s)), MILLE)
    tap = "Alice taps: green light", Meaning("play", "Alice", card="roll")
    car.after(tap_s, lambda: car.conversation.tap(*tap, "Alice"))
    car.wait(car.talk(clip("I play a green light.")) + 5)
    assert any(reply.reading.text.startswith("I play") for reply in car.replies if reply.reading)
    assert [reply.said for reply in car.replies[1:] if reply.said] == ["Green light. Ben's turn."]


def test_a_yes_that_began_before_a_question_was_spoken_answers_the_one_before(drive):
    car = drive(Acoustics(decoding_s=(1.5, 1.5)))
    car.conversation.say("Roadcall, Alice has a caravan", car.now_s)
    car.wait_for_quiet()
    length_s = car.talk(clip("Yes."))
    car.after(length_s + 0.8, lambda: car.conversation.say("we're here"))
    car.wait(length_s + 4)
    assert (car.conversation.scores["Alice"], car.conversation.over) == (3, False)
    assert car.replies[-1].said.endswith("Finish the game?")


def test_a_new_request_cuts_a_long_answer_short(drive):
    with closing(Voice("system")) as voice:  # Piper would take a long time over the rules
        car = drive(Acoustics(), voice=voice)
        car.conversation.say("how do you play")
        car.wait(2)
        asked_s = car.now_s
        car.conversation.say("what's the score")
        car.wait_for_quiet()
    later = [clause for clause in car.announcer.queue.spoken if clause.start_s >= asked_s]
    assert {clause.reply.said for clause in later} == {"Alice, 0 points. Ben, 0 points."}
    assert later[0].start_s < asked_s + 0.2


def test_a_ruling_is_never_cut_short_by_a_request(drive):
    car = drive(Acoustics())
    car.conversation.say("caravan", car.now_s)
    car.conversation.say("Alice has a caravan", car.now_s)
    car.wait(0.5)
    car.conversation.say("what's the score")
    car.wait_for_quiet()
    assert "New card:" in [clause.text for clause in car.announcer.queue.spoken]
