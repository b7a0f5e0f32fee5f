"""Joins a conversation to the page. It has no threads: each message from the page gets one answer."""

import json
import math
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
from roadcall.listening.loop import Loop
from roadcall.listening.muting import Muting
from roadcall.rules.onlooker import Json
from roadcall.speaking.reply_queue import ReplyQueue
from roadcall.storage import history
from roadcall.storage.settings import load_settings
from voice.clauses import clauses
from voice.listening.recognizer import Recognizer
from voice.listening.whisper import Whisper


class Host:
    def __init__(self, recognizer: Recognizer, conversation: Conversation | None = None) -> None:
        self._conversation = conversation = conversation or Conversation(load_settings())
        settings = replace(conversation.settings, save_utterances=None)
        # The ear is not hurried, because an early reply would mute the rest of what is being said.
        ear = Ear(settings, lambda: (conversation.grammar, conversation.context), recognizer=recognizer)
        self._queue, self._view = ReplyQueue(), View(conversation)
        self._loop = Loop(conversation, ear, self._queue, Muting(self._queue))
        self._unshown = 0  # answers with `lines`, for which the page has not yet sent "shown"

    def answer(self, kind: str, value: Any = None) -> str:
        """As JSON. The page saves the games before it acts on any answer that has `lines`, and then sends "shown".

        Nothing is spoken until then. "Shown" arrives after the sound that gathered during decoding, so by then the
        loop knows whether somebody has begun to talk, and a reply does not mute them.
        """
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
                has_microphone = value
                conversation.open(host.Host((lambda: self._loop.now_s) if has_microphone else None))
            case "sound":
                self._loop.feed(np.frombuffer(value, np.float32))
            case "typed":
                conversation.tell(value)
            case "pause":
                meaning = Meaning(Intent.CARRY_ON if conversation.paused else Intent.PAUSE)
                conversation.tap("", meaning, None)
            case "undo":  # like the word, it is said to whatever question is open
                conversation.tap("", Meaning(Intent.UNDO), None, conversation.question)
            case "announce":
                conversation.announce(value)
            case "shown":
                self._unshown -= 1
            case "spoken":
                self._queue.fell_silent(self._loop.now_s)
            case "history":
                return {"history": history.as_spreadsheet(conversation.records())}
        return {}

    def _speech(self, replies: list[Reply]) -> Json:
        """What the page's voice must do now."""
        queue, now_s = self._queue, self._loop.now_s
        cues = [queue.add(reply, self._conversation.settings, now_s) for reply in replies]
        asked: Json = {"hush": any(cue.stop for cue in cues), "tick": any(cue.tick for cue in cues)}
        if not (queue.current or self._unshown) and (waiting := queue.advance(now_s)):
            said, settings = waiting.reply.said, waiting.settings
            queue.sounding(said, now_s, math.inf)  # until the page sends "spoken"
            asked["speak"] = {
                "text": " ".join(clauses(said, settings.respellings)),
                "rate": settings.speed * queue.hurry,
                "volume": settings.volume,
                "english": settings.english,
            }
        return {key: value for key, value in asked.items() if value}


def load(models: str) -> Recognizer:
    """`models` holds the files of the recogniser and the reader, except their networks, which the page has loaded."""
    sentence_model.use(Path(models))
    return Whisper(Path(models), threads=1)
