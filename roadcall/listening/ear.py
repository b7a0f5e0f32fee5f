"""Deciding when somebody has finished speaking, by what they have said so far."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from grammars.grammar import Grammar
from grammars.intents import AmidTalk
from grammars.meaning import Context
from grammars.numbers import TENS, UNITS
from grammars.proposal import Proposal
from grammars.words import split
from roadcall.listening import models
from roadcall.listening.hints import hint_for
from roadcall.listening.keeping import Keeper
from roadcall.listening.pooling import pooled
from roadcall.storage.settings import Settings
from voice.listening.cadence import has_fallen
from voice.listening.recognizer import Recognizer, Transcript
from voice.listening.speech_buffer import LONGEST_S, SpeechBuffer
from voice.prints.printer import printer
from voice.prints.voice_print import VoicePrint
from voice.samples import Samples

# How long a silence must last before the ear does each of these.
GUESS_S = 0.06  # decode the words so far, so that the result is ready when the wait ends
FINISHED_S = 0.09  # hand over a move whose pitch has fallen, to somebody who is waiting for the reply
WHOLE_S = 0.19  # hand over words that sound clear and complete
OPEN_ENDED_S = 0.31  # hand over words that are in doubt, or that end in a number which may go on
IGNORED_S = 0.6  # hand over other talk, or an everyday word that may be the start of some
INCOMPLETE_S = 1.3  # stop waiting for the rest of a sentence that sounds unfinished

SHORTEST_S = 0.09  # anything briefer is a click
TALK_S = 3.5  # speech this long is seldom a call, so it is not decoded at every breath


@dataclass(frozen=True, slots=True)
class Heard:
    """One utterance. Its times are seconds of sound since the first that the ear was fed."""

    proposal: Proposal
    start_s: float
    end_s: float
    voice: Callable[[], VoicePrint] | None = field(default=None, compare=False)  # computed only if it is wanted


class Ear:
    """Turns 16 kHz sound into proposals. `scene` gives the grammar and the context, afresh for each utterance.

    A `hurried` ear hands over a move even if more words may follow, and amends it if they do.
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
        self._guess: tuple[Heard, float] | None = None  # the words so far, and the pause that would end them
        self._unfinished: tuple[Heard, Context] | None = None  # the last move, which later words may amend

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

    def hear_all(self, blocks: Iterable[Samples]) -> list[Heard]:
        """Every utterance in a recording, where nothing is acted on."""
        return [*(heard for block in blocks for heard in self.feed(block)), *self.flush()]

    def _listen(self, pause_s: float) -> Iterator[Heard]:
        buffer = self._buffer
        if buffer.start_s is None:
            return
        if buffer.standout and (voice := self._decode(*buffer.standout)).proposal.likeliest:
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
        """The pause that ends these words, by how complete they sound. Only the conversation gives a verdict."""
        proposal, grammar = heard.proposal, self._scene()[0]
        if not proposal.likeliest or (grammar.has_wake_word and not proposal.addressed):
            return IGNORED_S if proposal.complete else INCOMPLETE_S
        best = proposal.candidates[0]
        is_a_move = best.declared.amid_talk is AmidTalk.STANDS
        if self._hurried and is_a_move and proposal.is_clear and not grammar.trails_off(proposal.text):
            if has_fallen(self._buffer.cut(heard.start_s, heard.end_s)):
                return WHOLE_S if best.everyday else FINISHED_S
            return OPEN_ENDED_S if best.everyday or not proposal.complete else WHOLE_S
        if not proposal.complete:
            return INCOMPLETE_S
        if best.everyday:
            return IGNORED_S
        return WHOLE_S if proposal.is_clear and not _may_go_on(proposal.text) else OPEN_ENDED_S

    def _decode(self, start_s: float, end_s: float) -> Heard:
        grammar, context = self._scene()
        samples = self._buffer.cut(start_s, end_s)
        transcripts = self._recognizer.transcribe(samples, hint_for(grammar, context))
        voice = cache(lambda: printer()(samples, end_s - start_s))
        alone = Heard(pooled(transcripts, grammar, context), start_s, end_s, voice)
        return self._amendment(transcripts, alone) or alone

    def _amendment(self, transcripts: Sequence[Transcript], alone: Heard) -> Heard | None:
        """The last move made whole, if these words plainly finish it. The two are joined as text and not as sound,
        because Roadcall's reply has come between them."""
        if not self._unfinished or alone.start_s - self._unfinished[0].end_s > INCOMPLETE_S:
            return None
        (first, context), grammar = self._unfinished, self._scene()[0]
        before, opening = first.proposal.likeliest, first.proposal.text.rstrip(".!")
        whole = pooled([replace(each, text=f"{opening} {each.text}") for each in transcripts], grammar, context)
        same_moves = [each.intent for each in whole.likeliest] == [each.intent for each in before]
        if not same_moves or whole.likeliest == before or whole.learned:
            return None
        if alone.proposal.likeliest and not before[-1].slots.items() <= whole.likeliest[-1].slots.items():
            return None  # words that are a move by themselves may add to the last one, but never change it
        marked = (
            replace(each, meanings=tuple(m.but(amends=True, extends=before[-1]) for m in each.meanings))
            for each in whole.candidates
        )
        return replace(alone, proposal=replace(whole, candidates=tuple(marked)), voice=first.voice)

    def _finish(self, heard: Heard) -> Iterator[Heard]:
        proposal = heard.proposal
        if proposal.text and self._keeper:
            self._keeper.keep(self._buffer.cut(heard.start_s, heard.end_s), proposal, self._scene()[0])
        self._buffer.close(heard.end_s, understood_from_s=heard.start_s if proposal.likeliest else None)
        self._guess = None
        if proposal.likeliest:
            self._unfinished = (heard, self._scene()[1]) if self._hurried else None
        if proposal.text:
            yield heard


def _may_go_on(text: str) -> bool:
    """Whether it ends in a number that another word would change, as "sixty" and "four two" do."""
    *_, before, last = "", "", *split(text)
    return last in TENS or (last in UNITS and before not in TENS)
