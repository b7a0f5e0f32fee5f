"""The spotting game."""

from importlib.resources import files
from pathlib import Path

from engines import spotting
from engines.spotting import replay
from engines.spotting.state import HELPS, Rule, State
from grammars.games import PHRASES
from grammars.spotting.sentences import SAY
from roadcall.games.spotting import highlights, page
from roadcall.games.spotting.decks.deck import COLUMNS, Deck
from roadcall.games.spotting.decks.reader import load_deck
from roadcall.games.spotting.referee import SpottingReferee, without_computers
from roadcall.rules.decks import Decks
from roadcall.rules.game import Game
from roadcall.rules.referee import Engine


def _write_pdf(deck: Deck, path: Path, paper: str) -> tuple[int, int, str]:
    from roadcall.games.spotting.paper.deck import write_deck  # its PDF library is not on a phone

    return write_deck(deck, path, paper)


GAME = Game(
    "spotting",
    Engine(State(), spotting.events.EVENTS, replay.apply),
    PHRASES["spotting"],
    SAY,
    SpottingReferee,
    rules=tuple(map(str, Rule)),
    helps=tuple(sorted(map(str, HELPS))),
    takes_a_deck=True,
    decks=Decks(COLUMNS, load_deck, _write_pdf),
    takes_a_stack=True,
    has_a_caller=True,
    has_real_cards=True,
    for_family=without_computers,
    demo=files(__package__) / "demo",
    trial_call="blue car, plate four two",
    sounds=highlights.SOUNDS,
    page=page.view,
    script=files(__package__) / "page.js",
    style=files(__package__) / "page.css",
    cards={"/art/spotting.svg": page.face},
)
