"""Real Chromium, with its own sound led back into its microphone."""

import time
from contextlib import closing

import numpy as np
import pytest
from playwright.sync_api import expect

from audio_fixtures import cabin, clip
from benchmarks.live.delay import SPEECH, start_the_road
from benchmarks.live.sound_server import SoundServer, is_installed
from benchmarks.phone.browser import CARAVANS, Phone, chromium
from voice.samples import RATE

pytestmark = pytest.mark.skipif(not is_installed(), reason="needs PulseAudio")


def said(*parts):
    """Clips, and the seconds between them."""
    sounds = (
        SPEECH * clip(part) / cabin.level(clip(part)) if isinstance(part, str) else np.zeros(int(part * RATE))
        for part in parts
    )
    return np.concatenate([*sounds])


@pytest.mark.parametrize("late_ms", [30, 300])
def test_it_hears_a_claim_and_quiet_over_its_own_voice_and_never_itself(site, tmp_path, late_ms):
    with closing(SoundServer()) as server:
        server.offer_to_browsers()
        server.lead_back(late_ms)
        start_the_road(server)
        with chromium(tmp_path / "profile", server.env) as context:
            phone, loudspeaker = Phone(context, site), server.tap("loudspeaker")
            phone.load_deck(CARAVANS)
            phone.page.get_by_role("button", name="Check before").click()
            expect(phone.page.get_by_role("listitem").filter(has_text="Echo")).to_contain_text(
                "Back in", timeout=90_000
            )

            phone.set_up()
            phone.until_quiet()
            first = len(phone.lines)
            for line in ("red car plate seven", "give Ben two points", "undo", "white van sixty eight"):
                phone.type(line)
                phone.until_quiet()
            assert [line["heard"] for line in phone.lines[first:] if line["meaning"]["intent"] != "none"] == [
                "red car plate seven", "give Ben two points", "undo", "white van sixty eight",
            ]  # fmt: skip

            def is_heard(sound, intent):
                """A busy machine drops sound, which no canceller can follow. So there are three tries."""
                since, until = len(phone.lines), time.monotonic() + len(sound) / RATE + 6
                server.say(sound)
                phone.until(lambda: time.monotonic() > until or meant(since, intent))
                return meant(since, intent)

            def meant(since, intent):
                return any(line["meaning"] and line["meaning"]["intent"] == intent for line in phone.lines[since:])

            claim = said("There's a caravan.", 0.7, "I've got a caravan!")
            assert any(phone.until_quiet() or is_heard(claim, "claim") for _ in range(3))
            assert phone.lines[-1]["scores"] == {"Alice": 3, "Ben": 3}
            phone.until_quiet()
            assert any(phone.type("help") and is_heard(said(1.0, "Quiet!"), "quiet") for _ in range(3))
            phone.until(lambda: loudspeaker.is_quiet(0.6), 3)
