"""Deciding when somebody has finished speaking, by what they have said so far."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from grammars import Context, Grammar, Reading
from grammars.intents import AmidTalk
from grammars.numbers import TENS, UNITS
from grammars.words import split
from roadcall.hearing import models
from roadcall.hearing.hints import hint_for
from roadcall.hearing.keeping import Keeper
from roadcall.hearing.pooling import pooled
from roadcall.settings import Settings
from voice.listening import Recognizer, SpeechBuffer, Transcript
from voice.listening.cadence import has_fallen
from voice.listening.speech_buffer import LONGEST_S
from voice.prints import VoicePrint
from voice.prints.printer import printer
from voice.samples import Samples

GUESS_S = 0.06  # of silence before the words so far are decoded, so that decoding is done within the wait
FINISHED_S = 0.09  # before a move is acted on, if the voice has fallen and somebody is waiting for the reply
WHOLE_S = 0.19  # before a whole call is
OPEN_ENDED_S = 0.31  # before one that is in doubt, or whose number may go on
IGNORED_S = 0.6  # before other speech is let go, or a word that may begin some is acted on
INCOMPLETE_S = 1.3  # and before "red car ..." is taken to have no plate coming
SHORTEST_S = 0.09  # anything briefer is a click
TALK_S = 3.5  # speech this long is seldom a call, so it is not decoded at every breath


@dataclass(frozen=True, slots=True)
class Heard:
    """One utterance. Its times are seconds of sound since the first that the ear was fed."""

    reading: Reading
    start_s: float
    end_s: float
    voice: Callable[[], VoicePrint] | None = field(default=None, compare=False)  # computed only if it is wanted


class Ear:
    """Turns 16 kHz sound into readings. `scene` is asked afresh for each utterance.

    A `hurried` ear gives up a move that may yet go on, such as "bus", and amends it if more follows.
    """

    def __init__(
        self,
        settings: Settings,
        scene: Callable[[], tuple[Grammar, Context]],
        *,
        hurried: bool = False,
        recognizer: Recognizer | None = None,
    ) -> None:
        self._recognizer = recognizer or models.load(settings)
        self._keeper = Keeper(Path(settings.save_utterances).expanduser()) if settings.save_utterances else None
        self._scene = scene
        self._buffer = SpeechBuffer()
        self._hurried = hurried
        self._guess: tuple[Heard, float] | None = None  # with the pause that must follow it
        self._unfinished: tuple[Heard, Context] | None = None  # given up early

    @property
    def in_speech(self) -> bool:
        return self._buffer.speaking

    @property
    def busy(self) -> bool:
        """Whether an utterance has begun, and is yet to be judged."""
        return self._buffer.start_s is not None

    @property
    def settled_s(self) -> float:
        """All sound before this has been judged."""
        return self._buffer.now_s if self._buffer.start_s is None else self._buffer.start_s

    def feed(self, samples: Samples, hushed: Samples | None = None) -> Iterator[Heard]:
        """Take any amount of sound. Each utterance is decoded only once the one before has been acted on."""
        self._buffer.add(samples, hushed)
        return (heard for _ in self._buffer.frames() for heard in self._listen(self._buffer.pause_s))

    def flush(self) -> Iterator[Heard]:
        """The sound has ended, so whatever was being said is finished."""
        for _ in self._buffer.frames():
            yield from self._listen(self._buffer.pause_s)
        yield from self._listen(INCOMPLETE_S)

    def _listen(self, pause_s: float) -> Iterator[Heard]:
        buffer = self._buffer
        if buffer.start_s is None:
            return
        if buffer.standout and (voice := self._decode(*buffer.standout)).reading.meanings:
            yield from self._finish(voice)
        elif pause_s >= (GUESS_S if buffer.end_s - buffer.start_s < TALK_S else OPEN_ENDED_S):
            yield from self._listen_in_pause(buffer.start_s, buffer.end_s, pause_s)
        elif buffer.now_s - buffer.start_s >= LONGEST_S:
            yield from self._finish(self._decode(buffer.start_s, buffer.best_break_s()))

    def _listen_in_pause(self, start_s: float, end_s: float, pause_s: float) -> Iterator[Heard]:
        if end_s - start_s < SHORTEST_S:
            self._buffer.close(end_s)
            return
        if self._guess is None or self._guess[0].end_s != end_s:
            heard = self._decode(start_s, end_s)
            self._guess = heard, self._wait_s(heard)
        if pause_s >= self._guess[1]:
            yield from self._finish(self._guess[0])

    def _wait_s(self, heard: Heard) -> float:
        reading, grammar = heard.reading, self._scene()[0]
        is_a_move = reading.meanings and reading.candidates[0].declared.amid_talk is AmidTalk.STANDS
        if self._hurried and is_a_move and not (reading.unsure or reading.rival or grammar.trails_off(reading.text)):
            if has_fallen(self._buffer.cut(heard.start_s, heard.end_s)):
                return WHOLE_S if reading.everyday else FINISHED_S
            return OPEN_ENDED_S if reading.everyday or not reading.complete else WHOLE_S
        if not reading.complete:
            return INCOMPLETE_S
        if not reading.meanings or reading.everyday:
            return IGNORED_S
        return OPEN_ENDED_S if reading.unsure or _may_go_on(reading.text) else WHOLE_S

    def _decode(self, start_s: float, end_s: float) -> Heard:
        grammar, context = self._scene()
        samples = self._buffer.cut(start_s, end_s)
        transcripts = self._recognizer.transcribe(samples, hint_for(grammar, context))
        reading = grammar.as_if_quiet(pooled(transcripts, grammar, context), context)
        alone = Heard(reading, start_s, end_s, cache(lambda: printer()(samples, end_s - start_s)))
        return self._amendment(transcripts, alone) or alone

    def _amendment(self, transcripts: Sequence[Transcript], alone: Heard) -> Heard | None:
        """The move that was given up early, if these words plainly finish it. Its sound is not heard again, because
        Roadcall's reply has come between."""
        if not self._unfinished or alone.start_s - self._unfinished[0].end_s > INCOMPLETE_S:
            return None
        (first, context), grammar = self._unfinished, self._scene()[0]
        before, opening = first.reading.meanings, first.reading.text.rstrip(".!")
        longer = [replace(each, text=f"{opening} {each.text}") for each in transcripts]
        whole = grammar.as_if_quiet(pooled(longer, grammar, context), context)
        same_moves = [each.intent for each in whole.meanings] == [each.intent for each in before]
        if not same_moves or whole.meanings == before or whole.sureness is not None:
            return None
        if alone.reading.meanings and not before[-1].as_json().items() <= whole.meanings[-1].as_json().items():
            return None  # a move in itself may add to the last one, but "campervan" does not finish "black van five"
        marked = (
            replace(each, meanings=tuple(replace(m, amends=True, extends=before[-1]) for m in each.meanings))
            for each in whole.candidates
        )
        reading = grammar.as_if_quiet(replace(whole, candidates=tuple(marked)), context)
        return replace(alone, reading=reading, voice=first.voice)

    def _finish(self, heard: Heard) -> Iterator[Heard]:
        reading = heard.reading
        if reading.text and self._keeper:
            self._keeper.keep(self._buffer.cut(heard.start_s, heard.end_s), reading, self._scene()[0])
        self._buffer.close(heard.end_s, understood_from_s=heard.start_s if reading.meanings else None)
        self._guess = None
        if reading.meanings:
            self._unfinished = (heard, self._scene()[1]) if self._hurried else None
        if reading.text:
            yield heard


def _may_go_on(text: str) -> bool:
    """Whether it ends in a number that another word would change, as "sixty" and "four two" do."""
    *_, before, last = "", "", *split(text)
    return last in TENS or (last in UNITS and before not in TENS)
