"""The computer player."""

from engines.mille.bots.player import Level, choose

__all__ = ["Level", "choose"]
