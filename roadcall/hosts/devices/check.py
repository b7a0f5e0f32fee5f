"""One line of what `roadcall doctor` reports."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    ok: bool
    detail: str
    cure: str = ""
