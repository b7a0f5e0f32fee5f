"""Playing from a Python program."""

import inspect
import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from grammars.sentences import listed
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.reply import Reply
from roadcall.errors import RoadcallError
from roadcall.hosts import arguments, lineups, log
from roadcall.rules.lineup import Lineup
from roadcall.storage.settings import home, load_settings
from voice.errors import VoiceError

if TYPE_CHECKING:
    from roadcall.listening.ear import Ear

OPTIONS = tuple(p.name for p in inspect.signature(lineups.lineup).parameters.values() if p.kind is p.KEYWORD_ONLY)
HIGHEST_RATE = LONGEST_WAIT_S = 10**6
LATEST_S = 10**10  # far beyond this, a moment would be lost in rounding


class Journey(Conversation):
    """An open conversation that can also be handed sound. `opening` is its first reply, such as the deal."""

    def __init__(self, lineup: Lineup | None, saved_in: str | os.PathLike[str] | None) -> None:
        folder = _folder(saved_in)
        super().__init__(load_settings(folder), lineup, resume=lineup is None, saved_in=folder)
        log.keep_in(folder)
        try:
            self.opening = self.open()
        except BaseException:
            self.close()  # the caller has nothing to close
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def say(self, text: str, at: float | str | None = None, *, speaker: str | None = None) -> Reply:
        """Take a typed line. After it may come who said it, or else when, in seconds since the start."""
        if isinstance(at, str):
            if speaker is not None:
                raise RoadcallError(f"The speaker is given twice, as {at!r} and {speaker!r}. Give one.")
            at, speaker = None, at
        return super().say(
            arguments.string("text", text),
            None if at is None else arguments.number("at", at, LATEST_S),
            speaker=None if speaker is None else arguments.string("speaker", speaker),
        )

    def wait(self, seconds: float) -> list[Reply]:
        return super().wait(arguments.number("seconds", seconds, LONGEST_WAIT_S))

    def subscribe(self, listener: Callable[[Reply], None]) -> None:
        if not callable(listener):
            raise arguments.refusal("listener", listener, "a function")
        super().subscribe(listener)

    def listen(self, sound: str | os.PathLike[str] | Iterable[float], rate: int = 16_000) -> list[Reply]:
        """Hear a sound file, or mono samples from -1 to 1 at `rate`, to its end."""
        from roadcall.listening.recorded import blocks_of, hear_recording

        self._check_open()
        if isinstance(sound, str | os.PathLike):
            arguments.path("sound", sound)
        else:
            arguments.number("rate", rate, HIGHEST_RATE, least=1)
        try:
            try:
                blocks = blocks_of(sound, rate)
            except (TypeError, ValueError):  # NumPy could make no array of it
                raise arguments.refusal("sound", sound, "a file's name, or one channel of floats") from None
            return list(hear_recording(self, self._ear, blocks))
        except VoiceError as error:
            raise RoadcallError(str(error)) from error

    @cached_property
    def _ear(self) -> "Ear":
        from roadcall.listening.ear import Ear

        return Ear(self.settings, lambda: (self.grammar, self.context))


def play(
    game: str, players: Sequence[str], *, saved_in: str | os.PathLike[str] | None = None, **options: Any
) -> Journey:
    """Deal a game, saved in the folder `saved_in` or else with the family's. `options` are as in `hosts.lineups`."""
    if unknown := [name for name in options if name not in OPTIONS]:
        raise RoadcallError(f'There is no option called "{unknown[0]}". Choose from {listed(OPTIONS)}.')
    return Journey(lineups.lineup(game, players, load_settings(_folder(saved_in)), **options), saved_in)


def resume(*, saved_in: str | os.PathLike[str] | None = None) -> Journey:
    """Go on with the latest unfinished game."""
    return Journey(None, saved_in)


def _folder(saved_in: object) -> Path:
    return (home() if saved_in is None else arguments.path("saved_in", saved_in)).absolute()
