import pytest

from tests.engines.mille.rounds import stacked


@pytest.fixture
def deal(car):
    """`deal(Alice="roll, 100", Ben="puncture", then="75")`. Every other card is a 25."""

    def deal(then="", rest=30, rules=(), bots=None, secret=(), **hands):
        cards = {player: [card for card in hand.split(", ") if card] for player, hand in hands.items()}
        stack = stacked(cards, [card for card in then.split(", ") if card], rest)
        said = car.start("mille", hands, stack, rules, bots=bots)
        car.conversation.hide_hands(secret)
        return said

    return deal


@pytest.fixture
def real(car):
    """Start with the family's own cards."""
    return lambda *players, rules=(): car.start("mille", players or ("Alice", "Ben"), rules=rules, cards="physical")
