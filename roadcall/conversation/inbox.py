"""Everything that comes in, waiting to be handled in the order that it began."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from itertools import count

from grammars import Reading
from roadcall.questions import Question
from roadcall.reply import Reply
from voice.prints import VoicePrint

LONGEST_WAIT_S = 2.0  # for speech that began before a tap; any longer and it is talk, or the radio


class Source(StrEnum):
    MICROPHONE = "microphone"
    TEXT = "text"
    TAP = "tap"


@dataclass(frozen=True, slots=True)
class Utterance:
    source: Source
    reading: Reading
    speaker: str | None = None
    began_s: float | None = None  # None where no time passes
    after: Reply | None = None  # the last reply to have been heard when it began, if that may not be the latest
    over_reply: bool = False  # that reply was still being spoken
    voice: Callable[[], VoicePrint] | None = None  # of speech
    stranger: bool = False  # surely nobody in the game, such as the satnav
    shown_for: Question | None = None  # of a tap
    is_stale: Callable[[], bool] = lambda: False  # of a tap, once the speech that began before it has been ruled on
    _: KW_ONLY
    ended_s: float | None = None  # of speech
    own_voice: float = 0.0  # the chance that it is only Roadcall's echo


class Inbox:
    """Speech arrives some time after it began, so a tap waits until all sound before it has been judged."""

    def __init__(self) -> None:
        self._waiting: list[tuple[float, int, Utterance]] = []
        self._arrivals = count()

    def put(self, utterance: Utterance) -> None:
        heapq.heappush(self._waiting, (utterance.began_s or 0.0, next(self._arrivals), utterance))

    def due(self, judged_s: float, now_s: float) -> Iterator[Utterance]:
        while self._waiting and self._waiting[0][0] <= max(judged_s, now_s - LONGEST_WAIT_S):
            yield heapq.heappop(self._waiting)[2]

    def has_tap_by(self, speaker: str | None) -> bool:
        return any(waiting.source is Source.TAP and waiting.speaker == speaker for _, _, waiting in self._waiting)
