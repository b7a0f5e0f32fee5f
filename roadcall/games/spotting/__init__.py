"""The spotting game."""

from importlib.resources import files

from engines import spotting
from engines.spotting.state import HELPS
from grammars.games import PHRASES
from grammars.sentences.spotting import SAY
from roadcall.game import Game
from roadcall.games.spotting import page
from roadcall.games.spotting.referee import SpottingReferee, without_computers
from roadcall.referee import Engine

GAME = Game(
    "spotting",
    Engine(spotting.State(), spotting.events.EVENTS, spotting.apply),
    PHRASES["spotting"],
    SAY,
    SpottingReferee,
    rules=tuple(map(str, spotting.Rule)),
    helps=tuple(sorted(map(str, HELPS))),
    takes_a_deck=True,
    has_a_caller=True,
    has_real_cards=True,
    for_family=without_computers,
    demo=files("roadcall") / "demos",
    trial_call="blue car, plate four two",
    page=page.view,
    cards={"/art/spotting.svg": page.face},
)
