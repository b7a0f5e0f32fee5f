"""Which of a deck's names for things are other words for a built-in kind."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from grammars.grammar import Grammar
from grammars.spotting.own_things import is_particular
from grammars.spotting.phrases import KINDS
from grammars.spotting.sentences import kind_name
from grammars.words import split


def built_in_kinds(faces: Sequence[tuple[str, str | None, str | None]]) -> dict[str, str]:
    """Each name that speech takes for a built-in kind, given every row's name, colour and number.

    Where that would make one card of two, such as a police car and an ambulance, both stay kinds of their own.
    """
    kinds = {name: kind for name, _, _ in faces if (kind := _as_spoken(name))}
    alike = Counter((kinds.get(name, name), *rest) for name, *rest in set(faces))
    distinct = {name for name, *rest in faces if alike[kinds.get(name, name), *rest] > 1}
    return {name: kind for name, kind in kinds.items() if name not in distinct or _is_plural(name, kind)}


@cache
def _as_spoken(name: str) -> str | None:
    if name in map(kind_name, KINDS):
        return next(kind for kind in KINDS if kind_name(kind) == name)
    # Speech takes "taxi" for a car, but a taxi card must not be won by every car, so it stays a kind of its own.
    kind = _called_as(name)
    return None if not kind or is_particular(" ".join(split(name)), kind) else kind


def broad_kind(kind: str) -> str | None:
    """The built-in kind that a family's own kind belongs to: a cement mixer and a Tesco lorry are both lorries."""
    name = kind_name(kind)
    return None if kind in KINDS else _called_as(name) or _as_spoken(name.rpartition(" ")[2])


@cache
def _called_as(name: str) -> str | None:
    for way in (name, name.removesuffix("s")):
        line = _grammar().terms_in(way[:100])
        for term in line.terms("kind", "kinds"):
            if (term.start, term.end) == (0, len(line.words)) and line.words == split(way):
                return term.value
    return None


@cache
def _grammar() -> Grammar:
    return Grammar("spotting", ())


def _is_plural(name: str, kind: str) -> bool:
    singular = kind_name(kind)
    return name in (f"{singular}s", f"{singular}es", f"{singular[:-1]}ies")
