"""Sound files, read as a stream whatever their rate and channels."""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice.channels import Downmix
from voice.errors import VoiceError
from voice.samples import RATE, Samples

BLOCK_S = 0.5
SURVEY_S = 20  # of a file with several channels, this much is read ahead to find the one with the speech
SILENCE = 1e-4  # a peak of three steps of 16-bit sound: dither at most
HEAD = 256  # bytes
UNFINISHED = re.compile(rb"RIFF....WAVE.*?data\0\0\0\0", re.DOTALL)  # a WAV whose recorder was stopped short


class Silent(VoiceError):
    """A sound file that can be read, but holds only silence."""


def stream(path: str | Path) -> Iterator[Samples]:
    """Blocks of mono sound at `RATE`. A file that is unusable or silent is refused here, before the first block."""
    path = Path(path)
    source = _source(path)
    if not any(np.abs(block).max() > SILENCE for block in _blocks(path, source)):
        raise Silent(f"{path} is silent. Check that the microphone was not muted, and record it again.")
    return _blocks(path, source)


def read(path: str | Path) -> Samples:
    return np.concatenate(list(stream(path)))


def _blocks(path: Path, source: Path | bytes) -> Iterator[Samples]:
    with _open(path, source) as file:
        downmix = Downmix(file.samplerate)
        resampler = soxr.ResampleStream(file.samplerate, RATE, 1) if file.samplerate != RATE else None
        blocks = _frames(path, file)
        ahead = list(islice(blocks, round(SURVEY_S / BLOCK_S) if file.channels > 1 else 0))
        for block in ahead:
            downmix(block)
        for block in chain(ahead, blocks):
            mono = resampler.resample_chunk(downmix(block), last=not len(block)) if resampler else downmix(block)
            if len(mono):
                yield mono


def _frames(path: Path, file: soundfile.SoundFile) -> Iterator[Samples]:
    """Blocks with a column for each channel. The last is empty."""
    frames, ended = 0, False
    while not ended:
        try:
            block = file.read(max(1, int(BLOCK_S * file.samplerate)), dtype="float32", always_2d=True)
        except soundfile.SoundFileError as error:
            raise VoiceError(
                f"{path} is damaged after {frames / file.samplerate:.0f} seconds. Copy or record it again."
            ) from error
        frames, ended = frames + len(block), not len(block)
        yield np.nan_to_num(block).clip(-1, 1)
    if not frames:
        raise VoiceError(f"{path} holds no sound. Record it again.")


def _source(path: Path) -> Path | bytes:
    """The file, or its bytes if it can be read only once or its header must be put right."""
    if path.is_dir():
        raise VoiceError(f"{path} is a folder. Give the path of a sound file.")
    try:
        with path.open("rb") as file:
            head = file.read(HEAD)
            unfinished = UNFINISHED.match(head)
            if not head:
                raise VoiceError(f"{path} is empty. Copy or record it again.")
            if file.seekable() and not unfinished:
                return path
            whole = head + file.read()
    except FileNotFoundError:
        raise VoiceError(f"The sound file {path} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise VoiceError(f"Cannot read {path}: {error.strerror}. Check its name and permissions.") from error
    if not unfinished:
        return whole
    sound = whole[unfinished.end() :]
    return whole[: unfinished.end() - 4] + min(len(sound), 2**32 - 1).to_bytes(4, "little") + sound


def _open(path: Path, source: Path | bytes) -> soundfile.SoundFile:
    try:
        return soundfile.SoundFile(source if isinstance(source, Path) else io.BytesIO(source))
    except (soundfile.SoundFileError, TypeError) as error:  # TypeError: a .raw file has no header to give its rate
        raise VoiceError(
            f"{path} is damaged, or is not in a format that Roadcall reads. Copy it again, "
            "or convert it to WAV, FLAC, Ogg or MP3, for example with `ffmpeg -i FILE out.wav`."
        ) from error
