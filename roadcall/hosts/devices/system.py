"""The devices, files, ear and voice of one run, and the threads between them."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import numpy as np

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.host import Host
from roadcall.conversation.secrecy import Phones
from roadcall.errors import RoadcallError
from roadcall.hosts.devices.sound_file import SoundFile
from roadcall.hosts.devices.typed import TYPED, type_lines
from roadcall.listening.cancelling import Cancelling
from roadcall.listening.ear import Ear
from roadcall.listening.loop import TICK_S, Loop
from roadcall.listening.recorded import hear_recording
from roadcall.speaking.announcer import Announcer
from roadcall.speaking.piper import speaking_in, voice_for
from roadcall.speaking.reply_queue import ReplyQueue
from voice import recordings
from voice.devices.health import Health
from voice.devices.loudspeaker import Loudspeaker
from voice.devices.microphone import Microphone
from voice.errors import VoiceError

DRAIN_S = 0.5  # for the last of the sound to leave the device, Bluetooth included
ABSENT_PATIENCE_S = 10.0  # how long the last replies wait for a loudspeaker that has gone


class SoundSystem:
    """Opens everything when made, so that a failure starts no game, and leaves the closing to `stack`.

    `source` is "mic", a file, or one of `TYPED`. `output` is "speaker", "none" or a file.
    """

    def __init__(self, conversation: Conversation, source: str, output: str, stack: ExitStack) -> None:
        self._conversation, self._source = conversation, source
        self._early_notices: list[str] | None = []
        self._stopped = threading.Event()
        self._failure: Exception | None = None
        settings = conversation.settings

        self._recording = recordings.stream(source) if source not in ("mic", *TYPED) else None
        if self._recording and Path(output).exists() and Path(output).samefile(source):
            raise RoadcallError(f"{output} is the recording to be heard. Choose another file for --output.")
        self._loudspeaker = Loudspeaker(settings.speaker, self._notify) if output == "speaker" else None
        outlet = self._loudspeaker or (SoundFile(Path(output)) if output != "none" else None)
        if outlet:
            stack.callback(outlet.close)
        self._microphone = None
        if source == "mic":
            microphone = Microphone(settings.microphone, self._notify, self._loudspeaker)
            self._microphone = stack.enter_context(closing(microphone))
        for device in (self._microphone, self._loudspeaker):
            if device:
                device.wait_until_ready()

        # The voice loads in its own process while the ear loads here.
        self._voice = stack.enter_context(closing(voice_for(settings, self._notify))) if outlet else None
        self._ear = None
        if source not in TYPED:
            self._ear = Ear(settings, lambda: (conversation.grammar, conversation.context), hurried=source == "mic")
        self._microphone_s = (lambda: microphone.now_s) if self._microphone else None
        self._announcer = None
        if self._voice and outlet:
            self._voice.wait_until_ready()
            clock = self._microphone_s if self._loudspeaker else None
            self._announcer = Announcer(speaking_in(self._voice), outlet, lambda: conversation.settings, clock)
            conversation.subscribe(self._announcer.add)
        if self._microphone:
            self._microphone.start()
        stack.callback(self._stopped.set)

    def run(self, phones: Phones, lines: Iterable[str], on_level: Callable[[float], None] | None) -> None:
        """Play until the input ends, the trip is over or Ctrl-C is pressed. `on_level` gets the microphone's peak."""
        with suppress(KeyboardInterrupt):
            self._conversation.open(Host(self._microphone_s, phones))
            self._start()
            if self._ear and self._microphone:
                self._listen_live(self._microphone, self._ear, on_level)
            elif self._ear and self._recording:
                for _ in hear_recording(self._conversation, self._ear, self._recording):
                    if self._loudspeaker or self._failure:  # the recording keeps in step with the replies
                        self._finish_speaking(drain_s=0)
            else:
                type_lines(self._conversation, lines, script=self._source == "script")
            self._finish_speaking()

    def _start(self) -> None:
        notices, self._early_notices = self._early_notices or [], None
        for notice in notices:
            self._notify(notice)
        if self._announcer and self._voice:
            threading.Thread(target=self._speak, args=(self._announcer,), name="announcer", daemon=True).start()
            if self._microphone:
                self._voice.work_ahead(self._conversation.fragments, self._is_idle)

    def _finish_speaking(self, drain_s: float = DRAIN_S) -> None:
        absent_s = 0.0
        while self._announcer and self._announcer.busy and not self._failure and absent_s < ABSENT_PATIENCE_S:
            self._announcer.queue.holding = False
            time.sleep(0.02)
            if self._loudspeaker:
                self._loudspeaker.set_gain(1.0)
                absent_s += 0 if self._loudspeaker.present else 0.02
        if self._failure:
            raise self._failure
        if self._loudspeaker:
            time.sleep(drain_s)

    def _listen_live(self, microphone: Microphone, ear: Ear, on_level: Callable[[float], None] | None) -> None:
        conversation, loudspeaker = self._conversation, self._loudspeaker
        queue = self._announcer.queue if self._announcer and loudspeaker else ReplyQueue()
        guard = Cancelling(conversation.settings.talk_over, loudspeaker.set_gain) if loudspeaker else None
        loop, health = Loop(conversation, ear, queue, guard, TICK_S), Health()
        shown_s = peak = 0.0
        while not conversation.finished and not self._failure:
            heard, played = microphone.read()
            loop.feed(heard, played)
            if microphone.present and not played.any() and (notice := health.notice(heard)):
                self._notify(notice)
            peak = max(peak, float(np.abs(heard).max()))
            if on_level and loop.now_s - shown_s >= TICK_S:
                on_level(min(peak, 1.0))
                shown_s, peak = loop.now_s, 0.0

    def _is_idle(self) -> bool:
        assert self._ear and self._announcer
        return not self._ear.busy and not self._announcer.rendering

    def _speak(self, announcer: Announcer) -> None:
        told = False
        while not self._stopped.is_set():
            try:
                if not announcer.step():
                    announcer.wait_for_work()
            except VoiceError as error:  # both engines are down: the game goes on, and each reply tries them again
                if not told and not self._stopped.is_set():
                    told = True
                    self._notify(f"I have lost my voice. {error}")
            except Exception as error:
                self._failure = error
                return

    def _notify(self, notice: str) -> None:
        if (early := self._early_notices) is not None:
            early.append(notice)
        else:
            self._conversation.announce(notice)
