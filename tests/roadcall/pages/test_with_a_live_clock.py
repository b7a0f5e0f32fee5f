"""The real program on a virtual sound card, with browsers, while time passes."""

import json
import re
import shutil
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from audio_fixtures import clip
from benchmarks.live.program import Program
from benchmarks.live.sound_server import NEEDS, SoundServer, is_installed
from engines.spotting.state import CLAIM_WINDOW_S
from roadcall.conversation.conversation import LINGER_S
from roadcall.rules.questions import BUSY_EXTRA_S
from roadcall.storage.settings import save_settings

pytestmark = pytest.mark.skipif(not is_installed() or not shutil.which("chromium"), reason=NEEDS)


@pytest.fixture
def car(home, tmp_path):
    """Stands in for the usual car, so that `open_page` finds the program's pages."""

    def start(command, stack):
        save_settings({"offer_voices": False, "fewer_words": True, "voice": "system"})
        (tmp_path / "stack.txt").write_text("\n".join(stack))
        car.program = Program(
            server, home, *command.split(), "--stack", str(tmp_path / "stack.txt"), "--screens", "--port", "0"
        )
        car.program.until(lambda: car.program.lines)
        seats = json.loads((home / "screens.json").read_text())
        car.invitation = SimpleNamespace(url=f"http://127.0.0.1:{seats['port']}", code=seats["code"])
        return car.program

    with closing(SoundServer()) as server:
        car = SimpleNamespace(start=start, agree_as_caller=lambda: say(car.program, "Yes."))
        yield car
        assert car.program.close() == 0


def press(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}")).first.press("Enter")


def say(program, line):
    program.until(lambda: program.loudspeaker.audible_s and program.loudspeaker.is_quiet(1.5))
    return program.say(clip(line))["said"]


def test_a_claim_lapses_a_phone_sleeps_and_the_result_stays_for_the_next_game(car, open_page):
    program = car.start("play spotting --players Alice --caller Mum", ["caravan", "tanker", *["lorry"] * 6])
    alice, mum = open_page("Alice"), open_page("Mum")
    press(alice, "Tanker")
    press(alice, "I saw one")
    allow = mum.get_by_role("button", name="Allow Alice's tanker", exact=True)
    expect(allow).to_be_visible()
    alice.context.set_offline(True)
    expect(allow).to_be_hidden(timeout=2000 * CLAIM_WINDOW_S)
    assert say(program, "There's a caravan.") == "Caravan."
    alice.context.set_offline(False)
    expect(alice.get_by_text("Tap me!")).to_be_visible()
    press(alice, "Caravan")
    program.until_said("3 points")
    say(program, "We're here.")
    press(mum, "Finish the game")
    program.until_said("Final scores")
    program.until(lambda: program.loudspeaker.is_quiet(LINGER_S + 2))
    for page in (alice, mum):
        expect(page.get_by_role("heading", name="Alice wins!")).to_be_visible()
    press(alice, "Play again")
    expect(alice.get_by_role("list", name="Your cards")).to_be_visible()
    expect(mum.get_by_text("No claims waiting")).to_be_visible()


def test_the_coup_and_extension_windows_close_by_a_tap_or_by_themselves(car, open_page):
    hands = zip(["roll", "200", "200", "100", "100", "100"], ["speed limit", *["25"] * 5], strict=True)
    draws = ["end of limit", "speed limit", "end of limit", *["25"] * 30]
    program = car.start(
        "play mille --players Alice,Ben --rule official", [*(c for pair in hands for c in pair), *draws]
    )
    alice, ben = open_page("Alice"), open_page("Ben")

    def move(page, card, button):
        # A window is counted in quiet, so it stays open while a slow machine catches up on its replies.
        expect(page.get_by_role("heading", name="Your turn!")).to_be_visible(timeout=1500 * BUSY_EXTRA_S)
        press(page, card)
        press(page, button)
        expect(page.get_by_role("heading", name="Your turn!")).to_be_hidden()

    move(alice, "Green light", "Play green light")
    move(ben, "Speed limit", "Play speed limit on Alice")
    press(alice, "Carry on")
    move(alice, "End of limit", "Play end of limit")
    move(ben, "Speed limit", "Play speed limit on Alice")
    waiting_since = time.monotonic()
    move(alice, "End of limit", "Play end of limit")
    assert time.monotonic() - waiting_since > 3
    for miles in (200, 200, 100, 100, 100):
        move(ben, "25 miles", "Discard 25")
        move(alice, f"{miles} miles", f"Play {miles}")
    expect(alice.get_by_role("button", name="Extension to 1,000")).to_be_visible()
    program.until_said("Alice made it!")
    expect(ben.get_by_role("row", name="Trip completed")).to_contain_text("400")
