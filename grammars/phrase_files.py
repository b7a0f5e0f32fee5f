"""Reading the shared files in `grammars/phrases`, and those in a game's own folder."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

SHARED = Path(__file__).with_name("phrases")


def read_file(name: str, folder: Path = SHARED) -> str:
    return (folder / name).read_text("utf-8")


@cache
def read_table(name: str, folder: Path = SHARED) -> dict[str, Any]:
    return tomllib.loads(read_file(f"{name}.toml", folder))


@cache
def word_list(table: str, key: str) -> tuple[str, ...]:
    return tuple(read_table("words")[table][key].split())


@cache
def ordinary_words() -> frozenset[str]:
    """Everyday English, which is never repaired into a game word or taken for a new name."""
    return frozenset(line for line in read_file("english.txt").splitlines() if not line.startswith("#"))
