"""Phrase templates.

`(a|b)` is a choice, `[a|b]` is optional, `<name>` is a macro and `*` is any plain word.
`{term}` is a slot, which `{term:key}` fills under another key and `{term:}` discards. Every book has
these terms: `{player}`, `{owner}` ("Ben's"), `{child}`, `{number}` (digits), `{amount}` ("four hundred and ten"),
`{duration}` (in seconds), `{share}` (out of 100), `{name}` (a word that may be one), `{letters}`, `{thing}` (up to
three plain words) and `{title}` (a longer name, which may hold numbers, things and "and").
All of a book's templates compile into one automaton, which is walked over a lattice of words and terms.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from grammars.words import spell_out

Slots: TypeAlias = tuple[tuple[str, str], ...]
_Choice: TypeAlias = "list[list[str | _Choice]]"
_TOKEN = re.compile(r"[()\[\]|\n]|[^\s()\[\]|]+")
_CLOSER = {"(": ")", "[": "]"}


class Label(NamedTuple):
    """What a template stands for."""

    section: str
    tag: str
    slots: Slots = ()
    cost: float = 0.0
    after: frozenset[str] = frozenset()  # if given, one of these tags must come just before it
    then: frozenset[str] = frozenset()  # and one of these just after it
    among: frozenset[str] = frozenset()  # and one of these anywhere
    when: frozenset[str] = frozenset()  # and one of these must be so: a fact of the situation, or the intent proposed


class Edge(NamedTuple):
    """One way to take the words from some position up to `end`."""

    symbol: str  # a word, "*", or a term such as "{kind}"
    end: int
    value: str = ""
    cost: float = 0.0


@dataclass(slots=True)
class _State:
    # Each step names the state that it leads to, and the key that it fills, if any.
    steps: dict[str, list[tuple["_State", str]]] = field(default_factory=dict)
    labels: list[Label] = field(default_factory=list)

    def absorb(self, other: "_State") -> None:
        for symbol, steps in other.steps.items():
            self.steps.setdefault(symbol, []).extend(steps)
        self.labels += other.labels


class Templates:
    def __init__(self, macros: Mapping[str, str] | None = None) -> None:
        self._macros = {name: _parse(text) for name, text in (macros or {}).items()}
        self._start = _State()
        self.words: set[str] = set()
        self._slots: set[tuple[str, str]] = set()

    def add(self, template: str, label: Label) -> set[tuple[str, str]]:
        """Add a template, each of whose lines is an alternative. Returns its terms, with the key that each fills."""
        self._slots = set()
        self._start.absorb(self._compile(_parse(template), _State(labels=[label])))
        return self._slots

    def add_words(self, words: list[str], label: Label) -> None:
        """Add words that came from a user, in which nothing is syntax."""
        state = _State(labels=[label])
        for word in reversed(words):
            state = _State({word: [(state, "")]})
        self._start.absorb(state)
        self.words.update(words)

    def matches(self, lattice: list[list[Edge]], start: int) -> Iterator[tuple[Label, int, Slots, float]]:
        """Each match from `start`: its label, its end, the slots that it filled and the cost of its edges."""
        stack: list[tuple[_State, int, Slots, float]] = [(self._start, start, (), 0.0)]
        count = len(lattice)
        while stack:
            state, at, slots, cost = stack.pop()
            if state.labels and at > start:
                for label in state.labels:
                    yield label, at, slots, cost
            if at == count or not (steps := state.steps):
                continue
            for edge in lattice[at]:
                for following, key in steps.get(edge.symbol, ()):
                    filled = (*slots, (key, edge.value)) if key else slots
                    stack.append((following, edge.end, filled, cost + edge.cost))

    def _compile(self, choice: _Choice, then: _State) -> _State:
        joined = _State()
        for sequence in choice:
            state = then
            for item in reversed(sequence):
                if isinstance(item, list):
                    state = self._compile(item, state)
                elif item[0] == "<":
                    if item[1:-1] not in self._macros:
                        raise ValueError(f"There is no macro called {item}. Add it to the table of macros.")
                    state = self._compile(self._macros[item[1:-1]], state)
                elif item[0] == "{":
                    term, renamed, key = item[1:-1].partition(":")
                    state = _State({f"{{{term}}}": [(state, key if renamed else term)]})
                    self._slots.add((term, key if renamed else term))
                else:
                    state = _State({item: [(state, "")]})
                    self.words.add(item)
            joined.absorb(state)
        return joined


def _parse(template: str) -> _Choice:
    open_choices: list[tuple[_Choice, str]] = []
    choice: _Choice = [[]]
    for token in _TOKEN.findall(template):
        if token in _CLOSER:
            open_choices.append((choice, _CLOSER[token]))
            choice = [[]]
        elif token in _CLOSER.values():
            if not open_choices or open_choices[-1][1] != token:
                raise ValueError(f"Stray {token!r} in the template {template!r}")
            inner, (choice, _) = choice, open_choices.pop()
            choice[-1].append([*inner, []] if token == "]" else inner)
        elif token == "|" or (token == "\n" and not open_choices):
            choice.append([])
        elif token != "\n":
            choice[-1] += spell_out(token)
    if open_choices:
        raise ValueError(f"Missing {open_choices[-1][1]!r} in the template {template!r}")
    return [sequence for sequence in choice if sequence]
