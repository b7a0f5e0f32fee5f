"""Who said each utterance, and learning more of the voices that are known."""

from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from grammars.meaning import Meaning
from grammars.names import is_grown_up
from grammars.sentences.trip import SAY
from roadcall.conversation.inbox import Utterance
from roadcall.errors import RoadcallError
from roadcall.storage.voice_prints import Voices
from voice.prints.voice_print import VoicePrint

HELD_S = 30.0  # before speech is learned from, in case somebody says "that was Theo"
SHORTEST_LESSON_S = 1.0
BETWEEN_LESSONS_S = 60.0  # of one person, which spares a memory card
REMEMBERED = 12  # utterances


@dataclass(frozen=True, slots=True)
class _Lesson:
    name: str
    voice: VoicePrint
    at: float


class Speakers:
    """`people` gives everyone in the game who has a voice, and is empty while setting up."""

    def __init__(self, voices: Voices, people: Callable[[], Collection[str]]) -> None:
        self.voices = voices
        self._people = people
        self._recent: deque[tuple[tuple[Meaning, ...], VoicePrint]] = deque(maxlen=REMEMBERED)
        self._lessons: list[_Lesson] = []
        self._taught_at: dict[str, float] = {}
        self._named: set[str] = set()  # as the speakers of typed lines
        self._alike: set[tuple[str, str]] = set()

    def identified(self, utterance: Utterance, now: float) -> Utterance:
        """With its speaker, if their voice is known."""
        people, speaker, meanings = self._people(), utterance.speaker, utterance.proposal.likeliest
        if utterance.tapped:
            return utterance
        if speaker:
            self._named.add(speaker)
            stranger = bool(people) and not (speaker in people or is_grown_up(speaker) or self.voices.knows(speaker))
        elif utterance.voice and self.voices.names:
            match = self.voices.match(voice := utterance.voice(), people)
            speaker, stranger = match.name, match.stranger and bool(people)
            self._recent.append((meanings, voice))
            if speaker and match.certain and meanings and not utterance.over_reply:
                self._hold(_Lesson(speaker, voice, now))
            self.mention_likeness()
        else:
            return utterance
        return replace(utterance, speaker=speaker, stranger=stranger)

    def knows(self, name: str) -> bool:
        return name in self._named or self.voices.knows(name)

    def mention_likeness(self) -> None:
        for pair in self.voices.alike(self._people()):
            if pair not in self._alike:
                self._alike.add(pair)
                self.voices.notices.append(SAY("voices.alike", one=pair[0], other=pair[1]))

    def correct(self, meaning: Meaning, name: str, now: float) -> None:
        """It was this person who meant that. If the words gave a name, somebody may have been speaking for them."""
        self.doubt()
        unnamed = meaning.but(player=None)
        voice = next((voice for meanings, voice in reversed(self._recent) if {meaning, unnamed} & {*meanings}), None)
        said = next((meanings for meanings, each in self._recent if each is voice), ())
        if voice and self.voices.knows(name) and not any(each.player for each in said):
            self._lessons.append(_Lesson(name, voice, now))

    def doubt(self) -> None:
        """Something was wrong, so nothing that has just been said is learned from."""
        self._lessons.clear()

    def learn(self, now: float) -> None:
        """Save the lessons that have stood for long enough."""
        due = [lesson for lesson in self._lessons if now - lesson.at >= HELD_S]
        self._lessons = [lesson for lesson in self._lessons if lesson not in due]
        for lesson in due:
            with suppress(RoadcallError):  # the voice is known well enough already
                self.voices.learn(lesson.name, lesson.voice, only_if_known=True)

    def _hold(self, lesson: _Lesson) -> None:
        rested = lesson.at - self._taught_at.get(lesson.name, -BETWEEN_LESSONS_S) >= BETWEEN_LESSONS_S
        if rested and lesson.voice.seconds >= SHORTEST_LESSON_S:
            self._lessons.append(lesson)
            self._taught_at[lesson.name] = lesson.at
