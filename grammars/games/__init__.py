"""The phrases of each game, by its name. Registering a game adds its own."""

from grammars.games import mille, spotting

PHRASES = {"spotting": spotting.PHRASES, "mille": mille.PHRASES}
