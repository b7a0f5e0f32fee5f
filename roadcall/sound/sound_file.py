"""A sound file in place of the loudspeaker."""

from pathlib import Path

import soundfile

from roadcall.errors import RoadcallError
from voice.samples import Samples
from voice.speaking import SPEECH_RATE

FORMATS = (".wav", ".flac", ".ogg", ".mp3")


class SoundFile:
    """Holds every reply, one after another. The file is not touched until there is something to write."""

    changes, is_heard, present, waiting_s = 0, False, True, 0.0

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in FORMATS:
            raise RoadcallError(
                f"Cannot write sound to {path}. Use speaker, none, or a file ending {', '.join(FORMATS)}."
            )
        self._path = path
        self._file: soundfile.SoundFile | None = None
        try:
            existed = path.exists()
            path.open("ab").close()
            if not existed:
                path.unlink()
        except OSError as error:
            raise RoadcallError(f"Cannot write {path}: {error.strerror}. Choose another file or folder.") from error

    def play(self, samples: Samples, rate: int) -> None:
        try:
            if self._file is None:
                self._file = soundfile.SoundFile(self._path, "w", SPEECH_RATE, 1)
            self._file.write(samples)
            self._file.flush()
        except (soundfile.SoundFileError, AssertionError) as error:  # soundfile asserts that a write was whole
            raise RoadcallError(f"Cannot write {self._path}. Free some disk space, or choose another file.") from error

    def stop(self) -> None:
        """What is written stays written."""

    def set_gain(self, gain: float) -> None:
        """Nobody talks over a file."""

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
