"""A move made by both hand and voice counts once."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from grammars.intents import Who
from grammars.meaning import Intent, Meaning
from grammars.phrasebook import Phrasebook
from grammars.reading import Reading
from roadcall.conversation.inbox import Utterance
from roadcall.conversation.reply import Reply

TOGETHER_S = 2.0
REACTION_S = 0.75  # the next player cannot see a tapped move and start on their own any sooner


class _Move(NamedTuple):
    meaning: Meaning
    utterance: Utterance
    arrived: float  # by the wall clock, since typed lines have no time of their own

    def apart_s(self, later: "_Move") -> float:
        one, other = self.utterance.began_s, later.utterance.began_s
        return later.arrived - self.arrived if one is None or other is None else abs(other - one)


class Duplicates:
    """`who_could_mean` gives the players for whom some words would be a move of their own."""

    def __init__(self, book: Callable[[], Phrasebook], who_could_mean: Callable[[Meaning], set[str]]) -> None:
        self._book, self._who_could_mean = book, who_could_mean
        self._recent: list[_Move] = []

    def is_duplicate(self, utterance: Utterance, reading: Reading, latest: Reply | None) -> bool:
        if len(reading.meanings) != 1:
            return False
        new = _Move(reading.meaning, utterance, monotonic())
        self._recent = [old for old in self._recent if old.apart_s(new) < TOGETHER_S]
        for old in (old for old in self._recent if bool(old.utterance.tapped) != bool(utterance.tapped)):
            if utterance.tapped:
                # A tap made after the ruling on some words is a new move, since only "undo" keeps its button in place.
                speech, tap, fresh = old, new, utterance.after is latest and new.meaning.intent is not Intent.UNDO
                fresh |= self._waits_for(utterance.speaker, old.meaning, latest)
            else:
                speech, tap, fresh = new, old, old.apart_s(new) > REACTION_S and self._is_next_players(new, old, latest)
            if not fresh and self._same(speech, tap):
                self._recent.remove(old)
                return True
        # Once something else has been said, a yes or no answers that.
        self._recent = [*(old for old in self._recent if self._book().declared(old.meaning).own), new]
        return False

    def _waits_for(self, owner: str | None, spoken: Meaning, latest: Reply | None) -> bool:
        """Whether the words only brought a question for this player, as an unknown voice does for a secret hand."""
        asked = latest.question.who if latest and latest.question else None
        return bool(asked and asked == owner and self._book().declared(spoken).who is Who.HOLDER)

    def _is_next_players(self, speech: _Move, tap: _Move, latest: Reply | None) -> bool:
        """A move that names nobody, in an unknown voice, belongs to whoever's turn it now is."""
        if speech.utterance.speaker or speech.meaning.player or latest is None or latest.question:
            return False
        from_a_hand = self._book().declared(speech.meaning).who is Who.HOLDER
        return from_a_hand and latest.table.get("turn") not in (None, tap.utterance.speaker)

    def _same(self, speech: _Move, tap: _Move) -> bool:
        book, spoken, tapped = self._book(), speech.meaning, tap.meaning
        if spoken.intent not in (tapped.intent, *book.declared(tapped).alike):
            return False
        for slot in spoken.slots.keys() & tapped.slots:
            said, shown = spoken.get(slot), tapped.get(slot)
            if not (shown in said if book.slot(slot).joins else shown == said):
                return False
        if speech.utterance.speaker and tap.utterance.speaker and not spoken.player:
            return speech.utterance.speaker == tap.utterance.speaker
        return bool(spoken.player) or not self._who_could_mean(spoken) - {tapped.player}
