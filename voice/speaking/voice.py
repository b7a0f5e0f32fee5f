"""One voice from two engines: the chosen one, and the other when it fails."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator

from voice.clauses import clauses
from voice.errors import VoiceError
from voice.samples import Samples
from voice.speaking.engine import Engine
from voice.speaking.fragments import Fragments
from voice.speaking.models import STANDARD, PiperModel
from voice.speaking.phrasing import Clause, phrased

TRIES = 2  # failures in a row before the other engine takes over
# Working ahead runs flat out for this long, and after that takes only this share of a core.
HEAD_START_S, IDLE_SHARE = 15.0, 0.02


def preferred(choice: str) -> str:
    return choice if choice != "auto" else "piper" if sys.platform == "linux" else "system"


class Voice:
    """Starts loading when made. `notify` is told, in a sentence, when one engine stands in for the other.

    `pronounce` pairs words with how they should be said, in ordinary spelling.
    """

    def __init__(
        self,
        choice: str = "auto",
        notify: Callable[[str], None] = lambda notice: None,
        piper: PiperModel = STANDARD,
        pronounce: Iterable[tuple[str, str]] = (),
    ) -> None:
        first = preferred(choice)
        self._piper = piper
        self._pronounce = tuple(pronounce)
        self._names = [first, "system" if first == "piper" else "piper"]
        self._notify = notify
        self._fragments = Fragments(piper.name)
        self._closed = threading.Event()
        self._engine: Engine | None = None
        self._unfetched: VoiceError | None = None
        try:
            if first == "piper":
                self._piper.fetch()
            self._engine = Engine(first, self._piper)
        except VoiceError as error:
            self._unfetched = error

    @property
    def name(self) -> str:
        return self._names[0]

    def wait_until_ready(self) -> None:
        """Raises if neither engine can speak."""
        try:
            if self._unfetched:
                raise self._unfetched
            self._running().wait_until_ready()
        except VoiceError as first:
            self._swap()
            try:
                if self.name == "piper":
                    self._piper.fetch()
                self._running().wait_until_ready()
            except VoiceError as second:
                raise VoiceError(f"Roadcall has no voice. {first} {second}") from second
            self._notify("My usual voice is not working, so I am using another. Roadcall doctor will say why.")

    def speak(self, text: str, speed: float = 1.0, volume: float = 1.0) -> Iterator[Clause]:
        return phrased(text, lambda part: clauses(part, self._pronounce), self.sound_of, speed, volume)

    def change_piper(self, piper: PiperModel) -> None:
        """Speak in another voice from the next clause. Call it from the thread that calls `speak`."""
        if piper != self._piper:
            self._piper, self._fragments = piper, Fragments(piper.name)
            if self.name == "piper" and (engine := self._engine):
                self._engine = Engine(self.name, piper)
                engine.close()

    def unprepared(self, texts: Iterable[str]) -> Iterator[str]:
        """The clauses that would have to be rendered. Openings come first: a reply waits only for them."""
        split = [clauses(text, self._pronounce) for text in texts] if self.name == "piper" else []
        ordered = [*(each[0] for each in split if each), *(clause for each in split for clause in each)]
        return (clause for clause in dict.fromkeys(ordered) if clause not in self._fragments)

    def work_ahead(self, likely: Callable[[], Iterable[str]], is_idle: Callable[[], bool]) -> None:
        """Render what `likely` lists, most likely first, in the background and only while `is_idle`."""
        threading.Thread(target=self._work_ahead, args=(likely, is_idle), name="work-ahead", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        if self._engine:
            self._engine.close()

    def sound_of(self, clause: str) -> Samples:
        """At the usual speed and volume. What Piper renders is kept for next time."""
        if self.name == "piper" and (kept := self._fragments.get(clause)) is not None:
            return kept
        try:
            return self._render(clause)
        except VoiceError:
            self._swap()
            sound = self._render(clause)
            self._notify("My voice stopped working, so I have changed to another.")
            return sound

    def _render(self, clause: str, tries: int = TRIES) -> Samples:
        try:
            sound = self._running().render(clause)
        except VoiceError:
            self._engine = None
            if tries == 1:
                raise
            return self._render(clause, tries - 1)
        if self.name == "piper" and len(sound):
            self._fragments.put(clause, sound)
        return sound

    def _running(self) -> Engine:
        if self._closed.is_set():
            raise VoiceError("The voice has been closed.")
        self._engine = self._engine or Engine(self.name, self._piper)
        return self._engine

    def _swap(self) -> None:
        self._engine = self._unfetched = None
        self._names.reverse()

    def _work_ahead(self, likely: Callable[[], Iterable[str]], is_idle: Callable[[], bool]) -> None:
        spent_s, rest_s = 0.0, 0.0
        while not self._closed.wait(rest_s):
            engine, fragments, rest_s = self._engine, self._fragments, 0.25
            if not engine or engine.name != "piper" or not is_idle():
                continue
            if (clause := next(self.unprepared(likely()), None)) is None:
                rest_s = 15.0
                continue
            began = time.monotonic()
            sound = engine.render_idly(clause, is_idle)
            if sound is not None and not fragments.put(clause, sound):
                return
            took_s = min(time.monotonic() - began, 5.0)
            spent_s += took_s
            rest_s = max(0.05, took_s / IDLE_SHARE if spent_s > HEAD_START_S else 0)
