"""The family's voices: learning them, keeping them, and saying whose one is."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Annotated

import msgspec
from filelock import FileLock, Timeout

from roadcall.errors import RoadcallError, cannot_write
from roadcall.rules.lineup import as_spoken
from voice.files import write_whole
from voice.prints.comparing import calibration
from voice.prints.voice_print import MODEL, SIZE, VoicePrint, joined

VERSION = 1
FILE_NAME = "voices.json"
ENOUGH_S = 2.0  # of speech, before a voice is named
MOST_S = 60.0  # earlier speech counts for no more than this, so that a print follows a growing child
LOCK_WAIT_S = 2.0
DIGITS = 5
CERTAIN = 0.98


@dataclass(frozen=True, slots=True)
class Match:
    name: str | None = None  # None when unknown, doubtful, or one of two who sound alike
    stranger: bool = False  # surely nobody in the car
    certain: bool = False  # sure enough to learn from


class _Entry(msgspec.Struct):
    seconds: Annotated[float, msgspec.Meta(gt=0, le=MOST_S)]
    vector: Annotated[
        tuple[Annotated[float, msgspec.Meta(ge=-2, le=2)], ...], msgspec.Meta(min_length=SIZE, max_length=SIZE)
    ]


class _File(msgspec.Struct):
    version: int
    model: str = ""
    voices: msgspec.Raw = msgspec.Raw(b"null")  # read only once the version and the model are known


class _Unusable(Exception):
    """A file that is no use to any Roadcall that reads it, and so may be replaced."""


class Voices:
    """Never raises when made: a file that cannot be used leaves it empty, with a sentence in `notices`.

    Names are matched without regard to capitals or accents. `among` says who is playing.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._prints: dict[str, VoicePrint] = {}
        self.notices: list[str] = []
        try:
            self._prints = self._read()
        except (_Unusable, RoadcallError) as error:
            self.notices.append(str(error))

    @property
    def names(self) -> tuple[str, ...]:
        """Those learned well enough to be named."""
        return tuple(name for name, voice in self._prints.items() if voice.seconds >= ENOUGH_S)

    @property
    def seconds(self) -> dict[str, float]:
        """How much speech each voice was learned from, including those with too little."""
        return {name: voice.seconds for name, voice in self._prints.items()}

    def knows(self, name: str) -> bool:
        return bool(self._present([name]))

    def match(self, voice: VoicePrint, among: Collection[str] = ()) -> Match:
        """Somebody known but not playing may still be in the car, and is named too."""
        if not self.names:
            return Match()
        odds = {name: calibration().log_odds(voice, self._prints[name]) for name in self.names}
        present = self._present(among)
        unlearned = len(among) - len(present)
        best = max(odds, key=odds.__getitem__)
        if odds[best] < calibration().nobody:
            return Match(stranger=not unlearned)
        # Two who sound the same, of whom only one is playing, are one voice by two names: "Mum" and "Sarah".
        alike = {name for name in odds if name == best or self._sound_alike(best, name)}
        name, *twins = alike & present.keys() or alike
        chance = calibration().chance(odds[best], [odds[other] for other in odds.keys() - alike], unlearned)
        if twins or chance < calibration().sure:
            return Match()
        return Match(present.get(name, name), certain=chance >= CERTAIN and not unlearned)

    def sounds_unlike(self, name: str, voice: VoicePrint) -> bool:
        """Whether this is likelier to be somebody else than the person who is known by this name."""
        known = self._prints.get(_spelling(name, self.names))
        return known is not None and known.seconds >= ENOUGH_S and calibration().log_odds(voice, known) < 0

    def learn(self, name: str, voice: VoicePrint, *, only_if_known: bool = False) -> None:
        """Saved at once. Raises `RoadcallError` if it cannot be."""
        with self._changing() as prints:
            name = _spelling(name, prints)
            if name in prints or not only_if_known:
                both = joined([prints[name], voice]) if name in prints else voice
                prints[name] = replace(both, seconds=min(both.seconds, MOST_S))

    def forget(self, name: str) -> bool:
        """Whether there was such a voice. A file that cannot be used might hold it, so that is deleted too."""
        if not os.path.lexists(self._path):
            self._prints = {}
            return False
        with self._changing() as prints:
            return prints.pop(_spelling(name, prints), None) is not None

    def alike(self, among: Collection[str] = ()) -> list[tuple[str, str]]:
        """Pairs who cannot be told apart. `match` names neither."""
        present = self._present(among or self.names)
        return [(present[one], present[two]) for one, two in combinations(present, 2) if self._sound_alike(one, two)]

    def _present(self, among: Collection[str]) -> dict[str, str]:
        """Each stored name, with its spelling in `among`."""
        return {stored: name for name in among if (stored := _spelling(name, self.names)) in self.names}

    def _sound_alike(self, one: str, other: str) -> bool:
        return calibration().are_alike(self._prints[one], self._prints[other])

    @contextmanager
    def _changing(self) -> Iterator[dict[str, VoicePrint]]:
        """The file is read afresh, so that a game in play cannot bring back a voice that another Roadcall forgot."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), LOCK_WAIT_S):
                prints = {}
                with suppress(_Unusable):
                    prints = self._read()
                yield prints
                self._write(prints)
        except Timeout:
            raise RoadcallError("Another Roadcall is saving the voices. Try again in a moment.") from None
        except OSError as error:
            raise cannot_write(self._path, error) from None
        self._prints = prints

    def _read(self) -> dict[str, VoicePrint]:
        try:
            file = msgspec.json.decode(self._path.read_bytes(), type=_File)
            if file.version > VERSION:
                raise RoadcallError(
                    f"The saved voices are from a newer Roadcall. Upgrade Roadcall, or delete {FILE_NAME}."
                )
            if file.model != MODEL:
                raise _Unusable("The saved voices were made by another model, so they must be learned again.")
            entries = msgspec.json.decode(file.voices, type=dict[str, _Entry])
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise RoadcallError(f"The saved voices cannot be read: {error.strerror}. Check {FILE_NAME}.") from None
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise _Unusable("The saved voices are damaged, so they must be learned again.") from None
        return {name: VoicePrint(entry.vector, entry.seconds) for name, entry in entries.items()}

    def _write(self, prints: dict[str, VoicePrint]) -> None:
        entries = {
            name: _Entry(round(voice.seconds, DIGITS), tuple(round(value, DIGITS) for value in voice.vector))
            for name, voice in prints.items()
        }
        if entries:
            stored = msgspec.json.encode({"version": VERSION, "model": MODEL, "voices": entries})
            write_whole(self._path, stored, private=True)
        else:
            self._path.unlink(missing_ok=True)


def _spelling(name: str, known: Collection[str]) -> str:
    return next((each for each in known if as_spoken(each) == as_spoken(name)), name)
