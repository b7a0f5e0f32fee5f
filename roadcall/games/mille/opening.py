"""From a lineup to the first deal."""

from dataclasses import replace

from engines.length import Length
from engines.mille import rules
from engines.mille.bots.player import Level
from engines.mille.cards import Card
from engines.mille.events import CoachingChanged, Event
from engines.mille.legality import Reason
from engines.mille.mending import SHORTEST_CARD
from engines.mille.rules import player_counts
from engines.mille.state import FULL_TRIP, Game, Rule
from engines.refusal import Refusal
from grammars.grammar import Grammar
from grammars.meaning import COMPUTER
from grammars.mille.sentences import BOOK
from grammars.sentences import listed
from roadcall.errors import RoadcallError
from roadcall.rules.lineup import Cards, Lineup


def opening(lineup: Lineup) -> tuple[Event, ...]:
    _check(lineup)
    try:
        started = rules.start(lineup.players, [Rule(rule) for rule in lineup.rules], lineup.cards is Cards.PHYSICAL)
        if lineup.length != Length():
            if objection := objection_to(lineup.length, rules.replay(started)):
                raise RoadcallError(objection)
            started += (lineup.length,)
        started += tuple(CoachingChanged(player, True) for player, _ in lineup.helps if player in lineup.players)
        return started + rules.deal(rules.replay(started), lineup.seed, _stack(lineup))
    except Refusal as refusal:
        if refusal.reason is Reason.SHORT_PACK:
            cause = "The stack has {count} cards, and the deal alone takes {least}.".format(**refusal.facts)
            raise RoadcallError(f"{cause} Add more cards.") from None
        raise RoadcallError(_count_advice(len(lineup.players))) from None


def fitted(lineup: Lineup) -> Lineup:
    """A lineup that was put together by voice. One person gets the computer to play against, and 4 or 6 pair up."""
    players, bots, rules = lineup.players, dict(lineup.bots), lineup.rules
    if len(players) == 1 and players != (COMPUTER,):
        players = (*players, COMPUTER)
    if COMPUTER in players:
        bots.setdefault(COMPUTER, Level.NORMAL.value)
    if len(players) not in player_counts([Rule.OFFICIAL]) or bots.keys() >= set(players):
        raise RoadcallError(BOOK("refused.family-count"))
    if bots and lineup.cards is Cards.PHYSICAL:
        raise RoadcallError(BOOK("refused.computer-real"))
    if len(players) not in player_counts([]) and Rule.OFFICIAL not in rules:
        rules = (*rules, Rule.OFFICIAL.value)
    return replace(lineup, players=players, bots=tuple(bots.items()), rules=rules, caller=None)


def objection_to(length: Length, game: Game) -> str:
    least = max((car.miles for car in game.table.cars), default=0) + SHORTEST_CARD
    if length.miles in (None, game.length.miles) or length.miles in range(least, FULL_TRIP + 1, SHORTEST_CARD):
        return ""
    return BOOK("refused.no-such-trip", least=least, most=f"{FULL_TRIP:,}")


def levels(lineup: Lineup, game: Game) -> dict[str, Level]:
    """The computer players with their levels now: those that the game began with, and one that was asked to join."""
    bots = dict(lineup.bots) if COMPUTER in lineup.players else {COMPUTER: Level.NORMAL, **dict(lineup.bots)}
    return {player: Level(game.levels.get(player, bots[player])) for player in game.players if player in bots}


def _check(lineup: Lineup) -> None:
    for name, level in lineup.bots:
        if level not in tuple(Level):
            raise RoadcallError(f"{name} cannot play at the level {level!r}. Choose {listed(Level, 'or')}.")
    if lineup.bots and lineup.cards is Cards.PHYSICAL:
        raise RoadcallError("The computer cannot hold real cards. Play with dealt cards, or without it.")
    if lineup.bots and set(lineup.players) <= {name for name, _ in lineup.bots}:
        raise RoadcallError("Every player is the computer. Name at least one person.")


def _count_advice(count: int) -> str:
    if count < 2:
        return "Mille Bornes needs 2 or 3 players. Name another, or add a computer player with --bot."
    if count in (4, 6):
        return f"Mille Bornes is for 2 or 3 players. For {count}, play in pairs with --rule official."
    return f"Mille Bornes is for 2 or 3 players, or 4 or 6 with --rule official, not {count}. Two can share a hand."


def _stack(lineup: Lineup) -> list[Card] | None:
    if lineup.stack is None:
        return None
    grammar = Grammar("mille", lineup.players)
    known = {text: grammar.read_card(text) for text in set(lineup.stack)}
    cards = []
    for line, text in enumerate(lineup.stack, 1):
        if (meaning := known[text]) and meaning.get("card"):
            cards.append(Card(meaning.get("card")))
        elif text.strip():
            raise RoadcallError(
                f"Line {line} of the stack, {text.strip()[:60]!r}, is not a Mille Bornes card. "
                'Put one name on each line, such as "100", "roll" or "flat tire".'
            )
    return cards
