import io
import os
import threading

import numpy as np
import pytest
import soundfile

from voice import recordings
from voice.errors import VoiceError
from voice.samples import RATE


@pytest.mark.parametrize(
    ("suffix", "rate", "channels"),
    [("wav", 8000, 1), ("wav", 96_000, 6), ("flac", 44_100, 2), ("ogg", 22_050, 1), ("mp3", 48_000, 2)],
)
def test_any_usual_file_streams_as_the_same_sound(tmp_path, suffix, rate, channels):
    tone = 0.4 * np.sin(2 * np.pi * 440 * np.arange(3 * rate) / rate)
    soundfile.write(path := tmp_path / f"tone.{suffix}", np.tile(tone[:, None], channels), rate)
    blocks = list(recordings.stream(path))
    sound = np.concatenate(blocks)
    assert max(map(len, blocks)) < RATE
    assert len(sound) / RATE == pytest.approx(3, abs=0.1)
    assert np.abs(np.fft.rfft(sound[RATE : 2 * RATE])).argmax() == 440


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("memo.wav", b"\0\0\0\x20ftypM4A "),
        ("call.webm", b"\x1a\x45\xdf\xa3"),
        ("call.aac", b"\xff\xf1"),
        ("notes.txt", b"red car seven"),
        ("sound.raw", b"\1\2"),
        ("cut.wav", b"RIFF\0\0"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_is_named_with_the_cure(tmp_path, capfd, name, head):
    (tmp_path / name).write_bytes(head + bytes(999))
    with pytest.raises(VoiceError, match=f"{name} is damaged, or is not in a format.*ffmpeg"):
        recordings.read(tmp_path / name)
    assert capfd.readouterr().err == ""


def test_an_empty_file_is_called_empty(tmp_path):
    (tmp_path / "none.wav").touch()
    with pytest.raises(VoiceError, match="is empty"):
        recordings.read(tmp_path / "none.wav")


def a_second_of_wav():
    soundfile.write(file := io.BytesIO(), 0.4 * np.sin(np.arange(RATE) / 5), RATE, format="WAV")
    return file.getvalue()


def test_a_pipe_is_heard(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[a_second_of_wav()]).start()
    assert len(recordings.read(pipe)) == RATE


def test_a_recording_that_was_stopped_before_its_size_was_written_is_heard(tmp_path):
    whole = a_second_of_wav()
    (path := tmp_path / "cut.wav").write_bytes(whole[:40] + bytes(4) + whole[44:])
    assert len(recordings.read(path)) == RATE
