"""The words for Mille Bornes' cards, cars and scores."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from engines.mille import events as ev
from engines.mille.cards import MILES, Card
from engines.mille.legality import Play
from engines.mille.state import Car, Game, Sheet
from grammars.phrase_files import read_table
from grammars.sentences.book import DIGIT_NAMES, Book, joined, listed, signed

BOOK = Book(read_table("sentences", Path(__file__).parent))
SEVERAL = {1: "once", 2: "twice"}


def name(card: Card) -> str:
    return card.value if card in MILES else BOOK(f"card.{card}")


def a(card: Card) -> str:
    return BOOK.templates.get(f"a.{card}") or name(card)


def does(card: Card, junior: bool = False) -> str:
    keys = (f"does-junior.{card}" if junior else "", f"does.{card}")
    return next(filter(None, map(BOOK.templates.get, keys)), None) or BOOK("does.distance", miles=card.value)


def aimed(play: Play) -> str:
    return BOOK("ask.aimed", card=name(play.card), target=play.target) if play.target else name(play.card)


def read_out(cards: Iterable[Card | None]) -> str:
    """One clause a card. "100 twice", because "two 100s" sounds like "200s"."""
    counts = Counter(cards)
    held = ((card, counts[card]) for card in Card if counts[card])
    return clauses([BOOK(SEVERAL.get(n, "times"), card=name(card), count=DIGIT_NAMES[n]) for card, n in held])


def clauses(items: Sequence[str], last: str = "and") -> str:
    return ", ".join([*items[:-1], f"{last} {items[-1]}"]) if len(items) > 1 else "".join(items)


def condition(car: Car) -> str:
    state = name(car.hazard) if car.hazard else BOOK("ask.moving" if car.moving else "ask.waiting")
    return f"{state}, {BOOK('ask.limited')}" if car.limited else state


def position(car: Car) -> str:
    return BOOK("ask.car", players=listed(car.crew), miles=f"{car.miles:,}", state=condition(car))


def road(game: Game) -> str:
    return joined(*map(position, game.table.cars))


def miles(game: Game) -> str:
    return joined(*(BOOK("ask.miles", players=listed(car.crew), miles=f"{car.miles:,}") for car in game.table.cars))


def teams(game: Game) -> list[tuple[list[str], int]]:
    """The totals, highest first. Partners share one, unless they were not always together and theirs differ."""
    groups: dict[tuple[int, tuple[str, ...]], list[str]] = {}
    for player, total in sorted(game.totals.items(), key=lambda item: -item[1]):
        groups.setdefault((total, game.crew(player)), []).append(player)
    return [(names, total) for (total, _), names in groups.items()]


def totals(game: Game) -> str:
    return joined(*(BOOK("total", players=listed(names), points=signed(total)) for names, total in teams(game)))


def sheet(sheet: Sheet) -> str:
    parts = [BOOK("ask.sheet-miles", miles=f"{sheet.miles:,}")]
    parts += [BOOK(f"bonus.{bonus}", points=f"{points:,}") for bonus, points in sheet.bonuses.items()]
    return BOOK("ask.sheet", players=listed(sheet.crew), parts=", ".join(parts), points=f"{sheet.total:,}")


def why(sheet: Sheet, bonus: str) -> str:
    return BOOK("ask.why", players=listed(sheet.crew), points=f"{sheet.bonuses[bonus]:,}", reason=BOOK(f"why.{bonus}"))


def round_winners(sheets: Sequence[Sheet]) -> str:
    best = max(sheet.total for sheet in sheets)
    names = [player for sheet in sheets if sheet.total == best for player in sheet.crew]
    return BOOK("ask.round-won", players=listed(names), points=f"{best:,}")


def last_play(history: Sequence[ev.Event], named: Collection[str]) -> str:
    """If the players who are named never played the card that is, it says who did."""
    cards = [Card(each) for each in named if each in tuple(Card)]
    plays = [event for event in reversed(history) if isinstance(event, ev.CardPlayed)]
    found = [play for play in plays if ev.is_named(play, named)] or [play for play in plays if play.card in cards]
    if not found:
        players = [each for each in named if each not in cards]
        nobody = BOOK("ask.unplayed", card=a(cards[0])) if cards else BOOK("refused.nothing-played")
        return joined(nobody, last_play(history, players) if cards and players else "")
    play = found[0]
    card = a(play.card) if play.card else BOOK("ask.a-card")
    if isinstance(play, ev.Attacked):
        card = BOOK("ask.aimed", card=card, target=play.target)
    return BOOK("ask.discarded" if isinstance(play, ev.Discarded) else "ask.played", player=play.player, card=card)


def result(game: Game) -> str:
    if len(game.winners) == 1:
        return BOOK("wins", players=game.winners[0])
    partners = any(set(game.winners) == set(car.crew) for car in game.table.cars)
    return BOOK("pair-wins" if partners else "tie", players=listed(game.winners))


def summary(game: Game) -> str:
    if game.table.junior:
        return joined(miles(game), result(game))
    scores = totals(game) if game.sheets or any(game.totals.values()) else BOOK("ask.no-score")
    return joined(BOOK("final") if game.sheets else "", scores, result(game))


def first_deed(events: Sequence[ev.Event], computers: frozenset[str]) -> str:
    """Names the first thing that a person did."""
    for event in events:
        player, key = getattr(event, "player", None), f"undid.{type(event).__name__}"
        if player in computers and not isinstance(event, ev.Joined | ev.SatOut | ev.LevelChanged | ev.WillMiss):
            continue
        if isinstance(event, ev.Drove | ev.Remedied | ev.Attacked | ev.Protected):
            is_coup = isinstance(event, ev.Protected) and event.coup
            return BOOK("undid.coup" if is_coup else "undid.move", player=player, card=name(event.card))
        if key in BOOK.templates:
            return BOOK(key, player=player, players=listed(getattr(event, "players", ())))
    return BOOK("undid.draw")


def undone(events: Sequence[ev.Event], computers: frozenset[str]) -> str:
    reopened = any(isinstance(event, ev.RoundScored) for event in events)
    return joined(BOOK("undone", what=first_deed(events, computers)), BOOK("undone-round") if reopened else "")
