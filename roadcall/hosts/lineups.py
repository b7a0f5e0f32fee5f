"""From the options of `roadcall play`, or of `roadcall.play`, to a lineup."""

import os
import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from engines.length import Length
from grammars.sentences import listed
from roadcall.errors import RoadcallError
from roadcall.games import check_offered, named
from roadcall.hosts import arguments
from roadcall.rules.lineup import Cards, Lineup
from roadcall.storage.settings import Settings

LENGTHS = range(1, 10**6 + 1)


def lineup(
    game: str,
    players: Sequence[str],
    settings: Settings,
    *,
    caller: str | None = None,
    rules: Iterable[str] = (),
    cards: str = Cards.DEALT,
    bots: Mapping[str, str] | None = None,
    seed: int | None = None,
    deck: str | os.PathLike[str] | None = None,
    stack: Iterable[str] | None = None,
    first_to: int | None = None,
    minutes: int | None = None,
    race_to: int | None = None,
) -> Lineup:
    """`bots` gives each computer player's level."""
    players, rules = arguments.strings("players", players), arguments.strings("rules", rules)
    if not isinstance(bots, Mapping | None):
        raise arguments.refusal("bots", bots, 'each name with its level, such as {"Robo": "easy"}')
    first_to, minutes, race_to = (
        None if value is None else arguments.whole(name, value, LENGTHS)
        for name, value in (("first_to", first_to), ("minutes", minutes), ("race_to", race_to))
    )
    if arguments.string("cards", cards) not in tuple(Cards):
        raise RoadcallError(f"The cards cannot be {cards!r}. Choose {listed(Cards, 'or')}.")

    def as_seated(name: str) -> str:
        name = " ".join(name.split())
        return next((seated for seated in players if seated.casefold() == name.casefold()), name)

    declared = named(arguments.string("game", game))
    levels = {
        as_seated(arguments.string("a bot's name", name)): arguments.string("a bot's level", level)
        for name, level in (bots or {}).items()
    }
    # These are checked here and not with the deal, since a family that changes game by voice brings them along.
    check_offered(declared, "caller", caller is not None, declared.has_a_caller)
    check_offered(declared, "choice of real cards", cards == Cards.PHYSICAL, declared.has_real_cards)
    check_offered(declared, "distance to race", race_to is not None, declared.referee.has_rounds)
    if deck is None and declared.takes_a_deck:
        deck = settings.deck
    if deck is not None:  # `Path.expanduser` fails on a file whose name begins with "~"
        deck = os.path.expanduser(arguments.path("deck", deck))  # noqa: PTH111
    return Lineup(
        declared.name,
        (*players, *(name for name in levels if name not in players)),
        caller=None if caller is None else as_seated(arguments.string("caller", caller)),
        rules=tuple(dict.fromkeys(rule.lower() for rule in rules)),
        cards=Cards(cards),
        seed=random.getrandbits(32) if seed is None else arguments.whole("seed", seed),
        bots=tuple(levels.items()),
        deck=None if deck is None else str(Path(deck).absolute()),
        stack=None if stack is None else arguments.strings("stack", stack),
        english=settings.english,
        length=Length(first_to, minutes, miles=race_to, last_round=bool(race_to)),
    )
