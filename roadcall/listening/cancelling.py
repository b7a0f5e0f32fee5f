"""Keeping out the echo of a voice whose sound is known, so that people can talk over it."""

import math
from collections.abc import Callable, Sequence

from grammars.decision import OWN_VOICE
from roadcall.listening.ear import Heard
from roadcall.listening.loop import EchoGuard
from roadcall.listening.own_voice import repeats, said_during
from roadcall.speaking.reply_queue import Spoken
from voice.echo import Echo
from voice.leftovers import Leftovers
from voice.samples import Samples

DUCKED = 0.25  # the reply's gain while someone talks over it
LONGEST_DUCK_S = 3.0  # longer talk is the radio or a chat, and must not drown the game
# Cancelling takes most of an echo away and leaves a passenger whole, so sound that it made this much quieter is echo.
KEPT_DB, KEPT_SPREAD_DB = -6.0, 0.3
# Where cancelling fails, the echo is told by being this like the reply, and no more than this louder than usual.
LIKENESS, PROMINENT_DB, PROMINENT_SPREAD_DB = 0.18, 8.0, 0.5
UNMISTAKABLE = 0.65  # a likeness that is echo however loud, as when its delay has just jumped


class Cancelling(EchoGuard):
    """Without `talk_over`, the echo is muted instead. `set_gain` turns the loudspeaker down and up."""

    def __init__(self, talk_over: bool, set_gain: Callable[[float], None]) -> None:
        self._echo, self._leftovers, self._set_gain = Echo(cancel=talk_over), Leftovers(), set_gain

    def clean(self, sound: Samples, played: Samples | None) -> tuple[Samples, Samples]:
        assert played is not None
        faithful, hushed = self._echo.remove(sound, played)
        self._leftovers.note(sound, played, faithful, self._echo.is_ringing)
        return faithful, hushed

    def chance_of_echo(self, heard: Heard, spoken: Sequence[Spoken]) -> float:
        chance = 0.0
        if clauses := said_during(spoken, heard, self._echo.tail_s):
            trace = self._leftovers.trace(heard.start_s, heard.end_s)
            cancelled = _logistic((KEPT_DB - trace.kept_db) / KEPT_SPREAD_DB)
            alike = trace.likeness > LIKENESS or repeats(heard, clauses)
            is_usual = _logistic((PROMINENT_DB - trace.prominence_db) / PROMINENT_SPREAD_DB)
            chance = max(cancelled, alike * is_usual, float(trace.likeness > UNMISTAKABLE))
        if heard.proposal.likeliest and chance < OWN_VOICE:
            self._leftovers.forget(heard.start_s, heard.end_s)
        return chance

    def give_way(self, talk_s: float) -> bool:
        self._set_gain(DUCKED if self._echo.cancelling and 0 < talk_s < LONGEST_DUCK_S else 1.0)
        return talk_s > 0 and not self._echo.cancelling


def _logistic(margin: float) -> float:
    return 0.5 + 0.5 * math.tanh(margin / 2)
