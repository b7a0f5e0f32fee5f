"""One reader for each game. A new game adds its phrase file, its reader and a line here."""

from grammars.games import mille, spotting

READERS = {"spotting": spotting.READER, "mille": mille.READER}
