"""Choosing how likeness becomes odds, and how sure is sure, on speakers that the network has not heard."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from audio_fixtures.people import Recording
from training.voices import conditions
from training.voices.families import BRIEF_S, LEARNING_DB, PLAYING_DB, Person, by_speaker, families, is_child
from voice.prints.comparing import Calibration, evidence
from voice.prints.printer import Printer
from voice.prints.voice_print import VoicePrint, joined
from voice.samples import RATE, Samples

CARS, FAMILIES = 8, 60  # the simulated cars, and the families in each
LEARNING_CLIPS, TESTED_CLIPS = 6, 5
# Below the 1.5% and 20% that are promised, because other speakers will differ from these few.
MOST_MISNAMED, MOST_STRANGERS_NAMED = 0.01, 0.15
FAMILY_TAKEN_FOR_STRANGERS = 0.005
TWINS_MISSED = 0.1  # of people who are learned twice, the share that is not found to sound alike


def calibrate(printer: Printer, audio: Path, recordings: Sequence[Recording], seed: int) -> Calibration:
    random = np.random.default_rng(seed)
    speakers = [(each[0], [clip.sound() for clip in each]) for each in by_speaker(recordings)]
    # A family shares its car, which makes everyone sound more alike. So only prints from one car are compared.
    cars = [
        [_person(printer, *speaker, noise, bool(at % 2), random) for speaker in speakers]
        for at, noise in enumerate(conditions.modelled_cars(audio, CARS, random))
    ]
    weights = _weights(cars, random)
    sentences, brief = (_trials(cars, kind, weights, random) for kind in ("sentences", "brief"))
    stranger_odds, sure = max(
        product(np.geomspace(0.05, 50, 40), np.linspace(0.55, 0.99, 23)),
        key=lambda choice: _merit(sentences, brief, *choice),
    )
    for name, trials in (("Sentences", sentences), ("Half a second", brief)):
        print(
            "{}: {:.1%} right, {:.1%} wrong, {:.1%} of strangers named".format(
                name, *_shares(trials, stranger_odds, sure)
            )
        )
    family = np.concatenate([odds[who >= 0].max(axis=1) for odds, who in (sentences, brief)])
    twice = [evidence(joined(each.learning[:3]), joined(each.learning[3:])) for people in cars for each in people]
    return Calibration(
        weights.round(4).tolist(),
        round(float(stranger_odds), 3),
        round(float(sure), 3),
        round(float(np.quantile(family, FAMILY_TAKEN_FOR_STRANGERS)), 3),
        round(float(np.quantile(twice @ weights, TWINS_MISSED)), 3),
    )


def _person(
    printer: Printer, who: Recording, clips: list[Samples], noise: Samples, vary: bool, random: np.random.Generator
) -> Person:
    def heard(speech: Samples, seconds: float, snr_db: float) -> VoicePrint:
        speech = conditions.excerpt(speech, seconds, random)
        speech = conditions.varied(speech, random) if vary else speech
        return printer(conditions.in_car(speech, noise, snr_db, random), len(speech) / RATE)

    clips = [clips[at] for at in random.permutation(len(clips))]
    learning, tested = clips[:LEARNING_CLIPS], clips[-TESTED_CLIPS:]
    return Person(
        who.speaker,
        is_child(who),
        [heard(clip, random.uniform(1, 4), LEARNING_DB) for clip in learning],
        [heard(clip, random.uniform(1, 4), PLAYING_DB) for clip in tested],
        [heard(clip, BRIEF_S, PLAYING_DB) for clip in tested],
    )


def _weights(cars: list[list[Person]], random: np.random.Generator) -> NDArray[np.float64]:
    """Logistic regression, with as much weight on pairs of one person as on pairs of two."""
    rows, same = [], []
    for people in cars:
        for owner, speaker in product(people, people):
            for voice in speaker.sentences + speaker.brief:
                rows.append(evidence(voice, joined(owner.learning[: random.integers(1, LEARNING_CLIPS + 1)])))
                same.append(owner is speaker)
    signed = np.array(rows) * np.where(same, 1, -1)[:, None]
    shares = np.where(same, 1 / np.sum(same), 1 / (len(same) - np.sum(same)))
    return optimize.minimize(lambda weights: -shares @ special.log_expit(signed @ weights), np.zeros(len(rows[0]))).x


def _trials(cars: list[list[Person]], kind: str, weights: NDArray[np.float64], random: np.random.Generator) -> tuple:
    """Log odds of each of a family for each utterance, and who spoke: -1 for a stranger."""
    rows, who = [], []
    for people in cars:
        for family, strangers in families(people, FAMILIES, random):
            learned = [joined(each.learning[:3]) for each in family]
            for at, speaker in [*enumerate(family), *((-1, each) for each in strangers)]:
                rows += ([evidence(voice, each) for each in learned] for voice in getattr(speaker, kind))
                who += [at] * len(getattr(speaker, kind))
    return np.array(rows) @ weights, np.array(who)


def _shares(trials: tuple, stranger_odds: float, sure: float) -> tuple[float, float, float]:
    """Named rightly, named wrongly, and strangers named: by `Calibration.chance`, for many at once."""
    odds, who = np.exp(trials[0]), trials[1]
    named, right = odds.max(axis=1) >= sure * (odds.sum(axis=1) + stranger_odds), odds.argmax(axis=1) == who
    return (named & right)[who >= 0].mean(), (named & ~right)[who >= 0].mean(), named[who < 0].mean()


def _merit(sentences: tuple, brief: tuple, stranger_odds: float, sure: float) -> float:
    (right, wrong, strangers), (_, brief_wrong, _) = (_shares(each, stranger_odds, sure) for each in (sentences, brief))
    return right if max(wrong, brief_wrong) <= MOST_MISNAMED and strangers <= MOST_STRANGERS_NAMED else -1
