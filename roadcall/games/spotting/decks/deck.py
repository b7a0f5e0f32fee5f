"""A deck of spotting cards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engines.spotting.cards import Card, Thing
from grammars.grammar import Grammar
from grammars.sentences import counted, listed
from grammars.spotting.sentences import kind_name
from roadcall.errors import RoadcallError
from roadcall.rules.spreadsheet import as_csv

VERSION = 1
COLUMNS = ("kind", "colour", "number", "border", "count", "other names", "either side")


@dataclass(frozen=True, slots=True)
class Deck:
    cards: tuple[Card, ...]
    things: tuple[Thing, ...] = ()  # kinds that the deck adds, or gives other names

    def rows(self) -> list[tuple[str, ...]]:
        """One row for each different card, under `COLUMNS`. A kind's other names stand on its first row."""
        things = {thing.kind: thing for thing in self.things}
        rows: list[tuple[str, ...]] = []
        for card, count in Counter(self.cards).items():
            thing = things.pop(card.kind, Thing(card.kind))
            face = (kind_name(card.kind), card.colour or "", card.digit or "", card.border or "")
            rows.append((*face, str(count), " / ".join(thing.names), "yes" if thing.either_side else ""))
        return rows

    def as_csv(self) -> str:
        title = (f"Roadcall deck version {VERSION}", *[""] * (len(COLUMNS) - 1))
        return as_csv([title, COLUMNS, *self.rows()])

    def describe(self) -> list[str]:
        points, own = sum(card.points for card in self.cards), listed(map(kind_name, self.own_words()))
        tally = f"{counted(len(self.cards), 'card')}, worth {counted(points, 'point')}."
        return [tally, f"It adds or describes: {own}."] if own else [tally]

    def own_words(self) -> dict[str, tuple[str, ...]]:
        return {thing.kind: thing.names for thing in self.things}

    def stacked(self, names: Sequence[str]) -> list[Card]:
        """A pack in the order given, each card with the border that it has in this deck."""
        grammar = Grammar("spotting", (), self.own_words())
        by_face = {card.face: card for card, _ in reversed(Counter(self.cards).most_common())}
        pack = []
        for place, name in enumerate(names, start=1):
            if not name:
                continue
            named = grammar.read_card(name)
            card = by_face.get((named.get("kind"), named.get("colour"), named.get("digits"))) if named else None
            if card is None:
                raise RoadcallError(
                    f'Line {place} of the stack, "{name[:60]}", is not in the deck. "roadcall deck" lists the cards.'
                )
            pack.append(card)
        return pack
