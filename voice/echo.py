"""Taking the loudspeaker's sound back out of the microphone's.

WebRTC's canceller leaves almost no echo, but mangles anyone who talks over it. A plain filter leaves them whole, with a
little echo. So the first tells when someone is speaking, and the second what they said.
"""

from typing import NamedTuple

import numpy as np

from voice.echo_filter import FRAME, EchoFilter
from voice.leftovers import RINGING_S, USUAL_DELAY_S
from voice.listening.runtime import echo_canceller
from voice.samples import RATE, Samples

LONGEST_DELAY_S = 1.0
SEARCHES = 3  # if this many find no echo, none is assumed, so that a quick answer to a reply is not lost
LEARNING_S = 1.5  # the microphone is muted for this much of the first reply, while the canceller learns the cabin
WINDOW_S = 2.0  # of microphone sound, for each measurement of the delay
CLEAR_PEAK = 9.0  # standard deviations, for the correlation to count as an echo
REACH_S = 0.35  # the canceller finds delays up to about 0.5 s; a longer one is taken off beforehand
FILTER_LEAD_S, FILTER_SPAN_S = 0.02, 0.12  # it starts just before the measured echo
FILTER_LEARNING_S = 4.0
LOST, LEVELS_S = 1.25, 0.1  # it is lost if it leaves so many times what it was given, over this long
LOST_SEARCH_S, LONGEST_LOST_S = 0.25, 2.5  # of reply


class Cleaned(NamedTuple):
    faithful: Samples  # for the recogniser
    hushed: Samples  # for the speech detector


def find_delay(heard: Samples, played: Samples) -> float | None:
    """Seconds by which `played` comes back in `heard`, or None if it does not. The two end at the same moment."""
    size = 1 << len(played).bit_length()
    cross = np.fft.rfft(np.pad(heard, (len(played) - len(heard), 0)), size) * np.fft.rfft(played, size).conj()
    hz = np.fft.rfftfreq(size, 1 / RATE)
    whitened = cross / (np.abs(cross) + 1e-12) * ((hz > 200) & (hz < 3400))
    match = np.abs(np.fft.irfft(whitened, size)[: int(LONGEST_DELAY_S * RATE)])
    return int(match.argmax()) / RATE if match.max() > CLEAR_PEAK * np.sqrt(np.mean(match**2)) else None


class Echo:
    """Changes the microphone's sound only while the loudspeaker's could be in it."""

    def __init__(self, cancel: bool = True) -> None:
        self.cancelling = cancel  # otherwise those stretches are muted
        self.delay_s: float | None = None
        self._canceller = echo_canceller()
        self._heard = np.zeros(int(WINDOW_S * RATE), np.float32)
        self._played = np.zeros(int((WINDOW_S + LONGEST_DELAY_S) * RATE), np.float32)
        self._spare = np.zeros((2, 0), np.float32)
        self._since_played_s = np.inf
        self._learnt_s = self._unmeasured_s = 0.0
        self._shift = self._searches = 0
        self._gentle: _Gentle | None = None

    @property
    def tail_s(self) -> float:
        """How long after it is played a sound may still be heard."""
        assumed_s = USUAL_DELAY_S if self._searches < SEARCHES else 0.0
        return (assumed_s if self.delay_s is None else self.delay_s) + RINGING_S

    @property
    def is_ringing(self) -> bool:
        """Whether the last block may have held an echo."""
        return bool(self._since_played_s <= self.tail_s)

    def remove(self, heard: Samples, played: Samples) -> Cleaned:
        """Takes blocks of up to half a second. What does not fill a frame comes out with the next block."""
        both = np.concatenate([self._spare, [heard, played]], axis=1)
        length = both.shape[1] // FRAME * FRAME
        heard, played, self._spare = both[0, :length], both[1, :length], both[:, length:]
        self._since_played_s = 0 if played.any() else self._since_played_s + length / RATE
        if not length or self._since_played_s > LONGEST_DELAY_S + RINGING_S:
            return Cleaned(heard, heard)
        self._remember(heard, played)
        faithful = hushed = silence = np.zeros_like(heard)
        if self.cancelling:
            end = len(self._played) - self._shift
            faithful = hushed = self._canceller.process(np.ascontiguousarray(heard), self._played[end - length : end])
            if self._gentle:
                gentler = self._gentle.remove(heard, self._played)
                faithful = gentler if self._gentle.is_trusted else hushed
            elif self._searches >= SEARCHES:
                faithful = heard
            self._learnt_s += length / RATE
        if not self.is_ringing:
            return Cleaned(heard, heard)
        return Cleaned(faithful, hushed) if self._learnt_s > LEARNING_S else Cleaned(silence, silence)

    def _remember(self, heard: Samples, played: Samples) -> None:
        self._heard = np.concatenate([self._heard[len(heard) :], heard])
        self._played = np.concatenate([self._played[len(played) :], played])
        self._unmeasured_s += len(heard) / RATE if played.any() else 0
        if self._unmeasured_s < (LOST_SEARCH_S if self._gentle and self._gentle.is_lost else WINDOW_S / 2):
            return
        self._unmeasured_s, self._searches = 0, self._searches + 1
        if (delay_s := find_delay(self._heard, self._played)) is None:
            return
        self.delay_s = delay_s
        if not (self._gentle and self._gentle.follow(delay_s)):
            self._gentle = _Gentle(delay_s)
        if not 0 <= delay_s - self._shift / RATE <= REACH_S + 0.1:
            self._shift = max(0, int((delay_s - REACH_S / 2) * RATE))
            self._canceller.reset()
            self._learnt_s = 0


class _Gentle:
    """The filter, kept in step with an echo whose delay jumps, as it does whenever Bluetooth drops some sound."""

    def __init__(self, delay_s: float) -> None:
        self.is_lost = False  # subtracting its echo adds to the sound
        self._delay_s, self._learnt_s, self._lost_s = delay_s, 0.0, 0.0
        self._levels = np.zeros(2)  # lately, of what it was given and what it left
        self._filter = EchoFilter(FILTER_SPAN_S)

    @property
    def is_trusted(self) -> bool:
        return self._learnt_s > FILTER_LEARNING_S and not self.is_lost

    def follow(self, delay_s: float) -> bool:
        """The cabin is the same after a jump, so what has been learnt is kept. False if it must be learnt again."""
        if self.is_lost:
            self._delay_s = delay_s
        return self._lost_s < LONGEST_LOST_S and -FILTER_LEAD_S <= delay_s - self._delay_s <= FILTER_SPAN_S / 3

    def remove(self, heard: Samples, all_played: Samples) -> Samples:
        end = len(all_played) - max(0, round((self._delay_s - FILTER_LEAD_S) * RATE))
        played, seconds = all_played[end - len(heard) : end], len(heard) / RATE
        left = self._filter.remove(heard, played, learn=not self.is_lost)
        if played.any():
            levels = np.square(np.diff([heard, left])).mean(axis=1)  # the difference leaves out rumble
            self._levels += min(1, seconds / LEVELS_S) * (levels - self._levels)
            self._learnt_s += seconds
            is_worse = self._levels[1] > self._levels[0] * (1 if self.is_lost else LOST)
            self.is_lost = bool(is_worse) and self._learnt_s > FILTER_LEARNING_S
            self._lost_s = self._lost_s + seconds if self.is_lost else 0.0
        return left
