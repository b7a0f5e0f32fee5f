"""Keep what the recogniser gets wrong of examples spoken in a noisy car: `python -m training.reader.mishearing`"""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz import fuzz

from audio_fixtures import in_noise
from audio_fixtures.voices import FLITE, speak
from grammars.games import PHRASES
from grammars.learned.examples import PLAYERS, SHARED
from grammars.words import split
from roadcall.listening import models
from roadcall.storage.settings import Settings
from voice.listening.recognizer import Hint

FILE_NAME = "misheard.txt"
LINES = 330  # from each folder
SNR_DB = 5
LEAST_LIKENESS = 80  # out of 100; any less, and a person could not tell what was meant either


def headed_lines(folder: Path) -> Iterator[tuple[str, str]]:
    for path in sorted({*folder.glob("*.txt")} - {folder / FILE_NAME}):
        heading = ""
        for line in filter(None, path.read_text("utf-8").splitlines()):
            if line.startswith("["):
                heading = line
            elif not line.startswith("#"):
                yield heading, line


def main() -> None:
    recognizer, hint, chance = models.load(Settings()), Hint(names=PLAYERS), random.Random(0)
    for folder in (PHRASES["mille"].examples, SHARED, PHRASES["spotting"].examples):
        misheard = defaultdict(list)
        for seed, (heading, line) in enumerate(chance.sample([*headed_lines(folder)], LINES)):
            clip = speak(line, chance.choice(FLITE), chance.choice(("adult", "child")))
            for heard in recognizer.transcribe(in_noise([clip], SNR_DB, margin_s=0.2, seed=seed), hint)[:1]:
                if LEAST_LIKENESS <= fuzz.ratio(*(" ".join(split(text)) for text in (line, heard.text))) < 100:
                    misheard[heading].append(heard.text)
        blocks = ("\n".join([heading, *lines]) for heading, lines in sorted(misheard.items()))
        (folder / FILE_NAME).write_text("\n\n".join(blocks) + "\n", "utf-8")
        print(f"{folder.parent.name}: {sum(map(len, misheard.values()))} of {LINES} lines were misheard")


if __name__ == "__main__":
    main()
