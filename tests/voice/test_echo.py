import numpy as np
import pytest

from audio_fixtures import cabin, clip
from voice.devices.health import CLIPPING, MUTED, Health
from voice.echo import Echo
from voice.samples import RATE

REPLY = np.tile(clip("We're on the motorway."), 8)[: 9 * RATE]
BLOCK = RATE // 10


def cleaned(echo, heard):
    blocks = [echo.remove(heard[at : at + BLOCK], REPLY[at : at + BLOCK]) for at in range(0, len(REPLY), BLOCK)]
    return [np.concatenate(part)[-2 * RATE :] for part in zip(*blocks, strict=True)]


@pytest.mark.parametrize("delay_s", [0.05, 0.4])
def test_an_echo_is_measured_and_cancelled(delay_s):
    echo, heard = Echo(), 0.3 * np.pad(REPLY, (int(delay_s * RATE), 0))[: len(REPLY)]
    assert all(cabin.level(sound) < 0.2 * cabin.level(heard) for sound in cleaned(echo, heard))
    assert echo.delay_s == pytest.approx(delay_s, abs=0.002)


def test_with_no_echo_the_recogniser_gets_the_sound_untouched_and_a_quick_answer_is_not_suspected():
    echo, road = Echo(), cabin.noise(9)
    assert np.array_equal(cleaned(echo, road)[0], road[-2 * RATE :])
    assert echo.tail_s < 0.3


@pytest.mark.parametrize(("gain", "notices"), [(0, [MUTED]), (1, []), (50, [CLIPPING])])
def test_a_useless_microphone_is_reported_once(gain, notices):
    health, second = Health(), (gain * cabin.noise(1)).clip(-1, 1)
    assert list(filter(None, (health.notice(second) for _ in range(120)))) == notices
