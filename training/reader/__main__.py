"""Tune the learned reader, on the examples and on real talk."""

import argparse
import json
import random
import sys
import zlib
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file

from grammars.learned.reader import TUNED
from roadcall.conversation.reader import sentence_model
from roadcall.conversation.reader.stock import FILES, REPO
from training import real_talk
from training.reader import rows
from training.reader.fitting import Names, Trainer
from voice.downloads import fetch_hub
from voice.errors import VoiceError

FIRST_TALK, MINED_TALK, LATER_TALK = 16_000, 36_000, 3_000  # turns
HELD_OUT = 30  # one example in so many is kept for calibrating
CREDITS = "Tuned from all-MiniLM-L6-v2. reader.NOTICE gives the licences and the data's credits."


def train(folder: Path, seed: int, further: bool, target: Path) -> None:
    draw, examples = random.Random(seed), rows.all_examples(real_talk.commands(folder, "train"))
    held = {each for each in examples if zlib.crc32(each[1].text.lower().encode()) % HELD_OUT == 0}
    taught = [each for each in examples if each not in held]
    situations = rows.Situations(examples)
    names = Names(rows.TERMS, situations.facts, sorted({example.label for _, example in examples}))
    trainer = Trainer(fetch_hub(REPO, FILES), names, situations, seed)
    talk = rows.other_talk(real_talk.turns(folder, "train"), examples, draw)
    if further:
        known = start_from_shipped(trainer, names)
        new = [each for each in taught if each[1].label not in known]
        wrong = trainer.mistaken(talk(MINED_TALK // 3))
        for rates in ((0.35, 0.2), (0.2, 0)):
            trainer.fit([*rows.varied([*taught, *new * 2], draw), *wrong, *talk(2 * LATER_TALK)], *rates)
    else:
        trainer.fit([*rows.varied(taught, draw), *talk(FIRST_TALK)], 1, 0.8)
        wrong = []
        for first_rate, last_rate, mined in ((0.8, 0.55, MINED_TALK), (0.55, 0.3, 0), (0.3, 0, MINED_TALK // 2)):
            wrong += trainer.mistaken(talk(mined))
            print(f"{len(wrong):,} real turns are trained on again")
            trainer.fit([*rows.varied(taught, draw), *wrong, *talk(LATER_TALK)], first_rate, last_rate)
    unseen = rows.other_talk(real_talk.turns(folder, "tune"), examples, draw)(2 * len(held))
    temperature, right = trainer.calibrate([*rows.varied(sorted(held, key=lambda each: each[1].text), draw), *unseen])
    print(f"{right:.1%} of held-out lines are right. The temperature is {temperature}.")
    about = {"version": str(sentence_model.FORMAT), "names": json.dumps(asdict(names)), "credits": CREDITS}
    save_file({name: values.detach().half() for name, values in trainer.network.tuned.items()}, target, about)


@torch.no_grad()
def start_from_shipped(trainer: Trainer, names: Names) -> list[str]:
    """Returns the labels that were known. Others start from nothing."""
    with safe_open(TUNED, "pt") as shipped:
        old = Names(**json.loads(shipped.metadata()["names"]))
        for name, values in trainer.network.tuned.items():
            stored, rows_are = shipped.get_tensor(name).float(), name.partition(".")[0]
            if rows_are not in asdict(names):
                values.copy_(stored)
                continue
            for at, each in enumerate(getattr(names, rows_are)):
                values[at] = stored[getattr(old, rows_are).index(each)] if each in getattr(old, rows_are) else 0
    return old.labels


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.reader", description=__doc__)
    parser.add_argument("talk", type=Path, help="the folder that holds british.tsv and commands.tsv")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--further", action="store_true", help="start from the shipped weights, to teach them more")
    parser.add_argument("--to", type=Path, default=TUNED, metavar="FILE")
    options = parser.parse_args()
    try:
        train(options.talk, options.seed, options.further, options.to)
    except (ValueError, VoiceError, FileNotFoundError) as error:
        sys.exit(f"{error} See docs/training.md.")


if __name__ == "__main__":
    main()
