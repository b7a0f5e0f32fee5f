"""The folder of talk: everyday conversation and real commands, as text."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path

from training.folders import sources

AGE = re.compile(r"^@ID:[^|]*\|[^|]*\|(\w+)\|~?(\d+)", re.MULTILINE)
SETTING = re.compile(r"^@(?:Situation|Location):(.*)", re.MULTILINE)
NOT_WORDS = re.compile(r"•[^•]*•|\(\(.*?\)\)|\([\s\d.]*\)|[^\w\s'.,?!-]")  # times, ((laughs)), pauses and other marks


def build(clones: Path, talk: Path) -> None:
    talk.mkdir(parents=True, exist_ok=True)
    turns = [line for path in sources.CONVERSATIONS.files(clones) for line in _conversation(path)]
    for name, lines in (("british.tsv", turns), ("commands.tsv", sorted(set(_commands(clones))))):
        (talk / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")


def _conversation(path: Path) -> Iterator[str]:
    """From a CHAT transcript, in which an indented line is another turn by the same speaker."""
    chat = path.read_text("utf-8", errors="replace")
    ages, speaker = dict(AGE.findall(chat)), ""
    yield f"# {path.stem} " + " / ".join(filter(None, map(str.strip, SETTING.findall(chat))))
    for line in chat.splitlines():
        if line.startswith("*"):
            speaker, _, line = line[1:].partition(":")
        elif line[:1].strip():
            speaker = ""
        text = re.sub(r" (?=[.,?!])", "", " ".join(NOT_WORDS.sub("", line).split()))
        if speaker and re.search(r"\w", text):
            yield f"{speaker}\t{ages.get(speaker, '')}\t{text}"


def _commands(clones: Path) -> Iterator[str]:
    for path in sources.ANSWERS.files(clones):
        for split in json.loads(path.read_text("utf-8")).values():
            yield from (f"{label}\t{text}" for text, label in split if label in ("yes", "no", "repeat"))
    for path in sources.VOLUME.files(clones):
        for row in csv.DictReader(path.read_text("utf-8").splitlines(), delimiter=";"):
            yield f"{path.stem}\t{row['answer_from_anno']}"
