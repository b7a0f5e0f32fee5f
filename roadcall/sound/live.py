"""Listening in a cabin where Roadcall is also speaking."""

import math
from collections import deque

from grammars import Intent
from grammars.decision import UNCLEAR
from roadcall.conversation import Conversation
from roadcall.conversation.inbox import Source, Utterance
from roadcall.hearing import Ear, Heard
from roadcall.sound.announcer import Announcer, Outlet
from roadcall.sound.own_voice import repeats, said_during, shadows
from voice.echo import Echo
from voice.samples import RATE, Samples

TICK_S = 0.1
BETWEEN_CLAUSES_S = 0.5
DUCKED = 0.25  # the reply's gain while someone talks over it
LONGEST_DUCK_S = 3.0  # longer talk is the radio or a chat, and must not drown the game
LEAKS, LEAK_WINDOW_S = 4, 60.0  # hearing itself this often means that cancellation is not working
SUSPICION_S = 30.0  # after two mangled leaks this close together, nothing said over a reply is believed
RETRY_S = 600.0  # children who repeat the replies can look like a leak, so muting does not last
MUTING = "I keep hearing my own voice, so I won't listen while I speak. Please wait until I finish."


class LiveHearing:
    """Takes the microphone's sound block by block. Its only clock is the sound, so a simulation can drive it too."""

    def __init__(
        self, conversation: Conversation, ear: Ear, announcer: Announcer | None, outlet: Outlet | None
    ) -> None:
        self.echo = Echo(cancel=conversation.settings.talk_over)
        self.now_s = 0.0
        self._conversation, self._ear, self._announcer, self._outlet = conversation, ear, announcer, outlet
        self._ticked_s = self._busy_s = self._talk_s = 0.0
        self._leaks: deque[float] = deque(maxlen=LEAKS)
        self._mangled = deque([-math.inf] * 2, maxlen=2)
        self._muted_s: float | None = None

    def feed(self, heard: Samples, played: Samples) -> None:
        self.now_s += len(heard) / RATE
        if self._muted_s is not None and self.now_s - self._muted_s > RETRY_S:
            self.echo.cancelling = True
        for utterance in self._ear.feed(*self.echo.remove(heard, played)):
            self._hand_over(utterance)
        self._talk_s = self._talk_s + len(heard) / RATE if self._ear.in_speech else 0.0
        if self._announcer and self._outlet:
            self._outlet.set_gain(DUCKED if self.echo.cancelling and 0 < self._talk_s < LONGEST_DUCK_S else 1.0)
            self._announcer.holding = self._ear.in_speech and not self.echo.cancelling
            if self._announcer.busy:
                self._busy_s = self.now_s
        if self.now_s - self._ticked_s >= TICK_S:
            self._ticked_s = self.now_s
            self._conversation.tick(self._ear.settled_s, max(0.0, self._ear.settled_s - self._busy_s))

    def _hand_over(self, utterance: Heard) -> None:
        reading, spoken = utterance.reading, self._announcer.spoken() if self._announcer else []
        clauses = said_during(spoken, utterance.start_s, utterance.end_s, self.echo.tail_s)
        # What a failing canceller leaves of a reply is mostly too mangled to be sure of, and now and then is not.
        meaningless_shadow = not reading.meanings and shadows(spoken, utterance.start_s, utterance.end_s)
        if clauses and (reading.why == UNCLEAR or meaningless_shadow):
            self._mangled.append(self.now_s)
            self._note_leak()
        elif repeats(reading, clauses, self._conversation.grammar.read):
            self._note_leak()
        elif not clauses or self.now_s - self._mangled[0] > SUSPICION_S or reading.meaning.intent is Intent.QUIET:
            last = next((each for each in reversed(spoken) if each.start_s <= utterance.start_s), None)
            over = bool(last and utterance.start_s < last.end_s + BETWEEN_CLAUSES_S)
            after = last.reply if last else None
            self._conversation.receive(
                Utterance(
                    Source.MICROPHONE,
                    reading,
                    None,
                    utterance.start_s,
                    after,
                    over,
                    utterance.voice,
                    ended_s=utterance.end_s,
                )
            )

    def _note_leak(self) -> None:
        self._leaks.append(self.now_s)
        if self.echo.cancelling and len(self._leaks) == LEAKS and self.now_s - self._leaks[0] < LEAK_WINDOW_S:
            self.echo.cancelling = False
            if self._muted_s is None:
                self._conversation.announce(MUTING)
            self._muted_s = self.now_s
