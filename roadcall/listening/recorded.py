"""Hearing a recording, on the recording's own clock."""

import os
from collections.abc import Iterable, Iterator

import numpy as np
import soxr

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.inbox import Utterance
from roadcall.conversation.reply import Reply
from roadcall.errors import RoadcallError
from roadcall.listening.ear import Ear, Heard
from roadcall.listening.live import TICK_S
from voice import recordings
from voice.samples import RATE, Samples

LETTERS_A_SECOND = 15  # how long a reply is taken to last


def blocks_of(sound: str | os.PathLike[str] | Iterable[float], rate: int) -> Iterable[Samples]:
    if isinstance(sound, str | os.PathLike):
        return recordings.stream(os.fspath(sound))
    samples = np.asarray(sound)
    if samples.ndim != 1 or samples.dtype.kind != "f" or not np.isfinite(samples).all() or rate <= 0:
        raise RoadcallError("Give sound as a file's name, or as one channel of floats from -1 to 1 with their rate.")
    return [soxr.resample(samples.astype(np.float32), rate, RATE)]


def hear_recording(conversation: Conversation, ear: Ear, recording: Iterable[Samples]) -> Iterator[Reply]:
    """A recording cannot hear the replies, so nothing is muted."""
    step, now_s = int(TICK_S * RATE), conversation.elapsed_s
    lead_s, spoken_s = now_s - ear.settled_s, now_s  # the conversation may be older than the ear

    def hand_over(utterances: Iterable[Heard]) -> Iterator[Reply]:
        for heard in utterances:
            began_s = lead_s + heard.start_s
            yield from conversation.receive(
                Utterance(heard.proposal, None, began_s, voice=heard.voice, ended_s=lead_s + heard.end_s)
            )

    for block in (part[at : at + step] for part in recording for at in range(0, len(part), step)):
        now_s += len(block) / RATE
        replies = list(hand_over(ear.feed(block)))
        judged_s = lead_s + ear.settled_s
        replies += conversation.tick(judged_s, 0.0 if any(r.said for r in replies) else max(0.0, judged_s - spoken_s))
        if letters := sum(len(reply.said) for reply in replies):
            spoken_s = now_s + letters / LETTERS_A_SECOND
        yield from replies
        if conversation.finished:
            return
    yield from hand_over(ear.flush())
