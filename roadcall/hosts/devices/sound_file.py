"""A sound file in place of the loudspeaker."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import soundfile

from roadcall.errors import RoadcallError, cannot_write
from voice.files import replacing
from voice.samples import Samples
from voice.speaking.shaping import SPEECH_RATE

FORMATS = (".wav", ".flac", ".ogg", ".mp3")


class SoundFile:
    """Holds every reply, one after another. An old file is replaced on closing, and only by a whole new one."""

    changes, is_heard, present, waiting_s = 0, False, True, 0.0

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in FORMATS:
            raise RoadcallError(
                f"Cannot write sound to {path}. Use speaker, none, or a file ending {', '.join(FORMATS)}."
            )
        self._path = path
        self._file: soundfile.SoundFile | None = None
        self._closing = ExitStack()
        try:
            existed = path.exists()
            path.open("ab").close()
            if not existed:
                path.unlink()
        except OSError as error:
            raise cannot_write(path, error) from error

    def play(self, samples: Samples, rate: int) -> None:
        with self._explained(), self._closing:
            if self._file is None:
                draft = self._closing.enter_context(replacing(self._path))
                self._file = self._closing.enter_context(soundfile.SoundFile(draft, "w", SPEECH_RATE, 1))
            self._file.write(samples)
            still_open = self._closing.pop_all()  # not reached after a failure, which throws the draft away
        self._closing = still_open

    def stop(self) -> None:
        """What is written stays written."""

    def close(self) -> None:
        with self._explained():
            self._closing.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise cannot_write(self._path, error) from error
        except (soundfile.SoundFileError, AssertionError) as error:  # soundfile asserts that a write was whole
            raise RoadcallError(f"Cannot write {self._path}. Free some disk space, or choose another file.") from error
