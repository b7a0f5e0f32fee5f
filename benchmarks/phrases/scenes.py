"""Natural lines, each typed into its moment in a game and judged by its effect. `scenes/play.toml` gives the format."""

import json
import re
import shlex
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.phrases.playing import Line, play

HERE = Path(__file__).parent
SETS = ("play", "mending")
Saying = Callable[[str], list[str]]  # the script that ends with a line


def judge(arguments: list[str], scene: Line, script: list[str]) -> tuple[str, Line]:
    """Right, asked, silent or wrong, with the reply. One yes-or-no question is answered "yes"."""
    before = [*scene.get("before", []), *script[:-1]]
    first = sum(not line.startswith("(") for line in before)
    for answer in ([], ["yes"]):
        out = play(
            arguments, [*before, script[-1], *answer, *scene.get("then", [])], "script" if script[1:] else "text"
        )
        heard = [line for line in out if line["heard"] is not None]
        reply, own = heard[first], heard[first : first + 1 + len(answer)]
        if scene.get("silent"):
            return "wrong" if reply["said"] else "right", reply
        # A meaning that has only been asked about has had no effect yet.
        if (answer or not reply.get("unsure")) and _had_its_effect(scene, own, heard[-1]["said"], out[-1]):
            return "asked" if answer and (reply.get("unsure") or "over" not in scene) else "right", reply
        if "?" not in reply["said"]:
            break
    return "wrong" if reply["said"] else "silent", reply


def _had_its_effect(scene: Line, own: list[Line], last_said: str, end: Line) -> bool:
    meanings = [meaning for line in own for meaning in line.get("meanings") or [line["meaning"]]]
    wanted = scene.get("means", {}).items()
    return bool(
        own[0]["meaning"]["intent"] != "none"
        and all(end[key] == scene[key] for key in ("scores", "over") if key in scene)
        and any(all(str(meaning.get(key)) in values.split("|") for key, values in wanted) for meaning in meanings)
        and re.search(scene.get("says", ""), last_said)
        and not ("omits" in scene and re.search(scene["omits"], last_said))
    )


def lines_of(name: str, part: str) -> Iterator[tuple[list[str], Line, str]]:
    """The command, the scene and the line."""
    book = tomllib.loads((HERE / "scenes" / f"{name}.toml").read_text("utf-8"))
    scenes = {scene["name"]: scene for scene in book["scene"]}
    for row in map(json.loads, (HERE / part / f"{name}.jsonl").read_text("utf-8").splitlines()):
        scene = scenes[row["scene"]]
        table = book["tables"][scene["table"]].format(here=shlex.quote(str(HERE / "scenes")))
        yield shlex.split(table), scene, row["say"]


def tally(name: str, part: str, saying: Saying, chatter: bool = False, show: bool = False) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for arguments, scene, say in lines_of(name, part):
        if bool(scene.get("silent")) == chatter:
            outcome, reply = judge(arguments, scene, saying(say))
            outcomes[outcome] += 1
            if show and outcome != "right":
                print(f"{outcome:6} {scene['name']}: {say!r} -> {reply['said'][:60] or reply.get('why')!r}")
    return outcomes
