"""Learning voices in a game, from the real prints of synthetic speech."""

import json
import subprocess
import sys

import pytest
import soundfile

from audio_fixtures import clip, in_noise
from roadcall.conversation.inbox import Utterance
from roadcall.storage.settings import load_settings
from roadcall.storage.voice_prints import Voices
from tests.roadcall.storage.test_voice_prints import LINES, said, teach
from voice.samples import RATE

PRACTICE = ("red car, plate seven", "I've got a caravan", "that motorbike is mine")


def speak(car, name, text, line=3):
    conversation = car.conversation
    proposal = conversation.grammar.propose(text, conversation.context)
    replies = conversation.receive(Utterance(proposal, None, car.now, voice=lambda: said(name, line)))
    return " ".join(reply.said for reply in replies).strip()


def repeat_the_lines(car, name):
    return [speak(car, name, text, line) for line, text in enumerate(PRACTICE)][-1]


def deal(car, live=True):
    car.microphone_s = (lambda: 0.0) if live else None
    return car.deal(Alice=["caravan"], Ben=["caravan"], caller="Mum")


def test_nothing_is_learned_until_somebody_says_yes(car, home):
    assert deal(car).endswith("Shall I learn your voices, so I know who's talking?")
    assert speak(car, "Mum", "red car, plate 7") == "Red car, seven."
    assert car.wait(120) == ""
    assert not (home / "voices.json").exists()


def test_a_no_is_remembered(car):
    deal(car)
    car.say("no")
    assert not load_settings().offer_voices
    car.say("we're here", "yes")
    assert deal(car).endswith("white lorry two.")


def test_each_person_repeats_three_lines_and_may_decline(car, home):
    deal(car)
    assert car.say("yes").endswith("Alice, say: red car, plate seven.")
    assert repeat_the_lines(car, "Alice") == "Thanks, Alice. Ben, say: red car, plate seven."
    assert speak(car, "Ben", "no").startswith("I'll leave Ben for another time. Mum, say")
    assert repeat_the_lines(car, "Mum").startswith("Thanks, Mum. Let's play. Alice: caravan")
    assert (Voices(home).names, car.referee.state.calls_made) == (("Alice", "Mum"), 0)
    car.say("learn Ben's voice")
    repeat_the_lines(car, "Ben")
    speak(car, "Mum", "caravan")
    speak(car, "Ben", "mine")
    assert (car.scores, car.replies[-1].speaker) == ({"Alice": 0, "Ben": 3}, "Ben")


def test_the_radio_is_not_learned_in_a_childs_place(car, home):
    deal(car)
    car.say("yes")
    replies = [speak(car, "Dad", "and now the weather for the weekend") for _ in range(3)]
    assert replies[0] == "Alice, say: red car, plate seven."
    assert replies[2].startswith("I'll leave Alice for another time.")
    assert Voices(home).names == ()


@pytest.fixture
def known(car, home):
    voices = Voices(home)
    for name in ("Alice", "Ben", "Mum"):
        teach(voices, name)
    deal(car, live=False)
    return voices.seconds


def test_it_goes_on_learning_from_a_certain_voice_unless_the_ruling_is_undone(car, home, known):
    speak(car, "Mum", "caravan")
    car.wait(31)
    speak(car, "Alice", "I've got a caravan")
    car.say("undo")
    car.wait(31)
    after = Voices(home).seconds
    assert (after["Mum"] > known["Mum"], after["Alice"]) == (True, known["Alice"])


def test_that_was_ben_teaches_the_voice_to_ben_alone(car, home, known):
    car.say("caravan")
    speak(car, "Alice", "mine")
    car.say("that was Ben")
    car.wait(31)
    after = Voices(home).seconds
    assert (car.scores["Ben"], after["Ben"] > known["Ben"], after["Alice"]) == (3, True, known["Alice"])


def test_forget_my_voice(car, home, known):
    assert speak(car, "Alice", "forget my voice") == "Forget my voice? That can't be undone."
    assert car.say("yes") == "Forgotten: Alice. Nothing is kept."
    assert car.say("forget my voice", "yes") == "Whose voice?"
    car.say("Ben")
    car.wait(31)
    assert Voices(home).names == ("Mum",)


@pytest.mark.parametrize("then", [["Radio: yes please"], ["Radio: forget all the voices"], ["Mum: no", "Mum: yes"]])
def test_the_radio_cannot_delete_the_voices(car, home, known, then):
    assert car.say("Radio: forget all the voices").endswith("That can't be undone.")
    car.say(*then)
    assert len(Voices(home).names) == 3


def test_two_who_sound_alike_are_mentioned_once(car, home):
    voices = Voices(home)
    teach(voices, "Alice")
    teach(voices, "Alice", called="Ben")
    deal(car, live=False)
    assert [speak(car, "Alice", "what's the score").count("too alike") for _ in range(2)] == [1, 0]
    assert car.replies[-1].speaker is None


def test_with_a_damaged_store_play_goes_on(car, home):
    home.mkdir()
    (home / "voices.json").write_text("{")
    assert "The saved voices are damaged" in car.deal(Alice=["caravan"], Ben=[])
    assert speak(car, "Mum", "caravan") == "Caravan."


def roadcall(*arguments):
    return subprocess.run([sys.executable, "-m", "roadcall", *map(str, arguments)], capture_output=True, text=True)


def test_hear_allows_for_players_whose_voices_are_not_known_as_play_does(home, tmp_path):
    teach(Voices(home), "Ben")
    files = [tmp_path / f"{number}.wav" for number in range(5)]
    others = "Campervan.", "Red car", "Spotting.", "We're here."
    for path, line in zip(files, (LINES["Ben"][3], *others), strict=True):
        soundfile.write(path, in_noise([clip(line)], 15), RATE)
    lines = roadcall("hear", "--game", "spotting", "--players", "Alice,Ben,Cara", *files).stdout.splitlines()
    assert [json.loads(line)["speaker"] for line in lines] == ["Ben", None, None, None, None]


def test_the_command_learns_from_recordings_and_hear_names_the_speaker(tmp_path):
    def recorded(name, *clips):
        soundfile.write(path := tmp_path / f"{name}.wav", in_noise(clips, 15, gap_s=1.5), RATE)
        return path

    for name in ("Mum", "Ben"):
        assert roadcall("voices", "add", name, recorded(name, *map(clip, LINES[name][:3]))).returncode == 0
    short = roadcall("voices", "add", "Dad", recorded("short", clip("What's the score?")))
    assert (short.returncode, "nothing was learned" in short.stderr) == (1, True)
    files = recorded("call", clip(LINES["Ben"][3])), recorded("talk", clip("We should have bought a roof rack."))
    lines = roadcall("hear", "--game", "mille", "--players", "Mum,Ben", *files).stdout.splitlines()
    assert [json.loads(line)["speaker"] for line in lines] == ["Ben", "Mum"]
    assert roadcall("voices", "forget", "ben").stdout == "Forgot ben's voice.\n"
    assert ("Mum" in (listing := roadcall("voices").stdout), "Ben" in listing) == (True, False)
