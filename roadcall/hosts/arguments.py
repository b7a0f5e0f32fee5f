"""Checking what a program hands to Roadcall. Each check gives a plain value back, or raises `RoadcallError`."""

import os
import reprlib
from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral, Real
from pathlib import Path
from typing import cast

from roadcall.errors import RoadcallError


def refusal(name: str, value: object, wanted: str) -> RoadcallError:
    return RoadcallError(f"Give {name} as {wanted}, and not as {reprlib.repr(value)}.")


def string(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise refusal(name, value, "a string")
    return str.__str__(value)  # a subclass, such as NumPy's, could not be saved


def strings(name: str, values: object) -> tuple[str, ...]:
    if not isinstance(values, str | bytes):  # which would be taken letter by letter
        with suppress(TypeError):
            return tuple(string(f"each of the {name}", value) for value in cast("Iterable[object]", values))
    raise refusal(name, values, "a list of strings")


def whole(name: str, value: object, within: range | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or (within and int(value) not in within):
        raise refusal(name, value, f"a whole number from {within[0]} to {within[-1]:,}" if within else "a whole number")
    return int(value)


def number(name: str, value: object, most: int, least: int | None = None) -> float:
    if not (isinstance(value, Real) and value <= most and not value < (-most if least is None else least)):
        raise refusal(name, value, f"a number {'up' if least is None else f'from {least}'} to {most:,}")
    return float(value)


def path(name: str, value: object) -> Path:
    with suppress(TypeError, UnicodeError):
        if isinstance(value, str | os.PathLike) and value != "" and b"\0" not in os.fsencode(value):
            return Path(value)
    raise refusal(name, value, "a path")
