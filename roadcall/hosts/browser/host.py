"""Joins a conversation to the page. It has no threads: each message from the page gets one answer."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from grammars.meaning import Intent, Meaning
from roadcall.conversation import host
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.reader import sentence_model
from roadcall.conversation.reply import Reply
from roadcall.errors import RoadcallError
from roadcall.hosts.browser.screen import View
from roadcall.listening.ear import Ear
from roadcall.listening.own_voice import as_utterance, is_the_end_of_a_reply
from roadcall.rules.onlooker import Json
from roadcall.speaking.reply_queue import ReplyQueue, Spoken, Waiting
from roadcall.storage import history
from roadcall.storage.settings import load_settings
from voice.clauses import clauses
from voice.listening.recognizer import Recognizer
from voice.listening.whisper import Whisper
from voice.samples import RATE, Samples

REMEMBERED = 8  # replies that have been spoken


class Host:
    """Its clock is the sound. The browser's voice cannot be recorded, so its echo cannot be cancelled, and the
    microphone is muted while it speaks."""

    def __init__(self, recognizer: Recognizer, conversation: Conversation | None = None) -> None:
        self._conversation = conversation = conversation or Conversation(load_settings())
        settings = replace(conversation.settings, save_utterances=None)
        # Not hurried: an early reply would mute the rest of the call.
        self._ear = Ear(settings, lambda: (conversation.grammar, conversation.context), recognizer=recognizer)
        self._queue, self._view = ReplyQueue(), View(conversation)
        self._spoken: list[Spoken] = []
        self._now_s = self._busy_s = 0.0
        self._unshown = 0  # answers with lines that the page is yet to say it has

    def answer(self, kind: str, value: Any = None) -> str:
        """As JSON. The page saves the games before it acts on any answer that has `lines`, and then sends "shown".

        That comes behind the sound that gathered during decoding, so a reply never mutes somebody who has begun."""
        conversation, answer = self._conversation, dict[str, object]()
        try:
            with conversation.holding() as replies:
                answer = self._take(kind, value)
        except RoadcallError as error:
            answer = {"error": str(error)}
        if replies:
            self._unshown += 1
            answer |= {"lines": [reply.as_json() for reply in replies], "view": self._view.after(replies)}
        return json.dumps(answer | self._speech(replies) | ({"finished": True} if conversation.finished else {}))

    def close(self) -> None:
        self._conversation.close()

    def _take(self, kind: str, value: Any) -> Json:
        conversation = self._conversation
        match kind:
            case "open":
                conversation.open(host.Host((lambda: self._now_s) if value else None))  # if there is a microphone
            case "sound":
                self._hear(np.frombuffer(value, np.float32))
            case "typed":
                conversation.say(value)
            case "pause":
                meaning = Meaning(Intent.CARRY_ON if conversation.paused else Intent.PAUSE)
                conversation.tap("", meaning, None)
            case "undo":
                conversation.tap("", Meaning(Intent.UNDO, count=1), None)
            case "announce":
                conversation.announce(value)
            case "shown":
                self._unshown -= 1
            case "spoken":
                self._stop_speaking()
            case "history":
                return {"history": history.as_spreadsheet(conversation.records())}
        return {}

    def _hear(self, sound: Samples) -> None:
        self._now_s += len(sound) / RATE
        for heard in self._ear.feed(np.zeros_like(sound) if self._queue.current else sound):
            is_echo = is_the_end_of_a_reply(heard, self._spoken)
            self._conversation.receive(replace(as_utterance(heard, self._spoken, is_echo), over_reply=False))
        if self._queue or self._queue.current:
            self._busy_s = self._now_s
        self._conversation.tick(self._ear.settled_s, max(0.0, self._ear.settled_s - self._busy_s))

    def _speech(self, replies: list[Reply]) -> Json:
        answer, queue = dict[str, object](), self._queue
        for reply in replies:
            if reply.hush:
                queue.clear()
            cuts_in = bool(reply.said) and queue.add(Waiting(reply, self._conversation.settings, self._now_s))
            if (reply.hush or cuts_in) and queue.current:
                self._stop_speaking()
                answer["hush"] = True
            if reply.tick and not reply.said:
                answer["tick"] = True
        if not (queue.current or self._unshown) and (waiting := queue.advance(self._now_s, self._ear.in_speech)):
            settings = waiting.settings
            answer["speak"] = {
                "text": " ".join(clauses(waiting.reply.said, settings.respellings)),
                "rate": settings.speed * queue.hurry,
                "volume": settings.volume,
                "english": settings.english,
            }
            self._spoken = [
                *self._spoken[-REMEMBERED:],
                Spoken(waiting.reply.said, self._now_s, self._now_s, waiting.reply),
            ]
        return answer

    def _stop_speaking(self) -> None:
        if self._queue.current:
            self._queue.current = None
            self._spoken[-1] = self._spoken[-1]._replace(end_s=self._now_s)


def load(models: str) -> Recognizer:
    """`models` holds all of the recogniser and the reader but their networks."""
    sentence_model.use(Path(models))
    return Whisper(Path(models), threads=1)
