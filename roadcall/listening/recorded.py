"""Hearing a recording, on the recording's own clock."""

import os
from collections.abc import Iterable, Iterator

import numpy as np
import soxr

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.reply import Reply
from roadcall.errors import RoadcallError
from roadcall.listening.ear import Ear
from roadcall.listening.loop import TICK_S, Loop
from voice import recordings
from voice.samples import RATE, Samples


def blocks_of(sound: str | os.PathLike[str] | Iterable[float], rate: int) -> Iterable[Samples]:
    if isinstance(sound, str | os.PathLike):
        return recordings.stream(os.fspath(sound))
    samples = np.asarray(sound)
    if samples.ndim != 1 or samples.dtype.kind != "f" or not np.isfinite(samples).all() or rate <= 0:
        raise RoadcallError("Give sound as a file's name, or as one channel of floats from -1 to 1 with their rate.")
    return [soxr.resample(samples.astype(np.float32), rate, RATE)]


def hear_recording(conversation: Conversation, ear: Ear, recording: Iterable[Samples]) -> Iterator[Reply]:
    loop, step = Loop(conversation, ear), int(TICK_S * RATE)
    for block in (part[at : at + step] for part in recording for at in range(0, len(part), step)):
        yield from loop.feed(block)
        if conversation.finished:
            return
    yield from loop.flush()
