"""Deciding when somebody has finished speaking, by what they have said so far and by who speaks next."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grammars.grammar import Grammar
from grammars.intents import AmidTalk
from grammars.meaning import Context
from grammars.numbers import TENS, UNITS
from grammars.proposal import Proposal
from grammars.words import split
from roadcall.listening import models
from roadcall.listening.amending import carried_on, made_whole
from roadcall.listening.hints import hint_for
from roadcall.listening.keeping import Keeper
from roadcall.listening.pooling import pooled
from roadcall.storage.settings import Settings
from voice.listening.cadence import has_fallen
from voice.listening.recognizer import Recognizer, Transcript
from voice.listening.speech_buffer import LONGEST_S, POST_ROLL_S, SpeechBuffer
from voice.prints.comparing import calibration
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

# Unbroken speech is decoded now and then, in case the speaker has changed. Each look costs as much as the turn is long.
FIRST_LOOK_S, LOOK_S = 1.1, 0.6
CALL_S, LOOK_SHARE = 2.0, 0.4  # once a turn is longer than a call, the looks are this share of it apart
UNHURRIED_LOOK_S = 2.5
LEAST_TURN_S = 0.25
LEAD_S = 0.1  # the next turn is cut this early, so that it keeps its first sound
ONE_VOICE = 2.0  # the log odds at which voice prints overrule the recogniser's change of speaker


@dataclass(frozen=True, slots=True)
class Heard:
    """One person's turn. Its times are seconds of sound since the first that the ear was fed."""

    proposal: Proposal
    start_s: float
    end_s: float
    voice: Callable[[], VoicePrint] | None = field(default=None, compare=False)  # computed only if it is wanted


class _Words(NamedTuple):
    transcripts: Sequence[Transcript]
    next_s: float | None  # when somebody else took over


class _Turn(NamedTuple):
    heard: Heard
    samples: Samples
    is_cut_short: bool  # by another speaker, and not by a pause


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
        self.hurried = hurried
        self._guess: tuple[_Turn, float] | None = None  # the words so far, and the pause that would end them
        self._look_s = 0.0  # when to look for a change of speaker
        self._cut_short: Heard | None = None  # the last turn, if it was not a pause that ended it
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
        while (start_s := self._buffer.start_s) is not None:
            has_paused = pause_s >= (GUESS_S if self._buffer.end_s - start_s < TALK_S else OPEN_ENDED_S)
            if not (turn := self._ended_by_a_pause(start_s, pause_s) if has_paused else self._cut_off(start_s)):
                return
            yield from self._hand_over(turn)

    def _ended_by_a_pause(self, start_s: float, pause_s: float) -> _Turn | None:
        end_s = self._buffer.end_s
        if end_s - start_s < SHORTEST_S:
            self._buffer.close(end_s)
            return None
        if self._guess is None or self._guess[0].heard.end_s != end_s:
            turn = self._read(start_s, end_s, self._decode(start_s, end_s))
            self._guess = turn, 0.0 if turn.is_cut_short else self._wait_s(turn.heard)
        return self._guess[0] if pause_s >= self._guess[1] else None

    def _cut_off(self, start_s: float) -> _Turn | None:
        """The open turn, if somebody else has taken over, or it has gone on too long."""
        buffer = self._buffer
        if buffer.now_s - start_s >= LONGEST_S:
            end_s = buffer.best_break_s()
            return self._read(start_s, end_s, self._decode(start_s, end_s))
        due_s = max(self._look_s, start_s + (FIRST_LOOK_S if self.hurried else UNHURRIED_LOOK_S))
        if buffer.now_s < due_s or not (buffer.speaking and self._recognizer.marks_turns):
            return None
        words = self._decode(start_s, buffer.end_s)
        return self._read(start_s, buffer.end_s, words) if words.next_s else None

    def _wait_s(self, heard: Heard) -> float:
        """The pause that ends these words, by how complete they sound. Only the conversation gives a verdict."""
        proposal, grammar = heard.proposal, self._scene()[0]
        if not proposal.likeliest or (grammar.has_wake_word and not proposal.addressed):
            return IGNORED_S if proposal.complete else INCOMPLETE_S
        best = proposal.candidates[0]
        is_a_move = best.declared.amid_talk is AmidTalk.STANDS
        if self.hurried and is_a_move and proposal.is_clear and not grammar.trails_off(proposal.text):
            if has_fallen(self._buffer.cut(heard.start_s, heard.end_s)):
                return WHOLE_S if best.everyday else FINISHED_S
            return OPEN_ENDED_S if best.everyday or not proposal.complete else WHOLE_S
        if not proposal.complete:
            return INCOMPLETE_S
        if best.everyday:
            return IGNORED_S
        return WHOLE_S if proposal.is_clear and not _may_go_on(proposal.text) else OPEN_ENDED_S

    def _decode(self, start_s: float, end_s: float) -> _Words:
        """Also sets the next look. A change of speaker counts once the next has said enough to be sure of."""
        transcripts = self._recognizer.transcribe(self._buffer.cut(start_s, end_s), hint_for(*self._scene()))
        every_s = LOOK_S if end_s - start_s < CALL_S else LOOK_SHARE * (end_s - start_s)
        self._look_s = self._buffer.now_s + (every_s if self.hurried else UNHURRIED_LOOK_S)
        if not transcripts or transcripts[0].next_s is None:
            return _Words(transcripts, None)
        next_s = max(self._buffer.cut_from_s(start_s) + transcripts[0].next_s, start_s + LEAST_TURN_S)
        if self.hurried:
            self._look_s = self._buffer.now_s + LEAST_TURN_S
        return _Words(transcripts, next_s if next_s + LEAST_TURN_S / 2 <= end_s else None)

    def _read(self, start_s: float, end_s: float, words: _Words) -> _Turn:
        (grammar, context), (transcripts, next_s) = self._scene(), words
        samples = self._buffer.cut(start_s, next_s - POST_ROLL_S if next_s else end_s)
        seconds = (next_s or end_s) - start_s
        # Two people at once have no one voice, so their words count as they would with no voices known: for both.
        voice = None if transcripts and transcripts[0].together else cache(lambda: printer()(samples, seconds))
        heard = Heard(pooled(transcripts, grammar, context), start_s, next_s or end_s, voice)
        whole = self._amendment(transcripts, heard) or self._rest_of_a_sentence(transcripts, heard)
        return _Turn(whole or heard, samples, bool(next_s))

    def _amendment(self, transcripts: Sequence[Transcript], alone: Heard) -> Heard | None:
        if not self._unfinished or alone.start_s - self._unfinished[0].end_s > INCOMPLETE_S:
            return None
        first, context = self._unfinished
        whole = made_whole(first.proposal, transcripts, alone.proposal, self._scene()[0], context)
        if not whole or _odds_of_one_voice(first, alone) < 0:
            return None
        return replace(alone, proposal=whole, voice=first.voice)

    def _rest_of_a_sentence(self, transcripts: Sequence[Transcript], alone: Heard) -> Heard | None:
        """The recogniser may have taken a breath for a change of speaker, and left two halves that mean nothing."""
        if not (first := self._cut_short) or alone.start_s - first.end_s > IGNORED_S:
            return None
        whole = carried_on(first.proposal, transcripts, alone.proposal, *self._scene())
        return replace(alone, proposal=whole) if whole and _odds_of_one_voice(first, alone) >= ONE_VOICE else None

    def _hand_over(self, turn: _Turn) -> Iterator[Heard]:
        heard, proposal = turn.heard, turn.heard.proposal
        if proposal.text and self._keeper:
            self._keeper.keep(turn.samples, proposal, self._scene()[0])
        self._buffer.close(heard.end_s - LEAD_S * turn.is_cut_short)
        self._guess, self._look_s, self._cut_short = None, 0.0, heard if turn.is_cut_short else None
        if proposal.likeliest:
            self._unfinished = (heard, self._scene()[1]) if self.hurried or turn.is_cut_short else None
        if proposal.text:
            yield heard


def _odds_of_one_voice(first: Heard, second: Heard) -> float:
    return calibration().log_odds(second.voice(), first.voice()) if first.voice and second.voice else 0.0


def _may_go_on(text: str) -> bool:
    """Whether it ends in a number that another word would change, as "sixty" and "four two" do."""
    *_, before, last = "", "", *split(text)
    return last in TENS or (last in UNITS and before not in TENS)
