"""How to say the words that English spelling rules get wrong."""

from roadcall.games import GAMES
from roadcall.storage.settings import Settings


def respellings(settings: Settings) -> list[tuple[str, str]]:
    """The games' own, and then the family's, which override them."""
    return [*(pair for game in GAMES.values() for pair in game.respellings.items()), *settings.respellings]
