"""Real conversation typed into both games. Nobody in it was playing, so every reply is a stray one."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from benchmarks.phrases.playing import play
from training.real_talk import Turn, as_typed

STRETCH = 100  # turns to a game
GAP = "(2 s)"
PLAYERS = ("Mum", "Isla", "Theo")
TABLES = (
    ("spotting --caller Mum", "mille"),
    ("spotting --caller Mum --rule auto-claim", "mille --cards physical"),
)


def tally(turns: Sequence[Turn], count: int, show: bool = False) -> Counter[str]:
    """`count` turns, taken evenly, each typed into both games. In every other game the voices are known."""
    total: Counter[str] = Counter()
    starts = range(0, len(turns) - STRETCH, max(STRETCH, len(turns) * STRETCH // count))[: count // STRETCH]
    for at, start in enumerate(starts):
        stretch = [turn for turn in turns[start : start + STRETCH] if as_typed(turn)]
        talkers = (who for who, _ in Counter(turn.speaker for turn in stretch).most_common())
        voices = {who: f"{name}: " for who, name in zip(talkers, PLAYERS, strict=False)} if at % 2 else {}
        script = [
            "(30 s)",
            *(line for turn in stretch for line in (voices.get(turn.speaker, "") + as_typed(turn), GAP)),
        ]
        for table in TABLES[at // 2 % 2]:
            strayed = False  # from then on, a question that is put again unasked counts too
            out = play(["play", *table.split(), "--players", ",".join(PLAYERS), "--seed", str(at)], script)
            for before, line in pairwise(out):
                heard, changed = line["heard"] is not None, any(line[key] != before[key] for key in ("scores", "table"))
                total.update(turns=heard, changes=heard and changed)
                total.update({"changes from a guess": heard and changed and line["reader"] == "learned"})
                if line["said"] and (heard or (strayed and "?" in line["said"])):
                    strayed, total["replies"] = True, total["replies"] + 1
                    if show:
                        print(f"{(line['heard'] or '')[:70]!r} -> {line['said'][:50]!r} {line.get('sureness', '')}")
    return total
