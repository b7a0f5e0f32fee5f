"""Reading the files in `grammars/phrases`."""

import tomllib
from functools import cache
from importlib import resources
from typing import Any


def read_file(name: str) -> str:
    return resources.files("grammars").joinpath("phrases", name).read_text(encoding="utf-8")


@cache
def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads(read_file(f"{name}.toml"))


@cache
def word_list(table: str, key: str) -> tuple[str, ...]:
    return tuple(read_table("words")[table][key].split())


@cache
def ordinary_words() -> frozenset[str]:
    """Everyday English, which is never repaired into a game word or taken for a new name."""
    return frozenset(line for line in read_file("english.txt").splitlines() if not line.startswith("#"))
