"""The real program on a virtual sound card: sound in at the microphone, and out at the loudspeaker."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from audio_fixtures import cabin, clip, demo, in_noise
from benchmarks.live.program import Program
from benchmarks.live.sound_server import NEEDS, SoundServer, is_installed
from grammars.words import split
from roadcall.storage.settings import save_settings
from tests.transcribing import transcribed
from voice.echo import LEARNING_S

pytestmark = pytest.mark.skipif(not is_installed(), reason=NEEDS)


@pytest.fixture
def server(request):
    with closing(SoundServer(getattr(request, "param", 48_000))) as server:
        yield server


@pytest.fixture
def start(server, home, tmp_path):
    programs = []

    def start(command="", voice="system"):  # Piper takes most of a core for each new sentence
        save_settings({"offer_voices": False, "voice": voice})
        (tmp_path / "stack.txt").write_text("\n".join(demo("spotting")["stack"]))
        programs.append(Program(server, home, *command.replace("STACK", str(tmp_path / "stack.txt")).split()))
        programs[-1].until(lambda: programs[-1].lines)
        programs[-1].until(lambda: programs[-1].loudspeaker.audible_s > LEARNING_S + 0.5)
        return programs[-1]

    yield start
    assert programs[-1].close() == 0


SPOTTING = "play spotting --players Alice,Ben --stack STACK"


def test_a_whole_game_from_the_deal_to_the_spoken_summary(start):
    program, script = start(SPOTTING, "piper"), demo("spotting")
    program.until_spoken(pause_s=6)  # a busy machine pauses for seconds between the sentences of a new reply
    for line in script["lines"]:
        asked_s = program.loudspeaker.seconds
        assert program.say(clip(line))["said"], program.lines[-2:]
        program.until_spoken(asked_s, 3)
    assert (program.lines[-1]["scores"], program.lines[-1]["over"]) == (script["scores"], True)
    assert program.process.wait(90) == 0
    summary = program.loudspeaker.sound(asked_s)
    summary = summary[(abs(summary) > 0.01).argmax() :][: len(summary) - (abs(summary[::-1]) > 0.01).argmax()]
    heard = " ".join(split(transcribed(summary[:240_000])))
    assert "alice two cards five points ben one card two points alice wins" in heard


def test_a_trip_from_bare_roadcall_with_both_games_by_sound_alone(start):
    program, asked_s = start(), 0.0
    assert "Which game" in program.lines[0]["said"]
    for line, answer in [
        ("Spotting.", "Who is playing"),
        ("Alice and Ben.", "Is that right"),
        ("Yes.", "Who is calling"),
        ("No.", "real cards"),
        ("No.", "Let's play spotting"),
        ("Red car, plate seven.", "Red car, seven"),
        ("Let's play Mille Bornes.", "The trip is 1,000 miles"),
        ("What's the score?", "No rounds are scored yet"),
        ("We're here.", "Finish the game"),
        ("Yes.", "Keep this game"),
        ("Yes.", "Goodbye"),
    ]:
        program.until_spoken(asked_s, 1.5)
        asked_s = program.loudspeaker.seconds
        assert answer in program.say(clip(line))["said"]


@pytest.mark.parametrize("server", [8000], indirect=True)
@pytest.mark.parametrize(("device", "flags"), [("microphone", ""), ("loudspeaker", "--speaker car_loud")])
def test_play_goes_on_after_a_device_is_removed_and_restored(server, start, device, flags):
    program = start(f"{SPOTTING} {flags}")
    server.unplug(device)
    program.until_said(f"The {device} has gone")
    server.plug_in(device)
    program.until_said(f"The {device} is back")
    program.loudspeaker = server.tap("loudspeaker")
    program.until(lambda: program.loudspeaker.seconds > 4 and program.loudspeaker.is_quiet(4))
    assert program.say(clip("There's a caravan."))["said"] == "Caravan."
    program.until_spoken(program.loudspeaker.seconds - 2)
    asked_s = program.loudspeaker.seconds
    assert program.say(clip("I've got a caravan!"))["scores"]["Alice"] == 3
    program.until(lambda: not program.loudspeaker.is_quiet(program.loudspeaker.seconds - asked_s))


def doctor(server, *flags):
    command = [sys.executable, "-m", "roadcall", "doctor", *flags]
    return subprocess.run(command, env=os.environ | server.env, capture_output=True, text=True)


def test_doctor_finds_a_muted_microphone(server):
    result = doctor(server, "--no-call", "--voice", "system")
    assert result.returncode == 1
    assert result.stdout.endswith("Not ready yet:\n- Unmute it, or choose another microphone.\n")


@pytest.mark.parametrize(("server", "narrow"), [(8000, True), (48_000, False)], indirect=["server"])
def test_doctor_notices_telephone_quality_through_the_sound_server(server, narrow):
    server.hum(0.1 * cabin.noise(60))
    assert ("telephone quality" in doctor(server, "--no-call", "--voice", "system").stdout) is narrow


def test_doctor_hears_its_call_and_declares_the_car_ready(server):
    server.hum(0.1 * cabin.noise(120))
    command = [sys.executable, "-m", "roadcall", "doctor"]
    with subprocess.Popen(command, env=os.environ | server.env, stdout=subprocess.PIPE, text=True) as process:
        report = ""
        while "Now say" not in report and (line := process.stdout.readline()):
            report += line
        while process.poll() is None:
            server.say(in_noise([clip("Blue car, plate four two.")], 20))
        report += process.stdout.read()
    assert report.endswith("Roadcall is ready to go offline.\n"), report
