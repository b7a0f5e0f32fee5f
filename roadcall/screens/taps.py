"""The taps that a page may make, and what stops one move counting twice."""

import hashlib
from dataclasses import dataclass, field
from time import monotonic

from grammars import Intent, Meaning, Reading

# Words said along with a tap are recognised this long after it, at most. The next player needs longer to hear
# the ruling and answer it.
ECHO_S = 2.5
SAME_AS = {
    Intent.YES: (Intent.ALLOW, Intent.EXTENSION),
    Intent.NO: (Intent.DISALLOW,),
    Intent.DISALLOW: (Intent.TAKE_BACK,),
    Intent.PLAY: (Intent.COUP,),
}


@dataclass(slots=True)
class Offers:
    """The taps on one view. A page sends back only an id, so it can make no move that it was not offered.

    An id depends on `salt`, which changes with each of this phone's taps, and on the `moment` that the move belongs
    to. A second tap, or one from a view that play has overtaken, therefore matches nothing.
    """

    who: str
    salt: str
    allowed: bool = True
    readings: dict[str, Reading] = field(default_factory=dict)

    def __call__(self, label: str, meaning: Meaning, moment: object, style: str = "plain") -> list[dict[str, str]]:
        """The button for a move, or none while taps are not allowed."""
        if not self.allowed:
            return []
        tap = hashlib.sha256(repr((self.salt, meaning.as_json(), moment)).encode()).hexdigest()[:20]
        self.readings[tap] = Reading(f"{self.who} taps: {label}", (meaning,))
        return [{"id": tap, "label": label, "style": style}]


class Echoes:
    """Remembers recent moves, so that one made by both hand and voice counts once."""

    def __init__(self) -> None:
        self._tapped: list[tuple[Meaning, float]] = []
        self._undone_aloud_at: float | None = None

    def tap_repeats_speech(self, meaning: Meaning) -> bool:
        """Any other spoken move takes its own button away, but "undo" leaves a new one in the same place."""
        undone_at, self._undone_aloud_at = self._undone_aloud_at, None
        if meaning.intent is Intent.UNDO and undone_at is not None and monotonic() - undone_at < ECHO_S:
            return True
        self._tapped = [*self._recent(), (meaning, monotonic())]
        return False

    def speech_repeats_tap(self, spoken: Meaning) -> bool:
        self._tapped = self._recent()
        for tapped in self._tapped:
            if _same_move(spoken, tapped[0]):
                self._tapped.remove(tapped)
                return True
        # Once something else has been said, a yes or no answers that.
        self._tapped = [
            tap for tap in self._tapped if tap[0].intent in (Intent.CLAIM, Intent.PLAY, Intent.DISCARD, Intent.COUP)
        ]
        self._undone_aloud_at = monotonic() if spoken.intent is Intent.UNDO else None
        return False

    def _recent(self) -> list[tuple[Meaning, float]]:
        return [(meaning, at) for meaning, at in self._tapped if monotonic() - at < ECHO_S]


def _same_move(spoken: Meaning, tapped: Meaning) -> bool:
    if tapped.intent not in (spoken.intent, *SAME_AS.get(spoken.intent, ())):
        return False
    if spoken.digits and tapped.digits and tapped.digits not in spoken.digits:
        return False
    pairs = (
        (getattr(spoken, key), getattr(tapped, key)) for key in ("player", "kind", "colour", "card", "target", "road")
    )
    return all(said is None or meant is None or said == meant for said, meant in pairs)
