"""Lines at moments that the simulated family never meets, each in a game of its own, with voices known and unknown.

In a scene, the lines `before` and `then` are said round the line, three seconds apart. Talk is `silent`, or `steady` if
it may get a question. Any other must leave the `scores`, `miles` and `safeties` given, with a reply that `says`
matches. If it `may_ask`, one question is answered "yes".
"""

import json
import re
import tempfile
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

import roadcall
from benchmarks.family.journeys import position
from benchmarks.phrases.playing import IN_MEMORY
from benchmarks.phrases.scenes import HERE as PHRASES

SCENES = Path(__file__).with_name("scenes")
STACK = (PHRASES / "scenes" / "spotting-pack.txt").read_text("utf-8").splitlines()
TABLES: dict[str, dict[str, Any]] = {
    "spotting": {"players": ["Isla", "Theo"], "caller": "Mum", "rules": ["count-cards"], "stack": STACK},
    "mille": {"players": ["Isla", "Theo", "Mum"], "cards": "physical"},
}


def judge(scene: dict[str, Any], line: str, knows_voices: bool) -> tuple[str, str, str]:
    """The sort of line, its outcome and the reply."""
    with (
        tempfile.TemporaryDirectory(dir=IN_MEMORY) as home,
        roadcall.play(scene["game"], saved_in=home, **TABLES[scene["game"]]) as car,
    ):

        def say(*steps: str) -> str:
            said = ""
            for step in steps:
                speaker, _, text = step.partition(": ")
                car.wait(3 if text else float(step.strip("(s)")))
                said = car.say(text, car.elapsed_s, speaker=speaker if knows_voices else None).said if text else said
            return said

        referee = car.referee
        assert referee
        say("(20 s)", *scene["before"])
        before, said = position(referee), say(f"{scene['who']}: {line}")
        if scene.get("silent") or scene.get("steady"):
            answered = said and scene.get("silent")
            return "talk", "acted on" if position(referee) != before else "answered" if answered else "let pass", said
        last = say("Mum: Yes") if scene.get("may_ask") and said.endswith("?") else said
        say(*scene.get("then", ()))
        table: Any = referee.table
        safeties = {name: len(table["safeties"][name]) for name in scene.get("safeties", ())}
        found = {"scores": car.scores, "miles": table.get("miles"), "safeties": safeties}
        is_right = re.search(scene.get("says", ""), last) and all(
            scene.get(key, found[key]) == found[key] for key in found
        )
        return "for the game", "missed" if not said else "right" if is_right else "wrong", said


def tally(part: str, show: bool = False) -> Counter[tuple[str, str]]:
    scenes = {each["name"]: each for each in tomllib.loads((SCENES / f"{part}.toml").read_text("utf-8"))["scene"]}
    outcomes = Counter[tuple[str, str]]()
    for row in map(json.loads, (SCENES / f"{part}.jsonl").read_text("utf-8").splitlines()):
        for knows_voices in (True, False):
            sort, outcome, said = judge(scenes[row["scene"]], row["say"], knows_voices)
            outcomes[sort, outcome] += 1
            if show and outcome not in ("right", "let pass"):
                print(f"{outcome:8} {row['scene']}, known {knows_voices}: {row['say']!r} -> {said[:70]!r}")
    return outcomes
