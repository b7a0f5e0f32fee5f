"""The time and memory that reading a line takes, with and without the learned reader. Run it alone."""

import json
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.live.program import memory_mb
from benchmarks.markdown import heading, row
from benchmarks.phrases.labelled import PLAYERS
from grammars.grammar import Grammar
from roadcall.conversation.reader import sentence_model

LINES = Path(__file__).with_name("test") / "play.jsonl"
WARM_UP = "a line that no template reads"


def measure(learned: bool) -> str:
    lines = {json.loads(line)["say"] for line in LINES.read_text(encoding="utf-8").splitlines()}
    encoder = sentence_model.encoder() if learned else None
    grammar = Grammar("spotting", PLAYERS, encoder=encoder)
    grammar.read(WARM_UP)
    times = []
    for line in sorted(lines):
        began = time.perf_counter()
        grammar.read(line)
        times.append(1000 * (time.perf_counter() - began))
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    name = "With the learned reader" if learned else "Templates alone"
    return row(name, len(times), f"{median:.1f}", f"{p95:.1f}", f"{memory_mb():.0f}")


def main() -> None:
    print(*heading("", "Lines", "Median, ms", "p95, ms", "Memory, MB"), sep="\n")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:  # a process each, so that the memory is its own
        print(*pool.map(measure, (False, True)), sep="\n")


if __name__ == "__main__":
    main()
