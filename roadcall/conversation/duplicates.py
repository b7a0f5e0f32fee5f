"""A move made by both hand and voice counts once."""

from collections.abc import Callable
from time import monotonic

from grammars import Intent, Meaning
from grammars.intents import Who
from grammars.phrasebook import Phrasebook
from roadcall.conversation.inbox import Source, Utterance
from roadcall.reply import Reply

TOGETHER_S = 2.0
REACTION_S = 0.75  # the next player cannot see a tapped move and start on their own any sooner


class Duplicates:
    """`who_could_mean` gives the players for whom some words would be a move of their own."""

    def __init__(self, book: Callable[[], Phrasebook], who_could_mean: Callable[[Meaning], set[str]]) -> None:
        self._book, self._who_could_mean = book, who_could_mean
        self._recent: list[tuple[Utterance, float]] = []  # with when each arrived, for typed lines

    def is_duplicate(self, new: Utterance, latest: Reply | None) -> bool:
        if len(new.reading.meanings) != 1:
            return False
        self._recent = [(old, at) for old, at in self._recent if _apart_s(old, at, new) < TOGETHER_S]
        for entry in self._recent:
            tap, speech = (new, entry[0]) if new.source is Source.TAP else (entry[0], new)
            # A tap made after the ruling on some words is a new move, since only "undo" keeps its button in place.
            fresh = new is tap and tap.after is latest and tap.reading.meaning.intent is not Intent.UNDO
            fresh |= new is speech and _apart_s(*entry, new) > REACTION_S and self._is_next_players(speech, tap, latest)
            if tap.source is Source.TAP and speech.source is not Source.TAP and not fresh and self._same(speech, tap):
                self._recent.remove(entry)
                return True
        # Once something else has been said, a yes or no answers that.
        self._recent = [entry for entry in self._recent if self._book().declared(entry[0].reading.meaning).own]
        self._recent.append((new, monotonic()))
        return False

    def _is_next_players(self, speech: Utterance, tap: Utterance, latest: Reply | None) -> bool:
        """A move that names nobody, in an unknown voice, belongs to whoever's turn it now is."""
        spoken = speech.reading.meaning
        if speech.speaker or spoken.player or latest is None or latest.question:
            return False
        return self._book().declared(spoken).who is Who.HOLDER and latest.table.get("turn") not in (None, tap.speaker)

    def _same(self, speech: Utterance, tap: Utterance) -> bool:
        spoken, tapped = speech.reading.meaning, tap.reading.meaning
        if spoken.intent not in (tapped.intent, *self._book().declared(tapped).alike):
            return False
        if spoken.digits and tapped.digits and tapped.digits not in spoken.digits:
            return False
        pairs = [(getattr(spoken, key), getattr(tapped, key)) for key in ("player", "kind", "colour", "card", "target")]
        if not all(a is None or b is None or a == b for a, b in (*pairs, (spoken.road, tapped.road))):
            return False
        if speech.speaker and tap.speaker and not spoken.player:
            return speech.speaker == tap.speaker
        return bool(spoken.player) or not self._who_could_mean(spoken) - {tapped.player}


def _apart_s(old: Utterance, arrived: float, new: Utterance) -> float:
    return monotonic() - arrived if old.began_s is None or new.began_s is None else abs(new.began_s - old.began_s)
