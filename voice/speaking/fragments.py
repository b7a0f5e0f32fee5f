"""Clauses already spoken by Piper, kept on disk so that a reply can start at once."""

import contextlib
import hashlib
import os
from pathlib import Path

import numpy as np
import soundfile

from voice.downloads import models_folder
from voice.files import replacing
from voice.samples import Samples
from voice.speaking.shaping import SPEECH_RATE

VERSION = 1  # raise it when the voice or its shaping changes
MOST = 4000  # about 120 MB; the least recently spoken go first
PRUNE_EVERY = 100


class Fragments:
    """A cache only: a full disk or a damaged file costs time and nothing else."""

    def __init__(self, voice: str) -> None:
        self._folder = models_folder() / f"spoken-{VERSION}" / voice
        self._stored = 0

    def __contains__(self, clause: str) -> bool:
        return self._path(clause).exists()

    def get(self, clause: str) -> Samples | None:
        path = self._path(clause)
        try:
            samples: Samples = soundfile.read(path, dtype="float32")[0]
        except (soundfile.SoundFileError, OSError, ValueError):
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return samples if len(samples) else None

    def put(self, clause: str, samples: Samples) -> bool:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            if self._stored % PRUNE_EVERY == 0:
                self._prune()
            self._stored += 1
            with replacing(self._path(clause)) as draft:
                soundfile.write(draft, np.asarray(samples), SPEECH_RATE)
        except (soundfile.SoundFileError, OSError, AssertionError):  # soundfile asserts that a write was whole
            return False
        return True

    def _prune(self) -> None:
        newest_first = sorted(self._folder.iterdir(), key=lambda path: -path.stat().st_mtime)
        for path in newest_first[MOST - PRUNE_EVERY :]:
            path.unlink(missing_ok=True)

    def _path(self, clause: str) -> Path:
        return self._folder / f"{hashlib.sha256(clause.encode()).hexdigest()[:24]}.flac"
