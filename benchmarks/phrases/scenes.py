"""Natural lines, judged by their effect on a game: `python -m benchmarks.phrases.scenes FOLDER [--totals]`

The folder holds scenes.toml, whose opening comment gives the format, and lines.jsonl. Each line is typed into a game
of its own, through the command line's own code.
"""

import argparse
import io
import json
import os
import re
import shlex
import tempfile
import tomllib
from collections import Counter, defaultdict
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from unittest import mock

from roadcall.cli import app

TYPED = ["--input", "text", "--output", "none", "--json"]
Line = dict[str, Any]


def play(arguments: list[str], lines: list[str]) -> list[Line]:
    typed, out = io.TextIOWrapper(io.BytesIO("".join(f"{line}\n" for line in lines).encode())), io.StringIO()
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch.dict(os.environ, ROADCALL_HOME=home),
        mock.patch("sys.stdin", typed),
        redirect_stdout(out),
    ):
        app([*arguments, *TYPED], standalone_mode=False)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def judge(arguments: list[str], scene: Line, say: str) -> tuple[str, Line]:
    """Right, asked, silent or wrong, with the reply. One yes-or-no question is answered "yes"."""
    before = scene.get("before", [])
    for answer in ([], ["yes"]):
        out = play(arguments, [*before, say, *answer, *scene.get("then", [])])
        heard = [line for line in out if line["heard"] is not None]
        reply, own = heard[len(before)], heard[len(before) : len(before) + 1 + len(answer)]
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--totals", action="store_true", help="show no line, so that the set stays unseen")
    parser.add_argument("--met", type=Path, help="a scenes.toml: total its scenes apart from the others")
    options = parser.parse_args()
    book = tomllib.loads((options.folder / "scenes.toml").read_text("utf-8"))
    scenes = {scene["name"]: scene for scene in book["scene"]}
    met = {scene["name"] for scene in tomllib.loads(options.met.read_text("utf-8"))["scene"]} if options.met else None
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for row in map(json.loads, (options.folder / "lines.jsonl").read_text("utf-8").splitlines()):
        scene = scenes[row["scene"]]
        table = book["tables"][scene["table"]].format(here=shlex.quote(str(options.folder)))
        outcome, reply = judge(shlex.split(table), scene, row["say"])
        group = "Chatter" if scene.get("silent") else "For the game"
        totals[group][outcome] += 1
        if met is not None and not scene.get("silent"):
            totals[f"  in scenes {'that are' if scene['name'] in met else 'not'} in --met"][outcome] += 1
        if outcome != "right" and not options.totals:
            said = reply["said"][:60] or reply.get("why")
            print(f"{outcome:6} {scene['name']}: {row['say']!r} -> {said!r} {reply.get('sureness', '')}", flush=True)
    for group, counts in totals.items():
        shares = ", ".join(
            f"{outcome} {count} ({count / counts.total():.1%})" for outcome, count in counts.most_common()
        )
        print(f"{group}, {counts.total()} lines: {shares}")


if __name__ == "__main__":
    main()
