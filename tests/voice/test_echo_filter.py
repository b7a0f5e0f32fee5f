"""Keeping a passenger whole, while the echo is taken away."""

import numpy as np
import pytest

from audio_fixtures import clip
from audio_fixtures.cabin import level, noise, reverberate
from voice.echo import Echo
from voice.samples import RATE

BLOCK = 640
REPLIES = ("Red car, plate seven.", "White van, sixty eight.", "We're on the motorway.", "Discard spare tyre.")


def db(sound):
    return 10 * np.log10(np.square(np.diff(sound)).mean())


@pytest.mark.parametrize("jump_s", [0, 0.011, 0.027, -0.02])
def test_talk_comes_through_and_the_echo_does_not_soon_after_its_delay_jumps(jump_s):
    played = np.concatenate([np.pad(clip(text) * 0.12 / level(clip(text)), (0, RATE // 4)) for text in REPLIES * 4])
    played = played[: 18 * RATE]
    response = reverberate(np.ones(1, np.float32), 1)
    ringing = np.convolve(played, response / np.linalg.norm(response))
    before, after = (np.pad(ringing, (int(delay_s * RATE), 0))[: len(played)] for delay_s in (0.15, 0.15 + jump_s))
    echo = np.concatenate([before[: 12 * RATE], after[12 * RATE :]])
    talk, road = clip("I've got a caravan!"), noise(18)[: len(played)]
    others = 0.005 * road / level(road)
    others[16 * RATE :][: len(talk)] += 0.05 * talk / level(talk)
    heard, canceller = (echo + others).astype(np.float32), Echo()
    blocks = zip(heard.reshape(-1, BLOCK), played.reshape(-1, BLOCK), strict=True)
    cleaned = np.concatenate([canceller.remove(*both).faithful for both in blocks])
    lately = slice(15 * RATE, None)
    assert db((cleaned - others)[lately]) < db(echo[lately]) - 12
