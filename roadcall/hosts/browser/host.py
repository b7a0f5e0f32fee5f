"""Joins a conversation to the page. It has no threads: each message from the page gets one answer."""

from dataclasses import replace
from typing import Any

from grammars.meaning import Intent, Meaning
from roadcall.conversation import host
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.secrecy import Phones
from roadcall.hosts.browser.loudspeaker import Loudspeaker, Page
from roadcall.hosts.browser.table import Table
from roadcall.listening.cancelling import Cancelling
from roadcall.listening.ear import Ear
from roadcall.listening.loop import TICK_S, Loop
from roadcall.rules.onlooker import Json
from roadcall.speaking.announcer import Announcer, Speak
from voice.listening.recognizer import Recognizer

BEHIND_S = 1.0  # a phone that falls this far behind the sound decodes less often, until it has caught up
REDRAW_S, SAVE_THE_TIME_S = 1.0, 10.0


class _Alone(Phones):
    could_join = False


class Host:
    def __init__(self, conversation: Conversation, recognizer: Recognizer, speak: Speak, page: Page) -> None:
        self.conversation, self._page, self._table = conversation, page, Table(conversation)
        self._loudspeaker = Loudspeaker(page, self._now_s)
        self.announcer = Announcer(speak, self._loudspeaker, lambda: conversation.settings, self._now_s)
        settings = replace(conversation.settings, save_utterances=None)
        self._ear = Ear(settings, lambda: (conversation.grammar, conversation.context), recognizer=recognizer)
        guard = Cancelling(settings.talk_over, page.set_gain)
        self._loop = Loop(conversation, self._ear, self.announcer.queue, guard, TICK_S)
        self._redraw_s = self._save_the_time_s = 0.0

    def answer(self, kind: str, value: Any = None) -> Json:
        """If the answer has `save`, the page does so. Only then does it call `speak`."""
        with self.conversation.holding() as replies:
            answer = self._take(kind, value)
        for reply in replies:
            self.announcer.add(reply)
            if kind != "announce":  # the page shows its own troubles
                self._table.note(reply)
        if replies or kind != "sound":
            self._redraw_s = 0.0
        answer |= {"lines": [reply.as_json() for reply in replies], "save": True} if replies else {}
        return answer | ({"finished": True} if self.conversation.finished else {})

    def speak(self) -> None:
        while self.announcer.step():
            pass

    def view(self) -> Json | None:
        """None if the screen has not changed. Time alone changes it, as when a claim runs out."""
        if self._redraw_s and (self._loop.now_s < self._redraw_s or self._ear.busy):
            return None
        self._redraw_s = self._loop.now_s + REDRAW_S
        return self._table.if_changed()

    def _now_s(self) -> float:
        return self._loop.now_s + self._page.late_s()

    def _take(self, kind: str, value: Any) -> Json:
        conversation = self.conversation
        conversation.finished &= kind == "sound"  # anything else is somebody who wants to go on
        match kind:
            case "open":
                has_microphone = value
                conversation.open(host.Host(self._now_s if has_microphone else None, _Alone(), has_one_deck=True))
            case "sound":
                self._ear.hurried = self._page.late_s() < BEHIND_S
                self._loop.feed(*value)
            case "typed":
                conversation.tell(value)
            case "tap" if not self._table.tap(value):
                return {"notice": "The game has moved on."}
            case "pause":
                conversation.tap("", Meaning(Intent.CARRY_ON if conversation.paused else Intent.PAUSE), None)
            case "undo":  # like the word, it is said to whatever question is open
                conversation.tap("", Meaning(Intent.UNDO), None, conversation.question)
            case "announce":
                conversation.announce(value)
            case "loudspeaker":
                self._loudspeaker.set_present(value)
        if kind == "leave" or self._loop.now_s >= self._save_the_time_s:  # a phone may close the page unannounced
            self._save_the_time_s = self._loop.now_s + SAVE_THE_TIME_S
            return {"save": True} if conversation.save_the_time() else {}
        return {}
