"""The rules, one package a game. Pure: no words, sound, clock or files."""

from engines.refusal import Refusal

__all__ = ["Refusal"]
