"""A call on one channel, and something useless on another."""

import json

import numpy as np
import pytest
import soundfile
import soxr

from audio_fixtures import cabin, clip, in_noise
from voice import recordings
from voice.channels import Downmix
from voice.devices.link import Stream
from voice.devices.worker import BLOCK, OPENED, STAMP
from voice.samples import RATE

CALL = in_noise([clip("Red car, plate seven.")], 10)
SPOKEN = slice(round(1.2 * RATE), -RATE)  # a live stream cannot be judged until the call has begun
TURNS = 2 * np.pi * np.arange(len(CALL)) / RATE
HISS = np.random.default_rng(0).normal(0, 0.2, len(CALL))
FAULTS = {
    "inverted": [CALL, -CALL],
    "inverted and quieter": [CALL, 0.01 * HISS - 0.9 * CALL],
    "hum": [CALL, 0.4 * np.sin(50 * TURNS)],
    "buzz on the left": [0.3 * np.sign(np.sin(60 * TURNS)), CALL],
    "hiss": [HISS, CALL],
    "dead": [0 * CALL, CALL],
    "one of four": [HISS, 0 * CALL, CALL, 0.4 * np.sin(50 * TURNS)],
}


def likeness(sound):
    return abs(np.corrcoef(sound[: len(CALL)][SPOKEN], CALL[SPOKEN])[0, 1])


@pytest.mark.parametrize("fault", FAULTS)
def test_a_recording_gives_the_call_from_its_first_sample(tmp_path, fault):
    soundfile.write(path := tmp_path / "call.flac", np.column_stack(FAULTS[fault]), RATE)
    assert abs(np.corrcoef(recordings.read(path), CALL)[0, 1]) > 0.98


@pytest.mark.parametrize("fault", FAULTS)
def test_a_microphone_gives_the_call(monkeypatch, fault):
    monkeypatch.setattr("voice.devices.link.Worker", lambda *arguments, **options: None)
    frames = (soxr.resample(np.column_stack(FAULTS[fault]), RATE, 48_000).clip(-1, 1) * 32767).astype(np.int16)
    blocks = []
    stream = Stream("microphone", None, lambda _, samples: blocks.append(samples))
    stream._message(OPENED, json.dumps({"name": "USB", "rate": 48_000, "channels": frames.shape[1]}).encode())
    for start in range(0, len(frames), 960):
        stream._message(BLOCK, STAMP.pack(0, 0) + frames[start : start + 960].tobytes())
    assert likeness(np.pad(np.concatenate(blocks), (0, RATE))) > 0.98


def test_two_good_microphones_are_both_kept():
    call = 0.05 * clip("Red car, plate seven.") / cabin.level(clip("Red car, plate seven."))
    front, back = np.pad(call, (RATE, 4 * RATE)), np.pad(call, (4 * RATE, RATE))
    road = [cabin.noise(len(front) / RATE, seed) for seed in range(2)]
    both, downmix = 0.3 * np.column_stack(road) + np.column_stack([front + back / 4, back + front / 4]), Downmix(RATE)
    mono = np.concatenate([downmix(both[start : start + 320]) for start in range(0, len(both), 320)])
    assert np.array_equal(mono, both.mean(axis=1))
