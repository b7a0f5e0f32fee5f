"""Playing from a Python program."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from roadcall import games, log
from roadcall.conversation import Conversation
from roadcall.errors import RoadcallError
from roadcall.lineup import Lineup
from roadcall.reply import Reply
from roadcall.settings import home, load_settings
from voice import VoiceError

if TYPE_CHECKING:
    from roadcall.hearing import Ear


class Journey(Conversation):
    """An open conversation that can also be handed sound. `opening` is its first reply, such as the deal."""

    def __init__(self, lineup: Lineup | None, saved_in: str | os.PathLike[str] | None) -> None:
        folder = Path(saved_in or home())
        super().__init__(load_settings(), lineup, resume=lineup is None, saved_in=folder)
        log.keep_in(folder)
        self.opening = self.open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def listen(self, sound: str | os.PathLike[str] | Iterable[float], rate: int = 16_000) -> list[Reply]:
        """Hear a sound file, or mono samples from -1 to 1 at `rate`, to its end."""
        from roadcall.sound.recorded import blocks_of, hear_recording

        try:
            return list(hear_recording(self, self._ear, blocks_of(sound, rate)))
        except VoiceError as error:
            raise RoadcallError(str(error)) from error

    @cached_property
    def _ear(self) -> "Ear":
        from roadcall.hearing import Ear

        return Ear(self.settings, lambda: (self.grammar, self.context))


def play(
    game: str, players: Sequence[str], *, saved_in: str | os.PathLike[str] | None = None, **options: Any
) -> Journey:
    """Deal a game, saved in the folder `saved_in` or else with the family's. `options` are those of `games.lineup`."""
    return Journey(games.lineup(game, players, load_settings(), **options), saved_in)


def resume(*, saved_in: str | os.PathLike[str] | None = None) -> Journey:
    """Go on with the latest unfinished game."""
    return Journey(None, saved_in)
