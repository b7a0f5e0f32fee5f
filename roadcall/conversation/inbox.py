"""Everything that comes in, waiting to be handled in the order that it began."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

from grammars.meaning import Meaning
from grammars.proposal import Proposal
from roadcall.conversation.reply import Reply
from roadcall.rules.questions import Question
from voice.prints.voice_print import VoicePrint

LONGEST_WAIT_S = 2.0  # for speech that began before a tap; any longer and it is talk, or the radio


@dataclass(frozen=True, slots=True)
class Utterance:
    proposal: Proposal
    speaker: str | None = None
    began_s: float | None = None  # None where no time passes
    after: Reply | None = None  # the last reply to have been heard when it began, if that may not be the latest
    over_reply: bool = False  # that reply was still being spoken
    voice: Callable[[], VoicePrint] | None = None  # of speech
    stranger: bool = False  # surely nobody in the game, such as the satnav
    tapped: Meaning | None = None  # a button's meaning, which needs no verdict
    shown_for: Question | None = None  # of a tap
    is_stale: Callable[[], bool] = lambda: False  # of a tap, once the speech that began before it has been ruled on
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
        return any(waiting.tapped and waiting.speaker == speaker for _, _, waiting in self._waiting)
