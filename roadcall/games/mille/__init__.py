"""Mille Bornes."""

from importlib.resources import files

from engines import mille
from engines.mille import events, state
from engines.mille.events import EVENTS
from grammars.games import PHRASES
from grammars.mille.sentences import BOOK
from roadcall.games.mille import highlights, page
from roadcall.games.mille.opening import fitted
from roadcall.games.mille.referee import MilleReferee
from roadcall.rules.game import Game
from roadcall.rules.referee import Engine

GAME = Game(
    "mille",
    Engine(state.Game(), EVENTS, events.apply),
    PHRASES["mille"],
    BOOK,
    MilleReferee,
    rules=tuple(map(str, state.Rule)),
    helps=(state.Rule.COACHING.value,),
    easy_rule=state.Rule.JUNIOR.value,
    sounds=highlights.SOUNDS,
    takes_a_stack=True,
    has_real_cards=True,
    has_bots=True,
    respellings={"Mille Bornes": "meel born", "coup fourré": "coo foo-ray", "coups fourrés": "coo foo-ray"},
    lasts_beyond_a_trip=True,
    for_family=fitted,
    partners=mille.rules.crews,
    demo=files(__package__) / "demo",
    page=page.view,
    script=files(__package__) / "page.js",
    style=files(__package__) / "page.css",
    cards={"/art/mille/{card}.svg": page.face},
)
