"""The clean speech that is trained on, real and synthetic, each clip with what it says."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from audio_fixtures import people
from audio_fixtures.voices import CACHE, FLITE, speak
from grammars.numbers import UNITS, say_number
from training import real_talk
from training.recogniser.script import KOKORO, Line, script
from voice.listening import whisper
from voice.listening.recognizer import Hint
from voice.listening.whisper import store
from voice.samples import RATE, Samples

LONGEST_S = 5.0  # a longer clip costs more than it teaches
CHILD_YEARS = 12
PLAYS = ("stop", "go")
ORDERS = 130
CLAIMS = (
    *("Mine", "Mine", "Mine", "That's mine", "That's mine", "Snap", "Me", "Got it", "I've got it", "I've got that"),
    *(f"I've got a {thing}" for thing in ("caravan", "tanker", "lorry", "motorbike", "red car", "bus")),
    *("Caravan", "Tanker", "Yes"),
)


@dataclass(frozen=True)
class Clip:
    sound: Samples
    text: str
    names: tuple[str, ...] = ()
    speaker: str = ""
    next_at: int | None = None  # the sample at which somebody else takes over
    together: bool = False  # two people say it at once
    cut: tuple[bool, bool] = (False, False)  # whether it begins, and whether it ends, in the middle of speech


class Clips:
    """Draws from each source in its share. Shares are of clips, and a single word costs a third of a sentence."""

    def __init__(self, audio: Path, stock: Path, seed: int) -> None:
        self._draw = draw = random.Random(seed)
        lines = script(seed, [turn.text for turn in real_talk.turns(audio.with_name("talk"), "train")])
        words = [_recorded(each, each.text.capitalize()) for each in people.recordings(audio, "words", "train")]
        read = [(each, _recorded(each, each.text)) for each in people.recordings(audio, "voices", "train")]
        self._own: dict[str, list[Clip | Line]] = defaultdict(list)
        for own in (*words, *(clip for _, clip in read), *lines):
            self._own[own.speaker].append(own)
        sentences = [each for each in (*(clip for _, clip in read), *lines) if len(each.text.split()) > 4]
        self.sentence = self._in_turn(sentences)
        strings = [(each, clip) for each, clip in read if set(clip.text.lower().split()) <= set(UNITS)]
        by_child = defaultdict(list)
        for each, clip in strings:
            by_child[each.speaker] += _single_words(clip)
        children = [digits for digits in by_child.values() if digits]
        adults = [clip for clip in words if clip.text.lower() in UNITS]
        self.talk = [clip.sound for _, clip in read]
        self.replies = [_spoken(line).sound for line in [line for line in lines if line.voice == "ljspeech"][:100]]
        self._sources: list[tuple[float, Callable[[], Clip]]] = [
            (37, self._in_turn([line for line in lines if line.voice not in (*KOKORO, "cori")])),
            (6, self._in_turn([line for line in lines if line.voice in (*KOKORO, "cori")])),
            (12, self._in_turn([clip for clip in words if clip.text.lower() not in PLAYS])),
            (7, self._in_turn([clip for clip in words if clip.text.lower() in PLAYS])),
            (8, self._in_turn([clip for each, clip in read if (each.age or 0) <= CHILD_YEARS])),
            (4, self._in_turn([clip for each, clip in read if (each.age or 0) > CHILD_YEARS])),
            (3, self._in_turn([clip for _, clip in strings])),
            (4, lambda: self._joined(draw.choice(children), draw.randint(1, 4))),
            (5, lambda: self._joined(adults, draw.choice((1, 2, 2, 2, 3)))),
            (5, self._in_turn(list(_coffee_orders(audio, stock)))),
        ]

    def draw(self) -> Clip:
        shares, sources = zip(*self._sources, strict=True)
        return self._draw.choices(sources, shares)[0]()

    def by_the_same(self, clip: Clip) -> Clip:
        return _spoken(self._draw.choice(self._own.get(clip.speaker, [clip])))

    def by_another(self, clip: Clip) -> Clip:
        return next(other for other in iter(self.draw, None) if other.speaker != clip.speaker)

    def chorus(self) -> tuple[Clip, Clip]:
        """Two people's claims, mostly in the same words."""
        draw = self._draw
        said = draw.choices(CLAIMS, k=2) if draw.random() < 0.35 else [draw.choice(CLAIMS)] * 2
        voices = draw.sample((*FLITE, "john", "ljspeech", "john", "ljspeech"), 2)
        manners = draw.sample(("adult", "child", "shout"), 2)
        one, other = (Line(text, f"{text}!", (), *how) for text, *how in zip(said, voices, manners, strict=True))
        return _spoken(one), _spoken(other)

    def _in_turn(self, clips: Sequence[Clip | Line]) -> Callable[[], Clip]:
        """Every clip once, before any comes again. A line is spoken when its turn first comes."""

        def rounds() -> Iterator[Clip]:
            while True:
                for each in self._draw.sample(clips, len(clips)):
                    clip = _spoken(each)
                    if len(clip.sound) <= LONGEST_S * RATE:
                        yield clip

        return rounds().__next__

    def _joined(self, digits: list[Clip], count: int) -> Clip:
        """A new string of digits, so that the few real strings are not learned by heart."""
        chosen = self._draw.choices(digits, k=count)
        gaps = [round(self._draw.uniform(0, 0.15) * RATE) for _ in chosen]
        parts = [
            np.pad(clip.sound / np.abs(clip.sound).max(), (0, gap)) for clip, gap in zip(chosen, gaps, strict=True)
        ]
        return Clip(np.concatenate(parts), " ".join(clip.text for clip in chosen).capitalize())


def _recorded(recording: people.Recording, text: str) -> Clip:
    return Clip(recording.sound(), text, speaker=recording.speaker)


def _spoken(line: Line | Clip) -> Clip:
    if isinstance(line, Clip):
        return line
    return Clip(speak(line.said, line.voice, line.manner), line.text, line.names, line.speaker)


def _single_words(clip: Clip) -> list[Clip]:
    """Each word on its own, if there are just as many stretches of sound as words."""
    levels, words = people.loudness(clip.sound), clip.text.split()
    for floor in (0.05, 0.08, 0.12, 0.18):
        marks = "".join(np.where(levels > floor, "x", " "))
        spans = [found.span() for found in re.finditer(r"x+(?: {1,7}x+)*", marks) if len(found[0]) >= 8]
        if len(spans) == len(words) and all(end - start >= 20 for start, end in spans):
            return [
                Clip(clip.sound[max(0, start - 4) * 160 : (end + 5) * 160], word)
                for (start, end), word in zip(spans, words, strict=True)
            ]
    return []


def _coffee_orders(audio: Path, stock: Path) -> Iterator[Clip]:
    """Talk that is far from the game, as the untuned model writes it, so that the tuned one does not forget how."""
    sound, kept = people.talk(audio, "coffee-orders", "train"), CACHE / "coffee-orders.json"
    if not kept.exists():
        model = whisper.Whisper(store.fetch(str(stock)))
        orders = [
            (start, end, heard.text)
            for start, end in islice(people.utterances(sound, 1, LONGEST_S), ORDERS)
            for heard in model.transcribe(sound[start:end], Hint())[:1]
        ]
        kept.write_text(json.dumps(orders))
    for start, end, text in json.loads(kept.read_text()):
        yield Clip(sound[start:end], re.sub(r"\d+", lambda digits: say_number(digits[0]), text))
