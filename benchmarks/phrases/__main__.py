"""How well typed lines are understood, and how often real talk is answered, from one build."""

import argparse
import random
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.markdown import heading, row
from benchmarks.phrases import scenes, strays
from benchmarks.phrases.labelled import read_phrases
from benchmarks.phrases.playing import play
from training import real_talk


def shares(counts: Counter[str]) -> str:
    parts = ", ".join(f"{outcome} {count / counts.total():.1%}" for outcome, count in counts.most_common())
    return f"{counts.total()} lines: {parts}"


def after_talk(options: argparse.Namespace) -> scenes.Saying:
    turns, draw = (
        [*filter(None, map(real_talk.as_typed, real_talk.turns(options.talk, options.part)))],
        random.Random(0),
    )

    def saying(line: str) -> list[str]:
        at = draw.randrange(len(turns) - 1)
        return [turns[at], "(1 s)", turns[at + 1], "(1 s)", line]

    return saying


def real_replies(options: argparse.Namespace) -> str:
    total = strays.tally(real_talk.turns(options.talk, options.part), options.turns // 2, options.misses)
    changes = f"{total['changes']} changes to the game, {total['changes from a guess']} from a guess"
    rate = 1000 * total["replies"] / total["turns"]
    return f"{total['replies']} in {total['turns']:,} turns: {rate:.2f} in 1,000; {changes}"


def natural(options: argparse.Namespace, name: str, how: str) -> str:
    saying = after_talk(options) if how == "talk" else lambda line: [f"Roadcall, {line}" if how == "name" else line]
    return shares(scenes.tally(name, options.part, saying, how == "chatter", options.misses))


def calls(options: argparse.Namespace) -> str:
    outcomes: Counter[str] = Counter()
    for phrase in read_phrases(scenes.HERE / options.part / "phrases.jsonl"):
        reading = phrase.misreading()
        outcomes["right" if reading is None else "wrong" if reading.meanings else "silent"] += 1
        if reading and options.misses:
            print(f"{phrase.say!r} -> {[meaning.as_json() for meaning in reading.meanings] or reading.why}")
    return shares(outcomes)


def commands(options: argparse.Namespace) -> str:
    """A yes or no answers "Finish the game?". The others call Roadcall by name."""
    outcomes: Counter[str] = Counter()
    for label, text in real_talk.commands(options.talk, options.part):
        answer = label in ("yes", "no")
        *_, last = play(
            ["play", "spotting", "--players", "Isla,Theo"], ["we're here", text] if answer else [f"Roadcall, {text}"]
        )
        meaning = last["meaning"]
        right = last["over"] == (label == "yes") and last["said"] and "?" not in last["said"] if answer else None
        right = right if answer else label in (meaning["intent"], f"adjust adjust={meaning.get('adjust')}")
        outcomes["right" if right else "a no taken for a yes" if label == "no" and last["over"] else "missed"] += 1
        if options.misses and not right:
            print(f"{label}: {text!r} -> {last['said'][:50]!r}")
    return shares(outcomes)


MEASURES: dict[str, Callable[[argparse.Namespace], str]] = {
    "strays": real_replies,
    "play": partial(natural, name="play", how="alone"),
    "play-after-talk": partial(natural, name="play", how="talk"),
    "play-by-name": partial(natural, name="play", how="name"),
    "mending": partial(natural, name="mending", how="alone"),
    "chatter": partial(natural, name="play", how="chatter"),
    "calls": calls,
    "commands": commands,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.phrases", description=__doc__)
    parser.add_argument("talk", type=Path, help="the folder that holds british.tsv and commands.tsv")
    parser.add_argument("--part", choices=("tune", "test"), default="test")
    parser.add_argument("--turns", type=int, default=15_000, help="half go into each game")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--misses", action="store_true", help="show each; not for the test part, which stays unseen")
    options = parser.parse_args()
    with ProcessPoolExecutor(2) as pool:
        results = [pool.submit(MEASURES[name], options) for name in options.only]
        rows = [row(name, result.result()) for name, result in zip(options.only, results, strict=True)]
    print(*heading("Measure", "Result"), *rows, sep="\n")


if __name__ == "__main__":
    main()
