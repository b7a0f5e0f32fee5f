"""Time as an input: how long things have waited, and each game's own clock."""

import time

from roadcall.storage.journal.saved_game import SavedGame


class Clock:
    """`now` is seconds of sound since the start. With typed input it stays at 0."""

    def __init__(self) -> None:
        self.now = 0.0
        self._game: SavedGame | None = None
        self._taken_up = self._from = self._stop_s = 0.0

    def advance(self, now: float | None) -> None:
        self.now = max(self.now, now or 0.0)

    def of(self, game: SavedGame) -> float:
        """A game's clock goes on from its last entry. With sound, the time that it was put away counts too."""
        if game is not self._game:
            self._game, self._taken_up, self._from = game, self.now, game.last_at
            self._stop_s = max(0.0, time.time() - game.put_away) if game.put_away else 0.0
        return round(self._from + self.now - self._taken_up + (self._stop_s if self.now else 0.0), 3)
