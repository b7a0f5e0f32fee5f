"""Tune the learned reader, on the examples and on real talk."""

import argparse
import json
import random
import sys
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file

from grammars.learned.examples import NOT_FOR_THE_GAME
from grammars.learned.reader import TUNED
from roadcall.conversation.reader import sentence_model
from roadcall.conversation.reader.stock import FILES, REPO
from training import real_talk
from training.reader import rows
from training.reader.fitting import Names, Trainer
from training.reader.table import table_examples
from voice.downloads import fetch_hub
from voice.errors import VoiceError

# For each pass: its first and last learning rates, the real turns searched for mistakes first, and those added.
PASSES = ((1, 0.8, 0, 16_000), (0.8, 0.55, 36_000, 3_000), (0.55, 0.3, 0, 3_000), (0.3, 0, 18_000, 3_000))
FURTHER = ((0.6, 0.45, 0, 8_000), (0.45, 0.25, 24_000, 4_000), (0.25, 0, 24_000, 4_000))
CREDITS = "Tuned from all-MiniLM-L6-v2. reader.NOTICE gives the licences and the data's credits."


def train(folder: Path, seed: int, further: int, target: Path) -> None:
    draw, examples = random.Random(seed), rows.all_examples(real_talk.commands(folder, "train"))
    held = {each for each in examples if rows.is_held_out(each[1])}
    taught = [each for each in examples if each not in held]
    situations = rows.Situations(examples)
    table = table_examples(draw)
    labels = {example.label for _, example in (*examples, *(ways[0] for ways in table))} - {NOT_FOR_THE_GAME}
    facts = {fact for ways in table for _, example in ways for fact in example.situations[0]}
    names = Names(rows.TERMS, sorted({*situations.facts, *facts}), sorted(labels))
    trainer = Trainer(fetch_hub(REPO, FILES), names, situations, seed)
    turns = real_talk.turns(folder, "train")
    talk, wrong = rows.other_talk(turns, examples, draw), []
    remarks = [turn.text for turn in turns if 2 < len(turn.text.split()) < 7]
    if further:
        start_from_shipped(trainer, names)
    for first_rate, last_rate, mined, fresh in FURTHER[-further:] if further else PASSES:
        wrong += trainer.mistaken(talk(mined))
        print(f"{len(wrong):,} real turns are trained on again")
        lines = [*rows.varied(taught, draw), *rows.from_the_table(table, remarks, draw), *wrong, *talk(fresh)]
        trainer.fit(lines, first_rate, last_rate)
    unseen = rows.other_talk(real_talk.turns(folder, "tune"), examples, draw)(2 * len(held))
    temperature, right = trainer.calibrate([*rows.varied(sorted(held, key=lambda each: each[1].text), draw), *unseen])
    print(f"{right:.1%} of held-out lines are right. The temperature is {temperature}.")
    about = {"version": str(sentence_model.FORMAT), "names": json.dumps(asdict(names)), "credits": CREDITS}
    save_file({name: values.detach().half() for name, values in trainer.network.tuned.items()}, target, about)


@torch.no_grad()
def start_from_shipped(trainer: Trainer, names: Names) -> None:
    """A new label starts as its intent's first, if that had any. Whatever else is new starts from nothing."""
    with safe_open(TUNED, "pt") as shipped:
        old = json.loads(shipped.metadata()["names"])
        for name, values in trainer.network.tuned.items():
            stored, rows_are = shipped.get_tensor(name).float(), name.partition(".")[0]
            if rows_are not in old:
                values.copy_(stored)
                continue
            for at, each in enumerate(getattr(names, rows_are)):
                like = (row for row, was in enumerate(old[rows_are]) if was.partition(" ")[0] == each.partition(" ")[0])
                row = old[rows_are].index(each) if each in old[rows_are] else next(like, None)
                values[at] = 0 if row is None else stored[row]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.reader", description=__doc__)
    parser.add_argument("talk", type=Path, help="the folder that holds british.tsv and commands.tsv")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--further", type=int, choices=(1, 2, 3), default=0, help="teach the shipped weights, in so many passes"
    )
    parser.add_argument("--to", type=Path, default=TUNED, metavar="FILE")
    options = parser.parse_args()
    try:
        train(options.talk, options.seed, options.further, options.to)
    except (ValueError, VoiceError, FileNotFoundError) as error:
        sys.exit(f"{error} See docs/training.md.")


if __name__ == "__main__":
    main()
