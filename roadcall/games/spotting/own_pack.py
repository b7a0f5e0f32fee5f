"""The family's own pack: things that Roadcall has never heard of, and keeping them as a deck."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from engines.spotting import Card, State
from engines.spotting import events as ev
from grammars import KINDS, Meaning
from grammars.sentences import joined, listed
from grammars.sentences.spotting import SAY, kind_name
from roadcall.decks import Deck
from roadcall.errors import cannot_write
from roadcall.questions import Question, Response, yes_or_no
from roadcall.settings import home
from voice.files import write_whole

FILE_STEM = "our-pack"


def is_new(state: State, meaning: Meaning) -> bool:
    return bool(meaning.kind) and meaning.kind not in (*KINDS, *(thing.kind for thing in state.things))


def is_unchecked(state: State, meaning: Meaning) -> bool:
    """A new word comes back with `on` set, once somebody has said that it was heard rightly."""
    return is_new(state, meaning) and not meaning.on


def check_hearing(meanings: Sequence[Meaning]) -> Question:
    names = list(dict.fromkeys(kind_name(str(meaning.kind)) for meaning in meanings))
    wording = joined(SAY("new-things" if names[1:] else "new-thing", things=listed(names)))
    return yes_or_no(wording, [replace(each, on=True) for each in meanings], lambda: Response(SAY("name-it-again")))


def keep(state: State, history: Iterable[ev.Event], began_with: str | None) -> Path:
    """Write a deck file: the deck that the game began with, and every card that has been named since."""
    named: Counter[Card] = Counter()
    for event in history:
        match event:
            case ev.Declared(_, card):
                named[card] += 1
            case ev.Corrected(_, was, card):
                named.update({was: -1})
                named.update([card] if card else [])
            case ev.Swapped(_, card) | ev.TakenBack(returned=Card() as card):
                named[card] -= named[card] > 1  # it goes back in the pack, and may be named again
            case ev.BorderTold(_, card, border):
                named[replace(card, border=border)] += named.pop(card, 0)
    cards = [card for card in (*state.box, *named.elements()) if card.border]
    by_face = {card.face: card for card in cards}  # the border that was said last
    counts = Counter(card.face for card in state.box) | Counter(card.face for card in cards[len(state.box) :])
    deck = Deck(tuple(by_face[face] for face in counts.elements()), state.things)
    paths = (home() / f"{FILE_STEM}{f'-{number}' if number > 1 else ''}.csv" for number in count(1))
    path = next(path for path in paths if str(path) == began_with or not path.exists())
    try:
        write_whole(path, deck.as_csv().encode("utf-8-sig"))
    except OSError as error:
        raise cannot_write(path, error) from None
    return path
