"""A few seconds in a car, in which up to three people take turns, cut in and talk over one another."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soxr
from numpy.typing import NDArray

from audio_fixtures import cabin, people
from audio_fixtures.crowd import tight
from audio_fixtures.voices import speak
from training import real_talk
from training.recogniser.script import KOKORO, script
from training.voices import conditions
from voice.listening.turns import WINDOW
from voice.samples import RATE, Samples

CLIPS_A_VOICE = 30  # at most, of a synthetic one
DROWNED_DB = 3.5  # a speaker this far below another is not worth a turn, since the recogniser follows the louder
CHILD_YEARS = 12
SHARES = {"children": 0.3, "adults": 0.17, "words": 0.17, "orders": 0.08, "kokoro": 0.16, "synthetic": 0.12}

Person = list[Samples]


class Turn(NamedTuple):
    speaker: int
    start: int
    sound: Samples
    db: float


def cast(audio: Path, seed: int) -> dict[str, list[Person]]:
    """The people of each kind in `SHARES`, each as their clips."""
    clips: dict[tuple[str, str], Person] = defaultdict(list)
    for corpus in ("voices", "words"):
        for each in people.recordings(audio, corpus, "train"):
            kind = "words" if corpus == "words" else "children" if (each.age or 0) <= CHILD_YEARS else "adults"
            clips[kind, each.speaker].append(tight(each.sound()))
    orders = people.talk(audio, "coffee-orders", "train")
    for start, end in people.utterances(orders, 1, 6):
        clips["orders", str(start)].append(tight(orders[start:end]))
    for line in script(seed, [turn.text for turn in real_talk.turns(audio.with_name("talk"), "train")]):
        own = clips["kokoro" if line.voice in KOKORO else "synthetic", f"{line.voice} {line.manner == 'child'}"]
        if len(own) < CLIPS_A_VOICE and line.voice != "cori":
            own.append(tight(speak(line.said, line.voice, line.manner)))
    return {kind: [own for (its, _), own in clips.items() if its == kind and own] for kind in SHARES}


class Scenes:
    def __init__(self, audio: Path, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._cast, self._cars = cast(audio, seed), conditions.modelled_cars(audio, 60, self._random)

    def draw(self) -> tuple[Samples, NDArray[np.bool_]]:
        """A window that ends during speech or just after it, and for each of three speakers when they can be heard."""
        between = self._random.uniform
        turns = list(self._turns())
        last = turns[self._random.integers(len(turns) // 2, len(turns))]
        end = last.start + round(len(last.sound) * min(1, between(0.1, 1.4)) + between(0.03, 0.2) * RATE)
        sound, loudness = np.zeros(WINDOW, np.float32), np.full((3, WINDOW), -np.inf)
        for turn in turns:
            at = turn.start - (end - WINDOW)
            part = turn.sound[max(0, -at) : max(0, WINDOW - at)]
            span = slice(max(0, at), max(0, at) + len(part))
            sound[span] += part * 10 ** (turn.db / 20)
            loudness[turn.speaker, span] = turn.db
        car = self._pick(self._cars)
        noise = car.take(np.arange(WINDOW) + self._random.integers(len(car)), mode="wrap")
        snr_db = between(2, 18) if self._chance(0.8) else between(18, 45)
        sound += noise / cabin.level(noise) * 10 ** (-snr_db / 20)
        return sound, loudness > loudness.max(0) - DROWNED_DB

    def _turns(self) -> Iterator[Turn]:
        between, count = self._random.uniform, self._random.choice((1, 2, 3), p=(0.25, 0.55, 0.2))
        kinds = self._random.choice(list(SHARES), count, p=list(SHARES.values()))
        alike = self._chance(0.4)  # as sisters in one seat are
        persons = [self._pick(self._cast[kinds[0] if alike else kind]) for kind in kinds]
        persons = list({id(person): person for person in persons}.values())
        seats = [(between(0.88, 1.18), int(self._random.integers(2**31)), between(-3, 3)) for _ in persons]
        speaker, previous = 0, None
        for _ in range(self._random.integers(1, 3) if len(persons) == 1 else self._random.integers(2, 5)):
            speed, seat, db = seats[0 if alike and seats[0][1] % 2 else speaker]
            speech = soxr.resample(self._said(persons[speaker]), RATE * speed * between(0.98, 1.02), RATE, "LQ")
            speech = conditions.varied(speech, np.random.default_rng(seat))
            turn = self._placed(Turn(speaker, 0, speech / cabin.level(speech), db + between(-3, 3)), previous)
            yield turn
            if not previous or turn.start + len(turn.sound) > previous.start + len(previous.sound):
                previous = turn
            speaker = (previous.speaker + self._chance(0.85) * self._random.integers(1, 3)) % len(persons)
            speaker = (
                1 - speaker if len(persons) == 2 and speaker == previous.speaker and self._chance(0.7) else speaker
            )

    def _said(self, person: Person) -> Samples:
        clip = self._pick(person)
        if len(clip) > RATE and self._chance(0.35):
            return tight(conditions.excerpt(clip, self._random.uniform(0.4, 1.5), self._random))
        return clip

    def _placed(self, turn: Turn, previous: Turn | None) -> Turn:
        between = self._random.uniform
        if previous is None:
            return turn
        end, room = previous.start + len(previous.sound), len(previous.sound) - len(turn.sound)
        if turn.speaker == previous.speaker:
            return turn._replace(start=end + round(between(0.05, 0.9) * RATE))
        if room > 0.5 * RATE and self._chance(0.45):  # people raise their voices to be heard, or else only murmur
            db = between(4, 14) if self._chance(0.75) else between(-12, 2)
            return turn._replace(start=previous.start + round(between(0.1, 0.9) * room), db=previous.db + db)
        if abs(room) < 0.5 * RATE and self._chance(0.25):  # both at once
            return turn._replace(start=previous.start + round(between(0, 0.15) * RATE), db=previous.db + between(-3, 3))
        gap_s = (
            between(-0.6, 0) if self._chance(0.35) else between(0, 0.35) if self._chance(0.8) else between(0.35, 1.3)
        )
        return turn._replace(start=max(previous.start + RATE // 5, end + round(gap_s * RATE)))

    def _chance(self, share: float) -> bool:
        return self._random.random() < share

    def _pick(self, choices):
        return choices[self._random.integers(len(choices))]
