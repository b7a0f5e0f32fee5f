"""Who is speaking, through the real ear: `python -m benchmarks.voices AUDIO`.

The speakers are those that nothing was trained or calibrated on, and the cars are real.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soundfile

from audio_fixtures import cabin
from audio_fixtures.people import Recording, recordings
from benchmarks import markdown
from grammars.grammar import Grammar
from grammars.meaning import Context
from roadcall.listening.ear import Ear
from roadcall.storage.settings import Settings
from roadcall.storage.voice_prints import Voices
from training.voices import conditions
from training.voices.families import BRIEF_S, LEARNING_DB, PLAYING_DB, Person, by_speaker, families, is_child
from voice.prints.printer import LONGEST_S, Printer
from voice.prints.voice_print import VoicePrint, joined
from voice.samples import RATE, Samples

CARS = ("cruising", "electric")
WAYS = ("own microphone", "varied")
LEARNING_CLIPS = 3
FAMILIES = 150  # in each car, both as recorded and with the channel varied
MARGIN_S = 0.6
SCENE = Grammar("spotting", ["Alice", "Ben"]), Context()


def heard(
    settings: Settings, speech: Samples, noise: Samples, snr_db: float, random: np.random.Generator
) -> list[VoicePrint]:
    """A print for each utterance that the ear finds."""
    sound = np.pad(speech / cabin.level(speech), round(MARGIN_S * RATE))
    noise = noise.take(np.arange(len(sound)) + random.integers(len(noise)), mode="wrap")
    sound = sound + noise / cabin.level(noise) * 10 ** (-snr_db / 20)
    ear = Ear(settings, lambda: SCENE)
    return [each.voice() for each in (*ear.feed(0.5 * sound / np.abs(sound).max()), *ear.flush())]


def person(
    settings: Settings, clips: Sequence[Recording], noise: Samples, way: str, tested: int, random: np.random.Generator
) -> Person:
    def prints(clip: Recording, snr_db: float, seconds: float | None = None) -> list[VoicePrint]:
        speech = conditions.excerpt(clip.sound(), seconds, random) if seconds else clip.sound()
        return heard(settings, conditions.varied(speech, random) if way == "varied" else speech, noise, snr_db, random)

    def longest(found: list[VoicePrint]) -> VoicePrint | None:
        return max(found, key=lambda each: each.seconds, default=None)

    clips = list(random.permutation(clips))
    return Person(
        clips[0].speaker,
        is_child(clips[0]),
        [each for clip in clips[:LEARNING_CLIPS] for each in prints(clip, LEARNING_DB)],
        [longest(prints(clip, PLAYING_DB)) for clip in clips[LEARNING_CLIPS:][:tested]],
        [longest(prints(clip, PLAYING_DB, BRIEF_S)) for clip in clips[LEARNING_CLIPS:][-tested:]],
    )


def tally(people: Sequence[Person], counts: dict[str, Counter], random: np.random.Generator) -> None:
    """A clip in which the ear finds nothing counts as not named."""
    for family, strangers in families(people, FAMILIES, random):
        with tempfile.TemporaryDirectory() as folder:
            voices = Voices(Path(folder))
            for each in family:
                voices.learn(each.name, joined(each.learning))
        counts["families"]["alike" if voices.alike() else "distinct"] += 1
        with tempfile.TemporaryDirectory() as folder:
            (one := Voices(Path(folder))).learn(family[0].name, joined(family[0].learning))
        for each, group in zip(family, ("the one child", "her sibling"), strict=False):
            matches = (voice and one.match(voice, [person.name for person in family]).name for voice in each.sentences)
            counts[group].update("named" if name else "unknown" for name in matches)
        for each in family + strangers:
            group = "strangers" if each in strangers else "children" if each.child else "adults"
            for kind in ("sentences", "brief"):
                for voice in getattr(each, kind):
                    match = voices.match(voice) if voice else None
                    named = "right" if match and match.name == each.name else "wrong" if match and match.name else None
                    counts[f"{kind} {group}"][named or ("nobody" if match and match.stranger else "unknown")] += 1


def show(results: dict[str, dict[str, Counter]]) -> None:
    def row(label: str, outcome: str, *groups: str) -> None:
        sums = (sum((counts[group] for group in groups), Counter()) for counts in results.values())
        print(markdown.row(label, *(f"{each[outcome] / each.total():.1%}" for each in sums)))

    print(*markdown.heading("", *results), sep="\n")
    for kind, label in (("sentences", "A sentence"), ("brief", "Half a second")):
        children, adults, strangers = (f"{kind} {group}" for group in ("children", "adults", "strangers"))
        row(f"{label}: named rightly", "right", children, adults)
        row("Children", "right", children)
        row("Adults", "right", adults)
        row("Named wrongly", "wrong", children, adults)
        row("Taken for surely nobody", "nobody", children, adults)
        row("A stranger named", "wrong", strangers)
        row("A stranger taken for surely nobody", "nobody", strangers)
    row("With one child alone learned: she is named", "named", "the one child")
    row("Another child is taken for her", "named", "her sibling")
    row("Families with two who sound alike", "alike", "families")


def costs() -> None:
    """Run in a process of its own, with ONNX Runtime already loaded for the detector."""
    from voice.listening.speech_buffer import SpeechBuffer

    _buffer, noise = SpeechBuffer(), cabin.noise(LONGEST_S)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    printer = Printer()
    with tempfile.TemporaryDirectory() as folder:
        voices = Voices(Path(folder))
        for at in range(6):
            voices.learn(f"Player {at}", printer(cabin.noise(3, at), 3))
    for seconds in (1, 2, LONGEST_S):
        times = []
        for _ in range(30):
            began = time.process_time()
            voices.match(printer(noise[: round(seconds * RATE)], seconds))
            times.append(time.process_time() - began)
        print(f"Print and match {seconds:.0f} s of sound among six: {1000 * np.median(times):.1f} ms of processor time")
    added = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(f"Added peak memory: {added / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audio", type=Path, help="the folder of recordings that docs/training.md describes")
    parser.add_argument("--model", help="the recogniser, which only decides where an utterance ends")
    parser.add_argument("--clips", type=int, default=4, help="tested for each speaker, in each car, each way")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    settings, random = Settings(model=options.model), np.random.default_rng(options.seed)
    subprocess.run([sys.executable, "-c", "from benchmarks.voices import costs; costs()"], check=True)
    speakers = by_speaker(recordings(options.audio, "voices", "report"))
    results: dict[str, dict[str, Counter]] = {way: defaultdict(Counter) for way in WAYS}
    for car in CARS:
        noise = soundfile.read(options.audio / "noise" / f"{car}.ogg", dtype="float32")[0]
        for way in WAYS:
            tally(
                [person(settings, clips, noise, way, options.clips, random) for clips in speakers], results[way], random
            )
    children = sum(is_child(clips[0]) for clips in speakers)
    clips = len(speakers) * len(CARS) * options.clips
    print(f"{children} children and {len(speakers) - children} adults; {clips} clips a cell")
    show(results)


if __name__ == "__main__":
    main()
