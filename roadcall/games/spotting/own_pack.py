"""The family's own pack: things that Roadcall has never heard of, and keeping them as a deck."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from engines.refusal import Refusal
from engines.spotting import events as ev
from engines.spotting.cards import Border, Card, Thing
from engines.spotting.state import Reason, State
from grammars.meaning import Meaning
from grammars.sentences import joined, listed
from grammars.spotting.phrases import KINDS
from grammars.spotting.sentences import SAY, kind_name
from roadcall.errors import RoadcallError, cannot_write
from roadcall.games.spotting.decks.deck import Deck
from roadcall.games.spotting.decks.editing import with_counts
from roadcall.games.spotting.decks.reader import read_deck
from roadcall.rules.questions import Question, Response, yes_or_no
from roadcall.rules.spreadsheet import read_small_file
from voice.files import write_whole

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


def keep(state: State, history: Sequence[ev.Event], began_with: str | None, folder: Path) -> Path:
    """Write a new deck file: the family's own as it stands now, with this game's changes and real cards."""
    began = next(event.pack for event in history if isinstance(event, ev.Started))
    named: Counter[Card] = Counter()
    printed: dict[tuple[str, Card], Card] = {}
    for event in history if state.physical else ():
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
    before, now = Counter(began), Counter(_with_named(state.deck, named))
    data = read_small_file(Path(began_with)) if began_with else Deck(began).as_csv().encode()
    filed = Counter(read_deck(data, began_with or "The deck").cards)
    # The family may have added copies by hand since the deal.
    counts = {card: now[card] if now[card] < before[card] else max(now[card], filed[card]) for card in before | now}
    changed = {card: copies for card, copies in counts.items() if now[card] != before[card]}
    data = with_counts(data, changed, state.things, began_with or "The deck")
    try:
        read_deck(data)
    except RoadcallError:
        raise RoadcallError(SAY("cannot-keep")) from None
    paths = (folder / f"{FILE_STEM}{f'-{number}' if number > 1 else ''}.csv" for number in count(1))
    path = next(path for path in paths if not path.exists())
    try:
        write_whole(path, data)
    except OSError as error:
        raise cannot_write(path, error) from None
    return path


def _with_named(deck: Sequence[Card], named: Counter[Card]) -> tuple[Card, ...]:
    """A real card that the deck lacks takes the place of one copy with another border, or else is added."""
    cards, unnamed = list(deck), Counter(deck) - named
    for card in (card for card in (named - Counter(deck)).elements() if card.border):
        if other := next((each for each in unnamed.elements() if each.face == card.face), None):
            unnamed[other] -= 1
            cards.remove(other)
        cards.append(card)
    return tuple(cards)
