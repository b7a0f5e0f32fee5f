"""Keeping out the echo of a voice whose sound is not known, such as a browser's, by not listening while it speaks."""

from collections.abc import Sequence

import numpy as np

from roadcall.listening.ear import Heard
from roadcall.listening.loop import EchoGuard
from roadcall.listening.own_voice import repeats, said_during
from roadcall.speaking.reply_queue import ReplyQueue, Spoken
from voice.leftovers import RINGING_S, USUAL_DELAY_S
from voice.samples import Samples

ONSET_S = 0.2  # the speech detector notices a sound within this time


class Muting(EchoGuard):
    hears_over_replies = False

    def __init__(self, queue: ReplyQueue) -> None:
        self._queue = queue

    def clean(self, sound: Samples, played: Samples | None) -> tuple[Samples, None]:
        return np.zeros_like(sound) if self._queue.current else sound, None

    def chance_of_echo(self, heard: Heard, spoken: Sequence[Spoken]) -> float:
        """A late echo is either sounding already when the microphone opens again, or has the words of the reply."""
        said = said_during(spoken, heard, USUAL_DELAY_S + RINGING_S)
        was_sounding = any(each.start_s < heard.end_s and heard.start_s < each.end_s + ONSET_S for each in spoken)
        return float(bool(said) and (was_sounding or repeats(heard, said)))
