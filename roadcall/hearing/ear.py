"""Deciding when somebody has finished speaking, by what they have said so far."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from grammars import Context, Grammar, Reading
from roadcall.hearing import models
from roadcall.hearing.judge import judge
from roadcall.settings import Settings
from voice.listening import Tape
from voice.listening.tape import LONGEST_S
from voice.samples import Samples

GUESS_S = 0.19  # of silence before the words so far are decoded
COMPLETE_S = 0.38  # before a whole call is acted on
IGNORED_S = 0.6  # before other speech is let go
INCOMPLETE_S = 1.3  # and before "red car ..." is taken to have no plate coming
SHORTEST_S = 0.09  # anything briefer is a click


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
        self._scene = scene
        self._tape = Tape()
        self._guess: Heard | None = None

    @property
    def in_speech(self) -> bool:
        return self._tape.speaking

    @property
    def settled_s(self) -> float:
        """All sound before this has been judged."""
        return self._tape.now_s if self._tape.start_s is None else self._tape.start_s

    def feed(self, samples: Samples) -> Iterator[Heard]:
        """Take any amount of sound. Each utterance is decoded only once the one before has been acted on."""
        self._tape.add(samples)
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
        if pause_s < GUESS_S:
            if tape.now_s - tape.start_s >= LONGEST_S:
                yield from self._finish(self._decode(tape.start_s, tape.best_break_s()))
            return
        if tape.end_s - tape.start_s < SHORTEST_S:
            tape.close(tape.end_s)
            return
        if self._guess is None or self._guess.end_s != tape.end_s:
            self._guess = self._decode(tape.start_s, tape.end_s)
        reading = self._guess.reading
        if pause_s >= (INCOMPLETE_S if not reading.complete else COMPLETE_S if reading.meanings else IGNORED_S):
            yield from self._finish(self._guess)

    def _decode(self, start_s: float, end_s: float) -> Heard:
        return Heard(judge(self._tape.cut(start_s, end_s), self._recognizers, *self._scene()), start_s, end_s)

    def _finish(self, heard: Heard) -> Iterator[Heard]:
        self._tape.close(heard.end_s)
        self._guess = None
        if heard.reading.text:
            yield heard
