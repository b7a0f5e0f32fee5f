"""Make the network that tells voices apart, and choose its thresholds."""

import argparse
import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from audio_fixtures.people import Recording, recordings
from training.voices import conditions, fitting
from training.voices.calibrating import calibrate
from training.voices.families import is_child
from training.voices.network import Network
from voice.listening.whisper import store
from voice.prints.comparing import CALIBRATION
from voice.prints.printer import NETWORK, Printer

STEPS = 4000
CARS = 300
CALIBRATING = 11  # children, and as many adults, who are kept from the network to choose the thresholds
WORDS_EACH = 16  # so that a few talkative speakers do not outweigh the rest


def parted(audio: Path) -> tuple[list[Recording], list[Recording]]:
    """Recordings to train on and to calibrate on. The speakers who are reported on are in neither."""
    sentences = recordings(audio, "voices", "tune") + recordings(audio, "voices", "train")
    children = {each.speaker: is_child(each) for each in sentences}
    kept = set()
    for wanted in (True, False):
        speakers = sorted(speaker for speaker, child in children.items() if child == wanted)
        kept.update(speakers[round(at)] for at in np.linspace(0, len(speakers) - 1, CALIBRATING))
    training, said = [each for each in sentences if each.speaker not in kept], Counter()
    for each in np.random.default_rng(0).permutation(
        recordings(audio, "words", "train") + recordings(audio, "words", "tune")
    ):
        said[each.speaker] += 1
        training += [each] if said[each.speaker] <= WORDS_EACH else []
    return training, [each for each in sentences if each.speaker in kept]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.voices", description=__doc__)
    parser.add_argument("audio", type=Path, help="the folder of recordings that docs/training.md describes")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--to", type=Path, default=NETWORK.parent, metavar="DIR")
    parser.add_argument("--calibrate-only", action="store_true", help="keep the network that is there")
    options = parser.parse_args()
    options.to.mkdir(parents=True, exist_ok=True)
    training, calibrating = parted(options.audio)
    if not options.calibrate_only:
        torch.manual_seed(options.seed)
        random = np.random.default_rng(options.seed)
        network = Network(store.fetch_stock("base.en"))
        cars = conditions.modelled_cars(options.audio, CARS, random)
        names, frames = zip(*fitting.examples(network, training, cars, random), strict=True)
        fitting.fit(network, frames, torch.from_numpy(np.unique(names, return_inverse=True)[1]), options.steps)
        network.save(options.to / NETWORK.name)
    found = calibrate(Printer(options.to / NETWORK.name), options.audio, calibrating, options.seed + 1)
    (options.to / CALIBRATION.name).write_text(json.dumps(asdict(found), indent=2) + "\n")


if __name__ == "__main__":
    main()
