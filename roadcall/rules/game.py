"""How a game is declared. Shared code knows a game only through this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from typing import Any

from grammars.phrasebook import Phrases
from grammars.sentences import Book
from roadcall.rules.decks import Decks
from roadcall.rules.face import Face
from roadcall.rules.hosting import Tune
from roadcall.rules.lineup import Lineup
from roadcall.rules.onlooker import Json, Onlooker, scoreboard
from roadcall.rules.referee import AnyReferee, Engine


@dataclass(frozen=True, slots=True)
class Game:
    name: str  # on the command line and in the journal
    engine: Engine
    phrases: Phrases
    sentences: Book  # with at least a `title`, `rules` and `help`
    referee: type[AnyReferee]
    rules: Sequence[str] = ()  # the house rules on offer
    helps: Sequence[str] = ()  # those of them that one player can have alone
    takes_a_deck: bool = False
    has_a_caller: bool = False
    has_real_cards: bool = False  # the family may hold the pack
    lasts_beyond_a_trip: bool = False  # on arriving, offer to keep it for the way home
    # Fits a lineup that was put together by voice, or raises a `RoadcallError` that can be spoken.
    for_family: Callable[[Lineup], Lineup] = lambda lineup: lineup
    partners: Callable[[Sequence[str]], Sequence[Sequence[str]]] = lambda players: ()  # who win together
    demo: Traversable | None = None  # a folder with NAME.toml and NAME.ogg
    trial_call: str = ""  # something for `doctor` to ask a person to say
    respellings: Mapping[str, str] = field(default_factory=dict)  # for words that a voice would mispronounce
    page: Callable[[Any, Onlooker], Json] = scoreboard  # what one phone is shown, given the referee
    script: Traversable | None = None  # a JavaScript module, which draws the parts of the page that are its own
    style: Traversable | None = None  # a style sheet for them
    # What draws the cards at each address, such as "/art/snap/{card}.svg". It is given the {parts} and the query.
    cards: Mapping[str, Callable[[Mapping[str, str]], Face | None]] = field(default_factory=dict)
    decks: Decks | None = None  # for `roadcall deck`, if it takes a deck
    takes_a_stack: bool = False  # the whole pack may be given in order
    has_bots: bool = False  # the computer can play
    most_players: int = 6
    sounds: Mapping[str, Tune] = field(default_factory=dict)  # the one called "finish" is played at the end
    easy_rule: str | None = None  # a house rule to offer a first-time family, in the sentence `offer-easy`
