"""Listening in a cabin where Roadcall is also speaking."""

from grammars.decision import OWN_VOICE
from roadcall.conversation.conversation import Conversation
from roadcall.listening.ear import Ear, Heard
from roadcall.listening.own_voice import as_utterance, chance_of_own_voice, said_during
from roadcall.speaking.announcer import Announcer, Outlet
from voice.echo import Echo
from voice.leftovers import Leftovers
from voice.samples import RATE, Samples

TICK_S = 0.1
DUCKED = 0.25  # the reply's gain while someone talks over it
LONGEST_DUCK_S = 3.0  # longer talk is the radio or a chat, and must not drown the game


class LiveHearing:
    """Takes the microphone's sound block by block. Its only clock is the sound, so a simulation can drive it too."""

    def __init__(
        self, conversation: Conversation, ear: Ear, announcer: Announcer | None, outlet: Outlet | None
    ) -> None:
        self.echo = Echo(cancel=conversation.settings.talk_over)
        self.now_s = 0.0
        self._conversation, self._ear, self._announcer, self._outlet = conversation, ear, announcer, outlet
        self._ticked_s = self._busy_s = self._talk_s = 0.0
        self._leftovers = Leftovers()

    def feed(self, heard: Samples, played: Samples) -> None:
        self.now_s += len(heard) / RATE
        faithful, hushed = self.echo.remove(heard, played)
        self._leftovers.note(heard, played, faithful, self.echo.is_ringing)
        for utterance in self._ear.feed(faithful, hushed):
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

    def _hand_over(self, heard: Heard) -> None:
        spoken, start_s, end_s = self._announcer.spoken() if self._announcer else [], heard.start_s, heard.end_s
        clauses = said_during(spoken, start_s, end_s, self.echo.tail_s)
        own = (
            chance_of_own_voice(heard.proposal.text, clauses, self._leftovers.trace(start_s, end_s)) if clauses else 0.0
        )
        if heard.proposal.likeliest and own < OWN_VOICE:
            self._leftovers.forget(start_s, end_s)
        self._conversation.receive(as_utterance(heard, spoken, own))
