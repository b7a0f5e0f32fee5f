"""The computer player."""

from engines.mille.bots.player import Level, choose, ranked

__all__ = ["Level", "choose", "ranked"]
