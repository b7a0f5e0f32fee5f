"""What ordinary English is taken for: `python -m benchmarks.phrases.talk TEXT_FILE...`

Each distinct sentence is read in both games, as it stands and without its punctuation.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from benchmarks.phrases.labelled import GAMES, grammar_for
from grammars import Intent

MOVES = (Intent.SIGHTING, Intent.CLAIM, Intent.HOLDS, Intent.PLAY, Intent.DISCARD, Intent.COUP)


def sentences(text: str) -> list[str]:
    """A blank line or a full stop ends a sentence. So does any line's end, in a file with no blank lines."""
    paragraphs = re.split(r"\n\s*\n|\n%\n", text) if re.search(r"\n%?\n", text.strip()) else text.splitlines()
    parts = (part for paragraph in paragraphs for part in re.split(r"(?<=[.!?])\s+", " ".join(paragraph.split())))
    return list(dict.fromkeys(part for part in parts if re.search("[a-z]", part)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    for path in parser.parse_args().files:
        said = sentences(path.read_text(encoding="utf-8", errors="replace"))
        taken: Counter[str] = Counter()
        for sentence in said:
            ways = (sentence, re.sub(r"[^\w' ]", " ", sentence))
            if intents := {m.intent for game in GAMES for way in ways for m in grammar_for(game).read(way).meanings}:
                taken["move" if intents & {*MOVES} else "other"] += 1
                print(f"  {', '.join(sorted(intents)):12} {sentence[:100]}")
        print(f"{path.name}: {len(said):,} sentences; {taken['move']} taken for a move, {taken['other']} for a command")


if __name__ == "__main__":
    main()
