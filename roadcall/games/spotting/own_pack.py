"""The family's own pack: things that Roadcall has never heard of, and keeping them as a deck."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path

from engines.refusal import Refusal
from engines.spotting import events as ev
from engines.spotting.cards import Border, Card, Thing
from engines.spotting.state import Reason, State
from grammars.meaning import Meaning
from grammars.sentences import joined, listed
from grammars.spotting.phrases import KINDS
from grammars.spotting.sentences import SAY, kind_name
from roadcall.errors import RoadcallError
from roadcall.games.spotting.decks.deck import Deck
from roadcall.games.spotting.decks.editing import with_counts
from roadcall.games.spotting.decks.reader import load_deck, read_deck
from roadcall.rules.questions import Question, Response, yes_or_no
from roadcall.rules.spreadsheet import read_small_file

FILE_STEM = "our-pack"


def is_new(state: State, meaning: Meaning) -> bool:
    return bool(meaning.get("kind")) and meaning.get("kind") not in (*KINDS, *(thing.kind for thing in state.things))


def is_unchecked(state: State, meaning: Meaning) -> bool:
    """A new word comes back with `on` set, once somebody has said that it was heard rightly."""
    return is_new(state, meaning) and not meaning.on


def check_name(state: State, meaning: Meaning) -> None:
    """Refuse a new thing that a deck file could not hold, or a kept pack would stop every later game."""
    if not is_new(state, meaning):
        return
    things = (*state.things, Thing(str(meaning.get("kind"))))
    deck = Deck(tuple(Card(thing.kind, border=Border.GOLD) for thing in things), things)
    try:
        read_deck(deck.as_csv().encode())
    except RoadcallError:
        raise Refusal(Reason.BAD_NAME) from None


def check_hearing(meanings: Sequence[Meaning]) -> Question:
    names = list(dict.fromkeys(kind_name(str(meaning.get("kind"))) for meaning in meanings))
    wording = joined(SAY("new-things" if names[1:] else "new-thing", things=listed(names)))
    return yes_or_no(wording, [each.but(on=True) for each in meanings], lambda: Response(SAY("name-it-again")))


def unkept(history: Sequence[ev.Event]) -> Sequence[ev.Event]:
    """The changes to the deck since it was last kept."""
    since = takewhile(lambda event: not isinstance(event, ev.PackKept), reversed(history))
    return [event for event in since if isinstance(event, ev.DeckChanged)][::-1]


def keep(
    state: State, history: Sequence[ev.Event], source: str | None, english: str, folder: Path
) -> tuple[ev.PackKept, bytes]:
    """The deck file `source` as it stands now, with this game's changes and real cards.

    Only a file that Roadcall made is changed in place. Any other is left as it is, and gives a new one.
    """
    last = next(event for event in reversed(history) if isinstance(event, ev.Started | ev.PackKept))
    before = Counter(last.pack if isinstance(last, ev.Started) else last.cards)
    now = Counter(_with_named(state.deck, _named(history if state.physical else ())))
    path, name = Path(source) if source else None, source or "The deck"
    if path and path.exists():
        data = read_small_file(path)
    else:
        data = (Deck((*before.elements(),), state.things) if path else load_deck(None, english)).as_csv().encode()
    filed = Counter(read_deck(data, name).cards)
    changed = (card for card in before | now if now[card] != before[card])
    counts = {card: now[card] and max(1, filed[card] + now[card] - before[card]) for card in changed}
    data = with_counts(data, counts, state.things, name) if counts else data
    try:
        read_deck(data)
    except RoadcallError:
        raise RoadcallError(SAY("cannot-keep")) from None
    if not (path and path.parent == folder and path.match(f"{FILE_STEM}*.csv")):
        paths = (folder / f"{FILE_STEM}{f'-{number}' if number > 1 else ''}.csv" for number in count(1))
        path = next(each for each in paths if not each.exists())
    return ev.PackKept(str(path), (*now.elements(),)), data


def _named(history: Sequence[ev.Event]) -> Counter[Card]:
    """The real cards that the players have named."""
    named: Counter[Card] = Counter()
    printed: dict[tuple[str, Card], Card] = {}
    for event in history:
        match event:
            case ev.NumberWaived(player, card):
                printed[player, card.numberless] = card
            case ev.TakenOut(cards):
                named = Counter({card: copies for card, copies in named.items() if card not in cards})
            case ev.Declared(_, card):
                named[card] += 1
            case ev.Corrected(player, was, card):
                named.update({printed.get((player, was), was): -1})
                named.update([card] if card else [])
            case ev.Swapped(_, card) | ev.TakenBack(returned=Card() as card):
                named[card] -= named[card] > 1  # it goes back in the pack, and may be named again
            case ev.BorderTold(_, card, border):
                named[replace(card, border=border)] += named.pop(card, 0)
    return named


def _with_named(deck: Sequence[Card], named: Counter[Card]) -> tuple[Card, ...]:
    """A real card that the deck lacks takes the place of one copy with another border, or else is added."""
    cards, unnamed = list(deck), Counter(deck) - named
    for card in (card for card in (named - Counter(deck)).elements() if card.border):
        if other := next((each for each in unnamed.elements() if each.face == card.face), None):
            unnamed[other] -= 1
            cards.remove(other)
        cards.append(card)
    return tuple(cards)
