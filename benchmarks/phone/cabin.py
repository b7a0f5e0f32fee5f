"""Chromium on the virtual sound card, with the road in its microphone."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from audio_fixtures.cabin import level
from benchmarks.live.delay import SPEECH, start_the_road
from benchmarks.live.program import Program
from benchmarks.live.sound_server import SoundServer
from benchmarks.phone.browser import Phone, Site, chromium
from voice.samples import RATE, Samples

PATIENCE_MS = 2500  # after the last word


class PhoneAloud(Phone):
    until_spoken = Program.until_spoken

    def __init__(self, context, site: Site, server: SoundServer) -> None:
        super().__init__(context, site)
        self.server, self.loudspeaker = server, server.tap("loudspeaker")

    def hears(self, *parts: Samples | float) -> list[str]:
        """Says these clips, with so many seconds between, and gives the intents that came of them."""
        first = len(self.lines)
        sounds = (np.zeros(int(part * RATE)) if np.isscalar(part) else SPEECH * part / level(part) for part in parts)
        self.server.say(np.concatenate([*sounds]))
        self.page.wait_for_timeout(PATIENCE_MS)
        return [line["meaning"]["intent"] for line in self.lines[first:] if line["meaning"]]


@contextmanager
def in_a_cabin(site: Site, profile: Path, late_ms: int | None = None) -> Iterator[PhoneAloud]:
    """With `late_ms`, the page's own sound comes back so much later, at twice a passenger's level."""
    with closing(SoundServer()) as server:
        server.offer_to_browsers()
        start_the_road(server)
        if late_ms is not None:
            server.lead_back(late_ms)
        with chromium(profile, server.env) as context:
            yield PhoneAloud(context, site, server)
