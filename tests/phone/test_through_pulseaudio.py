"""Real Chromium, with its own sound led back into its microphone."""

import pytest
from playwright.sync_api import expect

from audio_fixtures import clip
from benchmarks.live.sound_server import is_installed
from benchmarks.phone.browser import CARAVANS
from benchmarks.phone.cabin import in_a_cabin

pytestmark = pytest.mark.skipif(not is_installed(), reason="needs PulseAudio")
TYPED = ["red car plate seven", "give Ben two points", "undo"]
TRIES = 8  # a busy machine drops sound, which no canceller can follow. `benchmarks.phone` counts single tries


@pytest.mark.parametrize("late_ms", [30, 300])
def test_it_hears_a_claim_and_quiet_over_its_own_voice_and_never_itself(site, tmp_path, late_ms):
    with in_a_cabin(site, tmp_path / "profile", late_ms) as phone:
        phone.load_deck(CARAVANS)
        phone.page.get_by_role("button", name="Check before").click()
        expect(phone.page.get_by_role("listitem").filter(has_text="Echo")).to_contain_text("Back in", timeout=90_000)

        phone.set_up()
        first = len(phone.lines)
        for line in TYPED:
            phone.type(line)
            phone.until_quiet()
        assert [line["heard"] for line in phone.lines[first:] if line["meaning"]["intent"] != "none"] == TYPED

        call, claim = clip("There's a caravan."), clip("I've got a caravan!")

        def wins_a_card():
            phone.type("never mind")
            phone.until_quiet()
            return "claim" in phone.hears(call, 0.7, claim) and any(phone.lines[-1]["scores"].values())

        assert any(wins_a_card() for _ in range(TRIES))
        phone.until_quiet()
        assert any(phone.type("help") and "quiet" in phone.hears(1.0, clip("Quiet!")) for _ in range(TRIES))
        phone.until(lambda: phone.loudspeaker.is_quiet(0.6), 3)
