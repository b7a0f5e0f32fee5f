"""The spotting game."""

from importlib.resources import files

from engines import spotting
from engines.spotting import replay
from engines.spotting.state import HELPS, Rule, State
from grammars.games import PHRASES
from grammars.spotting.sentences import SAY
from roadcall.games.spotting import page
from roadcall.games.spotting.referee import SpottingReferee, without_computers
from roadcall.rules.game import Game
from roadcall.rules.referee import Engine

GAME = Game(
    "spotting",
    Engine(State(), spotting.events.EVENTS, replay.apply),
    PHRASES["spotting"],
    SAY,
    SpottingReferee,
    rules=tuple(map(str, Rule)),
    helps=tuple(sorted(map(str, HELPS))),
    takes_a_deck=True,
    has_a_caller=True,
    has_real_cards=True,
    for_family=without_computers,
    demo=files(__package__) / "demo",
    trial_call="blue car, plate four two",
    page=page.view,
    cards={"/art/spotting.svg": page.face},
)
