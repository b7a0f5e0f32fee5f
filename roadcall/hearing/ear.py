"""Deciding when somebody has finished speaking, by what they have said so far."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grammars import Context, Grammar, Reading
from roadcall.hearing import models
from roadcall.hearing.judge import Judgement
from roadcall.hearing.keeping import Keeper
from roadcall.settings import Settings
from voice.listening import Tape
from voice.listening.tape import LONGEST_S
from voice.samples import Samples

GUESS_S = 0.16  # of silence before the words so far are decoded
COMPLETE_S = 0.35  # before a whole call is acted on
IGNORED_S = 0.6  # before other speech is let go
INCOMPLETE_S = 1.3  # and before "red car ..." is taken to have no plate coming
SHORTEST_S = 0.09  # anything briefer is a click
TALK_S = 3.5  # speech this long is seldom a call, so it is not decoded at every breath


@dataclass(frozen=True, slots=True)
class Heard:
    """One utterance. Its times are seconds of sound since the first that the ear was fed."""

    reading: Reading
    start_s: float
    end_s: float


class Ear:
    """Turns 16 kHz sound into readings. `scene` is asked afresh for each utterance."""

    def __init__(self, settings: Settings, scene: Callable[[], tuple[Grammar, Context]]) -> None:
        self._recognizers = models.load(settings)
        self._keeper = Keeper(Path(settings.save_utterances).expanduser()) if settings.save_utterances else None
        self._scene = scene
        self._tape = Tape()
        self._guess: Judgement | None = None
        self._guessed_to_s = 0.0

    @property
    def in_speech(self) -> bool:
        return self._tape.speaking

    @property
    def busy(self) -> bool:
        """Whether an utterance has begun, and is yet to be judged."""
        return self._tape.start_s is not None

    @property
    def settled_s(self) -> float:
        """All sound before this has been judged."""
        return self._tape.now_s if self._tape.start_s is None else self._tape.start_s

    def feed(self, samples: Samples, hushed: Samples | None = None) -> Iterator[Heard]:
        """Take any amount of sound. Each utterance is decoded only once the one before has been acted on."""
        self._tape.add(samples, hushed)
        return (heard for _ in self._tape.wind() for heard in self._listen(self._tape.pause_s))

    def flush(self) -> Iterator[Heard]:
        """The sound has ended, so whatever was being said is finished."""
        for _ in self._tape.wind():
            yield from self._listen(self._tape.pause_s)
        yield from self._listen(INCOMPLETE_S)

    def _listen(self, pause_s: float) -> Iterator[Heard]:
        tape = self._tape
        if tape.start_s is None:
            return
        if tape.standout and (voice := self._checked(self._judge(*tape.standout))).reading.meanings:
            yield from self._finish(voice, *tape.standout)
        elif pause_s >= (GUESS_S if tape.end_s - tape.start_s < TALK_S else COMPLETE_S):
            yield from self._listen_in_pause(tape.start_s, tape.end_s, pause_s)
        elif tape.now_s - tape.start_s >= LONGEST_S:
            span = tape.start_s, tape.best_break_s()
            yield from self._finish(self._checked(self._judge(*span)), *span)

    def _listen_in_pause(self, start_s: float, end_s: float, pause_s: float) -> Iterator[Heard]:
        if end_s - start_s < SHORTEST_S:
            self._tape.close(end_s)
            return
        if self._guess is None or self._guessed_to_s != end_s:
            self._guess, self._guessed_to_s = self._judge(start_s, end_s), end_s
        # The slow second opinion is kept for words that nothing more will be added to.
        if pause_s >= _wait_s(self._guess.reading) and pause_s >= _wait_s(self._checked(self._guess).reading):
            yield from self._finish(self._guess, start_s, end_s)

    def _judge(self, start_s: float, end_s: float) -> Judgement:
        return Judgement(self._tape.cut(start_s, end_s), self._recognizers, *self._scene())

    @staticmethod
    def _checked(judgement: Judgement) -> Judgement:
        while judgement.in_doubt:
            judgement.consult()
        return judgement

    def _finish(self, judgement: Judgement, start_s: float, end_s: float) -> Iterator[Heard]:
        reading = judgement.reading
        self._tape.close(end_s, understood_from_s=start_s if reading.meanings else None)
        self._guess = None
        if reading.text:
            if self._keeper:
                self._keeper.keep(judgement.samples, reading, self._scene()[0])
            yield Heard(reading, start_s, end_s)


def _wait_s(reading: Reading) -> float:
    return INCOMPLETE_S if not reading.complete else COMPLETE_S if reading.meanings else IGNORED_S
