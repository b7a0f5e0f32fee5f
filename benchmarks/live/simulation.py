"""A car on a virtual clock: the real ear, voice, canceller and game, with a modelled cabin between them."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import soxr

from audio_fixtures.cabin import level, noise, reverberate
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.host import Host
from roadcall.conversation.reply import Reply
from roadcall.listening.cancelling import Cancelling
from roadcall.listening.ear import Ear, Heard
from roadcall.listening.loop import TICK_S, Loop
from roadcall.speaking.announcer import Announcer
from roadcall.speaking.piper import speaking_in
from voice.samples import RATE, Samples
from voice.speaking.shaping import LOUDNESS
from voice.speaking.voice import Voice

BLOCK = RATE // 25
TALKER = 0.04  # a passenger's level at the microphone
NOISE_S = 60


@dataclass(frozen=True)
class Acoustics:
    delay_s: float = 0.15
    echo_db: float = 0.0  # the reply at the microphone, against a passenger
    snr_db: float = 10.0  # a passenger against the road
    overdrive: float = 0.0  # 2 is a small loudspeaker turned well up, and 8 one that rattles
    wander_s: float = 0.0  # the delay jumps about by this much, several times a second, as over a bad radio link
    decoding_s: tuple[float, float] = (0.1, 0.9)  # the least and the most that recognising an utterance takes
    road: Samples | None = None  # a recording of the car's noise, which is otherwise modelled


class VirtualLoudspeaker:
    changes, is_heard, present = 0, True, True

    def __init__(self) -> None:
        self.gain = 1.0
        self._waiting = np.zeros(0, np.float32)

    @property
    def waiting_s(self) -> float:
        return len(self._waiting) / RATE

    def play(self, samples: Samples, rate: int) -> None:
        self._waiting = np.append(self._waiting, soxr.resample(samples, rate, RATE))

    def stop(self) -> None:
        self._waiting = self._waiting[:0]

    def set_gain(self, gain: float) -> None:
        self.gain = gain

    def take(self, length: int) -> Samples:
        block, self._waiting = self._waiting[:length], self._waiting[length:]
        return np.pad(block, (0, length - len(block))) * np.float32(self.gain)


class SlowEar(Ear):
    """Lets time pass before it gives up each utterance, as a real one does."""

    think: Callable[[], None]

    def feed(self, *sound: Samples) -> Iterator[Heard]:
        for heard in super().feed(*sound):
            self.think()
            yield heard


class Simulation:
    """Opens the conversation. Decoding takes a random time on the virtual clock; `delay.py` measures the real one."""

    def __init__(self, conversation: Conversation, voice: Voice, acoustics: Acoustics, seed: int = 0) -> None:
        self.conversation, self.acoustics = conversation, acoustics
        self.replies: list[Reply] = []
        self.loudspeaker = VirtualLoudspeaker()
        self._unheard: deque[Callable[[], None]] = deque()  # what the microphone takes in meanwhile
        self._planned: list[tuple[float, Callable[[], object]]] = []
        self.last_sound_s = 0.0
        self._random = np.random.default_rng(seed)
        road = noise(NOISE_S, seed) if acoustics.road is None else acoustics.road
        self._road = road * np.float32(TALKER / level(road) * 10 ** (-acoustics.snr_db / 20))
        response = reverberate(np.ones(1, np.float32), seed)
        self._response = response / np.linalg.norm(response)
        self._talk = np.zeros(0, np.float32)
        self._air = np.zeros(2 * RATE, np.float32)  # the echo on its way to the microphone
        self._blocks, self._wander = 0, 0
        conversation.subscribe(self.replies.append)
        self._open(voice)

    @property
    def busy(self) -> bool:
        return self.announcer.busy

    @property
    def now_s(self) -> float:
        return self._blocks * BLOCK / RATE

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        """Do something, such as tap a phone, even if Roadcall is in the middle of decoding by then."""
        self._planned.append((self.now_s + seconds, action))

    def talk(self, clip: Samples, db: float = 0.0) -> float:
        """Somebody starts to say this now. Gives its length in seconds."""
        heard = reverberate(clip, seed=int(self._random.integers(1000)))
        self._talk = np.pad(self._talk, (0, max(0, len(heard) - len(self._talk))))
        self._talk[: len(heard)] += heard * (TALKER / level(heard) * 10 ** (db / 20))
        return len(clip) / RATE

    def type(self, line: str) -> None:
        self.conversation.say(line, self.now_s)

    def wait(self, seconds: float) -> None:
        until = self._blocks + round(seconds * RATE / BLOCK)
        while self._blocks < until:
            self._step()

    def wait_for_quiet(self, then_s: float = 1.0) -> None:
        while self.busy:
            self._step()
        self.wait(then_s)

    def _open(self, voice: Voice) -> None:
        conversation = self.conversation
        self.announcer = Announcer(
            speaking_in(voice), self.loudspeaker, lambda: conversation.settings, lambda: self.now_s
        )
        ear = SlowEar(conversation.settings, lambda: (conversation.grammar, conversation.context), hurried=True)
        ear.think = self._decode
        guard = Cancelling(conversation.settings.talk_over, self.loudspeaker.set_gain)
        self._loop = Loop(conversation, ear, self.announcer.queue, guard, TICK_S)
        conversation.subscribe(self.announcer.add)
        conversation.open(Host(lambda: self.now_s))

    def _hear(self, heard: Samples, played: Samples) -> None:
        self._loop.feed(heard, played)

    def _speak(self) -> None:
        while self.announcer.step():
            pass

    def _step(self) -> None:
        self._pass_time()
        while self._unheard:
            self._unheard.popleft()()

    def _decode(self) -> None:
        self._pass(self._random.uniform(*self.acoustics.decoding_s))

    def _pass(self, seconds: float) -> None:
        for _ in range(round(seconds * RATE / BLOCK)):
            self._pass_time()

    def _pass_time(self) -> None:
        for plan in [plan for plan in self._planned if plan[0] <= self.now_s]:
            self._planned.remove(plan)
            plan[1]()
        self._speak()
        played = self.loudspeaker.take(BLOCK)
        if played.any():
            self._radiate(played)
            self.last_sound_s = self.now_s + BLOCK / RATE
        at = self._blocks * BLOCK % len(self._road)
        talk, self._talk = self._talk[:BLOCK], self._talk[BLOCK:]
        heard = self._road[at : at + BLOCK] + self._air[:BLOCK] + np.pad(talk, (0, BLOCK - len(talk)))
        self._air = np.append(self._air[BLOCK:], np.zeros(BLOCK, np.float32))
        self._blocks += 1
        self._unheard.append(partial(self._hear, heard.clip(-1, 1), played))

    def _radiate(self, played: Samples) -> None:
        cabin = self.acoustics
        if cabin.overdrive:
            played = np.tanh(played * 2 * cabin.overdrive) * LOUDNESS / np.tanh(LOUDNESS * 2 * cabin.overdrive)
        if self._blocks % 5 == 0:
            self._wander = int(self._random.uniform(0, cabin.wander_s) * RATE)
        echo = np.convolve(played, self._response) * (TALKER / LOUDNESS * 10 ** (cabin.echo_db / 20))
        at = int(cabin.delay_s * RATE) + self._wander
        self._air[at : at + len(echo)] += echo
