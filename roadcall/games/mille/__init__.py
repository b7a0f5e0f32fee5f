"""Mille Bornes."""

from importlib.resources import files

from engines import mille
from grammars.games import PHRASES
from grammars.sentences.mille import BOOK
from roadcall.game import Game
from roadcall.games.mille import page
from roadcall.games.mille.opening import fitted
from roadcall.games.mille.referee import MilleReferee
from roadcall.referee import Engine

GAME = Game(
    "mille",
    Engine(mille.Game(), mille.EVENTS, mille.apply),
    PHRASES["mille"],
    BOOK,
    MilleReferee,
    rules=tuple(map(str, mille.Rule)),
    has_real_cards=True,
    lasts_beyond_a_trip=True,
    for_family=fitted,
    partners=mille.rules.crews,
    demo=files("roadcall") / "demos",
    page=page.view,
    cards={"/art/mille/{card}.svg": page.face},
)
