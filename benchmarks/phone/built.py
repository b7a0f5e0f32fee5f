"""The files of a built folder, and its voice, outside a browser."""

import gzip
import io
import json
import subprocess
from functools import cache
from pathlib import Path

import msgspec
import soundfile
import soxr

from voice.samples import Samples
from voice.speaking.pieces import Index, Listing, Pieces
from voice.speaking.shaping import SPEECH_RATE


def file_in(built: Path, name: str) -> bytes:
    parts = json.loads((built / "release.json").read_text())["files"][name]["parts"]
    return gzip.decompress(b"".join((built / "parts" / part).read_bytes() for part in parts))


@cache
def index_in(built: Path) -> Index:
    return msgspec.json.decode(file_in(built, "models/pieces.json"), type=Listing).pieces


@cache
def voice_in(built: Path) -> Pieces:
    recording = soundfile.SoundFile(io.BytesIO(file_in(built, "voice.opus")))

    def read(start: int, length: int) -> Samples:
        recording.seek(start)
        return recording.read(length, dtype="float32")

    return Pieces(index_in(built), read, _improvise)


def _improvise(word: str) -> Samples:
    wave = subprocess.check_output(["espeak-ng", "-v", "en+f3", "--stdout", word])
    sound, rate = soundfile.read(io.BytesIO(wave), dtype="float32")
    return soxr.resample(sound, rate, SPEECH_RATE)
