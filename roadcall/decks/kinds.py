"""Which of a deck's names for things are other words for a built-in kind."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from grammars import KINDS, Grammar
from grammars.sentences.spotting import kind_name
from grammars.words import split

# A taxi is called as a car, but a card that shows one is not won by any car.
BROAD_KINDS = ("car", "van")


def built_in_kinds(faces: Sequence[tuple[str, str | None, str | None]]) -> dict[str, str]:
    """Each name that speech takes for a built-in kind, given every row's name, colour and number.

    Where that would make one card of two, such as a police car and an ambulance, both stay kinds of their own.
    """
    kinds = {name: kind for name, _, _ in faces if (kind := _as_spoken(name))}
    alike: dict[object, set[str]] = defaultdict(set)
    for name, *rest in faces:
        alike[kinds.get(name, name), *rest].add(name)
    distinct = {name for names in alike.values() if len(names) > 1 for name in names}
    return {name: kind for name, kind in kinds.items() if name not in distinct or _is_plural(name, kind)}


@cache
def _as_spoken(name: str) -> str | None:
    if name in map(kind_name, KINDS):
        return next(kind for kind in KINDS if kind_name(kind) == name)
    for way in (name, name.removesuffix("s")):
        line = _grammar().terms_in(way[:100])
        for term in line.terms("kind", "kinds"):
            whole = (term.start, term.end) == (0, len(line.words)) and line.words == split(way)
            if whole and (term.value not in BROAD_KINDS or _is_plural(name, term.value)):
                return term.value
    return None


@cache
def _grammar() -> Grammar:
    return Grammar("spotting", ())


def _is_plural(name: str, kind: str) -> bool:
    singular = kind_name(kind)
    return name in (f"{singular}s", f"{singular}es", f"{singular[:-1]}ies")
